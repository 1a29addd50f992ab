"""One stat rolled for a whole party: /party roll."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from bot.application.request import Request, reads
from bot.fairness.pacing import paced
from bot.records.stored import Character, Party, Status
from bot.usecases.parties import parties
from bot.usecases.play.rolls import Pairs, Rolled, by_name, completions, suggest_in_any_game
from core_rules.checks.terms import NeedsSkill, Terms
from core_rules.errors import Refusal
from core_rules.play import rolls
from core_rules.play.rolls import NoSuchStat, Ready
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


@dataclass(frozen=True)
class Muster:
    """A party as it stood when the roll was asked for."""

    party: Party
    in_play: list[tuple[Character, Sheet]]
    out_of_play: list[Character]
    rng: Random


@reads
def muster(request: Request, typed_party: str | None) -> Muster:
    """All that `roll` needs from the database."""
    party = parties.to_change.run(request, typed_party)
    members = parties.members(request, party)
    in_play = [(each, request.sheet(each)) for each in members if each.status is Status.ACTIVE]
    if not in_play:
        raise Refusal(f"Nobody in {party.name} is in play. /party add brings characters in.")
    return Muster(party, in_play, [each for each in members if each.status is not Status.ACTIVE], request.rng)


async def roll(mustered: Muster, typed_stat: str, terms: Terms) -> PartyRoll:
    """Roll for each member who can. `terms.skill` is for those who have no score of their own."""
    ranked, refused = [], []
    results_judged = 0
    async for character, sheet in paced(mustered.in_play):
        try:
            # A sheet keeps what it works out, so use a copy that is soon dropped.
            check = _make_ready(replace(sheet), typed_stat, terms)
        except Refusal as refusal:
            refused.append((character, refusal))
            continue
        # The start of a name could mean another stat on the next sheet.
        typed_stat = check.subject.name
        if results_judged <= _MOST_RESULTS_JUDGED:
            results_judged += len(check.attempt.ways)
        fell = check.attempt.roll(mustered.rng)
        report = check.report(fell, odds=results_judged <= _MOST_RESULTS_JUDGED)
        ranked.append((check.attempt.rank(fell), Rolled(character, report)))
    if not ranked:
        raise _for_everyone([refusal for _, refusal in refused])
    ranked.sort(key=lambda each: each[0], reverse=True)
    left_out = [LeftOut(character, "Not in play.") for character in mustered.out_of_play]
    left_out += [LeftOut(character, _in_brief(refusal)) for character, refusal in refused]
    return PartyRoll(mustered.party, [rolled for _, rolled in ranked], left_out)


def _for_everyone(refusals: list[Refusal]) -> Refusal:
    """Why nobody could roll. An unknown name is told once, and only if no sheet knows it."""
    knowing = [each for each in refusals if not isinstance(each, NoSuchStat)]
    return Refusal(*dict.fromkeys(each.reasons[0] for each in knowing or refusals[:1]))


def _in_brief(refusal: Refusal) -> str:
    """Others have rolled the stat, so there is no misspelling to suggest a cure for."""
    if isinstance(refusal, NoSuchStat):
        return "No such stat on the sheet."
    return refusal.reasons[0]


def _make_ready(sheet: Sheet, typed_stat: str, terms: Terms) -> Ready:
    stats = rolls.find(sheet, typed_stat)
    try:
        return rolls.make_ready(sheet, stats, replace(terms, skill=None))
    except NeedsSkill:
        return rolls.make_ready(sheet, stats, terms)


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
