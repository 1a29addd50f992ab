"""The list step: entries taken from a catalogue, each with a cost and perhaps levels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from core_rules import limits
from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.plan import Plan
from core_rules.evaluation.spending import Spending
from core_rules.formulas.bounds import Span
from core_rules.model.build import Scores
from core_rules.model.fields import Amount, Description, Stat, Xp, short_for
from core_rules.model.keys import Key
from core_rules.model.problems import Code, Problem
from core_rules.model.rows import Row
from core_rules.pools.sharing import Bill, Charge
from core_rules.steps.stats import StatStep
from core_rules.steps.terms import COST, Buyable, Ceiling, Costs, Group, Highest, StatRules


class ListEntry(Buyable):
    description: Description = ""
    """What it does."""
    allowed: Annotated[bool, Key("{owner} allowed", "options")] = True

    @property
    def binds_every_character(self) -> bool:
        return False


Entries = Annotated[
    tuple[Annotated[ListEntry, short_for("name", ListEntry)], ...], Field(max_length=limits.ENTRIES)
]


class EntryGroup(Group):
    entries: Annotated[Entries, Field(min_length=1)]

    @property
    def members(self) -> tuple[Buyable, ...]:
        return self.entries


class ListStep(StatStep):
    is_catalogue: ClassVar[bool] = True

    kind: Literal["list"]
    entries: Entries = ()
    groups: Annotated[tuple[EntryGroup, ...], Field(max_length=limits.GROUPS)] = ()
    max: Highest = 1
    """The most levels of an entry that a new character can take."""
    ceiling: Ceiling = None
    """The most levels in play. Defaults to max."""
    cost: Annotated[Amount, COST] = 1
    """What each level costs. A negative cost gives points back."""
    costs: Costs = {}
    """The whole cost of each level, in place of the flat cost."""
    refund_limit: Annotated[Xp | None, Key("{owner}: most points given back", "budget", may_be_none=True)] = (
        None
    )
    """The most that entries with a negative cost give back."""
    must_spend_all: Annotated[bool, Key("{owner}: every point must be spent")] = True
    """If false, unspent points are only a warning."""
    gear: bool = False
    """Its entries are things, and a level is a quantity."""

    @property
    def ungrouped(self) -> Sequence[Buyable]:
        return self.entries

    @property
    def all_groups(self) -> Sequence[Group]:
        return self.groups

    @property
    def holds_gear(self) -> bool:
        return self.gear

    def with_range_and_cost(self, rules: StatRules) -> StatRules:
        return replace(rules, max=self.max, ceiling=self.ceiling, cost=self.cost, costs=self.costs)

    def start_of(self, rules: StatRules) -> None:
        return None

    @property
    def play_floor(self) -> int:
        return 0

    def is_allowed(self, key: str) -> bool:
        entry = self.stat_of.get(key)
        return not isinstance(entry, ListEntry) or entry.allowed

    def has_levels(self, key: str) -> bool:
        rules = self.rules_of(key)
        return any(most not in (None, 1) for most in (rules.max, rules.max_total, rules.ceiling))

    def play_span(self, key: str, evaluation: Evaluation) -> Span:
        # An entry that an option gives is not there to be taken once more, so additions raise no limit.
        rules = self.rules_of(key)
        limits_given = [each for each in (rules.max, rules.max_total, rules.ceiling) if each is not None]
        return 0, max(evaluation.amount(each, key) for each in limits_given)

    def out_of_reach(self, stat: Stat, evaluation: Evaluation, scores: Scores) -> list[Problem]:
        if scores[stat.id] == 0 and self.rules_of(stat.id).min is None:
            return []
        if not (self.is_allowed(stat.id) or evaluation.build.npc):
            return [Problem(Code.NOT_ALLOWED, self.id, {"name": stat.name}, stat.id)]
        if scores[stat.id] == 1 and evaluation.added(stat.id) > 0 and not self.has_levels(stat.id):
            return [Problem(Code.ALREADY_GIVEN, self.id, {"name": stat.name}, stat.id)]
        return super().out_of_reach(stat, evaluation, scores)

    def answers(self, evaluation: Evaluation) -> dict[str, str]:
        answers = {}
        for stat in self.stats_of(evaluation):
            if evaluation.chosen[stat.id] and self.has_levels(stat.id):
                answers[stat.name] = self.shown(stat.id, evaluation, evaluation.chosen)
            elif evaluation.chosen[stat.id] or stat.id in evaluation.own:
                answers[stat.name] = ""
        return answers

    def has_affordable_answers(self, spending: Spending) -> bool:
        balances = spending.balances_of(self.pool_ids)
        if not balances or any(balance.size > 0 for balance in balances):
            return True
        return self._may_cost_nothing or self.is_touched(spending.evaluation.build)

    @cached_property
    def _may_cost_nothing(self) -> bool:
        return any(each.costs or isinstance(each.cost, str) or each.cost <= 0 for each in self.rules.values())

    def stat_bill(self, key: str, chosen: int, evaluation: Evaluation) -> Bill:
        limit = limits.FORMULA_RESULT if self.refund_limit is None else self.refund_limit
        bill: Bill = Counter()
        for charge, points in super().stat_bill(key, chosen, evaluation).items():
            bill[charge if points > 0 else Charge(charge.payers[:1], self.id, limit)] += points
        return bill

    def score_problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        yield from super().score_problems(evaluation)
        if self.refund_limit is None:
            return
        worth = -sum(points for points in self.bill(evaluation).values() if points < 0)
        if worth > self.refund_limit:
            values = {"step": self.name, "worth": worth, "limit": self.refund_limit}
            yield Problem(Code.REFUND_CAPPED, self.id, values, is_warning=True)

    def row(self, stat: Stat, evaluation: Evaluation, is_for_sale: bool) -> Row | None:
        if evaluation.values[stat.id] == 0:
            return None
        row = self._row(stat, evaluation)
        if not self.has_levels(stat.id):
            return row._replace(text="", is_labelled=False)
        return row._replace(text=f"× {row.value:,}", is_labelled=False) if self.gear else row

    def rules_in_words(self, plan: Plan) -> Iterator[str]:
        if self.refund_limit is not None:
            yield f"Together they give back at most {self.refund_limit:,}."
        yield from super().rules_in_words(plan)

    def offers_setting(self, key: str) -> bool:
        if key == "cost":
            return not (self.costs or self.arrays)
        if key in ("max_total", "ceiling", "refund_limit"):
            return getattr(self, key) is not None
        return super().offers_setting(key)

    def needs_format_2(self, key: str) -> bool:
        return key == "kind"
