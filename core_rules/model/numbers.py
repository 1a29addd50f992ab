"""A named number: the one thing that stats, entries, options, derived stats and pools all are."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated

from pydantic import Field

from core_rules import limits
from core_rules.model.fields import Amount, Description, FormulaText, Id, Model, one_or_several, short_for
from core_rules.model.keys import Key, Reads


class Requirement(Model):
    formula: Annotated[FormulaText, Key(formula=Reads.STAT)]
    """It is met when this gives anything but 0."""
    message: Description = ""
    """What a player is told when it is not met. Defaults to the formula in words."""
    in_play: Annotated[bool, Key("{owner}: a requirement binds in play")] = True
    """If false, it binds only a new character."""

    @property
    def identity(self) -> str:
        return self.formula

    @property
    def binds_every_character(self) -> bool:
        return True


_RequirementOrFormula = Annotated[Requirement, short_for("formula", Requirement)]
Requirements = Annotated[
    tuple[_RequirementOrFormula, ...],
    Field(max_length=limits.REQUIREMENTS),
    one_or_several(_RequirementOrFormula),
    Key("requirement"),
]
Adds = Annotated[
    dict[Id, Amount], Field(max_length=limits.ADDS), Key("{owner}: adds to {item}", formula=Reads.STAT)
]


class Role(Enum):
    STEP = auto()
    """1 while the step applies and, if it is optional, has been touched."""
    OPTION = auto()
    """1 while it is chosen."""
    SCORE = auto()
    """A stat or an entry, which the player sets."""
    OWN_ENTRIES = auto()
    """Stands in the order of evaluation for all of a step's own entries."""
    AVERAGE = auto()
    DERIVED = auto()
    ALLOWANCE = auto()
    """Something that only options give, such as free Scale-ups."""
    POOL = auto()
    """A pool's size."""


def step_key(step_id: str) -> str:
    """The key of the number that says whether a step is in use."""
    return f"step:{step_id}"


def budget_key(step_or_group_id: str) -> str:
    """The key of the pool that a step or a group has to itself."""
    return f"budget:{step_or_group_id}"


def free_scale_ups_key(step_id: str) -> str:
    return f"free_scale_ups:{step_id}"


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
    """The stat that it is linked to or, for OWN_ENTRIES, the ids of what an entry may be linked to."""
    tags: frozenset[str] = frozenset()
    """Its tags, and the ids of its step and group."""
    pools: tuple[str, ...] = ()
    """The pools that may pay for it at creation."""
    average_of: tuple[str, ...] = ()
    adds: Mapping[str, int | str] = field(default_factory=dict)
    budgets: Mapping[str, int | str] = field(default_factory=dict)
    """The size that it gives to pools, by key, in place of their own."""
    marks: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The ids to which it gives each tag."""
    requires: tuple[Requirement, ...] = ()
    allowed: bool = True
    optional: bool = False
    passes_on: bool = True
    """Whether points bought or adjusted on it reach the derived stats that use it."""

    @property
    def linked(self) -> str | None:
        return self.links[0] if self.links else None
