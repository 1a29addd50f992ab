"""Every number of one character.

A value is its base, plus what the player set, plus what things add, plus purchases and adjustments.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, KeysView, Mapping, Sequence
from dataclasses import dataclass, field, replace

from core_rules.character.build import OwnEntry, listed_key
from core_rules.character.state import CharacterState
from core_rules.engine import counters
from core_rules.engine.numbers import Number, Role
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
    as_played: "Callable[[str], Evaluation | None] | None" = None
    """For a step that opened in play, by id: the character with what it has bought, to meet requirements."""
    only: frozenset[str] | None = None
    """The keys of all that will be asked, if that is not everything. What they do not need is left out."""


class Evaluation:
    """What can be asked of a character's numbers. `Walk` works them out."""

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
        self.given_outright: set[str] = set()
        """The entries without levels that something gives. One that was also taken costs nothing."""
        self.raised: dict[str, tuple[Number, int]] = {}
        """The thing whose `at_least` raised a number, and by how much."""
        self.last_changes: dict[str, list[tuple[Number, int]]] = {}
        """Each thing whose `becomes` changed a number, and by how much."""
        self.cut_off: dict[str, int] = {}
        """How far above its range a derived stat would be or, if negative, below."""
        self.steps_that_apply: set[str] = set()
        self.work = 0
        """Operations spent on its formulas and on questions to it, by which a search knows when to stop."""
        self.charges: dict[tuple[str, int], dict[tuple[str, ...], int]] = {}
        """What a stat costs when it is set so, by the pools that may pay, once that has been asked."""
        self._steps_in_use = {""}
        self._own_numbers: dict[str, Number] = {}
        self._marked: dict[str, set[str]] = {}
        self._totals: Totals = {}
        # Derived stats read these, which leave out the points that feed no formula.
        is_played = self.progress.bought or self.progress.adjusted or circumstances.known
        self._inputs = {} if is_played else self.held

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
        total = 0
        for _, points in self.additions.get(key, ()):
            total += points
        return total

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
        if tag not in self.plan.marks:
            return False
        if tag not in self._marked:
            marked = self._marked[tag] = set()
            for option, keys in self.plan.marks[tag].items():
                if self.held.get(option):
                    marked.update(keys)
        return key in self._marked[tag]

    def possible_members(self, tag: str) -> KeysView[str]:
        """The keys of all the numbers that could have a tag, with the character's own."""
        listed = self.plan.schedule.members.get(tag, {})
        return (listed | dict.fromkeys(self._own_numbers) if self._own_numbers else listed).keys()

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
        return type(self)(self.plan, unplayed, circumstances)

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

    def _known_or(self, key: str, otherwise: int | None) -> int | None:
        known = self.circumstances.known
        if known is None or listed_key(key) not in known.plan.stat_keys:
            return otherwise
        value = known.value(key)
        return otherwise if value is None else value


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
