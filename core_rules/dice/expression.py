"""The parts of a dice expression. They are data: other modules read, print, roll and count them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from operator import add, mul, sub
from typing import NamedTuple

from core_rules.formulas.compiling import divide

MOST_EXPLOSIONS = 20
"""Without an end there would be no list of results to count. A d4 gets there once in a trillion throws."""

ARITHMETIC: dict[str, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul, "/": divide}


class Edge(StrEnum):
    """The dice are thrown twice, and the better or the worse throw counts."""

    ADVANTAGE = auto()
    DISADVANTAGE = auto()


class Faces(NamedTuple):
    """Some of a die's faces, such as those >= 8."""

    sign: str
    """One of =, <, <=, > and >=."""
    number: int

    def among(self, faces: range) -> range:
        first = {"=": self.number, ">=": self.number, ">": self.number + 1}.get(self.sign, faces.start)
        last = {"=": self.number, "<=": self.number, "<": self.number - 1}.get(self.sign, faces.stop - 1)
        return range(max(first, faces.start), min(last + 1, faces.stop))


class Keep(NamedTuple):
    """Which dice count."""

    code: str
    """kh and kl keep the highest or the lowest, and dh and dl drop them."""
    number: int

    @property
    def keeps_highest(self) -> bool:
        return self.code in ("kh", "dl")

    def kept_of(self, count: int) -> int:
        if self.code.startswith("k"):
            return min(self.number, count)
        return max(count - self.number, 0)


@dataclass(frozen=True)
class Dice:
    """Dice of one size. Each throw is rerolled, then bounded, and then may explode."""

    count: int
    sides: int
    fate: bool = False
    """Three sides, from −1."""
    reroll: Faces | None = None
    reroll_once: bool = False
    minimum: int | None = None
    maximum: int | None = None
    explodes: bool = False
    """The die is thrown again. Its throws are added up, or each is counted as a success or not."""
    explodes_on: Faces | None = None
    """None for the top face."""
    keep: Keep | None = None
    success: Faces | None = None
    """With this the dice are a pool: they come to the number of throws that show these faces."""
    failure: Faces | None = None
    """In a pool, each of these takes a success away."""

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    @property
    def exploding_faces(self) -> range:
        if not self.explodes:
            return range(0)
        return self.explodes_on.among(self.faces) if self.explodes_on else self.faces[-1:]

    @property
    def rerolled_faces(self) -> range:
        return self.reroll.among(self.faces) if self.reroll else range(0)

    @property
    def kept(self) -> int:
        return self.keep.kept_of(self.count) if self.keep else self.count

    def bounded(self, face: int) -> int:
        if self.minimum is not None:
            face = max(face, self.minimum)
        if self.maximum is not None:
            face = min(face, self.maximum)
        return face

    def worth(self, face: int) -> int:
        """What one throw adds to the total."""
        face = self.bounded(face)
        if self.success is None:
            return face
        if face in self.success.among(self.faces):
            return 1
        return -1 if self.failure and face in self.failure.among(self.faces) else 0


@dataclass(frozen=True)
class Number:
    value: int
    """Never below 0: see `number`."""


@dataclass(frozen=True)
class Negative:
    part: "Expression"


@dataclass(frozen=True)
class Operation:
    left: "Expression"
    sign: str
    """A key of `ARITHMETIC`."""
    right: "Expression"


@dataclass(frozen=True)
class Best:
    """The highest or the lowest of several rolls. On a tie, the first."""

    parts: tuple["Expression", ...]
    highest: bool = True


@dataclass(frozen=True)
class Labelled:
    part: "Expression"
    label: str


@dataclass(frozen=True)
class Name:
    """Something on a sheet or, in a game file, any formula. `fill` replaces it.

    In a game file only a bare id can stand for dice. What must be a number comes in brackets.
    """

    text: str


@dataclass(frozen=True)
class Unsized:
    """Dice with numbers that `fill` has yet to work out. Each replaces its namesake in `dice`."""

    dice: Dice
    count: "Expression | None" = None
    sides: "Expression | None" = None
    success: "Expression | None" = None


@dataclass(frozen=True)
class NamedDice:
    """In a game file, the dice that a name stands for, several times over or exploding: 2 spirit!"""

    count: "Expression"
    name: Name
    explodes: bool = False


@dataclass(frozen=True)
class Either:
    """In a game file: d10 if fighter else d6."""

    then: "Expression"
    condition: Name
    otherwise: "Expression"


Expression = Dice | Number | Negative | Operation | Best | Labelled | Name | Unsized | NamedDice | Either


def number(value: int, label: str = "") -> Expression:
    size: Expression = Number(abs(value))
    if label:
        size = Labelled(size, label)
    return Negative(size) if value < 0 else size


def plus(left: Expression | None, right: Expression) -> Expression:
    """Their sum, as people write it: 1d8 - 1, and not 1d8 + -1."""
    if left is None:
        return right
    if isinstance(right, Negative):
        return Operation(left, "-", right.part)
    if isinstance(right, Operation) and right.sign in "+-":
        return Operation(plus(left, right.left), right.sign, right.right)
    return Operation(left, "+", right)


def summands(expression: Expression) -> list[Expression]:
    """What is added up at the top. What is taken away comes as a `Negative`."""
    if not isinstance(expression, Operation) or expression.sign not in "+-":
        return [expression]
    if expression.sign == "+":
        return summands(expression.left) + summands(expression.right)
    right = expression.right
    return [*summands(expression.left), right.part if isinstance(right, Negative) else Negative(right)]


def parts_of(expression: Expression) -> tuple[Expression, ...]:
    match expression:
        case Negative(part) | Labelled(part):
            return (part,)
        case Operation(left, _, right):
            return left, right
        case Best(parts):
            return parts
        case Unsized(_, count, sides, success):
            return tuple(each for each in (count, sides, success) if each)
        case NamedDice(count, name):
            return count, name
        case Either(then, condition, otherwise):
            return then, condition, otherwise
    return ()


def with_parts(expression: Expression, parts: list[Expression]) -> Expression:
    """The same sum, label or the like, of other parts. Dice, numbers and names stay as they are."""
    match expression:
        case Negative():
            return Negative(parts[0])
        case Labelled(_, label):
            return Labelled(parts[0], label)
        case Operation(_, sign):
            return Operation(parts[0], sign, parts[1])
        case Best(_, highest):
            return Best(tuple(parts), highest)
    return expression


def with_each_dice(expression: Expression, changed: Callable[[Dice], Dice]) -> Expression:
    if isinstance(expression, Dice):
        return changed(expression)
    return with_parts(expression, [with_each_dice(part, changed) for part in parts_of(expression)])


def walk(expression: Expression) -> Iterator[Expression]:
    """The expression and all that is in it, from left to right."""
    waiting = [expression]
    while waiting:
        part = waiting.pop()
        yield part
        waiting += reversed(parts_of(part))


def dice_in(expression: Expression) -> list[Dice]:
    return [part for part in walk(expression) if isinstance(part, Dice)]


def has_dice(expression: Expression) -> bool:
    return any(isinstance(part, Dice | Unsized | NamedDice) for part in walk(expression))


def names_in(expression: Expression) -> list[str]:
    return [part.text for part in walk(expression) if isinstance(part, Name)]
