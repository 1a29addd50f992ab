"""Making a check from the sheet: /roll, and a sheet's roll controls."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from bot.application.request import Request, reads
from bot.records.stored import Character
from bot.usecases import access
from bot.usecases.access import Need
from core_rules.checks.report import RollReport
from core_rules.checks.terms import NeedsSkill, Terms
from core_rules.errors import Refusal
from core_rules.play import rolls
from core_rules.play.rolls import JOINER, Rollable
from core_rules.play.sheet import Sheet
from core_rules.text.names import matches

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class Rolled:
    character: Character
    report: RollReport


@dataclass(frozen=True)
class Offered:
    stat: Rollable
    dice: str
    """What would be rolled, such as "1d20 + 5". Blank if the player must first give a skill score."""


@dataclass(frozen=True)
class RollMenu:
    """All that one character can roll."""

    character: Character
    offered: list[Offered]

    def find(self, handle: str) -> Offered:
        for each in self.offered:
            if each.stat.handle == handle:
                return each
        raise Refusal(_GONE)


_GONE = "That stat can no longer be rolled. Open the sheet again to see what can."


def _need(request: Request) -> Need:
    return access.APPROVED if request.is_gm else access.PLAY


def is_open(request: Request, character: Character, sheet: Sheet) -> bool:
    """Whether the actor can roll anything for this character."""
    return access.meets(request, _need(request), character) and bool(rolls.rollables(sheet))


@reads
def roll(request: Request, typed: str | None, typed_stat: str, terms: Terms) -> Rolled:
    """Roll the stat that was typed."""
    character = access.find(request, _need(request), typed)
    sheet = request.sheet(character)
    return Rolled(character, rolls.make_ready(sheet, rolls.find(sheet, typed_stat), terms).roll(request.rng))


@reads
def roll_picked(request: Request, character_id: int, handles: Sequence[str], terms: Terms) -> Rolled:
    """Roll what was picked in a `RollMenu`."""
    character = access.load(request, _need(request), character_id)
    sheet = request.sheet(character)
    known = {each.handle: each for each in rolls.require_rollables(sheet)}
    if not handles or not known.keys() >= set(handles):
        raise Refusal(_GONE)
    stats = [known[handle] for handle in handles]
    return Rolled(character, rolls.make_ready(sheet, stats, terms).roll(request.rng))


@reads
def menu(request: Request, character_id: int) -> RollMenu:
    """What a sheet's Roll button offers."""
    character = access.load(request, _need(request), character_id)
    sheet = request.sheet(character)
    return RollMenu(
        character, [Offered(each, _dice_of(sheet, each)) for each in rolls.require_rollables(sheet)]
    )


def _dice_of(sheet: Sheet, stat: Rollable) -> str:
    try:
        return rolls.make_ready(sheet, [stat], Terms()).summary
    except NeedsSkill:
        return ""
    except Refusal as refusal:
        return refusal.reasons[0]


@reads
def suggest(request: Request, typed: str | None, typed_stat: str) -> Pairs:
    """For autocomplete: what a character can roll."""
    try:
        sheet = request.sheet(access.find(request, access.MANAGE_FINISHED, typed))
    except Refusal:  # Discord asks for the stat before the character
        return suggest_in_any_game(request, typed_stat)
    return completions(rolls.rollables(sheet), typed_stat)


def suggest_in_any_game(request: Request, typed_stat: str) -> Pairs:
    """What can be rolled in the games that the server offers."""
    # The games take turns, or the first would fill Discord's 25 suggestions.
    turns = zip_longest(*map(rolls.rollable_in, request.games.offered_sample()))
    stats = [each for turn in turns for each in turn if each]
    return by_name(completions(stats, typed_stat))


def by_name(pairs: Pairs) -> Pairs:
    """For stats of several games, whose keys may differ: each name once, standing for itself."""
    return [(name, name) for name in dict.fromkeys(name for name, _ in pairs)]


def completions(stats: list[Rollable], typed: str) -> Pairs:
    """Each stat or, after "Strength +", each stat that can join that one."""
    first, joiner, _ = typed.partition(JOINER)
    joinable = [each for each in stats if each.check.two_stats]
    found = matches(first, {each.name: [each.name, each.key] for each in joinable}) if joiner else []
    if len(found) != 1:
        return [(each.name, each.typed_as) for each in stats]
    check = next(each.check for each in joinable if each.name == found[0])
    names = [f"{found[0]} {JOINER} {each.name}" for each in joinable if each.check is check]
    return [(name, name) for name in names]
