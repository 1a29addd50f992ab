"""Rolling dice, or a check from the sheet: /roll, and a sheet's roll controls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest

from bot.application.request import Request, reads
from bot.records.stored import Character
from bot.storage.queries import portraits
from bot.usecases import access
from bot.usecases.access import Need
from core_rules import limits
from core_rules.checks.plain import PlainRoll, plain_roll
from core_rules.checks.report import RollReport
from core_rules.checks.terms import NeedsSkill, Terms, with_typed
from core_rules.dice.expression import Expression, names_in
from core_rules.dice.filling import fill
from core_rules.dice.reading import TypedRoll, mentions_dice, read_roll
from core_rules.errors import Refusal
from core_rules.play import actions, deeds, rolls
from core_rules.play.deeds import Deed
from core_rules.play.rollables import Rollable, can_roll, rollable_in, rollables
from core_rules.play.rolls import JOINER, NoSuchStat, Ready
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import name_key
from core_rules.text.names import matches, within
from core_rules.text.phrases import quoted

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class Rolled:
    character: Character | None
    """None for dice that a person rolled as themselves."""
    name: str
    """The character's, or else the person's."""
    reports: tuple[RollReport, ...]
    """One for each time that it was rolled. An action has its own in `deed`."""
    comment: str = ""
    text: str = ""
    """What to type to roll it again."""
    deed: Deed | None = None
    result_ticket: int | None = None
    """What applies an action's damage or healing."""
    thumbnail: bytes | None = None

    @property
    def by_npc(self) -> bool:
        return self.character is not None and self.character.npc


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

_NEEDS_A_SHEET = "is not dice, such as 2d6+3 or d20 adv, so it takes a character's sheet."


def _need(request: Request) -> Need:
    return access.APPROVED if request.is_gm else access.PLAY


def is_open(request: Request, character: Character, sheet: Sheet) -> bool:
    """Whether the actor can roll anything for this character."""
    return access.meets(request, _need(request), character) and can_roll(sheet)


@reads
def roll(request: Request, which: str | int | None, text: str, terms: Terms) -> Rolled:
    """Roll the stat, the action or the dice that were typed. Dice alone need no character."""
    within(text, limits.DICE_TEXT, "A roll")
    typed = rolls.needs_no_sheet(text, terms)
    if typed and not which:
        return _rolled(request, None, plain_roll(typed, with_typed(terms, typed)), text, typed)
    try:
        character = access.typed_or_pressed(request, _need(request), which or "")
    except Refusal as refusal:
        if which:
            raise
        names = names_in(read_roll(text).expression) if mentions_dice(text) else [text]
        names += names_in(terms.extra) if terms.extra else []
        causes = [f"{quoted(name)} {_NEEDS_A_SHEET}" for name in names[:1]]
        raise Refusal(*causes, *refusal.reasons) from None
    sheet = request.sheet(character)
    if not typed and actions.is_named_in(sheet, text, whole=True) and not _is_a_stat(sheet, text):
        return _rehearsed(request, character, sheet, text, terms)
    try:
        wanted = rolls.understand(sheet, text)
        ready = rolls.prepare(sheet, wanted, terms)
    except Refusal as refusal:
        is_unknown = isinstance(refusal, NoSuchStat) or not rollables(sheet)
        if is_unknown and actions.is_named_in(sheet, text):
            return _rehearsed(request, character, sheet, text, terms)
        raise
    return _rolled(request, character, ready, text, wanted.typed)


def _is_a_stat(sheet: Sheet, text: str) -> bool:
    """A stat's whole name comes before an action's, and the start of one before the start of an action's."""
    name = name_key(actions.name_in(sheet, text))
    return any(name in map(name_key, each.spellings) for each in rollables(sheet))


def _rehearsed(request: Request, character: Character, sheet: Sheet, text: str, terms: Terms) -> Rolled:
    typed = actions.understand(sheet, text, terms, character.name)
    deed = deeds.rehearse(sheet, typed.usable, typed.terms, request.rng)
    return pictured(request, Rolled(character, character.name, (), typed.comment, text, deed))


def _rolled(
    request: Request,
    character: Character | None,
    ready: Ready | PlainRoll,
    text: str,
    typed: TypedRoll | None,
) -> Rolled:
    times, comment = (typed.times, typed.comment) if typed else (1, "")
    reports = tuple(ready.report(ready.attempt.roll(request.rng)) for _ in range(times))
    name = character.name if character else request.actor.name
    return pictured(request, Rolled(character, name, reports, comment, text))


def pictured(request: Request, rolled: Rolled) -> Rolled:
    """The roll with its character's portrait."""
    if rolled.character is None:
        return rolled
    return replace(rolled, thumbnail=portraits.thumbnail(request.store, rolled.character))


@reads
def roll_picked(request: Request, character_id: int, handles: Sequence[str], terms: Terms) -> Rolled:
    """Roll what was picked in a `RollMenu`."""
    character = access.load(request, _need(request), character_id)
    sheet = request.sheet(character)
    known = {each.handle: each for each in rolls.require_rollables(sheet)}
    if not handles or not known.keys() >= set(handles):
        raise Refusal(_GONE)
    stats = [known[handle] for handle in handles]
    text = f" {JOINER} ".join(each.typed_as for each in stats)
    return _rolled(request, character, rolls.make_ready(sheet, stats, terms), text, None)


@reads
def menu(request: Request, character_id: int, bonus: Expression | None = None) -> RollMenu:
    """What a sheet's Roll button offers. Refuses a bonus that the sheet could not roll."""
    character = access.load(request, _need(request), character_id)
    sheet = request.sheet(character)
    if bonus:
        fill(bonus, partial(rolls.look_up, sheet))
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
    stats = completions(rollables(sheet), typed_stat)
    if stats and all(JOINER in label for label, _ in stats):
        return stats
    taken = {label for label, _ in stats}
    labels = [each.label for each in actions.usables(sheet) if each.action.has_dice]
    return stats + [(label, label) for label in labels if label not in taken]


def suggest_in_any_game(request: Request, typed_stat: str) -> Pairs:
    """What can be rolled in the games that the server offers."""
    # The games take turns, or the first would fill Discord's 25 suggestions.
    turns = zip_longest(*map(rollable_in, request.games.offered_sample()))
    stats = [each for turn in turns for each in turn if each]
    return by_name(completions(stats, typed_stat))


def by_name(pairs: Pairs) -> Pairs:
    """For stats of several games, whose keys may differ: each name once, standing for itself."""
    return [(name, name) for name in dict.fromkeys(name for name, _ in pairs)]


def completions(stats: list[Rollable], typed: str) -> Pairs:
    """Each stat or, after "Strength +", each stat that can join that one."""
    first, joiner, _ = typed.partition(JOINER)
    joinable = [each for each in stats if each.check.two_stats]
    found = matches(first, {each.label: [each.label, each.key] for each in joinable}) if joiner else []
    if len(found) != 1:
        return [(each.label, each.typed_as) for each in stats]
    check = next(each.check for each in joinable if each.label == found[0])
    names = [f"{found[0]} {JOINER} {each.label}" for each in joinable if each.check is check]
    return [(name, name) for name in names]
