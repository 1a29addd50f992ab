"""The warning that a house rule has put characters down."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.usecases.games import rule_knockouts
from bot.usecases.xp.score_changes import knockout_warning
from cogs.kit.exchange import Exchange
from cogs.kit.text import fit, plain
from cogs.kit.widgets import AMBER, Screen

_LIST_ROOM = 3600


@asynccontextmanager
async def warning_of_knockouts(exchange: Exchange, game_id: str) -> AsyncIterator[None]:
    """Wrap a change to a game's rules. If it leaves anyone at 0, a private warning follows the reply."""
    earlier = await exchange.run(rule_knockouts.present_rules, game_id)
    yield
    if earlier is None:
        return
    candidates = await exchange.run(rule_knockouts.at_risk, earlier)
    lines, advice = [], "Their damage is unchanged, so switching the rule back reverses this."
    found = await rule_knockouts.put_down(candidates, earlier)
    for character, counter in found:
        lines.append(f"⚠️ {plain(knockout_warning(character.label, counter))}")
    if any(counter.down for _, counter in found):
        advice += " `/heal` lifts anyone who is down."
    if lines:
        await exchange.private(Screen(fit(lines, _LIST_ROOM), advice, colour=AMBER))
