"""A named number: the one thing that stats, options, derived stats, pools, counters and items all are."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from core_rules.schema.requirements import Requirement
from core_rules.schema.things import Thing


class Role(Enum):
    STEP = auto()
    """1 while the step applies and, if it is optional, has been touched."""
    OPTION = auto()
    """1 while it is chosen."""
    SCORE = auto()
    """A stat or an entry, which the player sets."""
    AVERAGE = auto()
    DERIVED = auto()
    ALLOWANCE = auto()
    """Something that only options give, such as free Scale-ups."""
    POOL = auto()
    """A pool's size."""
    COUNTER = auto()
    """Where a counter stands. Its `base` is its maximum."""
    FEATURE = auto()
    """1 while it is had."""
    ITEM = auto()
    """How many are carried of an item of the catalogue."""
    CONDITION = auto()
    """Its level, or 0 while it is off."""
    OWN = auto()
    """1 for what a player has added. The plan knows nothing of it."""


THING_ROLES = (Role.FEATURE, Role.ITEM, Role.CONDITION)
"""Those of the things that belong to no step."""


def step_key(step_id: str) -> str:
    """The key of the number that says whether a step is in use."""
    return f"step:{step_id}"


def budget_key(step_or_group_id: str) -> str:
    """The key of the pool that a step or a group has to itself."""
    return f"budget:{step_or_group_id}"


def free_scale_ups_key(step_id: str) -> str:
    return f"free_scale_ups:{step_id}"


def counter_key(counter_id: str) -> str:
    return f"counter:{counter_id}"


def option_key(step_id: str, option_id: str) -> str:
    return f"{step_id}.{option_id}"


@dataclass(frozen=True, slots=True)
class Number:
    key: str
    name: str
    role: Role
    step_id: str = ""
    """While this step is not in use, the number is absent and counts as 0."""
    place: str = ""
    """Where the game file defines it."""
    when: str | None = None
    """It is also absent while this formula gives 0."""
    base: int | str | None = 0
    """None for a budget that only an option gives."""
    start: int | str | None = None
    """Where a score stands while the player has not set it, if not at its base."""
    lowest: tuple[int | str, ...] = ()
    """Before what others add, it is never below all of these."""
    highest: tuple[int | str, ...] = ()
    subject: str | None = None
    """The key of the stat that its formulas mean by `score`."""
    links: tuple[str, ...] = ()
    """The stat that it is linked to or, in a template, the ids of what an entry may be linked to."""
    tags: frozenset[str] = frozenset()
    """Its tags, and the ids of its step and group."""
    pools: tuple[str, ...] = ()
    """The pools that may pay for it at creation."""
    average_of: tuple[str, ...] = ()
    adds: Mapping[str, int | str] = field(default_factory=dict)
    at_least: Mapping[str, int | str] = field(default_factory=dict)
    becomes: Mapping[str, int | str] = field(default_factory=dict)
    gives: Mapping[str, int] = field(default_factory=dict)
    facts: Mapping[str, int] = field(default_factory=dict)
    thing: Thing | None = None
    """The option, stat, entry, feature, item or condition that it counts."""
    budgets: Mapping[str, int | str] = field(default_factory=dict)
    """The size that it gives to pools, by key, in place of their own."""
    marks: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The ids to which it gives each tag."""
    requires: tuple[Requirement, ...] = ()
    allowed: bool = True
    optional: bool = False
    is_entry: bool = False
    """A character has it only once it is taken, as an entry of a list."""
    is_gear: bool = False
    """It is a quantity among the belongings: an item, or an entry of a list of gear."""
    must_be_equipped: bool = False
    may_be_left_out: bool = False
    """It is 0, costs nothing and breaks no rule until it is chosen, added to or bought."""
    shows_fraction: bool = False
    passes_on: bool = True
    """Whether points bought or adjusted on it reach the derived stats that use it."""

    @property
    def is_template(self) -> bool:
        """Whether it stands for one number for each entry that a player writes in. See `listed_key`."""
        return self.key.endswith("/")

    @property
    def linked(self) -> str | None:
        return self.links[0] if self.links else None

    def within_range(self, value: int) -> int:
        """For a derived stat, whose ends are plain numbers and hold whatever is added."""
        for low in self.lowest:
            value = max(value, int(low))
        for high in self.highest:
            value = min(value, int(high))
        return value

    @property
    def is_switched_in_play(self) -> bool:
        return self.role in (Role.ITEM, Role.CONDITION)


def with_thing(number: Number, thing: Thing) -> Number:
    """The number that counts a thing, with all that the thing does."""
    return replace(
        number,
        thing=thing,
        tags=number.tags.union(thing.tags),
        adds={**thing.adds, **number.adds},
        at_least=thing.at_least,
        becomes=thing.becomes,
        gives=thing.gives,
        facts=thing.number_facts,
    )
