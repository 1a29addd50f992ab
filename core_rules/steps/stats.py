"""What a point buy and a list have in common: stats with one number each, bought on their own terms."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from core_rules import limits
from core_rules.errors import Refusal
from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.plan import Plan
from core_rules.evaluation.spending import Spending
from core_rules.formulas.bounds import Span
from core_rules.model.build import Build, Move, OwnEntry, Scores, any_own_key, step_of_own_key
from core_rules.model.fields import WHOLE, Name, PoolIds, Score, Stat
from core_rules.model.keys import WORDING, Key, format_2
from core_rules.model.numbers import Number, Requirements, Role, budget_key
from core_rules.model.problems import Code, Mistake, Problem
from core_rules.model.rows import Row, Section
from core_rules.pools.pool import OverflowOrPool, Pool
from core_rules.pools.sharing import Bill
from core_rules.steps import own_entries, random_scores, stats_audit, terms_in_words
from core_rules.steps.arrays import Arrays, with_labels_read
from core_rules.steps.charges import charges, cost_of
from core_rules.steps.scored import ScoredStep, cell, difference, own_pool
from core_rules.steps.terms import Base, Buyable, Group, HighestTotal, Linked, Own, OwnTerms, StatRules, Tags
from core_rules.text.wording import listed


class StatStep(ScoredStep):
    pool: Annotated[PoolIds, Key("{owner}: paid from")] = format_2(())
    """The pool that pays for it, or several, the preferred one first."""
    overflow: OverflowOrPool | None = format_2(None)
    """Where costs go once the budget of the step or of a group is spent."""
    arrays: Arrays = format_2(())
    """The scores must be exactly one of these."""
    labels: Annotated[dict[Score, Name], Field(max_length=limits.SCORES_IN_RANGE), WORDING] = format_2({})
    """What scores are called, such as d8 or Great."""
    signed: Annotated[bool, WORDING] = format_2(False)
    """Show a plus sign."""
    step_size: Annotated[int, Field(ge=1, le=100), WHOLE, WORDING] = format_2(1)
    """How far the plus and minus buttons move a score."""
    base: Base = format_2(None)
    max_total: HighestTotal = format_2(None)
    linked: Linked = format_2(None)
    tags: Tags = format_2(())
    each_requires: Requirements = format_2(())
    """These bind each stat or entry that has points in it."""
    own: Annotated[Own, Key("own entries")] = format_2(None)

    if TYPE_CHECKING:
        must_spend_all: bool

    @classmethod
    def _with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        return super()._with_defaults(with_labels_read(data))

    # What each kind says for itself.

    @property
    @abstractmethod
    def ungrouped(self) -> Sequence[Buyable]: ...

    @property
    @abstractmethod
    def all_groups(self) -> Sequence[Group]: ...

    @abstractmethod
    def with_range_and_cost(self, rules: StatRules) -> StatRules:
        """The rules, with the terms whose keys and defaults differ from kind to kind."""

    @abstractmethod
    def start_of(self, rules: StatRules) -> int | str | None:
        """Where a stat stands until the player sets it, if not at its base."""

    @property
    @abstractmethod
    def play_floor(self) -> int | None: ...

    @abstractmethod
    def row(self, stat: Stat, evaluation: Evaluation, is_for_sale: bool) -> Row | None:
        """The stat's line on a sheet, if it has one."""

    # The step's numbers.

    @cached_property
    def all_stats(self) -> Sequence[Buyable]:
        return [*self.ungrouped, *(stat for group in self.all_groups for stat in group.members)]

    @cached_property
    def rules(self) -> dict[str, StatRules]:
        """The terms of each stat by its id, and of own entries by `any_own_key`."""
        shared = StatRules(
            (self.budget_id, *self.pool),
            base=self.base,
            max_total=self.max_total,
            linked=self.linked,
            tags=(self.id, *self.tags),
            requires=self.each_requires,
        )
        shared = self.with_range_and_cost(shared)
        rules = {stat.id: shared.under(stat) for stat in self.ungrouped}
        for group in self.all_groups:
            of_group = replace(shared, group=group.name, tags=(*shared.tags, group.id)).under(group)
            if group.budget is not None:
                of_group = replace(of_group, pools=(budget_key(group.id), *self.pool))
            rules |= {stat.id: of_group.under(stat) for stat in group.members}
        if self.own:
            rules[any_own_key(self.id)] = shared.under(self.own)
        return rules

    def rules_of(self, key: str) -> StatRules:
        return self.rules.get(key) or self.rules[any_own_key(self.id)]

    @property
    def group_ids(self) -> Sequence[str]:
        return [group.id for group in self.all_groups]

    @cached_property
    def own_pools(self) -> Sequence[Pool]:
        keys = {"unit": self.unit, "must_spend_all": self.must_spend_all, "overflow": self.overflow}
        budgeted = [group for group in self.all_groups if group.budget is not None]
        return [own_pool(budget_key(each.id), each.name, **keys) for each in (self, *budgeted)]

    @cached_property
    def pool_ids(self) -> Sequence[str]:
        return [*(pool.id for pool in self.own_pools), *self.pool]

    @property
    def score_labels(self) -> Mapping[int, str]:
        return self.labels

    def numbers(self) -> Iterator[Number]:
        yield from super().numbers()
        sizes = {budget_key(group.id): group.budget for group in self.all_groups}
        yield from self._budget_numbers(sizes | {self.budget_id: self.budget})
        for stat in self.all_stats:
            yield replace(self._number(stat.id, stat.name), adds=stat.adds)
        if self.own:
            template = self._number(any_own_key(self.id), self.own.name)
            yield replace(template, role=Role.OWN_ENTRIES, links=self.own.links or template.links)

    def _number(self, key: str, name: str) -> Number:
        rules = self.rules[key]
        lowest = ((rules.base or 0) if rules.min is None else rules.min, self.play_floor)
        highest = (rules.max, rules.max_total, rules.ceiling)
        return Number(
            key,
            name,
            Role.SCORE,
            self.id,
            f"{self.place}.{key if key in self.stat_of else 'own'}",
            base=rules.base or 0,
            start=self.start_of(rules),
            lowest=tuple(each for each in lowest if each is not None),
            highest=tuple(each for each in highest if each is not None),
            subject=key,
            links=(rules.linked,) if rules.linked else (),
            tags=frozenset(rules.tags),
            pools=rules.pools,
            requires=rules.requires,
        )

    def stats_of(self, evaluation: Evaluation) -> Sequence[Stat]:
        own = []
        for key, entry in evaluation.own.items():
            if step_of_own_key(key) == self.id:
                own.append(Stat.model_construct(name=entry.name, id=key, description=entry.note))
        return [*self.all_stats, *own]

    @property
    def own_terms(self) -> OwnTerms | None:
        return self.own

    @property
    def has_arrays(self) -> bool:
        return bool(self.arrays)

    def own_entry_problems(self, entry: OwnEntry, evaluation: Evaluation) -> list[Problem]:
        if len(evaluation.own) >= limits.OWN_ENTRIES:
            return [Problem(Code.TOO_MANY_OWN_ENTRIES, self.id, {"most": limits.OWN_ENTRIES})]
        others = [each for key, each in evaluation.own.items() if step_of_own_key(key) == self.id]
        return list(own_entries.entry_problems(self, evaluation, entry, others))

    def group_of(self, stat_id: str) -> str:
        return self.rules_of(stat_id).group

    def written(self, score: int) -> str:
        if self.signed:
            return f"{score:+}"
        return self.labels.get(score, str(score))

    def show(self, stat_id: str, scores: Scores) -> str:
        return self.written(scores[stat_id])

    def read(self, stat: Stat, numbers: Sequence[int]) -> dict[str, int]:
        if len(numbers) != 1:
            raise Refusal(f"{stat.name} takes one number, not {'/'.join(map(str, numbers[:5]))}.")
        return {stat.id: numbers[0]}

    # Creation.

    def is_touched(self, build: Build) -> bool:
        if build.own.get(self.id):
            return True
        starts = self._fixed_starts
        return any(key in starts and score != starts[key] for key, score in build.scores.items())

    @cached_property
    def _fixed_starts(self) -> dict[str, int | None]:
        """What counts as set for a stat that is left out, or None where a formula decides."""
        starts: dict[str, int | None] = {}
        for key, rules in self.rules.items():
            start, base = self.start_of(rules), rules.base or 0
            if start is None:
                starts[key] = 0
            elif isinstance(start, int) and isinstance(base, int):
                starts[key] = start - base
            else:
                starts[key] = None
        return starts

    @cached_property
    def resting(self) -> int:
        return next(iter(self._fixed_starts.values()), 0) or 0

    def cleared(self, build: Build) -> Build:
        own = {step_id: entries for step_id, entries in build.own.items() if step_id != self.id}
        return replace(super().cleared(build), own=own)

    def span(self, key: str, evaluation: Evaluation) -> Span:
        """The least and the most that the player may set."""
        rules, base = self.rules_of(key), evaluation.bases.get(key, 0)
        unchosen = base + evaluation.added(key)
        if evaluation.build.npc:
            low, high = self.play_span(key, evaluation)
            return low - unchosen, high - unchosen
        low = 0 if rules.min is None else evaluation.amount(rules.min, key) - base
        high = evaluation.amount(rules.max or 0, key) - base
        if unchosen != base:
            high = max(min(high, self.play_span(key, evaluation)[1] - unchosen), min(low, high))
        if rules.max_total is not None:
            high = max(min(high, evaluation.amount(rules.max_total, key) - unchosen), min(low, high))
        return low, high

    def open_arrays(self, evaluation: Evaluation) -> list[list[int]]:
        arrays = [array.scores for array in self.arrays if evaluation.holds(array.when)]
        return [sorted((each for each in array if each != self.resting), reverse=True) for array in arrays]

    def score_problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        yield from own_entries.problems(self, evaluation)
        for stat in self.stats_of(evaluation):
            chosen = evaluation.chosen[stat.id]
            yield from self.out_of_reach(stat, evaluation, evaluation.chosen)
            if (
                self.pool
                and chosen
                and any(not c.payers for c in self.stat_bill(stat.id, chosen, evaluation))
            ):
                pools = listed([evaluation.plan.pools[each].name for each in self.pool], "or")
                score = self.shown(stat.id, evaluation, evaluation.chosen)
                values = {"name": stat.name, "score": score, "pools": pools}
                yield Problem(Code.NOTHING_PAYS, self.id, values, stat.id)
        if self.arrays and not evaluation.build.npc:
            yield from self._array_problems(evaluation)

    def _array_problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        arrays, placed = self.open_arrays(evaluation), self.placed(evaluation)
        if not arrays:
            yield Problem(Code.NO_ARRAY, self.id, {"step": self.name})
        elif placed not in arrays:
            values = {
                "step": self.name,
                "arrays": listed([self.array_text(array) for array in arrays], "or"),
                "scores": self.array_text(placed) if placed else "not set yet",
            }
            yield Problem(Code.NOT_THE_ARRAY, self.id, values)

    def out_of_reach(self, stat: Stat, evaluation: Evaluation, scores: Scores) -> list[Problem]:
        chosen, (low, high) = scores[stat.id], self.span(stat.id, evaluation)
        if low <= chosen <= high:
            return []
        given = evaluation.given(stat.id)
        allowed = " to ".join(dict.fromkeys(self.written(given + end) for end in (low, high)))
        values = {"name": stat.name, "score": self.written(given + chosen), "range": allowed}
        return [Problem(Code.OUT_OF_RANGE, self.id, values, stat.id)]

    def settable(self, stat: Stat, evaluation: Evaluation) -> Iterator[dict[str, int]]:
        low, high = self.span(stat.id, evaluation)
        for chosen in range(low, min(high, low + limits.SCORES_IN_RANGE) + 1):
            yield {stat.id: chosen}

    def moves(self, stat: Stat, spending: Spending) -> list[Move]:
        evaluation, key = spending.evaluation, stat.id
        chosen, given = evaluation.chosen[key], evaluation.given(key)
        low, high = self.span(key, evaluation)
        lower = chosen - max(min(self.step_size, chosen - low), 1)
        higher = chosen + max(min(self.step_size, high - chosen), 1)
        down = up = None
        if chosen <= low:
            down = f"{stat.name} cannot go below {self.written(given + low)}."
        if chosen >= high:
            up = f"{stat.name} cannot go above {self.written(given + high)}."
        elif chosen >= low:  # under the minimum the move mends the stat, so it is always allowed
            what = f"{stat.name} {self.written(given + higher)}"
            up = spending.unaffordable_reason(
                what, self.bill_change(evaluation, {key: higher}), self.budget_id
            )
        return [
            Move(key, lower - chosen, stat.name, self.cost_change(key, lower, evaluation), down),
            Move(key, higher - chosen, stat.name, self.cost_change(key, higher, evaluation), up),
        ]

    def cost_change(self, key: str, chosen: int, evaluation: Evaluation) -> int:
        """What setting a stat so would cost, from where it is set now."""
        rules, now = self.rules_of(key), evaluation.chosen[key]
        return cost_of(rules, key, chosen, evaluation) - cost_of(rules, key, now, evaluation)

    def stat_bill(self, key: str, chosen: int, evaluation: Evaluation) -> Bill:
        rules = self.rules_of(key)
        has_pool = self.pool or rules.pools[0] in evaluation.values
        if evaluation.build.npc or not has_pool or not (chosen or rules.costs):
            return Counter()
        return charges(rules, key, chosen, evaluation)

    def bill(self, evaluation: Evaluation) -> Bill:
        bill: Bill = Counter()
        for stat in self.stats_of(evaluation):
            chosen = evaluation.chosen[stat.id]
            if chosen or self.rules_of(stat.id).costs:
                bill.update(self.stat_bill(stat.id, chosen, evaluation))
        return bill

    def bill_change(self, evaluation: Evaluation, changes: Scores) -> Bill:
        change: Bill = Counter()
        for key, chosen in changes.items():
            before = self.stat_bill(key, evaluation.chosen[key], evaluation)
            after = self.stat_bill(key, chosen, evaluation)
            if before or after:
                change.update(difference(after, before))
        return change

    def random_answers(self, spending: Spending, kept_back: Mapping[str, int], rng: Random) -> Build:
        return random_scores.from_cleared(self, spending, kept_back, rng)

    def topped_up(self, spending: Spending, rng: Random) -> Build:
        return random_scores.topped_up(self, spending, rng)

    def audit(self, plan: Plan, shortcuts_must_fit: bool) -> Iterator[Mistake]:
        return stats_audit.mistakes(self, plan)

    def cautions(self, plan: Plan) -> Iterator[Mistake]:
        yield from super().cautions(plan)
        yield from stats_audit.cautions(self, plan)

    def rules_in_words(self, plan: Plan) -> Iterator[str]:
        return terms_in_words.step_lines(self, plan)

    def stat_in_words(self, stat_id: str, plan: Plan) -> list[str]:
        return [" ".join(terms_in_words.stat_terms(self, stat_id, plan))]

    # Play.

    def play_span(self, key: str, evaluation: Evaluation) -> Span:
        rules, added = self.rules_of(key), evaluation.added(key)
        low = evaluation.bases.get(key, 0) if rules.min is None else evaluation.amount(rules.min, key)
        low = low + min(added, 0) if self.play_floor is None else min(low, self.play_floor)
        high = evaluation.amount(rules.max or 0, key)
        cap = rules.max_total if rules.ceiling is None else rules.ceiling
        if cap is None:
            return low, high + max(added, 0)
        return low, max(high, evaluation.amount(cap, key))

    def distance_from_range(self, key: str, evaluation: Evaluation, values: Scores) -> tuple[int, str]:
        value, (low, high) = values[key], self.play_span(key, evaluation)
        rule = f"{evaluation.number(key).name} must stay within {self.written(low)} to {self.written(high)}"
        return max(low - value, value - high, 0), rule

    def next_cost(self, key: str, evaluation: Evaluation, amount: int) -> int | None:
        rules, now = self.rules_of(key), evaluation.values[key] - evaluation.given(key)
        if rules.costs and evaluation.bases.get(key, 0) + now + amount not in rules.costs:
            return None
        return cost_of(rules, key, now + amount, evaluation) - cost_of(rules, key, now, evaluation)

    def sections(self, evaluation: Evaluation, for_sale: Container[str]) -> list[Section]:
        had = [stat for stat in self.stats_of(evaluation) if stat.id in evaluation.values]
        rows = [self.row(stat, evaluation, stat.id in for_sale) for stat in had]
        return [Section(self.name, [row for row in rows if row], step_id=self.id)]

    def _row(self, stat: Stat, evaluation: Evaluation) -> Row:
        value, number = evaluation.values[stat.id], evaluation.number(stat.id)
        linked = evaluation.plan.numbers.get(number.linked or "")
        return Row(
            stat,
            self.written(value),
            (cell(evaluation, stat.id),),
            label=self.labels.get(value, "") if self.signed else "",
            group=self.group_of(stat.id),
            linked=linked.name if linked else "",
            is_own=stat.id in evaluation.own,
            is_labelled=value in self.labels and not self.signed,
        )
