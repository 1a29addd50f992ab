"""How a change to scores looks in a message."""

from bot.usecases.xp.score_changes import Effect, knockout_warning
from cogs.kit.numbers import change_lines
from cogs.kit.text import fit, plain

_CHANGES_ROOM = 1800


def effect_lines(name: str, effect: Effect) -> list[str]:
    """Each number that changes, then any warning: last, so that it is next to the controls."""
    lines = []
    if effect.changes:
        lines.append(fit(change_lines(effect.changes), _CHANGES_ROOM))
    for gauge in effect.emptied:
        lines.append(f"⚠️ {plain(knockout_warning(name, gauge))}")
    return lines
