"""The questions that every kind of step answers. Code elsewhere asks these, and not which kind a step is."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated

from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.plan import Plan
from core_rules.evaluation.spending import Spending
from core_rules.model.build import Build
from core_rules.model.fields import FormulaText, Named, Stat
from core_rules.model.keys import Key, Reads, format_2
from core_rules.model.numbers import Number, Requirements, Role, step_key
from core_rules.model.problems import Mistake, Problem, Verdict
from core_rules.model.rows import Row, Section, Text
from core_rules.pools.pool import Balance, Pool
from core_rules.pools.sharing import Bill

if TYPE_CHECKING:
    from core_rules.steps.text import TextField

IsOptional = Annotated[bool, Key("{owner} can be skipped", "steps")]


class Step(Named):
    when: Annotated[FormulaText | None, Key(formula=Reads.GAME)] = format_2(None)
    """The step applies only while this holds."""
    requires: Requirements = format_2(())
    allowed: Annotated[bool, Key("{owner} in use", "steps")] = format_2(True)
    """If false, the step is switched off."""

    # Each kind declares these itself, since their order in a stored definition is part of its digest.
    if TYPE_CHECKING:
        kind: str
        description: str
        optional: bool

    # What the step is.

    def numbers(self) -> Iterator[Number]:
        """The named numbers that the step brings, its own first."""
        when = self.when if self.allowed else "0"
        yield Number(
            step_key(self.id),
            self.name,
            Role.STEP,
            place=f"{self.place}.when",
            when=when,
            requires=self.requires,
            optional=self.optional,
        )

    @property
    def place(self) -> str:
        return f"steps.{self.id}"

    @property
    def all_stats(self) -> Sequence[Stat]:
        """The stats or entries that the game lists for the step."""
        return ()

    @property
    def group_ids(self) -> Sequence[str]:
        """The ids that stand for some of its stats."""
        return ()

    @property
    def own_pools(self) -> Sequence[Pool]:
        """The pools that the step's budgets make."""
        return ()

    @property
    def pool_ids(self) -> Sequence[str]:
        """Every pool that the step charges to."""
        return ()

    @property
    def text_names(self) -> Mapping[str, str]:
        """The name of each text that the step asks for, by id."""
        return {}

    @property
    def score_labels(self) -> Mapping[int, str]:
        return {}

    @property
    def holds_gear(self) -> bool:
        """Whether what is taken in it goes into the character's belongings."""
        return False

    def start_scores(self) -> dict[str, int]:
        """The scores that every build must hold, as they start. Any other may be left out."""
        return {}

    @abstractmethod
    def audit(self, plan: Plan, shortcuts_must_fit: bool) -> Iterator[Mistake]:
        """The mistakes in the step's definition, apart from those in its formulas."""

    def cautions(self, plan: Plan) -> Iterator[Mistake]:
        """What the step's definition may say, but is unlikely to mean."""
        last = plan.last_step_read(self.when) if self.when else ""
        if last and plan.step_places[last] > plan.step_places[self.id]:
            text = f"this depends on {plan.name_of(last)}, which comes later, so the wizard skips it."
            yield Mistake(f"{self.place}.when", f"{text} Move this step after it.")

    # The step in /rules.

    def rules_in_words(self, plan: Plan) -> Iterator[str]:
        """What the step asks of a player, and on what terms."""
        return iter(())

    def side_topics(self, plan: Plan) -> Mapping[str, list[str]]:
        """Further topics that the step has lines for, by name."""
        return {}

    def stat_in_words(self, stat_id: str, plan: Plan) -> list[str]:
        """The terms on which a new character has one of its stats."""
        return []

    # What a build holds for it.

    @abstractmethod
    def is_touched(self, build: Build) -> bool: ...

    @abstractmethod
    def cleared(self, build: Build) -> Build:
        """The build without its answers to this step."""

    def is_skipped(self, build: Build) -> bool:
        return self.optional and not self.is_touched(build)

    @abstractmethod
    def answers(self, evaluation: Evaluation) -> dict[str, str]:
        """The text of each thing that the step asks for, by that thing's name. The step must be in use."""

    def asked(self, evaluation: Evaluation) -> Sequence["TextField"]:
        """The texts that the wizard asks this character for."""
        return ()

    def has_questions(self, evaluation: Evaluation) -> bool:
        """Whether the wizard has anything to ask in this step."""
        return evaluation.applies(self.id)

    def has_affordable_answers(self, spending: Spending) -> bool:
        """False where the character has no points for anything that the step offers."""
        return True

    # Judging and making builds.

    def bill(self, evaluation: Evaluation) -> Bill:
        return Counter()

    @abstractmethod
    def problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        """What is wrong with the answers, leaving aside pools and requirements."""

    def judge_balance(self, balance: Balance, evaluation: Evaluation) -> Verdict:
        """The verdict on a pool that this step is the last to draw on."""
        problem = balance.problem(self.id)
        return Verdict.of([problem] if problem else [], balance.xp)

    @abstractmethod
    def random_answers(self, spending: Spending, kept_back: Mapping[str, int], rng: Random) -> Build:
        """A try at answering the step, from cleared. It leaves some points in each pool of `kept_back`."""

    def topped_up(self, spending: Spending, rng: Random) -> Build:
        """The build with whatever the step's pools still hold spent at random."""
        return spending.evaluation.build

    # The sheet.

    def choice_made(self, build: Build) -> Named | None:
        return None

    def sections(self, evaluation: Evaluation, for_sale: Container[str]) -> list[Section]:
        return []

    def computed_rows(self, evaluation: Evaluation) -> list[Row]:
        """The rows of those sections that the step works out, which the player does not set."""
        return []

    def texts(self, evaluation: Evaluation) -> list[Text]:
        return []

    # What the model's keys mean here.

    @property
    def binds_every_character(self) -> bool:
        return self.allowed and not self.optional and self.when is None

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return () if key == "requires" else (self.id,)

    def offers_setting(self, key: str) -> bool:
        if key in ("optional", "allowed"):
            return self.optional or not self.allowed
        return True
