"""One stat rolled for a whole party: /party roll."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from bot.application.request import Request, reads
from bot.fairness.pacing import paced
from bot.records.stored import Character, Party, Status
from bot.usecases.parties import parties
from bot.usecases.play.rolls import Pairs, Rolled, by_name, completions, suggest_in_any_game
from core_rules import limits
from core_rules.checks.plain import PlainRoll
from core_rules.checks.terms import NeedsSkill, Terms
from core_rules.dice.expression import dice_in
from core_rules.errors import Refusal
from core_rules.play import rolls
from core_rules.play.rollables import rollables
from core_rules.play.rolls import NoSuchStat, Ready, Wanted
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import SLASH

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
    has_all_odds: bool

    def without_npcs(self) -> "PartyRoll":
        """What players may see."""
        rolled = [each for each in self.rolled if not each.by_npc]
        return replace(
            self, rolled=rolled, left_out=[each for each in self.left_out if not each.character.npc]
        )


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
        raise Refusal(f"Nobody in {party.name} is in play. {SLASH}party add brings characters in.")
    return Muster(party, in_play, [each for each in members if each.status is not Status.ACTIVE], request.rng)


async def roll(mustered: Muster, typed_stat: str, terms: Terms) -> PartyRoll:
    """Roll for each member who can. `terms.skill` is for those who have no score of their own."""
    ranked, refused = [], []
    results_judged, comment = 0, ""
    async for character, kept in paced(mustered.in_play):
        sheet = replace(kept)  # a sheet keeps what it works out, so use a copy that is soon dropped
        try:
            wanted = rolls.understand(sheet, typed_stat)
            check = _make_ready(sheet, wanted, terms)
        except Refusal as refusal:
            refused.append((character, refusal))
            continue
        # The start of a name could mean another stat on the next sheet.
        typed_stat = wanted.in_full or typed_stat
        comment = comment or (wanted.typed.comment if wanted.typed else "")
        if results_judged <= _MOST_RESULTS_JUDGED and (wanted.stats or check.attempt.needed is not None):
            results_judged += len(check.attempt.ways) or _MOST_RESULTS_JUDGED + 1
        fell = check.attempt.roll(mustered.rng)
        report = check.report(fell, odds=results_judged <= _MOST_RESULTS_JUDGED)
        ranked.append((check.attempt.rank(fell), Rolled(character, character.name, (report,), comment)))
    if not ranked:
        raise _for_everyone([refusal for _, refusal in refused])
    ranked.sort(key=lambda each: each[0], reverse=True)
    left_out = [LeftOut(character, "Not in play.") for character in mustered.out_of_play]
    left_out += [LeftOut(character, _in_brief(refusal)) for character, refusal in refused]
    return PartyRoll(
        mustered.party, [rolled for _, rolled in ranked], left_out, results_judged <= _MOST_RESULTS_JUDGED
    )


def _for_everyone(refusals: list[Refusal]) -> Refusal:
    """Why nobody could roll. An unknown name is told once, and only if no sheet knows it."""
    knowing = [each for each in refusals if not isinstance(each, NoSuchStat)]
    return Refusal(*dict.fromkeys(each.reasons[0] for each in knowing or refusals[:1]))


def _in_brief(refusal: Refusal) -> str:
    """Others have rolled the stat, so there is no misspelling to suggest a cure for."""
    if isinstance(refusal, NoSuchStat):
        return "No such stat on the sheet."
    return refusal.reasons[0]


def _make_ready(sheet: Sheet, wanted: Wanted, terms: Terms) -> Ready | PlainRoll:
    if wanted.typed and wanted.typed.times > 1:
        raise Refusal(f"Each member of a party rolls once. {SLASH}roll makes several rolls at once.")
    try:
        ready = rolls.prepare(sheet, wanted, replace(terms, skill=None))
    except NeedsSkill:
        ready = rolls.prepare(sheet, wanted, terms)
    every = dice_in(ready.attempt.dice) + (dice_in(ready.attempt.extra) if ready.attempt.extra else [])
    if sum(dice.count for dice in every) > limits.DICE:
        raise Refusal(f"Each member of a party can roll at most {limits.DICE} dice.")
    return ready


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
        stats += rollables(request.sheet(character))
    return by_name(completions(stats, typed_stat))
