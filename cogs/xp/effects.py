"""How a change to scores looks in a message."""

from bot.usecases.xp.score_changes import Effect, knockout_warning
from cogs.kit.numbers import change_lines
from cogs.kit.text import fit, plain

_ROOM = 2400


def effect_lines(name: str, effect: Effect, room: int = _ROOM) -> list[str]:
    """Each number that changes, then any warning: last, so that it is next to the controls."""
    lines = []
    if effect.changes:
        lines.append(fit(change_lines(effect.changes), room * 3 // 4))
    if effect.pools:
        lines.append(fit(change_lines(effect.pools), room // 4))
    for gauge in effect.emptied:
        lines.append(f"⚠️ {plain(knockout_warning(name, gauge))}")
    return lines
