"""A check's rules in sentences."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from core_rules.dice.expression import (
    Best,
    Dice,
    Either,
    Expression,
    Name,
    NamedDice,
    Number,
    Operation,
    Unsized,
    walk,
)
from core_rules.dice.printing import notation
from core_rules.dice.reading import read_dice
from core_rules.formulas.formula import parse
from core_rules.schema.checks import FAILURE, SUCCESS, Check, Typed, any_reads
from core_rules.text.phrases import listed
from core_rules.wording.dice import readings

InWords = Callable[[str], str]
"""Puts the game's names in place of a formula's ids."""

_PLAIN_FORMULAS = {"score": "the score", "linked": "the linked stat"}
_COMPARED = re.compile(
    r"\b(total|margin|target|natural|top faces) (?=-?\d|above|below|exactly|other|at |equal)(\d+ or more)?"
)


def dice_in_brief(check: Check) -> str:
    """Such as "a pool of d10"."""
    if check.kind == "pool":
        return f"a pool of {_die(check)}"
    if check.kind == "highest":
        return f"the highest of some {_die(check)}"
    dice = dice_in_words(check.dice, str)
    if check.rolls_under:
        return f"{dice} under a score"
    return dice if check.modifier_or_default is None else f"{dice} plus a modifier"


def explain_dice(check: Check, in_words: InWords, *, doubled_skill: bool) -> Iterator[str]:
    """How it is rolled."""
    if check.two_stats:
        yield "Name one stat, or two with + between them. Their scores are added."
    yield _throw(check, in_words, doubled_skill)
    if check.when_empty:
        yield f"With no dice, roll {dice_in_words(check.when_empty, in_words)}."
    if check.kind == "pool" and check.at_or_under is Typed.SKILL:
        yield f"The skill score is 1 to {check.die_size or 'the highest face'}."
    parts = list(walk(check.expression))
    parts += [part.dice for part in parts if isinstance(part, Unsized)]
    if any(isinstance(part, Dice | NamedDice) and part.explodes for part in parts):
        yield "An exploding die is rolled again on its top face, and every throw counts."
    if check.advantage:
        yield "With advantage the better of two throws counts, and with disadvantage the worse."
    if check.max_difficulty:
        yield f"The Difficulty is 1 to {check.max_difficulty}."
    if check.difficulty is not None:
        yield f"The Difficulty is {check.difficulty} unless the GM sets another."


def _die(check: Check) -> str:
    return f"d{check.die_size}" if check.die_size else "dice"


def _amount(amount: int | str, in_words: InWords) -> str:
    return _PLAIN_FORMULAS.get(str(amount)) or in_words(str(amount))


def dice_in_words(text: str, in_words: InWords) -> str:
    """A game's dice, such as "as many d10 as the score" or "1d8 + Might"."""
    return _worded(read_dice(text, formulas=True), in_words)


def _worded(expression: Expression, in_words: InWords, *, alone: bool = True) -> str:
    def part(inner: Expression) -> str:
        return _worded(inner, in_words, alone=False)

    def unbracketed(formula: Expression) -> str:
        return _amount(notation(formula)[1:-1], in_words)

    match expression:
        case Name(text):
            return _amount(text, in_words)
        case Operation(left, "+", right):
            return f"{part(left)} + {part(right)}"
        case Best(parts, highest):
            text = f"the {'best' if highest else 'worst'} of {listed([part(each) for each in parts])}"
        case Either(then, condition, otherwise):
            rest = _worded(otherwise, in_words)
            text = f"{_worded(then, in_words)} with {unbracketed(condition)}, or else {rest}"
        case NamedDice(count, name, explodes):
            times = "" if count == Number(1) else f"{in_words(notation(count))} × "
            whose = "the stat" if name.text == "score" else _amount(name.text, in_words)
            return f"{times}{whose}'s {'exploding ' if explodes else ''}die"
        case Unsized(dice, Name() as count, None, None):
            text = f"as many {_kind_of(replace(dice, count=1))} as {unbracketed(count)}".replace(
                " 1d", " d", 1
            )
        case Dice():
            return _kind_of(expression)
        case _:
            return in_words(notation(expression))
    return text if alone else f"({text})"


def _kind_of(dice: Dice) -> str:
    plain = notation(Dice(dice.count, dice.sides, dice.fate))
    if dice.explodes and dice.explodes_on is None:
        plain, dice = f"exploding {plain}", replace(dice, explodes=False)
    return plain + "".join(f" ({reading})" for reading in readings(dice))


def _target(check: Check, in_words: InWords) -> str:
    target = check.at_or_over if check.at_or_under is None else check.at_or_under
    if target is None:
        return "the face that the dice name"
    if isinstance(target, Typed):
        return "the skill score that you give" if target is Typed.SKILL else "the Difficulty"
    return _amount(target, in_words)


def _throw(check: Check, in_words: InWords, doubled_skill: bool) -> str:
    roll = f"Roll {dice_in_words(check.dice, in_words)}"
    if check.kind == "highest" and check.when_empty:
        return f"{roll} and take the highest."
    if check.kind == "highest":
        return f"{roll} and take the highest. With no dice, roll two and take the lower."
    if check.kind == "pool" and (check.at_or_over, check.at_or_under) != (None, None):
        side = "at or over"
        if check.at_or_under is not None:
            side = "at or under twice" if doubled_skill else "at or under"
        return f"{roll}. A die {side} {_target(check, in_words)} is a success."
    if check.modifier_or_default is not None:
        roll += f" and add {_amount(check.modifier_or_default, in_words)}"
    if check.rolls_under:
        roll += f". The target is {_target(check, in_words)}"
    return f"{roll}."


def explain_outcomes(check: Check, in_words: InWords) -> Iterator[str]:
    """What a roll can come to."""
    total = "the successes" if check.kind == "pool" else "the total"
    if check.rolls_under:
        passing, margin = "the total is at or under the target", "the target minus the total"
    elif check.at_or_over is Typed.DIFFICULTY:
        passing, margin = "there is a success", "the successes beyond the first"
    else:
        reach = "reach" if check.kind == "pool" else "reaches"
        passing, margin = f"{total} {reach} the Difficulty", f"{total} minus the Difficulty"
    reads_margin = check.degree and "margin" in parse(check.degree.formula).names
    if check.outcomes == (SUCCESS, FAILURE):
        yield f"The check passes when {passing}."
    else:
        reads_margin = reads_margin or any_reads(check.outcomes, "margin")
        yield from _named_outcomes(check, in_words)
    if check.degree:
        yield f"On a success, {check.degree.name} = {in_words(check.degree.formula)}."
    legend = [f"The margin is {margin}."] if reads_margin else []
    if check.kind == "pool" and any_reads(check.outcomes, "target"):
        legend.append(f"The target is {_target(check, in_words)}.")
    if any_reads(check.outcomes, "natural"):
        legend.append("The natural roll is the dice alone.")
    if legend:
        yield " ".join(legend)


def _condition(check: Check, formula: str) -> str:
    """Such as "the target is 9 or more and there are 2 or more natural 10s"."""
    top_faces = f"natural {check.die_size}s" if check.die_size else "dice on their top face"

    def as_a_clause(found: re.Match[str]) -> str:
        word, least = found.groups(default="")
        if word == "top faces" and least:
            return f"there are {least} {top_faces}"
        return f"the {word}{' roll' * (word == 'natural')} is {least}"

    return _COMPARED.sub(as_a_clause, formula).replace("top faces", top_faces)


def _named_outcomes(check: Check, in_words: InWords) -> Iterator[str]:
    for position, outcome in enumerate(check.outcomes):
        if outcome.when is None:
            line = f"Otherwise: {outcome.name}"
        else:
            condition = _condition(check, in_words(outcome.when))
            line = f"{'Or else if' if position else 'If'} {condition}: {outcome.name}"
        if outcome.description:
            line += f" ({outcome.description.removesuffix('.')})"
        yield f"{line}."
