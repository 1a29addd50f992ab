"""Where each of a character's counters stands."""

from dataclasses import dataclass, field, replace
from typing import Protocol

from core_rules import limits
from core_rules.character.ledger import Progress, with_total
from core_rules.engine.numbers import counter_key
from core_rules.engine.plan import Plan
from core_rules.schema.counters import EMPTY, FULL, Counter

# The harm of a character who is down. It is beyond every maximum, so a higher one lifts nobody.
_ALL_HARM = limits.FORMULA_RESULT


@dataclass(frozen=True)
class Tally:
    """How a counter is kept.

    One that starts full is kept as its damage, so that it rises and falls with its maximum. Any other is
    kept as its value, which stays when its maximum or its start changes.
    """

    number: int
    is_damage: bool

    def value(self, maximum: int, minimum: int = 0) -> int:
        if not self.is_damage:
            return max(min(self.number, maximum), minimum)
        if self.number == _ALL_HARM:
            return 0
        return max(maximum - self.number, minimum)

    @staticmethod
    def of(value: int, maximum: int, is_damage: bool) -> "Tally":
        """The tally that stands for a value."""
        if is_damage:
            return Tally(maximum - value, is_damage)
        return Tally(value, is_damage)

    def in_form(self, is_damage: bool, maximum: int, minimum: int = 0) -> "Tally":
        """The same standing, kept the other way if new rules have changed how the counter starts."""
        if is_damage == self.is_damage:
            return self
        return Tally.of(self.value(maximum, minimum), maximum, is_damage)

    def held_down(self, counter: Counter, maximum: int) -> "Tally":
        """If it has just reached the end that means down, the tally that stays there until it is moved."""
        if counter.min or counter.track:  # these must remember how much harm there was
            return self
        if counter.down and (self.is_damage or counter.fills) and self.number == maximum > 0:
            return replace(self, number=_ALL_HARM)
        return self

    def saved_in(self, progress: Progress, key: str, fills: bool = False) -> Progress:
        """The totals with this as one counter's tally. Marks are saved as damage, for any later rules."""
        values = {each: value for each, value in progress.counters.items() if each != key}
        if fills:
            return replace(progress, damage={**progress.damage, key: self.number}, counters=values)
        if self.is_damage:
            return replace(progress, damage=with_total(progress.damage, key, self.number), counters=values)
        values[key] = self.number
        return replace(progress, damage=with_total(progress.damage, key, 0), counters=values)


@dataclass(frozen=True)
class CounterState:
    """One counter of one character."""

    key: str
    name: str
    current: int
    maximum: int | None
    down: bool
    definition: Counter = field(compare=False)
    tally: Tally = field(compare=False)
    start: int = field(compare=False)
    """Where a reset would put it."""
    below_zero: int = field(compare=False, default=0)
    """How far its maximum's formula falls short of 0, which is the lowest maximum shown."""
    minimum: int = field(compare=False, default=0)
    shared: int = field(compare=False, default=0)
    """How much of its maximum the rest of its track takes up."""

    @property
    def fills(self) -> bool:
        """Whether `current` counts harm taken, as stress boxes do."""
        return self.definition.fills

    @property
    def text(self) -> str:
        """Such as "3/6", or "3" where there is no maximum."""
        if self.maximum is None:
            return str(self.current)
        return f"{self.current}/{self.maximum}" + (f" ({self.meaning})" if self.meaning else "")

    @property
    def meaning(self) -> str | None:
        """What it means that it stands where it does, if the game says."""
        return self.definition.full_means if self.current == self.maximum else None

    @property
    def ceiling(self) -> int:
        """The most that it can hold."""
        if self.maximum is None:
            return limits.FORMULA_RESULT
        return self.maximum

    @property
    def written(self) -> Tally:
        """Its tally as a character file gives it."""
        if not self.tally.is_damage:
            return Tally(self.current, is_damage=False)
        if self.tally.number == _ALL_HARM:
            return Tally(self.ceiling, is_damage=True)
        return self.tally

    def at(self, tally: Tally) -> "CounterState":
        """The counter with another tally."""
        if self.fills:
            tally = Tally(tally.number, is_damage=False)
        tally = tally.in_form(self.definition.starts_full, self.ceiling, self.minimum)
        current = tally.value(self.ceiling, self.minimum)
        at_its_end = current <= 0
        if tally.is_damage or self.fills:
            # A maximum of 0 puts nobody down who has taken no harm.
            at_its_end = tally.number > 0 and tally.number + self.shared >= self.ceiling
        return replace(self, tally=tally, current=current, down=self.definition.down and at_its_end)


class EvaluationForCounters(Protocol):
    """What a counter asks of an evaluation."""

    plan: Plan
    progress: Progress

    @property
    def known(self) -> "EvaluationForCounters | None": ...

    def amount(self, amount: int | str) -> int: ...

    def value(self, key: str) -> int | None: ...

    def in_force(self, key: str) -> int: ...

    def at_creation(self) -> "EvaluationForCounters": ...


def of(character: EvaluationForCounters, counter: Counter) -> CounterState | None:
    """Where a counter stands, if the character has it. It began as the character's own version has it."""
    as_made = character.known or character
    if not _has(as_made, character.plan, counter):
        return None
    first = as_made.plan.counters.get(counter_key(counter.id))
    if first is None or not _has(as_made, as_made.plan, first):
        as_made, first = character, counter
    unused = _unused(character, counter)
    tally = _tally_for(unused, as_made, first)
    if counter.track:
        marks = _marks_on_track(character, counter, unused.ceiling)
        tally = Tally(marks.pop(counter.id), is_damage=False)
        unused = replace(unused, shared=sum(marks.values()))
    return unused.at(tally)


def resaved(progress: Progress, counters: list[CounterState]) -> Progress:
    """The totals with each moved counter saved as it now reads, ready for another version."""
    for counter in counters:
        if _stored_tally(progress, counter.key):
            tally = counter.tally.held_down(counter.definition, counter.ceiling)
            progress = tally.saved_in(progress, counter.key, counter.fills)
    return progress


def _marks_on_track(character: EvaluationForCounters, counter: Counter, boxes: int) -> dict[str, int]:
    """By id. Where the boxes have become too few, the counters that come first keep theirs."""
    marks = {}
    for each in character.plan.counters.values():
        if each.track == counter.track:
            tally = _stored_tally(character.progress, each.id)
            marks[each.id] = min(max(tally.number, 0), boxes) if tally else 0
            boxes -= marks[each.id]
    return marks


def _tally_for(counter: CounterState, character: EvaluationForCounters, first: Counter) -> Tally:
    """`first` is the counter as the character first had it. If it has changed direction, harm stays harm."""
    now, stored = counter.definition, _stored_tally(character.progress, counter.key)
    tally = stored or _first_tally(character, first)
    # Files and earlier releases hold marks as a value, which a counter that starts full never saves.
    if first.fills and (stored is None or stored.is_damage or now.starts_full):
        return Tally(tally.number, is_damage=now.starts_full or now.damage == "lowers")
    if now.fills and first.damage == "lowers" and not first.starts_full:
        return tally.in_form(is_damage=True, maximum=counter.ceiling)
    return tally


def _has(character: EvaluationForCounters, plan: Plan, counter: Counter) -> bool:
    """Besides its own conditions, its maximum or start must not come only from numbers that are lacking."""
    givers = plan.gifts.get(counter_key(counter.id))
    if givers and not any(character.in_force(source.key) > 0 for source, _ in givers):
        return False
    if counter.when and not character.amount(counter.when):
        return False
    for amount in (counter.max, counter.start):
        if not isinstance(amount, str) or (amount is counter.start and amount in (FULL, EMPTY)):
            continue
        keys = [name for name in plan.formula(amount).names if name in plan.numbers]
        if keys and all(character.value(key) is None for key in keys):
            return False
    return True


def _unused(character: EvaluationForCounters, counter: Counter) -> CounterState:
    """The counter with its maximum and its start worked out, and no tally yet."""
    maximum, below_zero = None, 0
    if counter.max is not None:
        rated = character.amount(counter.max)
        maximum, below_zero = max(rated, 0), max(-rated, 0)
    state = CounterState(counter.id, counter.name, 0, maximum, False, counter, Tally(0, False), 0, below_zero)
    if counter.min:
        state = replace(state, minimum=min(character.amount(counter.min), 0))
    if counter.starts_full:
        return replace(state, start=state.ceiling)
    if counter.start == EMPTY:
        return state
    return replace(state, start=min(max(character.amount(counter.start), 0), state.ceiling))


def _stored_tally(progress: Progress, key: str) -> Tally | None:
    if key in progress.counters:
        return Tally(progress.counters[key], is_damage=False)
    if key in progress.damage:
        return Tally(progress.damage[key], is_damage=True)
    return None


def _first_tally(character: EvaluationForCounters, counter: Counter) -> Tally:
    """Where a counter began. Its start is read as at creation, so that no later purchase moves it."""
    if counter.start in (FULL, EMPTY):
        return Tally(0, is_damage=counter.starts_full)
    if isinstance(counter.start, int):
        return Tally(counter.start, is_damage=False)
    return Tally(max(character.at_creation().amount(counter.start), 0), is_damage=False)
