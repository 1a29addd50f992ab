"""The terms that hold for each stat of a point buy or a list, once everything is inherited."""

from dataclasses import dataclass, replace
from typing import Any

from core_rules.character.build import any_own_key
from core_rules.engine.numbers import budget_key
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
    linked: str | None
    tags: tuple[str, ...]
    requires: tuple[Requirement, ...]
    group: str = ""

    def under(self, terms: Terms) -> "StatTerms":
        """These terms with whatever a group, stat or own entry says for itself."""
        changes: dict[str, Any] = {}
        for key in ("base", "min", "max", "max_total", "ceiling", "linked"):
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
    return terms
