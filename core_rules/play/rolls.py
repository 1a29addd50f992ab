"""What a character can roll, and rolling it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from core_rules.checks import report
from core_rules.checks.attempt import Attempt, Roll
from core_rules.checks.plain import PlainRoll, plain_roll
from core_rules.checks.report import RollReport
from core_rules.checks.terms import NeedsSkill, Subject, Terms, set_up, with_typed
from core_rules.dice.expression import (
    Expression,
    Labelled,
    Name,
    NamedDice,
    Number,
    has_dice,
    names_in,
    number,
    plus,
    summands,
    walk,
    with_each_dice,
)
from core_rules.dice.filling import fill, tidied
from core_rules.dice.grammar import EDGE
from core_rules.dice.printing import notation
from core_rules.dice.reading import TypedRoll, mentions_dice, read_roll
from core_rules.engine.dice import dice_of
from core_rules.engine.uses import formulas_in_dice
from core_rules.errors import Refusal
from core_rules.play.roll_changes import changes_to_check, tags_of_stats
from core_rules.play.rollables import (
    AS_SHOWN,
    OnTheSheet,
    Rollable,
    lacking,
    meant,
    numbers_of,
    rollable,
    rollables,
)
from core_rules.play.sheet import Sheet
from core_rules.schema.checks import Check, Typical
from core_rules.text.cleaning import name_key
from core_rules.text.names import near_misses, suggestion
from core_rules.text.phrases import SLASH, listed, quoted

JOINER = "+"
_TWO_AT_MOST = "A roll can add two stats at most. Put anything more in the bonus option."
_SCORES_DIE_EXPLODING = NamedDice(Number(1), Name("score"), explodes=True)
_JOINERS = re.compile("[+＋]")


class NoSuchStat(Refusal):
    """What was typed is nothing that this character's game rolls."""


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
        whole: Expression = Name(self.stats[0].label)
        for stat in self.stats[1:]:
            whole = plus(whole, Name(stat.label))
        text = notation(plus(whole, self.added) if self.added else whole)
        if self.typed and self.typed.edge:
            text += f" {self.typed.edge}"
        if self.typed and self.typed.difficulty is not None:
            text += f" vs {self.typed.difficulty}"
        return text


def require_rollables(sheet: Sheet) -> list[Rollable]:
    """As `rollables`, but refuses where there are none."""
    found = rollables(sheet)
    if not found:
        raise Refusal(
            f"{sheet.made_under.name} has no dice rule for its stats. {SLASH}roll takes dice, such as 2d6+3."
        )
    return found


def find(sheet: Sheet, typed: str) -> list[Rollable]:
    """The stat that was typed, or both in "Strength + Brawl"."""
    known = require_rollables(sheet)
    parts = [typed]
    if not any(JOINER in each.name for each in meant(typed, known)):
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
    as_a_stat = None
    try:
        stats = find(sheet, text)
        if len(stats) == 1 or all(each.check is not AS_SHOWN for each in stats):
            return Wanted(stats)
    except Refusal as refusal:
        as_a_stat = refusal
    numbers = numbers_of(sheet)
    try:
        typed = read_roll(text, [name for each in numbers for name in (each.name, each.in_full)])
    except Refusal:
        if as_a_stat is None or mentions_dice(text) or _starts_with_a_stat(sheet, text):
            raise
        raise as_a_stat from None
    known, stats, added = rollables(sheet), [], None
    for place, part in enumerate(summands(typed.expression)):
        stat = None
        if isinstance(part, Name) and (stats or not place) and meant(part.text, known + lacking(sheet)):
            stat = _find_one(sheet, part.text, known)
        # Only checks join. Dice from the sheet are added, like any others.
        if stat and not (stats and any(each.check is AS_SHOWN for each in (stat, *stats))):
            stats.append(stat)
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
        terms = with_typed(terms, wanted.typed)
        if not wanted.stats:
            return plain_roll(wanted.typed, terms, partial(look_up, sheet))
    if wanted.added:
        terms = replace(terms, extra=plus(wanted.added, terms.extra) if terms.extra else wanted.added)
    if wanted.typed and terms.extra:
        fill(terms.extra, partial(look_up, sheet), times=wanted.typed.times)
    return make_ready(sheet, wanted.stats, terms)


def number_meant(sheet: Sheet, typed: str) -> tuple[OnTheSheet, bool]:
    """The number that a name among dice is about, and whether its score is asked for."""
    numbers = numbers_of(sheet)
    start, _, last = name_key(typed).rpartition(" ")
    found, wants_score = meant(typed, numbers), False
    if not found and last in ("score", "mod", "modifier"):
        found, wants_score = meant(start, numbers), last == "score"
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed([each.label for each in found], 'or')}.")
    if not found:
        hint = _hint(typed, numbers)
        raise NoSuchStat(f"{quoted(typed)} is not dice, and not a number on the sheet. {hint}")
    return found[0], wants_score


def look_up(sheet: Sheet, typed: str) -> Expression:
    """What a name means among dice. A stat is what its check adds, or its die; "str score" is its score."""
    found, wants_score = number_meant(sheet, typed)
    key, name = found.key, found.name
    score, stat = sheet.values.get(key, 0), rollable(sheet, key)
    dice = dice_of(sheet.made_under, sheet.evaluation, key, score)
    if dice and (key not in sheet.values or not wants_score):
        if stat and _SCORES_DIE_EXPLODING in walk(stat.check.expression):
            dice = with_each_dice(dice, lambda each: replace(each, explodes=True))
        return Labelled(tidied(dice), name)
    if stat is None or wants_score or stat.check.kind != "sum" or stat.check.rolls_under:
        return number(score, name)
    # Where the score sizes the dice, the check adds nothing, and the name would be worth 0.
    if stat.check.modifier_or_default is None and "score" not in formulas_in_dice(stat.check.dice):
        return number(score, name)
    return number(ready_on(sheet, [stat], Terms()).attempt.modifier, name)


def _find_one(sheet: Sheet, typed: str, known: list[Rollable]) -> Rollable:
    """What is on the sheet comes first, so a short name keeps its meaning when the game gains stats."""
    for key, shorts in sheet.made_under.short_names.items():
        is_rolled = key in sheet.current.check_of or key in sheet.made_under.derived_dice
        if not is_rolled and name_key(typed) in map(name_key, shorts):  # AC is not short for Acrobatics
            typed = sheet.made_under.names[key]
    found = meant(typed, known) or meant(typed, lacking(sheet))
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed([each.label for each in found], 'or')}.")
    if not found:
        raise NoSuchStat(f"There is no stat to roll called {quoted(typed)}. {_hint(typed, known)}")
    stat = found[0]
    # A skill that was never taken is at 0, and can still be tried with the stat that it is linked to.
    listed_as = sheet.current.plan.numbers.get(stat.key)
    if stat not in known and not (listed_as and listed_as.linked in sheet.names):
        raise Refusal(
            f"{stat.name} is not on the sheet. {SLASH}character update adds what a character lacks."
        )
    return stat


def _hint(typed: str, known: list[Rollable] | list[OnTheSheet]) -> str:
    """For a name that the sheet lacks. It may be one that it has, with more words after it."""
    if re.fullmatch(EDGE, name_key(typed)):
        return f"Say what to roll, as in d20 {name_key(typed)}."
    labels = [each.label for each in known]
    first_word, _, more = name_key(typed).partition(" ")
    starts = tuple(each.name for each in meant(first_word, list(known))) if more else ()
    if not starts or near_misses(typed, labels):
        return suggestion(typed, labels)
    likely = listed([label for label in labels if label.startswith(starts)], "or", most=6)
    return f"Did you mean {likely}? A comment after a name needs # before it."


def make_ready(sheet: Sheet, stats: Sequence[Rollable], terms: Terms, also_tagged: str = "") -> Ready:
    """The check for one stat, or for two together, as changed by whatever the character has in force."""
    has_tag = tags_of_stats(sheet, stats)
    changes = changes_to_check(sheet, lambda tag: tag == also_tagged or has_tag(tag))
    return ready_on(sheet, stats, replace(terms, changes=changes))


def ready_on(sheet: Sheet, stats: Sequence[Rollable], terms: Terms) -> Ready:
    """The check on these terms alone."""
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
        raise NeedsSkill(
            *untrained.reasons, f"{SLASH}character update adds {step.name} to the sheet."
        ) from None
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

    def named(text: str) -> Expression:
        key, value = text, value_of(text)
        if text in ("score", "linked"):
            key = first if text == "score" else sheet.by_current_rules.number(first).linked or ""
        # A die is the one that the sheet shows, if it shows one.
        dice = dice_of(sheet.made_under, sheet.evaluation, key, value)
        dice = dice or dice_of(sheet.current, sheet.by_current_rules, key, value)
        return dice or number(value, name if text == "score" else sheet.names.get(key, ""))

    name = f" {JOINER} ".join(each.name for each in stats)
    step = sheet.made_under.step_for(first)
    return Subject(
        name=name,
        score=total if scores else None,
        value_of=value_of,
        look_up=named,
        labels=step.labels if step else {},
        dice_from=_dice_from(sheet, stats[0]),
    )


def _dice_from(sheet: Sheet, stat: Rollable) -> str:
    """The name of the linked stat, if that is what gives the dice."""
    formulas = map(sheet.current.plan.formula, formulas_in_dice(stat.check.dice))
    if not any("linked" in formula.names for formula in formulas):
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
