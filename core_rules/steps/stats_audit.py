"""Mistakes in the definition of a point buy or a list."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from core_rules import limits
from core_rules.evaluation.plan import Plan
from core_rules.model.numbers import Role
from core_rules.model.problems import Mistake, unknown
from core_rules.steps.terms import StatRules
from core_rules.text.wording import listed

if TYPE_CHECKING:
    from core_rules.steps.stats import StatStep


def mistakes(step: "StatStep", plan: Plan) -> Iterator[Mistake]:
    if not step.rules:
        yield Mistake(step.place, "there is nothing to set or take in it. Add its stats or entries.")
    yield from _terms(step)
    named_pools = [pool_id for pool_id in plan.pools if not plan.numbers[pool_id].step_id]
    yield from unknown(f"{step.place}.pool", step.pool, named_pools)
    if step.overflow:
        yield from unknown(f"{step.place}.overflow", [step.overflow.pool], named_pools)
    links = [rules.linked for rules in step.rules.values() if rules.linked]
    links += plan.expand(step.own.links if step.own else ())
    if links:
        roles = (Role.SCORE, Role.OWN_ENTRIES, Role.DERIVED)
        linkable = [number.key for role in roles for number in plan.with_role(role)]
        yield from unknown(f"{step.place}.linked", dict.fromkeys(links), dict.fromkeys(linkable))
    for number, array in enumerate(step.arrays, 1):
        if reason := _unplaceable(step, array.scores):
            yield Mistake(f"{step.place}.arrays.#{number}", reason)


def cautions(step: "StatStep", plan: Plan) -> Iterator[Mistake]:
    """Keys that have no effect, or another effect than they seem to."""
    has_budget = any(plan.can_have_pool(pool.id) for pool in step.own_pools)
    if step.overflow and not has_budget:
        yield Mistake(f"{step.place}.overflow", "the step has no budget to overflow. Add one, or use pool.")
    if step.pool and not has_budget and not step.must_spend_all:
        text = "this is about the step's own budget, and it has none. Put it on the pool."
        yield Mistake(f"{step.place}.must_spend_all", text)
    is_priced = any(rules.costs or rules.cost != 1 for rules in step.rules.values())
    if is_priced and not (has_budget or step.pool or step.arrays):
        text = "it has costs but no budget or pool, so a new character takes any of it for free."
        yield Mistake(step.place, f"{text} To sell it only in play, add budget = 0.")
    if step.arrays and any(rules.base for rules in step.rules.values()):
        text = "an array's numbers are added to the base. If they are meant as the scores, use min for base."
        yield Mistake(f"{step.place}.arrays", text)
    for key, rules in step.rules.items():
        if len(rules.costs) > 1 and max(rules.costs) > 1 and not step.has_levels(key):
            text = f"it has costs for several levels, but only one level. Add max = {max(rules.costs)}."
            yield Mistake(plan.numbers[key].place, text)
            return


def _terms(step: "StatStep") -> Iterator[Mistake]:
    """A mistake that several stats share is the step's, and is told once."""
    stats_by_mistake: dict[tuple[str, str], list[str]] = {}
    for key, rules in step.rules.items():
        if mistake := _mistake_in(rules):
            stats_by_mistake.setdefault(mistake, []).append(key if key in step.stat_of else "own")
    for (key, text), stat_ids in stats_by_mistake.items():
        is_shared = len(stat_ids) > 1 or len(step.rules) == 1
        yield Mistake(f"{step.place}.{key}" if is_shared else f"{step.place}.{stat_ids[0]}.{key}", text)


def _mistake_in(rules: StatRules) -> tuple[str, str] | None:
    """The key at fault, and what is wrong with it."""
    low, high = (rules.base or 0) if rules.min is None else rules.min, rules.max
    if high is None:
        return "max", "is missing. Add it."
    if isinstance(low, str) or isinstance(high, str):
        return None
    if low > high:
        return "min", f"the lowest score, {low}, is above the highest, {high}. Lower it."
    if high - low >= limits.SCORES_IN_RANGE:
        return "max", f"a range holds at most {limits.SCORES_IN_RANGE} scores. Narrow it."
    if not rules.costs:
        return None
    # Where there is no minimum, having nothing costs nothing.
    scores = range(low + 1 if rules.min is None else low, high + 1)
    if gaps := [str(score) for score in scores if score not in rules.costs]:
        return (
            "costs",
            f"there is no cost for {listed(gaps)}. Narrow the range, or add to costs in the game file.",
        )
    gives_back = rules.min is None and max(rules.costs.values()) <= 0
    if not gives_back and any(rules.costs[a] > rules.costs[b] for a, b in pairwise(scores)):
        return "costs", "a higher score costs less than a lower one. Give each score's whole cost."
    return None


def _unplaceable(step: "StatStep", scores: tuple[int, ...]) -> str | None:
    if len(scores) > len(step.all_stats) and not step.own:
        return f"it has {len(scores)} numbers for {len(step.all_stats)} stats. Remove some."
    for score in set(scores) - {step.resting}:
        if not any(_could_take(rules, score) for rules in step.rules.values()):
            return f"{score} is outside the range of every stat. Change it, or set min and max to take it in."
    return None


def _could_take(rules: StatRules, chosen: int) -> bool:
    base = rules.base or 0
    low = base if rules.min is None else rules.min
    if isinstance(base, int) and isinstance(low, int) and isinstance(rules.max, int):
        return low <= base + chosen <= rules.max
    return True
