"""The terms that hold for each stat of a point buy or a list, once everything is inherited."""

from dataclasses import dataclass, replace
from typing import Any

from core_rules.character.build import any_own_key
from core_rules.dice.filling import fill, span
from core_rules.dice.reading import read_dice
from core_rules.engine.numbers import budget_key
from core_rules.errors import Refusal
from core_rules.schema.requirements import Requirement
from core_rules.schema.stats import StatsDefinition, Terms


@dataclass(frozen=True, slots=True)
class StatTerms:
    pools: tuple[str, ...]
    base: int | str | None
    min: int | str | None
    max: int | str | None
    max_total: int | str | None
    ceiling: int | str | None
    cost: int | str
    costs: dict[int, int]
    roll: str | None
    linked: str | None
    tags: tuple[str, ...]
    requires: tuple[Requirement, ...]
    group: str = ""

    def under(self, terms: Terms) -> "StatTerms":
        """These terms with whatever a group, stat or own entry says for itself."""
        changes: dict[str, Any] = {}
        for key in ("base", "min", "max", "max_total", "ceiling", "roll", "linked"):
            if getattr(terms, key) is not None:
                changes[key] = getattr(terms, key)
        if terms.cost is not None:
            changes |= {"cost": terms.cost, "costs": {}}
        if terms.costs:
            changes["costs"] = terms.costs
        return replace(self, tags=self.tags + terms.tags, requires=self.requires + terms.requires, **changes)


def terms_by_key(step: StatsDefinition) -> dict[str, StatTerms]:
    """The terms of each stat by its id, and of own entries by `any_own_key`."""
    shared = StatTerms(
        pools=(budget_key(step.id), *step.pool),
        base=step.base,
        min=step.min,
        max=step.max,
        max_total=step.max_total,
        ceiling=step.ceiling,
        cost=step.cost,
        costs=step.costs,
        roll=step.roll,
        linked=step.linked,
        tags=(step.id, *step.tags),
        requires=step.each_requires,
    )
    terms = {stat.id: shared.under(stat) for stat in (*step.stats, *step.entries)}
    for group in step.groups:
        of_group = replace(shared, group=group.name, tags=(*shared.tags, group.id)).under(group)
        if group.budget is not None:
            of_group = replace(of_group, pools=(budget_key(group.id), *step.pool))
        terms |= {stat.id: of_group.under(stat) for stat in (*group.stats, *group.entries)}
    if step.own:
        terms[any_own_key(step.id)] = shared.under(step.own)
    return {key: _ranged_by_its_dice(each) for key, each in terms.items()}


def _ranged_by_its_dice(terms: StatTerms) -> StatTerms:
    """A rolled score needs no min or max, where its dice have no formula in them."""
    if terms.roll is None or (ends := span_of_dice(terms.roll)) is None:
        return terms
    base = terms.base or 0
    low, high = (base + end if isinstance(base, int) else f"({base}) + ({end})" for end in ends)
    if terms.min is None and ends[0] < 0:
        terms = replace(terms, min=low)
    return replace(terms, max=high) if terms.max is None else terms


def span_of_dice(text: str) -> tuple[int, int] | None:
    """The least and the most that dice give. None if they have a formula in them, or cannot be read."""
    try:
        return span(fill(read_dice(text, formulas=True)))
    except Refusal:
        return None
