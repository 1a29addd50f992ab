"""Every number of one character.

A value is its base, plus what the player set, plus what things add, plus purchases and adjustments.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush

from core_rules.character.build import OwnEntry, listed_key, own_key, step_of_own_key
from core_rules.character.state import CharacterState
from core_rules.engine import counters
from core_rules.engine.numbers import THING_ROLES, Number, Role, option_key, step_key
from core_rules.engine.plan import Plan
from core_rules.engine.scope import Scope, Totals


@dataclass(frozen=True)
class Circumstances:
    """What an evaluation takes as given, beside the character."""

    skipped: Collection[str] = ()
    """The ids of the steps that are not in use even where they apply."""
    reached: Collection[str] = ()
    """The ids of the steps that apply whatever their condition says."""
    derived_follow_upgrades: bool = True
    known: "Evaluation | None" = None
    """The same character under another version of the game. Its stats stand as they are there."""
    with_bases: Collection[str] = ()
    """The keys of the scores that the build gives with their base in them, as a file does."""
    carried: Mapping[str, int] = field(default_factory=dict)
    """How many are carried of each item, and of each gear entry where that is not how many were issued."""
    equipped: Collection[str] = ()
    conditions: Mapping[str, int] = field(default_factory=dict)
    own: Sequence[Number] = ()
    """What the player has added. Each adds plain numbers only."""
    as_issued: "Evaluation | None" = None
    """With any of those four, the evaluation without them."""
    starting_xp: int = 0


class Evaluation:
    def __init__(self, plan: Plan, character: CharacterState, circumstances: Circumstances) -> None:
        self.plan, self.character, self.circumstances = plan, character, circumstances
        self.build, self.progress = character.build, character.progress
        self.held: dict[str, int] = {}
        """The part of `values` that was worked out. It has everything that is taken, given or bought."""
        self.chosen: Counter[str] = Counter()
        """What the player set for each score, or what counts as set while they have not."""
        self.bases: dict[str, int] = {}
        self.own: dict[str, OwnEntry] = {}
        """The character's own entries, from creation and from play, by key."""
        self.scores_by_step: dict[str, list[str]] = {}
        """The keys of the held scores, by step id."""
        self.additions: dict[str, list[tuple[Number, int]]] = {}
        """What each thing adds to a number, or gives of it."""
        self.raised: dict[str, tuple[Number, int]] = {}
        """The thing whose `at_least` raised a number, and by how much."""
        self.cut_off: dict[str, int] = {}
        """How far above its range a derived stat would be or, if negative, below."""
        self.steps_that_apply: set[str] = set()
        self.work = 0
        """Operations spent on its formulas and on questions to it, by which a search knows when to stop."""
        self._steps_in_use = {""}
        self._own_numbers: dict[str, Number] = {}
        self._pending: dict[str, list[tuple[Number, int | str]]] = {}
        self._floors: dict[str, list[tuple[Number, int | str]]] = {}
        self._gifts: dict[str, list[tuple[Number, int]]] = {}
        self._marked: dict[str, set[str]] = {}
        self._totals: Totals = {}
        # Derived stats read these, which leave out the points that feed no formula.
        is_played = self.progress.bought or self.progress.adjusted or circumstances.known
        self._inputs = {} if is_played else self.held
        self._walk()

    # Asking.

    @property
    def values(self) -> Mapping[str, int]:
        """Each number that the character has, by key. An entry that is not taken is 0."""
        return _Values(self)

    @property
    def as_issued(self) -> "Evaluation":
        """With no item or condition, and with every gear entry still carried.

        Steps, pools, caps, prices and requirements go by this, so that nothing in play makes or breaks one.
        """
        return self.circumstances.as_issued or self

    @property
    def known(self) -> "Evaluation | None":
        return self.circumstances.known

    def applies(self, step_id: str) -> bool:
        """Whether a step is open to this character, skipped or not."""
        return step_id in self.steps_that_apply

    def in_use(self, step_id: str) -> bool:
        return step_id in self._steps_in_use

    def number(self, key: str) -> Number:
        return self._own_numbers.get(key) or self.plan.numbers[key]

    def value(self, key: str) -> int | None:
        """None if the character lacks that number."""
        if key in self.held:
            return self.held[key]
        number = self.plan.schedule.dormant.get(key)
        if number is None or number.step_id not in self._steps_in_use:
            return None
        if number.may_be_left_out:
            return 0
        value = self._computed(number)
        if value is not None and number.role is Role.DERIVED:
            value = number.within_range(value)
        return self._known_or(key, value)

    def in_force(self, key: str) -> int:
        """How many times a thing does what it does: its value, unless it must be equipped."""
        value = self.held.get(key, 0)
        if value and self.number(key).must_be_equipped:
            return int(key in self.circumstances.equipped)
        return value

    def amount(self, amount: int | str, subject: str | None = None, **words: int) -> int:
        """What a number or a formula comes to. `subject` is the key of the stat that it calls `score`."""
        if isinstance(amount, int):
            return amount
        formula = self.plan.formula(amount)
        self.work += formula.size
        return formula.result(Scope(self, self.held, self._totals, subject, words))

    def holds(self, formula: str | None, subject: str | None = None, **words: int) -> bool:
        """Whether a condition is met. No condition always is."""
        return formula is None or self.amount(formula, subject, **words) != 0

    def added(self, key: str) -> int:
        """What things add to a number."""
        if key not in self.additions:
            return 0
        return sum(points for _, points in self.additions[key])

    def given(self, key: str) -> int:
        """What a score has when its step opens: its base, and what earlier steps add."""
        total = self.bases.get(key, 0)
        for source, points in self.additions.get(key, ()):
            if (
                self.plan.step_places.get(source.step_id, -1)
                < self.plan.step_places[self.number(key).step_id]
            ):
                total += points
        return total

    def scope_of(self, number: Number) -> Scope:
        """The numbers as that number's own formula sees them."""
        reads = self._inputs if number.role is Role.DERIVED else self.held
        return Scope(self, reads, self._totals, number.subject, {})

    def has_tag(self, key: str, tag: str) -> bool:
        """Whether a stat is in a step or group, or has a tag from the file or from a chosen option."""
        if tag in self.number(key).tags:
            return True
        if tag not in self._marked:
            marked = self._marked[tag] = set()
            for option, keys in self.plan.marks.get(tag, {}).items():
                if self.held.get(option):
                    marked.update(keys)
        return key in self._marked[tag]

    def at_creation(self) -> "Evaluation":
        """The same character before any play, which is where its counters began."""
        unplayed = self.character.unplayed(self.circumstances.starting_xp)
        known = self.circumstances.known
        circumstances = replace(
            self.circumstances, carried={}, equipped=(), conditions={}, own=(), as_issued=None
        )
        if known is not None:
            circumstances = replace(circumstances, known=known.at_creation())
        if unplayed.progress == self.progress:
            return self
        return Evaluation(self.plan, unplayed, circumstances)

    # Working out.

    def _walk(self) -> None:
        order, known = self.plan.order, self.circumstances.known
        self._queue = list(self.plan.schedule.always)
        self._position = -1
        progress = self.progress
        for keys in (self.build.scores, progress.bought, progress.adjusted, self.circumstances.carried):
            self._wake(keys)
        self._wake(self.circumstances.conditions)
        # A number that a GM set is had even outside its step, and so is the stat that it belongs to.
        set_by_gm = {key for key in self.build.numbers if key in self.plan.numbers}
        set_by_gm |= {self.plan.numbers[key].subject or key for key in set_by_gm}
        self._wake(set_by_gm)
        for number in self.circumstances.own:
            self._own_numbers[number.key] = number
            self._inputs[number.key] = self.held[number.key] = 1
            self._take_effect(number)
        self._wake([option_key(*choice) for choice in self.build.choices.items()])
        if known is not None:
            self._wake(known.held)
        while self._queue:
            position = heappop(self._queue)
            if position > self._position:
                self._position = position
                number = order[position]
                if number.step_id in self._steps_in_use or number.key in set_by_gm or self._is_given(number):
                    self._work_out(number)

    def _wake(self, keys: Collection[str]) -> None:
        schedule = self.plan.schedule
        for key in keys:
            if key in schedule.dormant:
                heappush(self._queue, schedule.positions[key])

    def _is_given(self, number: Number) -> bool:
        """Of a step not in use, a character has what is given or carried, and what is derived from that."""
        if number.role is Role.DERIVED:
            return number.subject in self.held
        if number.key in self._gifts:
            return self.plan.numbers[step_key(number.step_id)].allowed
        if number.role is not Role.SCORE or number.step_id not in self.steps_that_apply:
            return False
        if number.key in self.circumstances.carried:
            return True
        return number.key in self._pending and self._gather_additions(number.key) > 0

    def _work_out(self, number: Number) -> None:
        if number.is_template:
            self._own_entries(number)
        elif number.role is Role.SCORE:
            self._score(number, self.build.scores.get(number.key))
        elif number.role is Role.STEP:
            self._step(number)
        elif number.role is Role.OPTION:
            chosen = option_key(number.step_id, self.build.choices.get(number.step_id, ""))
            self._store(number, int(number.key == chosen))
        elif number.role in THING_ROLES:
            self._thing(number)
        elif number.role is Role.AVERAGE:
            for numbers in (self._inputs, self.held):
                parts = [numbers.get(key, 0) for key in number.average_of]
                numbers[number.key] = sum(parts) // len(parts)
        elif number.role is Role.POOL and self.as_issued is not self:
            if number.key in self.as_issued.held:
                self._gather_additions(number.key)
                self._inputs[number.key] = self.held[number.key] = self.as_issued.held[number.key]
        elif (value := self._computed(number)) is not None:
            self._store(number, value)

    def _step(self, number: Number) -> None:
        step_id = number.key.removeprefix(step_key(""))
        if step_id in self.circumstances.reached or self.as_issued.holds(number.when):
            self.steps_that_apply.add(step_id)
            if step_id not in self.circumstances.skipped:
                self._steps_in_use.add(step_id)
        self._inputs[number.key] = self.held[number.key] = int(self.in_use(step_id))

    def _thing(self, number: Number) -> None:
        key = number.key
        given = self._gather_additions(key)  # of an item, this is how many were issued
        if number.role is Role.ITEM:
            value = self.circumstances.carried.get(key, 0)
        elif number.role is Role.CONDITION:
            value = min(max(given, self.circumstances.conditions.get(key, 0)), int(number.highest[0]))
        else:
            value = int((given > 0 or key not in self.plan.gifts) and self.holds(number.when, key))
        if value:
            self._inputs[key] = self.held[key] = value
            self._take_effect(number)

    def _score(self, number: Number, chosen: int | None) -> None:
        base = 0
        if number.base:
            base = self.bases[number.key] = self.amount(number.base, number.key)
        if chosen is None:
            chosen = 0 if number.start is None else self.amount(number.start, number.key) - base
        elif number.key in self.circumstances.with_bases:
            chosen -= base
        self.chosen[number.key] = chosen
        self.scores_by_step.setdefault(number.step_id, []).append(number.key)
        self._store(number, base + chosen)
        self._wake(self.plan.schedule.followers.get(number.key, ()))

    def _own_entries(self, template: Number) -> None:
        """Each own entry is a stat like any other, made from the template. So is what is derived from it."""
        step_id = template.step_id
        entries = {own_key(step_id, entry.name): entry for entry in self.build.own.get(step_id, ())}
        for key, entry in self.progress.written.items():
            if step_of_own_key(key) == step_id:
                entries.setdefault(key, replace(entry, score=0))
        for key, entry in entries.items():
            number = replace(template, key=template.key + key.removeprefix(listed_key(key)), subject=key)
            if number.role is Role.SCORE:
                number = replace(number, name=entry.name, links=(entry.linked,) if entry.linked else ())
                self.own[key], self._own_numbers[key] = entry, number
                self._score(number, entry.score)
            elif (value := self._computed(number)) is not None:
                self._own_numbers[number.key] = number
                self._store(number, value)

    def _computed(self, number: Number) -> int | None:
        """What a derived stat, pool or counter comes to before anything is added. None if it is absent."""
        if number.role is Role.COUNTER:
            counter = counters.of(self, self.plan.counters[number.key])
            return counter.current if counter else None
        if number.key in self.build.numbers:
            return self.build.numbers[number.key]
        if not self.holds(number.when, number.subject):
            return None
        if number.role is Role.POOL and number.step_id in self.build.rolls:  # dice take the budget's place
            return None
        base = number.base
        for source, size in self.plan.budgets.get(number.key, ()):
            if self.held.get(source.key):
                base = size
                break
        if isinstance(base, str):
            formula = self.plan.formula(base)
            self.work += formula.size
            return formula.result(self.scope_of(number))
        return base

    def _store(self, number: Number, value: int) -> None:
        key = number.key
        if key in self._pending or key in self._gifts:
            value += self._gather_additions(key)
        bought, adjusted = self.progress.bought.get(key, 0), self.progress.adjusted.get(key, 0)
        if key in self._gifts and not number.is_gear and set(number.highest) == {1}:
            value = min(value, 1 - bought)  # what is taken and also given is had once
        total, unbought = value + bought + adjusted, value + adjusted
        if key in self._floors:
            source, least = self._least(number)
            # Points bought on a stat are part of the score that is raised. On a derived stat they come after.
            if number.role is not Role.SCORE:
                value = max(value, least)
                least += bought + adjusted
            if least > total:
                self.raised[key] = source, least - total
                total = least
            unbought = max(unbought, least if number.role is Role.SCORE else least - bought)
        if number.role is Role.DERIVED and (number.lowest or number.highest):
            self.cut_off[key] = total - number.within_range(total)
            value, total, unbought = map(number.within_range, (value, total, unbought))
        if self.circumstances.known is not None:
            known = self._known_or(key, total) or 0
            total, unbought = known, unbought + known - total
        total = self.held[key] = self.circumstances.carried.get(key, total)
        if self._inputs is not self.held:
            if not number.passes_on:
                self._inputs[key] = value
            elif self.circumstances.derived_follow_upgrades or key in self.circumstances.carried:
                self._inputs[key] = total
            else:
                self._inputs[key] = unbought
        if total:
            self._take_effect(number)

    def _least(self, number: Number) -> tuple[Number, int]:
        """The thing with the highest `at_least` for a number, and that with whatever is added after it."""
        floors = [
            (source, self.amount(amount, source.subject)) for source, amount in self._floors[number.key]
        ]
        best, least = max(floors, key=lambda pair: pair[1])
        for source, points in self.additions.get(number.key, ()):
            if number.role is not Role.SCORE or source.key in self.plan.passing:
                least += points
        return best, least

    def _take_effect(self, number: Number) -> None:
        """Pass on what a number that is not 0 does to those that come after it."""
        if gated := self.plan.schedule.gated.get(number.key):
            self._wake(gated)
        if not (number.adds or number.at_least or number.gives) or not (level := self.in_force(number.key)):
            return
        for name, amount in number.adds.items():
            target = self.plan.target_of(name)
            self._pending.setdefault(target, []).append((number, amount))
            self._wake([target])
        for target, amount in number.at_least.items():
            self._floors.setdefault(target, []).append((number, amount))
            self._wake([target])
        for name, count in number.gives.items() if level > 0 else ():
            target = self.plan.gift_key(number, name)
            if target in self.plan.numbers and target not in self.plan.counters:
                times = level if self.plan.numbers[target].is_gear else 1
                self._gifts.setdefault(target, []).append((number, count * times))
                self._wake([target])

    def _known_or(self, key: str, otherwise: int | None) -> int | None:
        known = self.circumstances.known
        if known is None or listed_key(key) not in known.plan.stat_keys:
            return otherwise
        value = known.value(key)
        return otherwise if value is None else value

    def _gather_additions(self, key: str) -> int:
        added = self.additions[key] = []
        pending = self._pending.get(key, [])
        places = self.plan.places
        for source, amount in sorted(pending, key=lambda pair: places.get(pair[0].key, len(places))):
            if isinstance(amount, int):  # a plain number is added for each level
                added.append((source, amount * self.in_force(source.key)))
            else:
                added.append((source, self.amount(amount, source.subject)))
        if gifts := self._gifts.get(key):  # two kits are twice the rope, but a spell is known once
            added += gifts if self.number(key).is_gear else [max(gifts, key=lambda pair: pair[1])]
        return self.added(key)


class _Values(Mapping[str, int]):
    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation = evaluation

    def __getitem__(self, key: str) -> int:
        value = self._evaluation.value(key)
        if value is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: object) -> bool:
        return self._evaluation.value(str(key)) is not None

    def __iter__(self) -> Iterator[str]:
        keys = {**self._evaluation.plan.numbers, **self._evaluation.held}
        return (key for key in keys if key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
