"""Filling in a check from a character's numbers and what the player gave."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from core_rules import limits
from core_rules.checks.attempt import Attempt, Term
from core_rules.checks.changes import Change, with_changes
from core_rules.dice.expression import (
    Best,
    Dice,
    Edge,
    Expression,
    Faces,
    Keep,
    Labelled,
    Negative,
    Number,
    dice_in,
    has_dice,
    names_in,
    plus,
    summands,
    walk,
)
from core_rules.dice.filling import LookUp, fill, looked_up, span, unlabelled
from core_rules.dice.printing import notation
from core_rules.dice.reading import TypedRoll, read_dice
from core_rules.errors import Refusal
from core_rules.schema.checks import Check, Typed
from core_rules.text.cleaning import POWER, fold
from core_rules.text.phrases import quoted

_MINUS_SIGNS = str.maketrans("−–—", "---")


class NeedsSkill(Refusal):
    """The sheet has no skill score for this roll, and none was given."""


@dataclass(frozen=True)
class Terms:
    """What the player gave."""

    skill: int | None = None
    """Stands in for the score to roll under. Where there is none, it is a bonus."""
    difficulty: int | None = None
    bonus: int = 0
    edge: Edge | None = None
    extra: Expression | None = None
    """A bonus as it was typed, which may have dice. Its names must be filled in before `set_up`."""
    changes: tuple[Change, ...] = ()
    """What the character's things do to the roll. The player gives none of these."""


@dataclass(frozen=True)
class Subject:
    """The stat that is rolled, on one character's sheet."""

    name: str
    score: int | None
    """None if it is untrained."""
    value_of: Callable[[int | str], int]
    """Works out one of the check's numbers or formulas for it."""
    look_up: LookUp
    """What a name or formula in the check's dice stands for."""
    labels: Mapping[int, str] = field(default_factory=dict)
    """What the game calls each score."""
    dice_from: str = ""
    """The name of another stat that gives it dice."""


def read_term(typed: str, what: str) -> int | None:
    """A whole number as it is typed in a form, or None for a blank."""
    text = fold(typed).replace(" ", "").translate(_MINUS_SIGNS)
    if not text:
        return None
    if POWER.search(typed) or not re.fullmatch(r"[+-]?\d{1,9}", text):
        raise Refusal(f"{what} must be a whole number, such as 2, and not {quoted(typed)}.")
    if abs(int(text)) > limits.POINTS:
        raise Refusal(f"{what} can be at most {limits.POINTS:,}.")
    return int(text)


def read_bonus(typed: str) -> Expression | None:
    """A number, dice or names, or None for a blank."""
    return read_dice(typed) if fold(typed) else None


def with_typed(terms: Terms, typed: TypedRoll) -> Terms:
    """With the adv, dis or Difficulty that was typed after the dice."""
    edge, difficulty = typed.edge, terms.difficulty if typed.difficulty is None else typed.difficulty
    if terms.difficulty not in (None, difficulty):
        raise Refusal(f"That roll has two Difficulties, {difficulty} and {terms.difficulty}. Give one.")
    if edge and terms.edge and edge is not terms.edge:
        raise Refusal(
            "That roll has both advantage and disadvantage. Give one or, as they cancel out, neither."
        )
    return replace(terms, edge=edge or terms.edge, difficulty=difficulty)


def set_up(check: Check, subject: Subject, terms: Terms, *, doubled_skill: bool = False) -> Attempt:
    """The check, ready to roll. Refuses terms that it has no place for."""
    terms = with_plain_bonus(terms, adds_dice=check.adds_up)
    _refuse_misfits(check, subject, terms)
    if subject.score is None and terms.skill is None:
        raise _untrained(subject)
    if terms.difficulty is None:
        terms = replace(terms, difficulty=check.difficulty)
    if not check.adds_up:
        terms = replace(terms, bonus=terms.bonus + sum(change.number for change in terms.changes))
    if check.kind == "sum":
        attempt = _sum(check, subject, terms)
    elif check.kind == "highest":
        attempt = _highest(check, subject, terms)
    elif check.at_or_under is not None:
        attempt = _pool_under(check, subject, terms, doubled_skill)
    else:
        attempt = _pool_over(check, subject, terms)
    attempt = replace(
        attempt, edge=terms.edge, outcomes=check.outcomes, degree=check.degree, extra=terms.extra
    )
    return with_changes(attempt, check, terms.changes)


def with_plain_bonus(terms: Terms, *, adds_dice: bool) -> Terms:
    """An `extra` that is only a number becomes the `bonus`. One with dice needs a roll that adds them."""
    extra = terms.extra
    if extra is None:
        return terms
    if adds_dice and any(isinstance(part, Dice | Labelled) for part in walk(extra)):
        return terms
    if has_dice(extra):
        raise Refusal(
            f"{quoted(notation(extra))} cannot be added to this roll. Give a number: "
            "it adds dice to a pool, and raises a score to roll under."
        )
    return replace(terms, bonus=terms.bonus + span(extra)[0], extra=None)


def _refuse_misfits(check: Check, subject: Subject, terms: Terms) -> None:
    difficulty = terms.difficulty
    if terms.edge and not check.advantage:
        raise Refusal(f"A roll of {subject.name} cannot have {terms.edge} in this game. Give it a bonus.")
    if difficulty is not None and not check.takes_difficulty:
        raise Refusal(f"A roll of {subject.name} has no Difficulty. A bonus below 0 makes it harder.")
    if difficulty is not None and check.max_difficulty and not 1 <= difficulty <= check.max_difficulty:
        raise Refusal(f"A Difficulty is 1 to {check.max_difficulty}, not {difficulty}.")
    refuse_large(terms)


def refuse_large(terms: Terms) -> None:
    if max(abs(terms.skill or 0), abs(terms.difficulty or 0), abs(terms.bonus)) > limits.POINTS:
        raise Refusal(f"A skill, bonus or Difficulty can be at most {limits.POINTS:,}.")


def _sum(check: Check, subject: Subject, terms: Terms) -> Attempt:
    dice, added = _dice_to_add(fill(check.expression, subject.look_up))
    if check.modifier_or_default is not None:
        modifier = subject.value_of(check.modifier_or_default)
        if modifier or not names_in(check.expression):
            added.append(Term(modifier, subject.name))
    if check.at_or_under is not None:
        target = _skill(check, subject, terms) + terms.bonus
        return Attempt(dice, tuple(added), needed=target, lower_is_better=True, target=target)
    return Attempt(dice, (*added, *added_by(terms)), needed=terms.difficulty, target=terms.difficulty or 0)


def added_by(terms: Terms) -> list[Term]:
    """What the player's numbers add to a sum."""
    added = []
    if terms.skill:
        added.append(Term(terms.skill, "skill"))
    if terms.bonus:
        added.append(Term(terms.bonus, "bonus" if terms.bonus > 0 else "penalty"))
    return added


def _dice_to_add(filled: Expression) -> tuple[Expression, list[Term]]:
    """The dice apart from the numbers beside them, which are not natural."""
    dice, added = None, []
    unnamed = "on the die" if sum(each.count for each in dice_in(filled)) == 1 else "on the dice"
    for part in summands(filled):
        size = part.part if isinstance(part, Negative) else part
        if has_dice(part):
            dice = plus(dice, part)
        elif amount := span(part)[0]:
            added.append(Term(amount, size.label if isinstance(size, Labelled) else unnamed))
    return dice or Number(0), added


def _highest(check: Check, subject: Subject, terms: Terms) -> Attempt:
    pool = _pool(check, subject, terms.bonus + (terms.skill or 0), terms.changes)
    best = [replace(dice, keep=dice.keep or Keep("kh", 1)) for dice in pool if dice.count]
    if not best:
        best = [replace(pool[0], count=2, keep=Keep("kl", 1))]
    return Attempt(fill(best[0] if len(best) == 1 else Best(tuple(best))), needed=terms.difficulty)


def _pool_under(check: Check, subject: Subject, terms: Terms, doubled: bool) -> Attempt:
    pool = _pool(check, subject, terms.bonus, terms.changes)
    sides = max(dice.sides for dice in pool)
    skill = _skill(check, subject, terms, f", 1 to {sides}")
    if terms.skill is not None and not 1 <= skill <= sides:
        raise Refusal(f"A skill score is 1 to {sides}, not {skill}.")
    if skill < 1:
        raise _untrained(subject, f", 1 to {sides}")
    highest = min(skill * 2 if doubled else skill, sides)
    return Attempt(_counting(pool, Faces("<=", highest)), needed=terms.difficulty, target=skill)


def _pool_over(check: Check, subject: Subject, terms: Terms) -> Attempt:
    pool = _pool(check, subject, terms.bonus + (terms.skill or 0), terms.changes)
    sides, needed = max(dice.sides for dice in pool), terms.difficulty
    if check.at_or_over is None:
        lowest = pool[0].success.number if pool[0].success else sides
    elif not isinstance(check.at_or_over, Typed):
        lowest = subject.value_of(check.at_or_over)
    elif needed is None or not 1 <= needed <= sides:
        raise Refusal(f"This check needs a Difficulty of 1 to {sides}: the lowest face that succeeds.")
    else:
        lowest, needed = needed, 1
    return Attempt(_counting(pool, Faces(">=", lowest)), needed=needed, target=lowest)


def _counting(pool: list[Dice], success: Faces) -> Expression:
    """Dice that name their own target keep it."""
    each: list[Expression] = [replace(dice, success=dice.success or success) for dice in pool]
    return fill(reduce(plus, each))


def _skill(check: Check, subject: Subject, terms: Terms, scores: str = "") -> int:
    if terms.skill is not None:
        return terms.skill
    if isinstance(check.at_or_under, Typed):
        raise NeedsSkill(f"A roll of {subject.name} needs your skill score: add the skill option{scores}.")
    return subject.value_of(check.at_or_under or 0)


def _untrained(subject: Subject, scores: str = "") -> NeedsSkill:
    return NeedsSkill(f"{subject.name} is untrained. To roll it anyway, add the skill option{scores}.")


def _pool(check: Check, subject: Subject, extra: int, changes: tuple[Change, ...]) -> list[Dice]:
    """Each kind of dice in it. A bonus adds to the first."""
    first, *rest = _kinds_of_dice(check.expression, subject)
    for change in changes:
        for part in change.dice:
            if isinstance(part, Negative):
                extra -= sum(dice.count for dice in dice_in(part))
            else:
                rest += dice_in(part)
    # A GM's adjustment can take a score past what the audit saw.
    pool = [replace(first, count=min(first.count, limits.DICE) + extra), *rest]
    size = sum(max(dice.count, 0) for dice in pool)
    if size > limits.DICE:
        raise Refusal(f"That makes {size:,} dice, and a pool holds at most {limits.DICE}.")
    if not size and check.when_empty:
        return _kinds_of_dice(read_dice(check.when_empty, formulas=True), subject)
    return [dice for dice in pool if dice.count > 0] or [replace(first, count=0)]


def _kinds_of_dice(expression: Expression, subject: Subject) -> list[Dice]:
    whole = unlabelled(looked_up(expression, subject.look_up))
    if summands(whole) != dice_in(whole):
        raise Refusal(f"{subject.name} comes to {quoted(notation(whole))}, and a pool holds only dice.")
    return dice_in(whole)
