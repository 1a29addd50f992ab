"""What the two kinds of step that spend points have in common."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from random import Random

from core_rules.formulas.formula import Span
from core_rules.model.build import Allowance, Move, Scores, Verdict
from core_rules.model.fields import Description, Name, Named, Points, Stat
from core_rules.text.wording import counted


class ScoredStep(Named):
    description: Description = ""
    budget: Points | None = None
    """Points to spend. Leave it out if every option of an earlier choice gives one."""
    unit: Name | None = None
    """What the points are called, such as AP."""

    @property
    @abstractmethod
    def all_stats(self) -> Sequence[Stat]: ...

    @property
    @abstractmethod
    def labels(self) -> dict[str, str]:
        """The name of every number that the step sets, by its key in the scores."""

    @abstractmethod
    def start_scores(self) -> dict[str, int]: ...

    @abstractmethod
    def spent(self, scores: Scores, allowance: Allowance) -> int: ...

    @abstractmethod
    def moves(self, stat: Stat, scores: Scores, allowance: Allowance) -> list[Move]: ...

    @abstractmethod
    def out_of_reach(self, stat: Stat, scores: Scores, allowance: Allowance) -> list[str]:
        """Why no series of moves could give the stat this score."""

    @abstractmethod
    def judge(self, scores: Scores, allowance: Allowance) -> Verdict: ...

    @abstractmethod
    def random_scores(self, allowance: Allowance, rng: Random) -> dict[str, int]: ...

    @abstractmethod
    def show(self, stat_id: str, scores: Scores) -> str: ...

    @abstractmethod
    def read(self, stat: Stat, numbers: Sequence[int]) -> dict[str, int]:
        """The scores meant by the numbers written beside a stat."""

    @abstractmethod
    def play_span(self, key: str) -> Span:
        """The lowest and highest that a number can be once play has begun."""

    @abstractmethod
    def distance_from_range(self, key: str, scores: Scores) -> tuple[int, str]:
        """How far a number is outside what play allows (0 if it fits), and the rule that says so."""

    @abstractmethod
    def audit(self, budgets: dict[str, int]) -> Iterator[str]:
        """Mistakes in the step's definition, given each budget that it can have by that budget's key."""

    def group_scores(self, scores: Scores) -> dict[str, int]:
        return {}

    def left(self, scores: Scores, allowance: Allowance) -> int | None:
        return None if allowance.budget is None else allowance.budget - self.spent(scores, allowance)

    def points(self, number: int) -> str:
        return f"{number:,} {self.unit}" if self.unit else counted(number, "point")

    def unaffordable_reason(self, what: str, cost: int, left: int | None) -> str | None:
        if left is None or cost <= max(left, 0):
            return None
        have = f"you have {left:,}" if left >= 0 else f"you are {-left:,} over budget"
        return f"{what} costs {self.points(cost)}; {have}."

    def over_budget(self, left: int, budget: int) -> str:
        return f"{self.name}: {budget - left:,} of {self.points(budget)} spent, {-left:,} too many."

    def under_budget(self, left: int, budget: int) -> str:
        return f"{self.name}: {budget - left:,} of {self.points(budget)} spent, {left:,} left."
