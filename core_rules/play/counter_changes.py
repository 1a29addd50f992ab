"""What people ask of a counter or a quantity, and the moves that it comes to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from core_rules.dice.expression import Expression, Labelled
from core_rules.dice.filling import LookUp, fill
from core_rules.dice.reading import mentions_dice, read_roll
from core_rules.dice.rolling import Result, roll
from core_rules.engine.counters import CounterState, Tally
from core_rules.errors import Refusal
from core_rules.play.counters import CONDITION, Move, MoveKind
from core_rules.play.sheet import Sheet
from core_rules.text.amounts import read_amount
from core_rules.text.cleaning import name_key, one_line
from core_rules.text.phrases import quoted

RESET = "reset"

_SIGNS = {"+": MoveKind.GAIN, "-": MoveKind.LOSS, "=": MoveKind.SETTING}
_MORE_THAN_A_NUMBER = re.compile(r"\d ?[-−+*x×/÷] ?\w|\d [^\W\d]{3}")  # 14/2, or 7 fire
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
    is_critical: bool = False

    def with_dice_rolled(self, look_up: LookUp, rng: Random) -> "AskedChange":
        """A roll below 0 counts as 0: damage never heals."""
        if self.dice is None:
            return self
        rolled = roll(fill(self.dice, look_up), rng)
        return replace(self, amount=max(rolled.total, 0), dice=None, rolled=rolled)


def read_harm(kind: MoveKind, typed: str) -> AskedChange:
    """The change that /damage or /heal asks for: a number, dice, or a sum such as 14/2."""
    if not mentions_dice(typed):
        if not any(each.isdigit() for each in typed):
            raise Refusal(f"{quoted(typed)} is not an amount. Write a number or dice, such as 7 or 2d6+3.")
        if not _MORE_THAN_A_NUMBER.search(typed):
            return AskedChange(kind, read_amount(typed))
    if name_key(one_line(typed)[:1]) == "-":
        raise Refusal(f"{quoted(typed)} is negative. Give the amount without a sign.")
    read = read_roll(typed)
    if read.times > 1 or read.edge:
        raise Refusal(f"{quoted(typed)} is more than one roll. For twice as much, write 2 * (1d8 + 3).")
    if read.difficulty is not None:
        raise Refusal(f"{quoted(typed)} has a Difficulty, and an amount takes none.")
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
    if (compact := name_key(typed).replace(" ", "")).startswith("=-"):
        return AskedChange(MoveKind.SETTING, -read_amount(compact[2:]))
    return AskedChange(*read_number_change(typed))


def read_number_change(typed: str) -> tuple[MoveKind, int]:
    """+2 adds, -1 takes away, and 3 or =3 sets."""
    text = one_line(typed)
    kind = _SIGNS.get(name_key(text[:1]))
    if kind is None:
        return MoveKind.SETTING, read_amount(text, least=0)
    least = 0 if kind is MoveKind.SETTING else 1
    return kind, read_amount(text[1:].strip(), least)


def for_damage(counters: Sequence[CounterState]) -> CounterState | None:
    """The counter that damage and healing go to when none is named."""
    return next((each for each in counters if each.definition.damage and not each.definition.absorbs), None)


def moves_for(change: AskedChange, counter: CounterState, counters: Sequence[CounterState]) -> list[Move]:
    """The moves that a change makes of one of a character's `counters`, and of those that it reaches."""
    reached = [counter]
    if change.kind is MoveKind.DAMAGE and change.amount:  # a roll of 0 reaches nothing else
        reached = _in_the_way_of_damage(counter, counters)
    moves = []
    for each in reached:
        for other in counters:
            if (
                other is not each
                and other.definition.track
                and other.definition.track == each.definition.track
            ):
                moves.append(_move(AskedChange(MoveKind.BESIDE, 0), other))
        moves.append(
            replace(_move(change, each), spilled=each is not reached[0], is_critical=change.is_critical)
        )
    return moves


def exact_moves_for(
    change: AskedChange, counter: CounterState, counters: Sequence[CounterState], owner: str
) -> list[Move]:
    """As `moves_for`, but nobody spends what they do not have or sets a total that cannot be."""
    if change.rolled or change.amount is None:  # to refuse a roll would let the player roll again
        return moves_for(change, counter, counters)
    most = counter.ceiling - counter.shared
    if change.kind is MoveKind.SETTING and change.amount > most:
        raise Refusal(f"{owner}'s {counter.name} can be {most:,} at most.")
    if change.kind is MoveKind.SETTING and change.amount < counter.minimum:
        raise Refusal(f"{owner}'s {counter.name} cannot go below {counter.minimum:,}.")
    if change.kind is MoveKind.LOSS and not (counter.definition.damage or counter.definition.absorbs):
        change = replace(change, kind=MoveKind.SPENDING)
    return moves_for(change, counter, counters)


def condition_move(sheet: Sheet, condition_id: str, kind: MoveKind, amount: int) -> Move:
    """A condition moves as a counter does, between 0 and its highest level."""
    level = Tally(sheet.progress.conditions.get(condition_id, 0), is_damage=False)
    return Move(CONDITION + condition_id, kind, amount, sheet.made_under.conditions[condition_id].max, level)


def _in_the_way_of_damage(first: CounterState, counters: Sequence[CounterState]) -> list[CounterState]:
    """In order: what absorbs damage to a counter, the counter, and so on for what it spills into."""
    by_key = {each.key: each for each in counters}
    reached: dict[str, CounterState] = {}
    counter: CounterState | None = first
    while counter and counter.key not in reached:
        reached |= {each.key: each for each in counters if each.definition.absorbs == counter.key}
        reached[counter.key] = counter
        counter = by_key.get(counter.definition.spills_into or "")
    return list(reached.values())


def _move(change: AskedChange, counter: CounterState) -> Move:
    kind, amount = change.kind, change.amount
    if amount is None:
        amount = counter.start
        if not counter.definition.reset_lowers:
            kind = MoveKind.TOP_UP
    if counter.fills:
        kind = _ON_BOXES.get(kind, kind)
    elif kind in (MoveKind.GAIN, MoveKind.HEALING) and not counter.definition.stacks:
        kind = MoveKind.TOP_UP
    return Move(counter.key, kind, amount, counter.ceiling, counter.tally, counter.minimum, counter.fills)
