"""What people ask of a counter or a quantity, and the move that it comes to."""

from dataclasses import dataclass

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
class Change:
    kind: MoveKind
    amount: int | None
    """None for a reset, which each character's counter gives an amount of its own."""


def read_change(typed: str) -> Change:
    """As `read_number_change`, or the word reset."""
    if name_key(typed) == RESET:
        return Change(MoveKind.SETTING, None)
    if not any(each.isdigit() for each in typed):
        raise Refusal(f"{quoted(typed)} is not a change. Write +2, -1, a new total such as 3, or reset.")
    return Change(*read_number_change(typed))


def read_number_change(typed: str) -> tuple[MoveKind, int]:
    """+2 adds, -1 takes away, and 3 or =3 sets."""
    text = one_line(typed)
    kind = _SIGNS.get(name_key(text[:1]))
    if kind is None:
        return MoveKind.SETTING, read_amount(text, least=0)
    least = 0 if kind is MoveKind.SETTING else 1
    return kind, read_amount(text[1:].strip(), least)


def move_for(change: Change, gauge: CounterState) -> Move:
    """The move that a change makes of one counter. It stops at either end."""
    kind, amount = change.kind, change.amount
    if amount is None:
        amount = gauge.start
        if not gauge.counter.reset_lowers:
            kind = MoveKind.TOP_UP
    if gauge.fills:
        kind = _ON_BOXES.get(kind, kind)
    return Move(kind, amount, gauge.ceiling, gauge.tally)


def exact_move_for(change: Change, gauge: CounterState, owner: str) -> Move:
    """As `move_for`, but nobody spends what they do not have or sets a total that cannot be."""
    move = move_for(change, gauge)
    if move.kind is MoveKind.SETTING and move.amount > gauge.ceiling:
        raise Refusal(f"{owner}'s {gauge.name} can be {gauge.ceiling:,} at most.")
    if move.kind is not MoveKind.LOSS or gauge.counter.damage:
        return move
    if move.amount > gauge.current:
        raise Refusal(f"{owner} cannot spend {move.amount:,}: {gauge.name} is at {gauge.current:,}.")
    return Move(MoveKind.SPENDING, move.amount, move.maximum, move.before)
