"""Finding who is put down by a change to the rules."""

from dataclasses import replace

from bot.application.request import Request, reads
from bot.fairness.pacing import paced
from bot.records.stored import Character
from bot.storage.queries import totals
from core_rules.engine.counters import CounterState
from core_rules.engine.game import Game
from core_rules.play import knockouts
from core_rules.play.sheet import Sheet

_MOST_CHECKED = 500

AtRisk = list[tuple[Character, Sheet]]


@reads
def present_rules(request: Request, game_id: str) -> Game | None:
    """The game as the server plays it now, to compare with after a change."""
    request.require_admin()
    return request.games.current(game_id)


@reads
def at_risk(request: Request, earlier: Game) -> AtRisk:
    """Those whose maximum may have moved since the earlier rules, with their sheets, not yet evaluated."""
    request.require_admin()
    now = request.games.current(earlier.id)
    # Formulas come from the version that a character was made under, so no other rule moves a maximum.
    if now is None or now.definition.derived_follow_upgrades == earlier.definition.derived_follow_upgrades:
        return []
    found = totals.hurt_and_upgraded(request.store, earlier.id, _MOST_CHECKED)
    return [(character, request.sheet(character)) for character in found]


async def put_down(candidates: AtRisk, earlier: Game) -> list[tuple[Character, CounterState]]:
    """Each counter that is at 0 now, and was not under the earlier rules."""
    found = []
    async for character, sheet in paced(candidates):
        for counter in knockouts.emptied(replace(sheet, latest=earlier), sheet):
            found.append((character, counter))
    return found
