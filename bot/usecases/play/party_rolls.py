"""One stat rolled for a whole party: /party roll."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.records import Character, Party, Status
from bot.request import Request, reads
from bot.usecases.parties import parties
from bot.usecases.play.rolls import Pairs, Rolled, by_name, completions, suggest_in_any_game
from core_rules.checks.terms import NeedsSkill, Terms
from core_rules.errors import Refusal
from core_rules.play import rolls
from core_rules.play.rolls import Ready
from core_rules.play.sheet import Sheet

# Odds take judging every result that the dice can give. This is 500 people on a d20, or 150 with ten d10.
_MOST_RESULTS_JUDGED = 10_000
_SHEETS_SAMPLED = 10


class LeftOut(NamedTuple):
    character: Character
    reason: str


@dataclass(frozen=True)
class PartyRoll:
    party: Party
    rolled: list[Rolled]
    """The best first."""
    left_out: list[LeftOut]

    def without_npcs(self) -> "PartyRoll":
        """What players may see."""
        rolled = [each for each in self.rolled if not each.character.npc]
        return PartyRoll(self.party, rolled, [each for each in self.left_out if not each.character.npc])


@reads
def roll(request: Request, typed_party: str | None, typed_stat: str, terms: Terms) -> PartyRoll:
    """Roll for each member who can. `terms.skill` is for those who have no score of their own."""
    party = parties.to_change.run(request, typed_party)
    ready, left_out = [], []
    for character in parties.members(request, party):
        if character.status is not Status.ACTIVE:
            left_out.append(LeftOut(character, "Not in play."))
            continue
        try:
            ready.append((character, _make_ready(request.sheet(character), typed_stat, terms)))
        except Refusal as refusal:
            left_out.append(LeftOut(character, refusal.reasons[0]))
    if not ready:
        reasons = list(
            dict.fromkeys(each.reason for each in left_out if each.character.status is Status.ACTIVE)
        )
        raise Refusal(*(reasons or [f"Nobody in {party.name} is in play. /party add brings characters in."]))

    odds = _odds_are_affordable([check for _, check in ready])
    ranked = []
    for character, check in ready:
        fell = check.attempt.roll(request.rng)
        ranked.append((check.attempt.rank(fell), Rolled(character, check.report(fell, odds=odds))))
    ranked.sort(key=lambda each: each[0], reverse=True)
    return PartyRoll(party, [rolled for _, rolled in ranked], left_out)


def _make_ready(sheet: Sheet, typed_stat: str, terms: Terms) -> Ready:
    stats = rolls.find(sheet, typed_stat)
    try:
        return rolls.make_ready(sheet, stats, replace(terms, skill=None))
    except NeedsSkill:
        return rolls.make_ready(sheet, stats, terms)


def _odds_are_affordable(checks: list[Ready]) -> bool:
    results = 0
    for check in checks:
        results += len(check.attempt.ways)
        if results > _MOST_RESULTS_JUDGED:
            return False
    return True


@reads
def suggest(request: Request, typed_party: str | None, typed_stat: str) -> Pairs:
    """For autocomplete: what a party's members can roll."""
    request.require_gm()
    try:
        party = parties.find(request, typed_party)
    except Refusal:  # Discord asks for the stat before the party
        return suggest_in_any_game(request, typed_stat)
    in_play = [each for each in parties.members(request, party) if each.status is Status.ACTIVE]
    stats = []
    for character in in_play[:_SHEETS_SAMPLED]:
        stats += rolls.rollables(request.sheet(character))
    return by_name(completions(stats, typed_stat))
