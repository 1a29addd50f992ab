"""A step that sets a score for each of a fixed set of stats."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Annotated, Any, Literal

from pydantic import Field

from core_rules import limits
from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.plan import Plan
from core_rules.evaluation.spending import Spending
from core_rules.model.build import Build
from core_rules.model.fields import Amount, Score, Stat, short_for
from core_rules.model.keys import Key, format_2
from core_rules.model.parts import format_2_keys
from core_rules.model.problems import Code, Mistake, Problem
from core_rules.model.rows import Row
from core_rules.pools.pool import Balance
from core_rules.pools.sharing import Bill, Charge, shortfall
from core_rules.steps.exact_totals import MOST_SPARE, ExactTotals
from core_rules.steps.scored import QuickSet
from core_rules.steps.stats import StatStep
from core_rules.steps.terms import COST, Buyable, Ceiling, Costs, Group, Highest, Lowest, StatRules
from core_rules.steps.terms_in_words import budget_line, spending_line
from core_rules.text.wording import quoted

Stats = Annotated[tuple[Annotated[Buyable, short_for("name", Buyable)], ...], Field(max_length=limits.STATS)]


class StatGroup(Group):
    stats: Annotated[Stats, Field(min_length=1)]

    @property
    def members(self) -> tuple[Buyable, ...]:
        return self.stats


class PointBuyStep(StatStep):
    kind: Literal["point_buy"]
    stats: Stats = ()
    groups: Annotated[tuple[StatGroup, ...], Field(max_length=limits.GROUPS)] = format_2(())
    min: Lowest = None
    """The lowest score of a new character. Defaults to the base."""
    max: Highest = None
    """The highest score of a new character."""
    start: Score | None = None
    """Where each score stands when the wizard opens. Defaults to the base, or else to min."""
    floor: Annotated[Score | None, Key("{owner}: lowest score in play")] = None
    """The lowest that an adjustment can take a score. Defaults to min."""
    ceiling: Ceiling = None
    """The highest that upgrades and adjustments can take a score. Defaults to max."""
    cost: Annotated[Amount, COST] = 1
    """What each point above the base costs."""
    costs: Costs = {}
    """The whole cost of each score, in place of the flat cost."""
    must_spend_all: Annotated[bool, Key("{owner}: every point must be spent")] = True
    """If false, unspent points are only a warning."""
    quick_sets: Annotated[tuple[QuickSet, ...], Field(max_length=limits.QUICK_SETS), Key("quick set")] = ()

    @property
    def ungrouped(self) -> Sequence[Buyable]:
        return self.stats

    @property
    def all_groups(self) -> Sequence[Group]:
        return self.groups

    def with_range_and_cost(self, rules: StatRules) -> StatRules:
        return replace(
            rules, min=self.min, max=self.max, ceiling=self.ceiling, cost=self.cost, costs=self.costs
        )

    def start_of(self, rules: StatRules) -> int | str | None:
        if self.start is None:
            return rules.min if rules.base is None else None
        if isinstance(rules.min, int) and isinstance(rules.max, int):
            return min(max(self.start, rules.min), rules.max)
        return self.start

    @property
    def play_floor(self) -> int | None:
        return self.floor

    def row(self, stat: Stat, evaluation: Evaluation, is_for_sale: bool) -> Row:
        rules, value = self.rules_of(stat.id), evaluation.values[stat.id]
        empty = min(evaluation.amount(rules.min or 0, stat.id), 0)
        full = max(evaluation.amount(rules.max or 0, stat.id), empty + 1)
        if is_for_sale:
            full = max(full, self.play_span(stat.id, evaluation)[1])
        start = self.start_of(rules)
        start = evaluation.bases.get(stat.id, 0) if start is None else evaluation.amount(start, stat.id)
        row = self._row(stat, evaluation)
        is_blank = value == start and not (row.is_own or row.cells[0].bought or row.cells[0].adjusted)
        return row._replace(bar=(empty, max(full, value)), is_blank=is_blank)

    def quick_sets_within(self, spending: Spending) -> dict[int, QuickSet]:
        return {i: each for i, each in enumerate(self.quick_sets) if self._can_start_from(each, spending)}

    def _can_start_from(self, quick_set: QuickSet, spending: Spending) -> bool:
        evaluation, balance = spending.evaluation, spending.balances.get(self.budget_id)
        if len(quick_set.scores) != len(self.all_stats):
            return False
        if self.plain_costs and balance:
            costs = [self.plain_costs.get(score) for score in quick_set.scores]
            return None not in costs and sum(filter(None, costs)) <= balance.size
        scores = dict(zip(self.names, quick_set.scores, strict=True))
        if any(self.out_of_reach(stat, evaluation, scores) for stat in self.all_stats):
            return False
        return not shortfall(spending.balances_after(self.bill_change(evaluation, scores)))

    # A plain step is one that format 1 can hold: one budget, and one range and price for every stat.

    @cached_property
    def plain_costs(self) -> dict[int, int]:
        """The whole cost of each legal score, if the step is plain."""
        if any(format_2_keys(self)):
            return {}
        assert isinstance(self.min, int) and isinstance(self.max, int) and isinstance(self.cost, int)
        scores = range(self.min, self.max + 1)
        return {score: self.costs.get(score, 0) if self.costs else score * self.cost for score in scores}

    def start_scores(self) -> dict[str, int]:
        return dict.fromkeys(self.names, self.resting) if self.plain_costs else {}

    def score_problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        if self._is_plain_and_in_range(evaluation):
            return iter(())
        return super().score_problems(evaluation)

    def bill(self, evaluation: Evaluation) -> Bill:
        if self._is_plain_and_in_range(evaluation) and self.budget_id in evaluation.values:
            spent = sum(self.plain_costs[evaluation.chosen[key]] for key in self.names)
            return Counter({Charge((self.budget_id,)): spent})
        return super().bill(evaluation)

    def _is_plain_and_in_range(self, evaluation: Evaluation) -> bool:
        """The commonest case, which every click of the wizard meets, needs no look at each stat's terms."""
        if evaluation.build.npc or evaluation.build.own.get(self.id):
            return False
        in_range = (evaluation.chosen[key] in self.plain_costs for key in self.names)
        return bool(self.plain_costs) and all(in_range) and not any(map(evaluation.added, self.names))

    def random_answers(self, spending: Spending, kept_back: Mapping[str, int], rng: Random) -> Build:
        if not self.plain_costs:
            return super().random_answers(spending, kept_back, rng)
        if balance := spending.balances.get(self.budget_id):
            totals = ExactTotals(self.plain_costs, len(self.stats), balance.size)
            scores = totals.random_scores(balance.size, rng)
        else:
            scores = rng.choices(list(self.plain_costs), k=len(self.stats))
        return spending.evaluation.build.with_scores(dict(zip(self.names, scores, strict=True)))

    def audit(self, plan: Plan, shortcuts_must_fit: bool) -> Iterator[Mistake]:
        mistakes = list(super().audit(plan, shortcuts_must_fit))
        yield from mistakes
        unbudgeted = any(rules.pools == (self.budget_id,) for rules in self.rules.values())
        yield from self._budget_mistakes(plan, is_needed=unbudgeted and not self.arrays)
        budgets = self.fixed_budgets(plan)
        if self.plain_costs and budgets and not mistakes:
            totals = ExactTotals(self.plain_costs, len(self.stats), max(budgets.values()))
            for place, budget in budgets.items():
                if reason := self._unspendable(budget, totals):
                    yield Mistake(place, f"a budget of {budget:,} cannot be spent on {self.name}: {reason}")
        for number, quick_set in enumerate(self.quick_sets, 1):
            if shortcuts_must_fit and (reason := self.quick_set_fault(quick_set, set(budgets.values()))):
                text = f"{quoted(quick_set.text)} does not add up. {reason} Change its numbers."
                yield Mistake(f"{self.place}.quick_sets.#{number}", text)

    def _unspendable(self, budget: int, totals: ExactTotals) -> str | None:
        if budget < totals.least:
            return f"all at {self.min} they already cost {totals.least:,}. Make it at least that."
        if budget - totals.least > MOST_SPARE:
            return f"it leaves over {MOST_SPARE:,} points to hand out. Use smaller numbers."
        if not self.must_spend_all or totals.best(budget) == budget:
            return None
        if budget > totals.most:
            return f"all at {self.max} they cost only {totals.most:,}. Make it at most that."
        return f"no scores cost exactly that. Try {totals.best(budget):,}."

    def quick_set_fault(self, quick_set: QuickSet, budgets: set[int]) -> str | None:
        """Why a quick set fits none of the budgets. Only in a plain step can that be known beforehand."""
        if len(quick_set.scores) != len(self.all_stats):
            return f"It has {len(quick_set.scores)} numbers for {len(self.all_stats)} stats."
        if not self.plain_costs:
            return None
        for stat, score in zip(self.stats, quick_set.scores, strict=True):
            if score not in self.plain_costs:
                values = {"name": stat.name, "score": score, "range": f"{self.min} to {self.max}"}
                return Problem(Code.OUT_OF_RANGE, self.id, values).text
        spent = sum(self.plain_costs[score] for score in quick_set.scores)
        if not budgets or spent in budgets:
            return None
        problem = Balance(self.own_pools[0], max(budgets), spent).problem(self.id)
        return problem.text if problem and not problem.is_warning else None

    def rules_in_words(self, plan: Plan) -> Iterator[str]:
        if not self.plain_costs:
            yield from super().rules_in_words(plan)
            return
        yield f"{', '.join(stat.name for stat in self.stats)}: each {self.min} to {self.max} at creation."
        budget = budget_line(self, plan)
        if self.costs:
            costs = "; ".join(f"{score} costs {cost}" for score, cost in self.plain_costs.items())
            yield f"{budget} A score of {costs}."
        elif self.cost == 1:
            yield f"{budget} The scores add up to it."
        else:
            yield f"{budget} Each point of a score costs {self.cost}."
        yield spending_line(self)

    def side_topics(self, plan: Plan) -> dict[str, list[str]]:
        """The quick sets that fit a budget which somebody can have."""
        budgets = set(self.fixed_budgets(plan).values())
        lines = []
        for each in self.quick_sets:
            if not self.quick_set_fault(each, budgets):
                note = f" ({each.note})" if each.note else ""
                lines.append(f"{self.name}: {each.text}{note}")
        return {"Quick sets": lines} if lines else {}

    def needs_format_2(self, key: str) -> bool:
        value = getattr(self, key)
        if key in ("min", "max"):
            return not isinstance(value, int)
        if key == "cost":
            return not (isinstance(value, int) and 1 <= value <= 100)
        if key == "stats":
            return not value
        return (key == "ceiling" and isinstance(value, str)) or super().needs_format_2(key)

    def offers_setting(self, key: str) -> bool:
        if key in ("min", "max", "max_total", "ceiling"):
            return self.enforced(key) is not None
        if key == "cost":
            return not (self.costs or self.arrays)
        return super().offers_setting(key)

    def enforced(self, key: str) -> Any:
        if key != "ceiling":
            return super().enforced(key)
        if isinstance(self.ceiling, int) and isinstance(self.max, int):
            return max(self.ceiling, self.max)
        return self.ceiling or self.max_total or self.max
