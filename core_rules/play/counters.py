"""Moving counters and conditions, and working out where they would stand without some moves.

A move stops at either end, so its effect depends on the moves before it, and taking one back means playing
the later ones again. A move holds all that this needs, as the rules then were.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from core_rules import limits
from core_rules.engine.counters import CounterState, Tally
from core_rules.engine.problems import Code
from core_rules.wording.problems import refusal
from core_rules.wording.sheets import counter_moves

CONDITION = "condition:"
"""Starts the key of a condition's move, since a counter may have the same id."""

Present = Mapping[str, CounterState]
"""A character's counters as they stand now, by key."""


class MoveKind(StrEnum):
    """The values are stored."""

    DAMAGE = "damage"
    HEALING = "healing"
    GAIN = "gain"
    LOSS = "loss"
    SPENDING = "spending"
    """A loss that is made in full or not at all."""
    SETTING = "setting"
    TOP_UP = "top_up"
    """Raises the counter to the amount, and never lowers it."""
    BESIDE = "beside"
    """Moves nothing. It notes where a counter stood that shares its track with the one that moved."""


@dataclass(frozen=True)
class Move:
    """What was asked of a counter or a condition, and how that stood at the time. Its fields are stored."""

    key: str
    kind: MoveKind
    amount: int
    maximum: int | None
    """None for a move stored by release 1.0, whose amount is only the part that took effect."""
    before: Tally
    minimum: int = 0
    fills: bool | None = False
    """Whether the counter counted harm. None where an earlier release did not say."""
    spilled: bool = False
    """Its amount is what the move before it had no room for."""
    shared: int = 0
    """How much of the maximum the rest of its track took up."""
    is_critical: bool = False
    """It is the damage of a critical."""

    def aim(self, value: int) -> int:
        """Where the move would take a counter that had no ends."""
        match self.kind:
            case MoveKind.HEALING | MoveKind.GAIN:
                return value + self.amount
            case MoveKind.DAMAGE | MoveKind.LOSS | MoveKind.SPENDING:
                return value - self.amount
            case MoveKind.SETTING:
                return self.amount
            case MoveKind.TOP_UP:
                return max(value, self.amount)
            case MoveKind.BESIDE:
                return value

    @property
    def is_idle(self) -> bool:
        """Whether it is kept only because undoing an earlier move could give it something to do."""
        return self.kind is MoveKind.BESIDE or (self.spilled and not self.amount)


@dataclass(frozen=True)
class Played:
    move: Move
    """With the start and the amount that the moves before it gave it."""
    after: Tally
    spare: int = 0
    """How much of the move there was no room for."""
    is_short: bool = False
    """It spends more than there was."""


def play(moves: Sequence[Move], present: Present, tallies: Mapping[str, Tally] | None = None) -> list[Played]:
    """Make the moves of one reply in turn. A counter starts from `tallies`, or else where its move says."""
    standing, played = dict(tallies or {}), list[Played]()
    shared = spare = 0
    for move in moves:
        maximum = _maximum_for(move, present)
        before = standing.get(move.key, move.before).in_form(move.before.is_damage, maximum, move.minimum)
        move = replace(move, before=before, amount=spare if move.spilled else move.amount)
        if move.kind is MoveKind.BESIDE:
            shared += before.value(maximum)
            played.append(Played(move, before))
        else:
            played.append(_made(replace(move, shared=shared), present))
            shared, spare = 0, played[-1].spare
        standing[move.key] = played[-1].after
    return played


def without(
    undone: Sequence[Move], later: Sequence[Sequence[Move]], present: Present
) -> tuple[dict[str, Tally], list[list[Move]]]:
    """The tallies that would stand had one reply's moves never been made, and how later ones would have gone.

    It gives the tally of each counter that the reply moved, or that its absence reaches.
    """
    tallies = {move.key: move.before for move in reversed(undone)}
    replayed, code = [], None
    for moves in later:
        again = play(moves, present, tallies)
        for move, each in zip(moves, again, strict=True):
            if move.key not in tallies and each.move == move:
                continue
            tallies[move.key] = each.after
            if each.is_short:
                code = code or Code.SPENT_SINCE
            if move.maximum is None and _is_at_the_end(move, present) > _is_at_the_end(each.move, present):
                code = code or Code.SPARE_UNKNOWN
        replayed.append([each.move for each in again])
    if code:
        raise refusal(
            code, later=described([move for moves in later for move in moves if move.key in tallies])
        )
    return tallies, replayed


def described(moves: Sequence[Move]) -> str:
    """Such as "8 damage and 3 healing"."""
    return counter_moves((move.kind, move.amount) for move in moves if not move.is_idle)


def _made(move: Move, present: Present) -> Played:
    if move.is_idle:
        return Played(move, move.before)
    maximum = _maximum_for(move, present)
    start = move.before.value(maximum, move.minimum)
    aim = move.aim(start)
    value = min(max(aim, move.minimum), max(maximum - move.shared, start))
    after = Tally.of(value, maximum, move.before.is_damage)
    if move.key in present:
        after = after.held_down(present[move.key].definition, maximum)
    return Played(move, after, abs(aim - value), move.kind is MoveKind.SPENDING and aim < value)


def _maximum_for(move: Move, present: Present) -> int:
    if move.maximum is not None:
        return move.maximum
    return present[move.key].ceiling if move.key in present else limits.FORMULA_RESULT


def _is_at_the_end(move: Move, present: Present) -> bool:
    """Whether a larger amount would have made no difference."""
    return _made(replace(move, amount=move.amount + 1), present).spare > 0
