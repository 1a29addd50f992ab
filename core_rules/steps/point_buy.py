"""A step that buys stats within a range, at a flat or tabled cost."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from core_rules import limits
from core_rules.errors import Refusal
from core_rules.formulas.formula import Span
from core_rules.model.build import Allowance, Move, Scores, Verdict
from core_rules.model.fields import WHOLE, Blurb, Model, Points, Score, Stat, StatOrName
from core_rules.steps.scored import ScoredStep
from core_rules.text.wording import listed


class QuickSet(Model):
    scores: Annotated[tuple[Score, ...], Field(max_length=limits.STATS)]
    """One number for each stat. The player says which stat gets which."""
    note: Blurb = ""

    @property
    def text(self) -> str:
        return " ".join(map(str, sorted(self.scores, reverse=True)))


class PointBuyStep(ScoredStep):
    kind: Literal["point_buy"]
    stats: Annotated[tuple[StatOrName, ...], Field(min_length=1, max_length=limits.STATS)]
    min: Score
    """The lowest score of a new character."""
    max: Score
    """The highest score of a new character."""
    start: Score | None = None
    """Where each score stands when the wizard opens. Defaults to min."""
    floor: Score | None = None
    """The lowest that an adjustment can take a score. Defaults to min."""
    ceiling: Score | None = None
    """The highest that upgrades and adjustments can take a score. Defaults to max."""
    cost: Annotated[int, Field(ge=1, le=100), WHOLE] = 1
    """A score takes this many times its value from the budget."""
    costs: dict[Score, Points] = {}
    """The whole cost of each score, in place of the flat cost."""
    must_spend_all: bool = True
    """If false, unspent points are only a warning."""
    quick_sets: Annotated[tuple[QuickSet, ...], Field(max_length=limits.QUICK_SETS)] = ()

    @property
    def all_stats(self) -> Sequence[Stat]:
        return self.stats

    @cached_property
    def labels(self) -> dict[str, str]:
        return {stat.id: stat.name for stat in self.stats}

    @property
    def legal_scores(self) -> range:
        return range(self.min, self.max + 1)

    def cost_of(self, score: int) -> int:
        if not self.costs:
            return score * self.cost
        return self.costs.get(score if score in self.costs else min(max(score, self.min), self.max), 0)

    def start_scores(self) -> dict[str, int]:
        start = self.min if self.start is None else min(max(self.start, self.min), self.max)
        return dict.fromkeys(self.labels, start)

    def spent(self, scores: Scores, allowance: Allowance) -> int:
        return sum(self.cost_of(scores[key]) for key in self.labels)

    def moves(self, stat: Stat, scores: Scores, allowance: Allowance) -> list[Move]:
        score, (low, high) = scores[stat.id], self._span(allowance)
        refund, cost = (self.cost_of(score + change) - self.cost_of(score) for change in (-1, 1))
        down = f"{stat.name} cannot go below {low}." if score <= low else None
        up = f"{stat.name} cannot go above {high}." if score >= high else None
        if low <= score < high:
            up = self.unaffordable_reason(f"{stat.name} {score + 1}", cost, self.left(scores, allowance))
        return [Move(stat.id, -1, stat.name, refund, down), Move(stat.id, 1, stat.name, cost, up)]

    def out_of_reach(self, stat: Stat, scores: Scores, allowance: Allowance) -> list[str]:
        score, (low, high) = scores[stat.id], self._span(allowance)
        return [] if low <= score <= high else [f"{stat.name} is {score}; it must be {low} to {high}."]

    def judge(self, scores: Scores, allowance: Allowance) -> Verdict:
        problems = tuple(p for stat in self.stats for p in self.out_of_reach(stat, scores, allowance))
        left = self.left(scores, allowance)
        if not left or allowance.budget is None:
            return Verdict(problems)
        if left < 0:
            return Verdict((*problems, self.over_budget(left, allowance.budget)))
        unspent = self.under_budget(left, allowance.budget)
        return Verdict((*problems, unspent)) if self.must_spend_all else Verdict(problems, (unspent,))

    def fitting_quick_sets(self, allowance: Allowance) -> list[QuickSet]:
        if allowance not in self._fitting:
            fitting = [each for each in self.quick_sets if not self.quick_set_problems(each, allowance)]
            self._fitting[allowance] = fitting
        return list(self._fitting[allowance])

    @cached_property
    def _fitting(self) -> dict[Allowance, list[QuickSet]]:
        """Remembered, since every click of the wizard asks."""
        return {}

    def quick_set_problems(self, quick_set: QuickSet, allowance: Allowance) -> tuple[str, ...]:
        if len(quick_set.scores) != len(self.stats):
            return (f"It has {len(quick_set.scores)} numbers for {len(self.stats)} stats.",)
        scores = {stat.id: score for stat, score in zip(self.stats, quick_set.scores, strict=True)}
        return self.judge(scores, allowance).problems

    def best_allowance(self, quick_set: QuickSet, budgets: Collection[int]) -> Allowance:
        """The budget that a quick set fits, if it fits any of these."""
        cost = sum(map(self.cost_of, quick_set.scores))
        return Allowance(cost if cost in budgets else max(budgets, default=None))

    def random_scores(self, allowance: Allowance, rng: Random) -> dict[str, int]:
        if allowance.budget is None:
            return {key: rng.choice(self.legal_scores) for key in self.labels}
        # The budget of an option that is no longer allowed was never audited.
        spare = min(max(allowance.budget - self._least, 0), limits.POINTS * 2)
        totals = self._totals(spare)
        left = totals[-1].bit_length() - 1
        scores = self.start_scores()
        for placed, key in enumerate(rng.sample(list(scores), len(scores)), 1):
            rest = totals[len(scores) - placed]
            open_scores = [
                s for s, cost in self._extra_costs.items() if cost <= left and rest >> left - cost & 1
            ]
            scores[key] = rng.choice(open_scores)
            left -= self._extra_costs[scores[key]]
        return scores

    def show(self, stat_id: str, scores: Scores) -> str:
        return str(scores[stat_id])

    def read(self, stat: Stat, numbers: Sequence[int]) -> dict[str, int]:
        if len(numbers) != 1:
            raise Refusal(f"{stat.name} takes one number, not {'/'.join(map(str, numbers[:5]))}.")
        return {stat.id: numbers[0]}

    def play_span(self, key: str) -> Span:
        low = self.min if self.floor is None else min(self.floor, self.min)
        return low, self.max if self.ceiling is None else max(self.ceiling, self.max)

    def distance_from_range(self, key: str, scores: Scores) -> tuple[int, str]:
        score, (low, high) = scores[key], self.play_span(key)
        return max(low - score, score - high, 0), f"{self.labels[key]} must stay within {low} to {high}"

    def audit(self, budgets: dict[str, int]) -> Iterator[str]:
        place = f"steps.{self.id}"
        if self.min > self.max:
            yield f"{place}.min: the lowest score, {self.min}, is above the highest, {self.max}. Lower it."
        elif len(self.legal_scores) > limits.SCORES_IN_RANGE:
            yield f"{place}.max: a range holds at most {limits.SCORES_IN_RANGE} scores. Narrow it."
        elif self.costs and (gaps := [str(s) for s in self.legal_scores if s not in self.costs]):
            yield f"{place}.costs: there is no cost for {listed(gaps)}. Add it, or narrow the range."
        elif any(self.cost_of(a) > self.cost_of(b) for a, b in pairwise(self.legal_scores)):
            yield f"{place}.costs: a higher score costs less than a lower one. Give each score's whole cost."
        else:
            totals = self._totals(limits.POINTS * 2)[-1]
            for key, budget in budgets.items():
                if reason := self._unspendable(budget, totals):
                    yield f"{key}: {reason}"

    def _unspendable(self, budget: int, totals: int) -> str | None:
        spare, most = budget - self._least, self.cost_of(self.max) * len(self.stats)
        start = f"a budget of {budget:,} cannot be spent on {self.name}:"
        if spare < 0:
            return f"{start} all at {self.min} they already cost {self._least:,}. Make it at least that."
        if spare > limits.POINTS * 2:
            return f"{start} it leaves over {limits.POINTS * 2:,} points to hand out. Use smaller numbers."
        if not self.must_spend_all or totals >> spare & 1:
            return None
        if budget > most:
            return f"{start} all at {self.max} they cost only {most:,}. Make it at most that."
        nearest = self._least + (totals & (1 << spare) - 1).bit_length() - 1
        return f"{start} no scores cost exactly that. Try {nearest:,}."

    def _span(self, allowance: Allowance) -> Span:
        return self.play_span("") if allowance.npc else (self.min, self.max)

    @property
    def _least(self) -> int:
        return self.cost_of(self.min) * len(self.stats)

    @cached_property
    def _extra_costs(self) -> dict[int, int]:
        return {score: self.cost_of(score) - self.cost_of(self.min) for score in self.legal_scores}

    def _totals(self, most: int) -> list[int]:
        """For each count of stats, a bit set of what they can cost together above their minimum."""
        totals, mask = [1], (1 << most + 1) - 1
        costs = {cost for cost in self._extra_costs.values() if cost <= most}
        for _ in self.stats:
            reached = 0
            for cost in costs:
                reached |= totals[-1] << cost
            totals.append(reached & mask)
        return totals
