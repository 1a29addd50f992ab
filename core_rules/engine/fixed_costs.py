"""What can be known of a budget beforehand, where no other answer changes what it buys."""

from core_rules import limits
from core_rules.engine.plan import Plan
from core_rules.engine.problems import Code, Problem
from core_rules.engine.sharing import Balance
from core_rules.engine.spending import balance_problem
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.terms import StatTerms
from core_rules.schema.arrays import Array


def fixed_sizes(plan: Plan, pool_id: str) -> dict[str, int]:
    """Each plain number that a budget can be, by the place that gives it."""
    sizes = {plan.numbers[pool_id].place: plan.numbers[pool_id].base}
    for source, size in plan.budgets.get(pool_id, ()):
        if source.allowed:
            sizes[f"{source.place}.budgets"] = size
    return {place: size for place, size in sizes.items() if isinstance(size, int)}


def fixed_costs(step: StatStep, plan: Plan, pool_id: str) -> dict[str, dict[int, int]]:
    """For each stat that a budget pays for, what each score that can be set costs. Empty if that varies."""
    definition = step.definition
    if definition.pool or definition.overflow or definition.refund_limit is not None:
        return {}
    if step.own or step.arrays or pool_id in plan.additions:
        return {}
    costs = {key: _costs(terms) for key, terms in step.terms.items() if terms.pools[0] == pool_id}
    return costs if all(costs.values()) else {}


def _costs(terms: StatTerms) -> dict[int, int]:
    base = terms.base or 0
    low = base if terms.min is None else terms.min
    if isinstance(base, str) or isinstance(low, str) or isinstance(terms.cost, str):
        return {}
    if not isinstance(terms.max, int) or terms.max - low >= limits.SCORES_IN_RANGE:
        return {}
    costs = {}
    for score in range(low, terms.max + 1):
        costs[score - base] = terms.costs.get(score, 0) if terms.costs else (score - base) * terms.cost
    return costs


def array_problem(step: StatStep, plan: Plan, array: Array) -> Problem | None:
    """Why a suggested array fits none of the step's budgets, as far as that can be known beforehand."""
    if len(array.scores) != len(step.all_stats):
        return Problem(
            Code.ARRAY_OF_ANOTHER_SIZE, step.id, {"numbers": len(array.scores), "stats": len(step.all_stats)}
        )
    costs, spent = fixed_costs(step, plan, step.budget_id), 0
    if len(costs) != len(step.all_stats):
        return None
    for stat, score in zip(step.all_stats, array.scores, strict=True):
        if score not in costs[stat.id]:
            ends = [str(min(costs[stat.id])), str(max(costs[stat.id]))]
            return Problem(Code.OUT_OF_RANGE, step.id, {"name": stat.name, "score": score, "range": ends})
        spent += costs[stat.id][score]
    sizes = fixed_sizes(plan, step.budget_id).values()
    if not sizes or spent in sizes:
        return None
    problem = balance_problem(Balance(step.budget_pools[0], max(sizes), spent), step.id)
    return problem if problem and not problem.is_warning else None
