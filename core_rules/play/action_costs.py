"""What an action costs, and the ways in which a character can pay."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from core_rules.character.belongings import Item
from core_rules.engine.counters import CounterState
from core_rules.errors import Refusal
from core_rules.play.actions import Usable
from core_rules.play.counter_changes import AskedChange, condition_move, moves_for
from core_rules.play.counters import Move, MoveKind
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import name_key
from core_rules.text.names import pick
from core_rules.text.phrases import listed, quoted


@dataclass(frozen=True)
class Charge:
    """One part of a cost."""

    key: str
    name: str
    amount: int
    left: int
    """How much the character has to pay it with."""
    counter: CounterState | None = None
    """None for an item, and for a counter that the character lacks."""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.left:,} left)"


@dataclass(frozen=True)
class Payment:
    """One way to pay a whole cost."""

    charges: tuple[Charge, ...] = ()
    chosen: Charge | None = None
    """The charge that was chosen, where the cost is a choice."""
    rank: int = 0
    ranks_above: int = 0

    @property
    def short(self) -> list[Charge]:
        """The charges that the character cannot meet."""
        return [charge for charge in self.charges if charge.left < charge.amount]


def payments(sheet: Sheet, usable: Usable) -> list[Payment]:
    """Every way to pay, from the lowest rank up, whether or not the character has enough. Never empty."""
    action, evaluation = usable.action, sheet.evaluation
    fixed, choices = [], []
    for key, written in action.cost.items():
        amount = evaluation.amount(written, usable.subject)
        if amount < 1:
            continue
        if found := _choices(sheet, usable, key, amount):
            choices = found
        else:
            fixed.append(_charge(sheet, key, amount))
    return [replace(each, charges=_joined([*each.charges, *fixed])) for each in choices or [Payment()]]


def _choices(sheet: Sheet, usable: Usable, tag: str, amount: int) -> list[Payment]:
    """A counter or an item of that id comes before a tag."""
    tagged = [counter for counter in sheet.counters if tag in counter.definition.tags]
    if not tagged or tag in sheet.made_under.gear_names or any(each.key == tag for each in sheet.counters):
        return []
    least = sheet.evaluation.amount(usable.action.rank, usable.subject)
    found = []
    for counter in tagged:
        rank = sheet.by_current_rules.amount(counter.definition.rank)
        if rank >= least and (counter.ceiling or counter.current):
            charge = _of_counter(counter, amount)
            found.append(Payment((charge,), charge, rank, rank - least))
    lacking = Charge(tag, f"{tag.replace('_', ' ')} of rank {least}", amount, 0)
    return sorted(found, key=lambda each: each.rank) or [Payment((lacking,))]


def _charge(sheet: Sheet, key: str, amount: int) -> Charge:
    for counter in sheet.counters:
        if counter.key == key:
            return _of_counter(counter, amount)
    game = sheet.made_under
    names = {counter.id: counter.name for counter in game.counters}
    name = game.gear_names.get(key) or names.get(key) or key.replace("_", " ")
    return Charge(key, name, amount, sum(item.quantity for item in sheet.belongings if item.entry == key))


def _of_counter(counter: CounterState, amount: int) -> Charge:
    """A counter that fills, as stress does, is paid in empty boxes."""
    left = counter.ceiling - counter.shared - counter.current if counter.fills else counter.current
    return Charge(counter.key, counter.name, amount, left, counter)


def _joined(charges: list[Charge]) -> tuple[Charge, ...]:
    """A counter that is chosen may be in the rest of the cost too."""
    amounts: Counter[str] = Counter()
    for charge in charges:
        amounts[charge.key] += charge.amount
    return tuple({each.key: replace(each, amount=amounts[each.key]) for each in charges}.values())


def payment_for(sheet: Sheet, usable: Usable, typed: str, owner: str) -> Payment:
    """The way to pay that was typed, by its counter or its rank, or else the lowest that can be paid."""
    ways = payments(sheet, usable)
    if name_key(typed):
        ways = _meant(ways, typed, usable)
    for way in ways:
        if not way.short:
            return way
    short = {charge.key: charge for way in ways for charge in way.short}
    lacks = [f"{each.amount:,} {each.label}" for each in short.values()]
    raise Refusal(
        f"{owner} cannot pay for {usable.name}. It takes {listed(lacks, 'or' if ways[1:] else 'and')}."
    )


def _meant(ways: list[Payment], typed: str, usable: Usable) -> list[Payment]:
    spellings = {place: [way.chosen.name, way.chosen.key] for place, way in enumerate(ways) if way.chosen}
    if not spellings:
        raise Refusal(f"{usable.name} has no choice of cost, so it cannot be paid with {quoted(typed)}.")
    typed = re.sub(r" \([\d,]+ left\)$", "", typed)  # autocomplete may send its label
    of_that_rank = [way for way in ways if str(way.rank) == name_key(typed)]
    return of_that_rank or [ways[pick(typed, spellings, f"way to pay for {usable.name}")]]


def moves_of(sheet: Sheet, usable: Usable, payment: Payment) -> list[Move]:
    """What paying does to counters, and the condition that the action starts or takes a level higher."""
    moves = []
    for charge in payment.charges:
        if charge.counter:
            kind = MoveKind.GAIN if charge.counter.fills else MoveKind.SPENDING
            moves += moves_for(AskedChange(kind, charge.amount), charge.counter, sheet.counters)
    if usable.action.starts:
        moves.append(condition_move(sheet, usable.action.starts, MoveKind.GAIN, 1))
    return moves


def items_of(sheet: Sheet, payment: Payment) -> list[Item]:
    """The belongings that paying uses up. Those with no name or note of their own go first."""
    due = {charge.key: charge.amount for charge in payment.charges if charge.counter is None}
    used = []
    for item in sorted(sheet.belongings, key=lambda each: (each.is_renamed, bool(each.note), each.equipped)):
        if count := min(due.get(item.entry, 0), item.quantity):
            due[item.entry] -= count
            used.append(replace(item, quantity=count))
    return used
