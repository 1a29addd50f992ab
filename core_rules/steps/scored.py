"""What the kinds of step that set scores have in common."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar

from pydantic import Field

from core_rules import limits
from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.plan import Plan
from core_rules.evaluation.spending import Spending
from core_rules.formulas.bounds import Span
from core_rules.model.build import Build, Move, OwnEntry, Scores
from core_rules.model.fields import Amount, Blurb, Description, Model, Name, Score, Stat, short_for
from core_rules.model.keys import WORDING, Key, Reads, format_2
from core_rules.model.numbers import Number, Role, budget_key, step_key
from core_rules.model.problems import Code, Mistake, Problem
from core_rules.model.rows import Cell
from core_rules.pools.pool import Pool
from core_rules.pools.sharing import Bill
from core_rules.steps.choice import is_beyond_format_1
from core_rules.steps.step import IsOptional, Step
from core_rules.text.cleaning import name_key
from core_rules.text.wording import listed

if TYPE_CHECKING:
    from core_rules.steps.terms import OwnTerms

Budget = Annotated[Amount | None, Key("{owner}: point budget", "budget", Reads.GAME)]


class QuickSet(Model):
    scores: Annotated[tuple[Score, ...], Field(max_length=limits.STATS)]
    """One number for each stat. The player says which stat gets which."""
    note: Blurb = ""

    @property
    def text(self) -> str:
        return " ".join(map(str, sorted(self.scores, reverse=True)))

    @property
    def identity(self) -> str:
        return self.text


class AveragedStat(Stat):
    @property
    def binds_every_character(self) -> bool:
        return True


class Average(AveragedStat):
    """A Group: it is worked out from its stats, and never bought."""

    stats: Annotated[
        tuple[Annotated[AveragedStat, short_for("name", AveragedStat)], ...],
        Field(min_length=1, max_length=10),
    ]

    def never_bought(self, comes_to: str = "") -> Problem:
        members = listed([member.name for member in self.stats])
        values = {"name": self.name, "members": members, "here": f", here {comes_to}" if comes_to else ""}
        return Problem(Code.GROUP_IS_NOT_BOUGHT, "", values, self.id)


class ScoredStep(Step):
    is_catalogue: ClassVar[bool] = False
    """A character has only the stats that were taken."""
    part_names: ClassVar[tuple[str, ...]] = ()
    """What a stat's numbers are called, if it has several."""

    description: Description = ""
    budget: Budget = None
    """Points to spend. Leave it out if every option of an earlier choice gives one."""
    unit: Annotated[Name | None, WORDING] = None
    """What the points are called, such as AP."""
    optional: IsOptional = format_2(False)

    # The step's numbers.

    @cached_property
    def names(self) -> dict[str, str]:
        """The name of every score that the game lists for the step, by key."""
        return {number.key: number.name for number in self.numbers() if number.role is Role.SCORE}

    @cached_property
    def stat_of(self) -> dict[str, Stat]:
        """The stat that each of those keys belongs to."""
        return {key: stat for stat in self.all_stats for key in self.keys_of(stat.id)}

    @cached_property
    def name_keys(self) -> frozenset[str]:
        return frozenset(name_key(stat.name) for stat in self.all_stats)

    @property
    def averages(self) -> Sequence[Average]:
        return ()

    @property
    def own_terms(self) -> "OwnTerms | None":
        """What the step says about own entries, if it takes any."""
        return None

    @property
    def takes_own_entries(self) -> bool:
        return self.own_terms is not None

    @property
    def has_arrays(self) -> bool:
        """Whether its scores are handed out from an array, and so never typed one by one."""
        return False

    def link_choices(self, evaluation: Evaluation) -> dict[str, str]:
        """The name of each stat that an own entry may be linked to, by key."""
        keys = evaluation.plan.expand(self.own_terms.links if self.own_terms else ())
        return {key: evaluation.plan.numbers[key].name for key in keys if key in evaluation.values}

    def own_entry_problems(self, entry: OwnEntry, evaluation: Evaluation) -> list[Problem]:
        """What is wrong with writing in one more entry for this character."""
        return [Problem(Code.NO_OWN_ENTRIES, self.id, {"step": self.name})]

    def is_allowed(self, key: str) -> bool:
        """Whether the table lets a character take or raise it."""
        return True

    def has_levels(self, key: str) -> bool:
        """Whether it is more than had or not had."""
        return True

    def keys_of(self, stat_id: str) -> tuple[str, ...]:
        """The keys of the numbers that make up one stat."""
        return (stat_id,)

    def stats_of(self, evaluation: Evaluation) -> Sequence[Stat]:
        """The step's stats for one character: the game's, then the character's own."""
        return self.all_stats

    @abstractmethod
    def group_of(self, stat_id: str) -> str:
        """The name of the stat's group, or blank."""

    def written(self, score: int) -> str:
        """One score as the game writes it."""
        return str(score)

    @abstractmethod
    def show(self, stat_id: str, scores: Scores) -> str:
        """A stat's numbers as the game writes them."""

    @abstractmethod
    def read(self, stat: Stat, numbers: Sequence[int]) -> dict[str, int]:
        """The numbers written beside a stat, by key."""

    # Creation. Wherever these take scores, those are what the player set, as in a build.

    @property
    def budget_id(self) -> str:
        return budget_key(self.id)

    def points(self, number: int) -> str:
        """A number of the points of the step's own budget, in words."""
        return self.own_pools[0].points(number)

    def shown(self, stat_id: str, evaluation: Evaluation, scores: Scores) -> str:
        """A stat as the wizard writes it: what is set, on top of its base and what earlier steps add."""
        totals = {key: scores[key] + evaluation.given(key) for key in self.keys_of(stat_id)}
        return self.show(stat_id, totals)

    def is_touched(self, build: Build) -> bool:
        return any(build.scores.get(key, start) != start for key, start in self.start_scores().items())

    def cleared(self, build: Build) -> Build:
        kept = {key: score for key, score in build.scores.items() if key not in self.names}
        return replace(build, scores=kept | self.start_scores())

    def answers(self, evaluation: Evaluation) -> dict[str, str]:
        stats = self.stats_of(evaluation)
        return {stat.name: self.shown(stat.id, evaluation, evaluation.chosen) for stat in stats}

    def problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        scores = evaluation.build.scores
        missing = [key for key in self.start_scores() if key not in scores]
        if not missing:
            yield from self.score_problems(evaluation)
            return
        for key in missing:
            yield Problem(Code.NO_SCORE, self.id, {"name": self.names[key]}, key)
        for stat in self.all_stats:
            if stat.id in scores:
                yield from self.out_of_reach(stat, evaluation, evaluation.chosen)

    @cached_property
    def resting(self) -> int:
        """What is set for a stat that an array gives no number to."""
        return 0

    def open_arrays(self, evaluation: Evaluation) -> list[list[int]]:
        """The arrays that this character may use, highest first, without the numbers that need no placing."""
        return []

    def placed(self, evaluation: Evaluation) -> list[int]:
        """The numbers that are set, in the form of `open_arrays`."""
        chosen = [evaluation.chosen[stat.id] for stat in self.stats_of(evaluation)]
        return sorted((each for each in chosen if each != self.resting), reverse=True)

    def array_text(self, numbers: Sequence[int]) -> str:
        """Numbers as the game writes them, with those that need no placing where they are not 0."""
        unplaced = [self.resting] * (len(self.all_stats) - len(numbers)) if self.resting else []
        return " ".join(map(self.written, sorted([*numbers, *unplaced], reverse=True)))

    @cached_property
    def plain_costs(self) -> dict[int, int]:
        """The whole cost of each legal score, if one table prices every stat from one budget."""
        return {}

    def quick_sets_within(self, spending: Spending) -> dict[int, QuickSet]:
        """The quick sets that are in range and affordable, by their place in the game's list."""
        return {}

    def free_scale_ups_left(self, evaluation: Evaluation, scores: Scores) -> int:
        return 0

    @abstractmethod
    def score_problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        """What is wrong with the scores, given that none is missing."""

    @abstractmethod
    def out_of_reach(self, stat: Stat, evaluation: Evaluation, scores: Scores) -> list[Problem]:
        """Why no series of moves could give the stat these scores."""

    @abstractmethod
    def settable(self, stat: Stat, evaluation: Evaluation) -> Iterator[dict[str, int]]:
        """Each legal way to set the stat, lowest first, whatever it costs."""

    @abstractmethod
    def moves(self, stat: Stat, spending: Spending) -> list[Move]:
        """The stat's minus and plus moves, allowed or not."""

    @abstractmethod
    def bill_change(self, evaluation: Evaluation, changes: Scores) -> Bill:
        """How the step's bill would change with these scores, if no other number moved."""

    # Play.

    @abstractmethod
    def play_span(self, key: str, evaluation: Evaluation) -> Span:
        """The lowest and highest that a number can be once play has begun."""

    @abstractmethod
    def distance_from_range(self, key: str, evaluation: Evaluation, values: Scores) -> tuple[int, str]:
        """How far a value is outside what play allows (0 if it fits), and the rule that says so."""

    @abstractmethod
    def next_cost(self, key: str, evaluation: Evaluation, amount: int) -> int | None:
        """What raising a value would cost at creation's prices. None if those stop short of it."""

    # For the kinds' own use.

    def needs_format_2(self, key: str) -> bool:
        return key == "budget" and is_beyond_format_1(self.budget)

    def offers_setting(self, key: str) -> bool:
        if key == "budget":
            return self.budget is not None
        return super().offers_setting(key)

    def _budget_numbers(self, sizes: Mapping[str, int | str | None]) -> Iterator[Number]:
        for pool in self.own_pools:
            yield Number(pool.id, pool.name, Role.POOL, self.id, f"{self.place}.budget", base=sizes[pool.id])

    def _budget_mistakes(self, plan: Plan, is_needed: bool) -> Iterator[Mistake]:
        givers = Counter(source.step_id for source, _ in plan.budgets.get(self.budget_id, ()))
        choices = [plan.numbers[step_key(step_id)] for step_id in givers]
        place = f"{self.place}.budget"
        if len(choices) > 1:
            yield Mistake(place, f"both {choices[0].name} and {choices[1].name} set it. Keep one.")
        elif is_needed and self.budget is None:
            every_option = any(count == len(plan.members[step_id]) for step_id, count in givers.items())
            # A step that waits for a condition may wait for an optional choice too.
            if not every_option or (choices[0].optional and self.when is None):
                yield Mistake(place, "is missing. Add it here, or to every option of a required choice.")

    def fixed_budgets(self, plan: Plan) -> dict[str, int]:
        """Each plain number that the step's budget can be, by the place that gives it."""
        budgets = {f"{self.place}.budget": self.budget}
        for source, size in plan.budgets.get(self.budget_id, ()):
            if source.allowed:
                budgets[f"{source.place}.budgets"] = size
        return {place: size for place, size in budgets.items() if isinstance(size, int)}


def own_pool(pool_id: str, name: str, **keys: object) -> Pool:
    """The pool that a budget makes. Its id is one that no file can give."""
    return Pool(name=name, id="budget", size=0).model_copy(update={"id": pool_id, **keys})


def cell(evaluation: Evaluation, key: str, part: str = "") -> Cell:
    progress = evaluation.progress
    return Cell(key, evaluation.values[key], progress.bought.get(key, 0), progress.adjusted.get(key, 0), part)


def difference(after: Bill, before: Bill) -> Bill:
    """Unlike a Counter's minus sign, this keeps what is negative."""
    change = Counter(after)
    change.subtract(before)
    return change
