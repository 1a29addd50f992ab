"""What people ask of a counter or a quantity, and the move that it comes to."""

from dataclasses import dataclass, replace
from random import Random

from core_rules.dice.expression import Expression, Labelled
from core_rules.dice.filling import LookUp, fill
from core_rules.dice.reading import mentions_dice, read_roll
from core_rules.dice.rolling import Result, roll
from core_rules.engine.counters import CounterState
from core_rules.errors import Refusal
from core_rules.play.counters import Move, MoveKind
from core_rules.text.amounts import read_amount
from core_rules.text.cleaning import name_key, one_line
from core_rules.text.phrases import quoted

RESET = "reset"

_SIGNS = {"+": MoveKind.GAIN, "-": MoveKind.LOSS, "=": MoveKind.SETTING}
_ON_BOXES = {MoveKind.DAMAGE: MoveKind.GAIN, MoveKind.HEALING: MoveKind.LOSS}


@dataclass(frozen=True)
class AskedChange:
    kind: MoveKind
    amount: int | None
    """None for a reset, which each character's counter gives an amount of its own."""
    dice: Expression | None = None
    """If the amount is still to be rolled."""
    rolled: Result | None = None
    """The roll that gave the amount."""

    def with_dice_rolled(self, look_up: LookUp, rng: Random) -> "AskedChange":
        """A roll below 0 counts as 0: damage never heals."""
        if self.dice is None:
            return self
        rolled = roll(fill(self.dice, look_up), rng)
        return replace(self, amount=max(rolled.total, 0), dice=None, rolled=rolled)


def read_harm(kind: MoveKind, typed: str) -> AskedChange:
    """The change that /damage or /heal asks for: a number or dice."""
    if not mentions_dice(typed):
        return AskedChange(kind, read_amount(typed))
    if name_key(one_line(typed)[:1]) == "-":
        raise Refusal(f"{quoted(typed)} is negative. Give the amount without a sign.")
    read = read_roll(typed)
    if read.times > 1 or read.edge:
        raise Refusal(f"{quoted(typed)} is more than one roll. For twice as much, write 2 * (1d8 + 3).")
    return AskedChange(kind, 0, Labelled(read.expression, read.comment) if read.comment else read.expression)


def read_change(typed: str) -> AskedChange:
    """As `read_number_change`, or the word reset. A sign before dice is that of their whole total."""
    if name_key(typed) == RESET:
        return AskedChange(MoveKind.SETTING, None)
    if mentions_dice(typed):
        text = one_line(typed)
        kind = _SIGNS.get(name_key(text[:1]))
        return read_harm(kind or MoveKind.SETTING, text[1:] if kind else text)
    if not any(each.isdigit() for each in typed):
        raise Refusal(
            f"{quoted(typed)} is not a change. Write +2, -1, -1d4, a new total such as 3, or reset."
        )
    return AskedChange(*read_number_change(typed))


def read_number_change(typed: str) -> tuple[MoveKind, int]:
    """+2 adds, -1 takes away, and 3 or =3 sets."""
    text = one_line(typed)
    kind = _SIGNS.get(name_key(text[:1]))
    if kind is None:
        return MoveKind.SETTING, read_amount(text, least=0)
    least = 0 if kind is MoveKind.SETTING else 1
    return kind, read_amount(text[1:].strip(), least)


def move_for(change: AskedChange, counter: CounterState) -> Move:
    """The move that a change makes of one counter. It stops at either end."""
    kind, amount = change.kind, change.amount
    if amount is None:
        amount = counter.start
        if not counter.definition.reset_lowers:
            kind = MoveKind.TOP_UP
    if counter.fills:
        kind = _ON_BOXES.get(kind, kind)
    return Move(kind, amount, counter.ceiling, counter.tally)


def exact_move_for(change: AskedChange, counter: CounterState, owner: str) -> Move:
    """As `move_for`, but nobody spends what they do not have or sets a total that cannot be."""
    move = move_for(change, counter)
    if change.rolled:  # to refuse it would let the player roll again
        return move
    if move.kind is MoveKind.SETTING and move.amount > counter.ceiling:
        raise Refusal(f"{owner}'s {counter.name} can be {counter.ceiling:,} at most.")
    if move.kind is not MoveKind.LOSS or counter.definition.damage:
        return move
    if move.amount > counter.current:
        raise Refusal(f"{owner} cannot spend {move.amount:,}: {counter.name} is at {counter.current:,}.")
    return Move(MoveKind.SPENDING, move.amount, move.maximum, move.before)
