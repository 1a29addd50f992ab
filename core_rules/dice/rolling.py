"""Rolling a filled expression into a tree of results."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from core_rules.dice.expression import (
    ARITHMETIC,
    MOST_EXPLOSIONS,
    Best,
    Dice,
    Expression,
    Labelled,
    Negative,
    Number,
    Operation,
    parts_of,
)


class Throw(NamedTuple):
    face: int
    worth: int
    """What it adds: the face within its bounds or, in a pool, 1, 0 or −1."""
    replaced: int | None = None
    """The face that was rerolled."""


class Die(NamedTuple):
    throws: tuple[Throw, ...]
    """More than one if it exploded."""
    kept: bool = True

    @property
    def worth(self) -> int:
        return sum(throw.worth for throw in self.throws)


@dataclass(frozen=True)
class Result:
    """One part of an expression, as it fell."""

    expression: Expression
    total: int
    parts: tuple["Result", ...] = ()
    """In the order of `parts_of`."""
    dice: tuple[Die, ...] = ()
    """If the expression is `Dice`."""
    kept: bool = True
    """False for the parts of a `Best` that lost."""


def roll(expression: Expression, rng: Random) -> Result:
    """Dice are thrown from left to right, each with one `rng.randint`."""
    parts = [roll(part, rng) for part in parts_of(expression)]
    match expression:
        case Dice():
            dice = _roll_dice(expression, rng)
            return Result(expression, sum(die.worth for die in dice if die.kept), dice=dice)
        case Number(value):
            total = value
        case Negative():
            total = -parts[0].total
        case Labelled():
            total = parts[0].total
        case Operation(_, sign):
            total = ARITHMETIC[sign](parts[0].total, parts[1].total)
        case Best(_, highest):
            totals = [part.total for part in parts]
            total = max(totals) if highest else min(totals)
            parts = [replace(part, kept=place == totals.index(total)) for place, part in enumerate(parts)]
        case _:
            raise AssertionError(f"{expression} was not filled")
    return Result(expression, total, tuple(parts))


def _roll_dice(dice: Dice, rng: Random) -> tuple[Die, ...]:
    exploding, rerolled = dice.exploding_faces, dice.rerolled_faces
    rolled = []
    for _ in range(dice.count):
        throws = [_throw(dice, rerolled, rng)]
        while throws[-1].face in exploding and len(throws) <= MOST_EXPLOSIONS:
            throws.append(_throw(dice, rerolled, rng))
        rolled.append(Die(tuple(throws)))
    if dice.keep:
        order = sorted(
            range(dice.count), key=lambda place: rolled[place].worth, reverse=dice.keep.keeps_highest
        )
        for place in order[dice.kept :]:
            rolled[place] = Die(rolled[place].throws, kept=False)
    return tuple(rolled)


def _throw(dice: Dice, rerolled: range, rng: Random) -> Throw:
    faces = dice.faces
    first = rng.randint(faces[0], faces[-1])
    if first not in rerolled:
        return Throw(first, dice.worth(first))
    if dice.reroll_once:
        face = rng.randint(faces[0], faces[-1])
    else:
        # One throw among the other faces has the same odds as trying until one comes up, and always ends.
        face = rng.randint(faces[0], faces[-1] - len(rerolled))
        if face >= rerolled.start:
            face += len(rerolled)
    return Throw(face, dice.worth(face), first)
