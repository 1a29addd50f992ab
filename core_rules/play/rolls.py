"""What a character can roll, and rolling it."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

from core_rules.character.build import listed_key, step_of_own_key
from core_rules.checks import report
from core_rules.checks.attempt import Attempt, Roll
from core_rules.checks.plain import PlainRoll, plain_roll
from core_rules.checks.report import RollReport
from core_rules.checks.terms import NeedsSkill, Subject, Terms, set_up, with_typed_edge
from core_rules.dice.expression import Expression, Labelled, Name, has_dice, names_in, number, plus, summands
from core_rules.dice.filling import fill
from core_rules.dice.printing import notation
from core_rules.dice.reading import TypedRoll, mentions_dice, read_roll
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet
from core_rules.schema.checks import Check, Typical
from core_rules.text.cleaning import name_key
from core_rules.text.names import matches, suggestion
from core_rules.text.phrases import listed, quoted

JOINER = "+"
_TWO_AT_MOST = "A roll can add two stats at most. Put anything more in the bonus option."
_JOINERS = re.compile("[+＋]")


class NoSuchStat(Refusal):
    """What was typed is nothing that this character's game rolls."""


@dataclass(frozen=True)
class Rollable:
    key: str
    name: str
    check: Check
    short: str = ""

    @property
    def spellings(self) -> list[str]:
        return [each for each in (self.name, self.typed_as, self.short) if each]

    @property
    def typed_as(self) -> str:
        """What autocomplete submits for it."""
        return self.name if step_of_own_key(self.key) else self.key

    @property
    def handle(self) -> str:
        """Names it in a control, where an own entry's key might not fit."""
        return hashlib.sha256(self.key.encode()).hexdigest()[:12]


class _Number(NamedTuple):
    """Any of a sheet's numbers, which dice can add."""

    key: str
    name: str
    spellings: list[str]


_Named = TypeVar("_Named", Rollable, _Number)


@dataclass(frozen=True)
class Ready:
    """One character's check, ready to roll."""

    subject: Subject
    check: Check
    terms: Terms
    attempt: Attempt

    @property
    def summary(self) -> str:
        return report.summary(self.check, self.attempt)

    def report(self, roll: Roll, *, odds: bool = True) -> RollReport:
        told = report.report(self.subject, self.check, self.terms, self.attempt, roll)
        if odds:
            return report.with_odds(told, self.check, self.attempt, roll)
        return told

    def roll(self, rng: Random) -> RollReport:
        return self.report(self.attempt.roll(rng))


@dataclass(frozen=True)
class Wanted:
    """What the text of /roll means on one sheet: stats with perhaps more to add, or else dice alone."""

    stats: list[Rollable]
    typed: TypedRoll | None = None
    """None if the text was only stats."""
    added: Expression | None = None
    """What follows the stats."""

    @property
    def in_full(self) -> str | None:
        """The text with its stats' whole names, so that it means the same on another sheet."""
        if not self.stats:
            return None
        whole: Expression = Name(self.stats[0].name)
        for stat in self.stats[1:]:
            whole = plus(whole, Name(stat.name))
        text = notation(plus(whole, self.added) if self.added else whole)
        return f"{text} {self.typed.edge}" if self.typed and self.typed.edge else text


def rollable(sheet: Sheet, key: str) -> Rollable | None:
    """One of a character's numbers, if the table's version of the game has a check for it."""
    check = sheet.current.check_of.get(listed_key(key))
    if (
        check is None
        or key not in sheet.names
        or (key != listed_key(key) and key not in sheet.by_current_rules.own)
    ):
        return None
    return Rollable(key, sheet.names[key], check, _short_name(sheet.made_under, key))


def _short_name(game: Game, key: str) -> str:
    step = game.step_of.get(key)
    if step and key == step.stat_of[key].id:
        return step.stat_of[key].short
    return ""


def rollables(sheet: Sheet) -> list[Rollable]:
    """Everything that a character can roll, own entries last."""
    keys = [*sheet.current.check_of, *sheet.evaluation.own]
    return [found for key in keys if (found := rollable(sheet, key))]


def rollable_in(game: Game) -> list[Rollable]:
    """What any character of a game might roll."""
    return [
        Rollable(key, game.names[key], check) for key, check in game.check_of.items() if key in game.names
    ]


def require_rollables(sheet: Sheet) -> list[Rollable]:
    """As `rollables`, but refuses where there are none."""
    found = rollables(sheet)
    if not found:
        raise Refusal(
            f"{sheet.made_under.name} has no dice rule for its stats. /roll takes dice, such as 2d6+3."
        )
    return found


def find(sheet: Sheet, typed: str) -> list[Rollable]:
    """The stat that was typed, or both in "Strength + Brawl"."""
    known = require_rollables(sheet)
    parts = [typed]
    if not any(JOINER in each.name for each in _meant(typed, known)):
        parts = [part.strip() for part in _JOINERS.split(typed) if part.strip()] or parts
    if len(parts) > 2:
        raise Refusal(_TWO_AT_MOST)
    if len(parts) == 2 and parts[1].isdecimal():  # and not the start of 1st Aid
        raise NoSuchStat(f"{quoted(parts[1])} is a number, and no stat.")
    return [_find_one(sheet, part, known) for part in parts]


def needs_no_sheet(text: str, terms: Terms) -> TypedRoll | None:
    """The roll, if it is dice and numbers alone."""
    try:
        typed = read_roll(text)
    except Refusal:
        return None
    if (
        not has_dice(typed.expression)
        or names_in(typed.expression)
        or (terms.extra and names_in(terms.extra))
    ):
        return None
    return typed


def understand(sheet: Sheet, text: str) -> Wanted:
    """A text that starts with a stat is that stat's check. Anywhere else, a name is a number."""
    try:
        return Wanted(find(sheet, text))
    except Refusal as refusal:
        as_a_stat = refusal
    try:
        typed = read_roll(text, sheet.names.values())
    except Refusal:
        if mentions_dice(text) or _starts_with_a_stat(sheet, text):
            raise
        raise as_a_stat from None
    known, stats, added = rollables(sheet), list[Rollable](), None
    for place, part in enumerate(summands(typed.expression)):
        if isinstance(part, Name) and (stats or not place) and _meant(part.text, known + _lacking(sheet)):
            stats.append(_find_one(sheet, part.text, known))
        else:
            added = plus(added, part)
    if len(stats) > 2:
        raise Refusal(_TWO_AT_MOST)
    if stats:
        return Wanted(stats, typed, added)
    if not has_dice(typed.expression) and names_in(typed.expression):
        find(sheet, names_in(typed.expression)[0])  # a misspelt stat is the likeliest cause
    return Wanted([], typed)


def _starts_with_a_stat(sheet: Sheet, text: str) -> bool:
    return any(name_key(text).startswith(f"{name_key(each.name)} ") for each in rollables(sheet))


def prepare(sheet: Sheet, wanted: Wanted, terms: Terms) -> Ready | PlainRoll:
    """Ready to roll, with all that was typed."""
    if wanted.typed:
        terms = with_typed_edge(terms, wanted.typed.edge)
        if not wanted.stats:
            return plain_roll(wanted.typed, terms, partial(look_up, sheet))
    if wanted.added:
        terms = replace(terms, extra=plus(wanted.added, terms.extra) if terms.extra else wanted.added)
    if wanted.typed and terms.extra:
        fill(terms.extra, partial(look_up, sheet), times=wanted.typed.times)
    return make_ready(sheet, wanted.stats, terms)


def look_up(sheet: Sheet, typed: str) -> Expression:
    """What a name means among dice. A stat is what its check adds, or its die; "str score" is its score."""
    numbers = []
    for key, name in sheet.names.items():
        numbers.append(_Number(key, name, [name, key, _short_name(sheet.made_under, key) or name]))
    start, _, last = name_key(typed).rpartition(" ")
    found, wants_score = _meant(typed, numbers), False
    if not found and last in ("score", "mod", "modifier"):
        found, wants_score = _meant(start, numbers), last == "score"
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed([each.name for each in found], 'or')}.")
    if not found:
        hint = suggestion(typed, sheet.names.values())
        raise NoSuchStat(f"{quoted(typed)} is not dice, and not a number on the sheet. {hint}")
    key, name, _ = found[0]
    stat = rollable(sheet, key)
    if stat is None or wants_score or stat.check.kind != "sum" or stat.check.rolls_under:
        return number(sheet.values[key], name)
    attempt = make_ready(sheet, [stat], Terms()).attempt
    if stat.check.sides != "label":
        return number(attempt.modifier, name)
    return Labelled(plus(attempt.dice, number(attempt.modifier)) if attempt.modifier else attempt.dice, name)


def _find_one(sheet: Sheet, typed: str, known: list[Rollable]) -> Rollable:
    """What is on the sheet comes first, so a short name keeps its meaning when the game gains stats."""
    found = _meant(typed, known) or _meant(typed, _lacking(sheet))
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed([each.name for each in found], 'or')}.")
    if not found:
        hint = suggestion(typed, [each.name for each in known])
        raise NoSuchStat(f"There is no stat to roll called {quoted(typed)}. {hint}")
    stat = found[0]
    # A skill that was never taken is at 0, and can still be tried with the stat that it is linked to.
    if stat.key not in sheet.names and sheet.current.plan.numbers[stat.key].linked not in sheet.names:
        raise Refusal(f"{stat.name} is not on the sheet. /character update adds what a character lacks.")
    return stat


def _lacking(sheet: Sheet) -> list[Rollable]:
    return [each for each in rollable_in(sheet.current) if each.key not in sheet.names]


def _meant(typed: str, stats: list[_Named]) -> list[_Named]:
    """Those that the text may stand for. "dex" is Dexterity, and "dex save" is Dexterity Save."""
    spellings = {place: each.spellings for place, each in enumerate(stats)}
    found = [stats[place] for place in matches(typed, spellings)]
    if not found:
        found = [each for each in stats if _starts_each_word(typed, each.name)]
    if len(found) > 1:
        shortest, *longer = sorted(found, key=lambda each: len(each.name))
        if all(each.name.startswith(f"{shortest.name} ") for each in longer):
            return [shortest]
    return found


def _starts_each_word(typed: str, name: str) -> bool:
    starts, words = name_key(typed).split(), name_key(name).split()
    return len(starts) == len(words) and all(map(str.startswith, words, starts))


def make_ready(sheet: Sheet, stats: Sequence[Rollable], terms: Terms) -> Ready:
    """The check for one stat, or for two together."""
    check = stats[0].check
    if len(stats) > 1 and not (check.two_stats and stats[1].check is check):
        raise Refusal(f"{stats[0].name} and {stats[1].name} cannot be rolled together. Name one of them.")
    subject = _subject(sheet, stats)
    if terms.extra:
        terms = replace(terms, extra=fill(terms.extra, partial(look_up, sheet)))
    try:
        attempt = set_up(check, subject, terms, doubled_skill=bool(sheet.current.definition.doubled_skill))
    except NeedsSkill as untrained:
        step = sheet.current.step_for(stats[0].key)
        if step is None or stats[0].key in sheet.names:
            raise
        raise NeedsSkill(*untrained.reasons, f"/character update adds {step.name} to the sheet.") from None
    return Ready(subject, check, terms, attempt)


def typical_chance(sheet: Sheet, stat: Rollable, typical: Typical) -> Fraction | None:
    """The chance to pass, or None if the character cannot make that check."""
    if rollable(sheet, stat.key) is None:
        return None
    try:
        odds = make_ready(sheet, [stat], Terms(typical.skill or None, typical.difficulty)).attempt.odds()
    except Refusal:
        return None
    return odds.passing if odds else None


def _subject(sheet: Sheet, stats: Sequence[Rollable]) -> Subject:
    """Two stats are one subject, with the sum of their scores and the link and tags of the first."""
    first = stats[0].key
    scores = [score for each in stats if (score := _score(sheet, each)) is not None]
    total = sum(scores)

    def value_of(amount: int | str) -> int:
        return sheet.by_current_rules.amount(amount, first, score=total)

    step = sheet.made_under.step_for(first)
    return Subject(
        name=f" {JOINER} ".join(each.name for each in stats),
        score=total if scores else None,
        value_of=value_of,
        labels=step.labels if step else {},
        dice_from=_dice_from(sheet, stats[0]),
    )


def _dice_from(sheet: Sheet, stat: Rollable) -> str:
    """The name of the linked stat, if that is what gives the dice."""
    dice = stat.check.dice
    if not isinstance(dice, str) or "linked" not in sheet.current.plan.formula(dice).names:
        return ""
    return sheet.names.get(sheet.by_current_rules.number(stat.key).linked or "", "")


def _score(sheet: Sheet, stat: Rollable) -> int | None:
    """What the check means by `score`. None if that is a derived stat which this stat lacks."""
    derived = next((each for each in sheet.current.derived if each.id == stat.check.derived), None)
    score = sheet.values.get(stat.key, 0)
    if derived is None:
        return score
    evaluation = sheet.by_current_rules
    if derived.key_for(stat.key) in evaluation.values:
        return evaluation.values[derived.key_for(stat.key)]
    if evaluation.holds(derived.when, stat.key, score=score):
        return evaluation.amount(derived.formula, stat.key, score=score)
    return None
