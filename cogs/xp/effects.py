"""How a change to scores looks in a message."""

from bot.usecases.xp.score_changes import Effect, knockout_warning
from bot.usecases.xp.upgrade_hint import Hint
from cogs.kit.numbers import change_lines
from cogs.kit.text import bold, fit, plain
from core_rules.text.phrases import from_to, listed

_ROOM = 2400


def effect_lines(name: str, effect: Effect, room: int = _ROOM) -> list[str]:
    """Each number that changes, then any warning: last, so that it is next to the controls."""
    lines = []
    if effect.changes:
        lines.append(fit(change_lines(effect.changes), room * 3 // 4))
    if effect.pools:
        lines.append(fit(change_lines(effect.pools), room // 4))
    if effect.warnings:
        lines.append(fit([f"⚠️ {plain(note)}" for note in effect.warnings], room // 4))
    for counter in effect.emptied:
        lines.append(f"⚠️ {plain(knockout_warning(name, counter))}")
    return lines


def hint_facts(name: str, hint: Hint) -> list[str]:
    """What a change of XP does to one character's levels, pools and counters."""
    facts = []
    for change in hint.changes:
        facts.append(from_to(plain(change.name), plain(change.before), bold(change.after)))
    if hint.features:
        facts.append(f"gains {plain(listed(hint.features, most=8))}")
    if hint.to_decide:
        facts.append(f"to decide: {plain(listed(hint.to_decide, most=5))}")
    if hint.can_swap and not hint.to_decide:  # Level up leads to both
        facts.append("may make a swap")
    for pool in hint.pools:
        if pool.left > 0:
            facts.append(f"{plain(pool.pool.name)}: **{pool.left:,}** to spend")
        elif pool.left < 0:
            facts.append(f"⚠️ {plain(pool.pool.name)}: overdrawn by {-pool.left:,}")
    for counter in hint.emptied:
        facts.append(f"⚠️ {plain(knockout_warning(name, counter))}")
    return facts
