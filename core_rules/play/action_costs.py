"""What an action costs, and the ways in which a character can pay."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace

from core_rules import limits
from core_rules.character.belongings import Item
from core_rules.engine.counters import CounterState
from core_rules.errors import Refusal
from core_rules.play.actions import Usable, has_tag
from core_rules.play.counter_changes import AskedChange, condition_move, moves_for
from core_rules.play.counters import Move, MoveKind
from core_rules.play.sheet import Sheet
from core_rules.play.sustaining import holding_moves
from core_rules.schema.rests import ALL
from core_rules.schema.things import RESULT
from core_rules.text.amounts import read_amount
from core_rules.text.cleaning import name_key, snake_case
from core_rules.text.names import pick
from core_rules.text.phrases import amount_of, listed, quoted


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
    """That of the chosen counter. 0 where the cost is no choice between counters."""
    ranks_above: int = 0
    is_an_amount: bool = False
    """The choice is how much to pay, and `chosen` says how much."""
    free_way: str = ""
    """The name of what takes the place of the cost, where nothing is paid."""
    on_request: bool = False

    @property
    def is_a_choice(self) -> bool:
        return bool(self.chosen or self.free_way)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.chosen.left:,} left)" if self.chosen else self.name

    @property
    def name(self) -> str:
        """What the choice is called."""
        if self.chosen is None:
            return self.free_way
        return f"{self.chosen.amount:,} {self.chosen.name}" if self.is_an_amount else self.chosen.name

    @property
    def typed_as(self) -> str:
        if self.chosen is None:
            return self.free_way
        return str(self.chosen.amount) if self.is_an_amount else self.chosen.key

    @property
    def short(self) -> list[Charge]:
        """The charges that the character cannot meet."""
        return [charge for charge in self.charges if charge.left < charge.amount]


UNPAID = Payment()


def payments(sheet: Sheet, usable: Usable) -> list[Payment]:
    """Every way to pay, whether or not the character has enough, with the likeliest first. Never empty."""
    if not usable.action.cost:
        return [Payment(ranks_above=usable.ranks_above)]
    own, others = _own_ways(sheet, usable), _other_ways(sheet, usable)
    if others:  # the action's own cost needs a name to be chosen by
        own = [replace(way, chosen=way.chosen or next(iter(way.charges), None)) for way in own]
    return sorted([*others, *own], key=lambda way: way.on_request)


def _other_ways(sheet: Sheet, usable: Usable) -> list[Payment]:
    """Those that the character's things allow in place of the cost, the free ones first."""
    ways = {}
    for _, thing, _ in sheet.things_for_actions:
        for other in thing.payments:
            is_for_it = any(has_tag(sheet, usable, tag) for tag in other.tags)
            if not (is_for_it and sheet.evaluation.holds(other.when, usable.subject)):
                continue
            way = Payment(free_way=other.name or thing.name, on_request=other.on_request)
            if other.cost:
                charge = _charge(sheet, other.cost, 1)
                way = Payment((charge,), charge, on_request=other.on_request)
            ways[way.typed_as] = way
    return sorted(ways.values(), key=lambda way: not way.free_way)


def _own_ways(sheet: Sheet, usable: Usable) -> list[Payment]:
    """From the lowest rank up."""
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
    if action.higher and len(action.cost) == len(fixed) == 1 and fixed[0].counter:
        return _amounts(fixed[0])
    return [replace(each, charges=_joined([*each.charges, *fixed])) for each in choices or [UNPAID]]


def _amounts(least: Charge) -> list[Payment]:
    """From the cost up to all that is left."""
    found = []
    for above in range(min(max(least.left - least.amount, 0), limits.SCORE) + 1):
        charge = replace(least, amount=least.amount + above)
        found.append(Payment((charge,), charge, ranks_above=above, is_an_amount=True))
    return found


def offered(sheet: Sheet, usable: Usable) -> list[Payment]:
    """The ways that can be paid. Of many amounts, a menu holds the first ten, round ones and the last."""
    ways = [way for way in payments(sheet, usable) if not way.short]
    if len(ways) <= 25 or not ways[0].is_an_amount:
        return ways
    gap = 5 * math.ceil(len(ways) / 70)
    return [*ways[:10], *(way for way in ways[10:-1] if way.charges[0].amount % gap == 0), ways[-1]]


def has_a_usual_way(ways: list[Payment]) -> bool:
    """Whether there are several, and the first will mostly do. An amount is always the player's to say."""
    return len(ways) > 1 and not (ways[0].is_an_amount or ways[0].on_request)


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
    _refuse_forbidden(sheet, usable, owner)
    on_request = []
    if name_key(typed):
        ways = _meant(ways, typed, usable)
    else:
        on_request = [way.name for way in ways if way.on_request and not way.short]
        ways = [way for way in ways if not way.on_request]
    _refuse_waste(sheet, usable, owner)
    for way in ways:
        if not way.short:
            return way
    short = {charge.key: charge for way in ways for charge in way.short}
    lacks = []
    for each in short.values():
        wanted = amount_of(each.amount, each.name) if each.counter else f"{each.amount:,} {each.name}"
        lacks.append(f"{wanted} ({each.left:,} left)")
    reason = f"{owner} cannot pay for {usable.name}. It takes {listed(lacks, 'or' if ways[1:] else 'and')}."
    if on_request:
        reason += f" The pay option also has {listed(list(map(quoted, on_request)))}."
    raise Refusal(reason)


def _refuse_forbidden(sheet: Sheet, usable: Usable, owner: str) -> None:
    for _, thing, _ in sheet.things:
        if any(has_tag(sheet, usable, tag) for tag in thing.forbids):
            raise Refusal(f"{owner} cannot use {usable.name} because of {thing.name}.")


def _refuse_waste(sheet: Sheet, usable: Usable, owner: str) -> None:
    """Nobody pays for an action that only restores what is already full."""
    action = usable.action
    if (
        not action.restores
        or action.effect
        or action.starts
        or action.holds
        or action.grants
        or action.check
        or action.roll
    ):
        return
    counters = [counter for counter in sheet.counters if counter.key in action.restores]
    if all(each.current <= 0 if each.fills else each.current >= each.ceiling for each in counters):
        names = listed([counter.name for counter in counters]) or "it"
        raise Refusal(f"{usable.name} would restore nothing: {owner} has spent none of {names}.")


def _of_amount(least: Charge, typed: str) -> Payment:
    """An amount that is too large comes back as a way that falls short."""
    amount = read_amount(typed.split(f" {least.name}")[0], least.amount)  # autocomplete may send its label
    charge = replace(least, amount=amount)
    return Payment((charge,), charge, ranks_above=amount - least.amount, is_an_amount=True)


def _meant(ways: list[Payment], typed: str, usable: Usable) -> list[Payment]:
    if ways[0].is_an_amount:
        return [_of_amount(ways[0].charges[0], typed)]
    spellings = {}
    for place, way in enumerate(ways):
        if way.is_a_choice:  # "As a Ritual" is also known by its last word
            spellings[place] = [way.name, way.typed_as, *way.free_way.split()[-1:]]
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
    if usable.action.holds:
        moves += holding_moves(sheet, usable.action.holds, usable.source, payment.ranks_above)
    if usable.action.starts:
        moves.append(condition_move(sheet, usable.action.starts, MoveKind.GAIN, 1))
    return moves


def restoring_moves(sheet: Sheet, usable: Usable, result: int, outcome: str) -> list[Move]:
    """What the action gives its user's own counters. In formulas, the outcome of its check is 1."""
    moves, words = [], {snake_case(outcome): 1}
    for counter in sheet.counters:
        written = usable.action.restores.get(counter.key)
        if written == ALL:
            moves += moves_for(AskedChange(MoveKind.SETTING, None), counter, sheet.counters)
        elif written is not None:
            amount = (
                result if written == RESULT else sheet.evaluation.amount(written, usable.subject, **words)
            )
            kind = MoveKind.HEALING if counter.definition.damage else MoveKind.GAIN
            moves += moves_for(AskedChange(kind, amount), counter, sheet.counters) if amount > 0 else []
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
