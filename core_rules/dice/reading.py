"""Reading the notation. Whatever is not understood is refused by name."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from core_rules import limits
from core_rules.dice.expression import (
    Dice,
    Edge,
    Expression,
    Negative,
    dice_in,
    has_dice,
    names_in,
    summands,
)
from core_rules.dice.grammar import ANY_DICE, EDGE, JUDGING, GameReader, Reader
from core_rules.dice.printing import notation
from core_rules.errors import Refusal
from core_rules.text.phrases import quoted


@dataclass(frozen=True)
class TypedRoll:
    """All that somebody may type for one roll: 6x 4d6kh3 adv vs 12 # a comment."""

    expression: Expression
    times: int = 1
    edge: Edge | None = None
    comment: str = ""
    difficulty: int | None = None


def mentions_dice(text: str) -> bool:
    """Whether there are dice anywhere in a text, be it well written or not."""
    return bool(ANY_DICE.search(unicodedata.normalize("NFKC", text)))


@lru_cache(maxsize=512)
def read_dice(text: str, *, formulas: bool = False) -> Expression:
    """An expression and nothing else. With `formulas` it is a game file's, where any formula is a `Name`."""
    reader = GameReader(text) if formulas else Reader(text)
    expression = reader.whole()
    if reader.rest:
        raise reader.stuck()
    return expression


def dice_of_label(label: str) -> Expression | None:
    """The dice that a score's label is, such as d8, d12+1 or 2d6."""
    try:
        dice = read_dice(label)
    except Refusal:
        return None
    return dice if has_dice(dice) and not names_in(dice) else None


def read_roll(text: str, names: Iterable[str] = ()) -> TypedRoll:
    """A roll as it is typed in chat. `names` are read whole, even those with signs in them, such as C++."""
    reader = Reader(text, names)
    reader.take(r"[/!.]r(?:oll)? |roll (?=d?\d)")  # pasted with another bot's command
    repeat = reader.take(r"(\d+) ?(?:x(?![^\W\d]{2})|[×#])")
    times = int(repeat[1]) if repeat else 1
    if not 1 <= times <= limits.ROLLS_AT_ONCE:
        raise Refusal(f"A roll can be made 1 to {limits.ROLLS_AT_ONCE} times at once, not {times:,}.")
    word = reader.take(EDGE)
    expression = reader.sum()
    if not word and (word := reader.take(EDGE)):
        expression = reader.sum(expression)  # d20 adv + 5
    _refuse_a_total_read_as_a_pool(expression)
    difficulty = reader.difficulty(by_sign=has_dice(expression))
    word = word or reader.take(EDGE)
    edge = None
    if word:
        edge = Edge.ADVANTAGE if word[1].lower().startswith("a") else Edge.DISADVANTAGE
    return TypedRoll(expression, times, edge, reader.comment(), difficulty)


def _refuse_a_total_read_as_a_pool(expression: Expression) -> None:
    """Whoever types 2d6>=7 or d20+1d4>=15 means the total, but the sign belongs to the last dice."""
    first, last = summands(expression)[0], summands(expression)[-1]
    last = last.part if isinstance(last, Negative) else last
    if not isinstance(last, Dice) or last.success is None:
        return
    succeeding = len(last.success.among(last.faces))
    if last is not first and not any(dice.success for dice in dice_in(first)):
        fault = "would count the successes of the last dice alone. To add to successes, put them first"
    elif last.count > 1 and succeeding in (0, last.sides):
        fault = f"would count successes, and {'every' if succeeding else 'no'} face is one"
    else:
        return
    raise Refusal(f"{quoted(notation(expression))} {fault}. {JUDGING}")
