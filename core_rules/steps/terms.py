"""The terms on which a stat or entry is had: its base, range, cost and link.

A step sets them for all of its stats. A group, a stat or the step's own entries can each say otherwise.
"""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from core_rules import limits
from core_rules.model.fields import (
    Amount,
    Blurb,
    Id,
    Ids,
    Model,
    Name,
    Named,
    Points,
    Score,
    ScoreOrFormula,
    Stat,
    one_or_several,
    short_for,
)
from core_rules.model.keys import WORDING, Key, Reads, format_2
from core_rules.model.numbers import Adds, Requirement, Requirements
from core_rules.steps.scored import Budget

Base = Annotated[ScoreOrFormula | None, Key("{owner}: base", formula=Reads.STAT)]
Lowest = Annotated[ScoreOrFormula | None, Key("{owner}: lowest score", "range", Reads.STAT)]
Highest = Annotated[ScoreOrFormula | None, Key("{owner}: highest score", "range", Reads.STAT)]
HighestTotal = Annotated[
    ScoreOrFormula | None, Key("{owner}: highest score with additions", "range", Reads.STAT)
]
Ceiling = Annotated[ScoreOrFormula | None, Key("{owner}: highest score in play", "caps", Reads.STAT)]
COST = Key("{owner}: cost", "costs", Reads.POINT)
Costs = Annotated[
    dict[Score, Points], Field(max_length=limits.SCORES_IN_RANGE), Key(change="{owner} have new point costs")
]
Linked = Annotated[Id | None, Key("{owner}: linked to")]
Tags = Annotated[tuple[Id, ...], Field(max_length=20), one_or_several(Id)]


class Terms(Model):
    base: Base = format_2(None)
    """What it has for free. Points are counted from here."""
    min: Lowest = format_2(None)
    max: Highest = format_2(None)
    max_total: HighestTotal = format_2(None)
    """The highest for a new character, counting what options and entries add."""
    ceiling: Ceiling = format_2(None)
    cost: Annotated[Amount | None, COST] = format_2(None)
    """What each point or level costs. A negative cost gives points back."""
    costs: Costs = format_2({})
    """The whole cost of each score, in place of `cost`."""
    linked: Linked = format_2(None)
    """The stat that its formulas call `linked`."""
    tags: Tags = format_2(())
    requires: Requirements = format_2(())
    """These bind each stat or entry that has points in it."""

    def offers_setting(self, key: str) -> bool:
        return getattr(self, key) is not None


class Buyable(Terms, Stat):
    """A stat of a point buy."""

    adds: Adds = format_2({})
    """What each of its points adds to other numbers."""

    @property
    def binds_every_character(self) -> bool:
        return True

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return (self.id,)


class Group(Terms, Named):
    description: Blurb = ""
    budget: Budget = None
    """Points for this group alone."""

    @property
    def members(self) -> tuple[Buyable, ...]:
        raise NotImplementedError

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return (self.id,)


class OwnTerms(Terms):
    """Lets players write in entries of their own."""

    name: Annotated[Name, WORDING] = "Own entry"
    """What one is called, such as Specialty."""
    example: Annotated[Name | None, WORDING] = None
    """Shown in the empty box, and used for a random character."""
    links: Ids = ()
    """Each must be linked to one of these stats. A step, group or tag stands for all of its stats."""


def _table_for_true(value: object) -> object:
    if value is True:
        return {}
    return None if value is False else value


Own = Annotated[
    Annotated[OwnTerms, short_for("name", OwnTerms)] | None,
    BeforeValidator(_table_for_true, json_schema_input_type=OwnTerms | str | bool | None),
]


@dataclass(frozen=True, slots=True)
class StatRules:
    """The terms that hold for one stat, once everything is inherited."""

    pools: tuple[str, ...] = ()
    group: str = ""
    base: int | str | None = None
    min: int | str | None = None
    max: int | str | None = None
    max_total: int | str | None = None
    ceiling: int | str | None = None
    cost: int | str = 1
    costs: dict[int, int] = field(default_factory=dict)
    linked: str | None = None
    tags: tuple[str, ...] = ()
    requires: tuple[Requirement, ...] = ()

    def under(self, terms: Terms) -> "StatRules":
        """These rules with whatever a group, stat or own entry says for itself."""
        changes: dict[str, Any] = {}
        for key in ("base", "min", "max", "max_total", "ceiling", "linked"):
            if getattr(terms, key) is not None:
                changes[key] = getattr(terms, key)
        if terms.cost is not None:
            changes |= {"cost": terms.cost, "costs": {}}
        if terms.costs:
            changes["costs"] = terms.costs
        return replace(self, tags=self.tags + terms.tags, requires=self.requires + terms.requires, **changes)
