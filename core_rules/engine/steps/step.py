"""What every kind of step has."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from core_rules.character.build import Build
from core_rules.character.rolls import StepRoll
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.numbers import Number, Role, budget_key, step_key
from core_rules.engine.problems import Code, Problem
from core_rules.engine.sharing import Balance, Bill
from core_rules.engine.spending import balance_problem
from core_rules.schema.fields import Stat
from core_rules.schema.game import AnyStepDefinition
from core_rules.schema.pools import Pool
from core_rules.schema.steps import TextField


class Nudge(NamedTuple):
    """One press of a plus or minus button."""

    key: str
    change: int
    label: str
    cost: int = 0
    refusal: Problem | None = None


class Step(ABC):
    """A step's definition, compiled. Each kind fills in the parts that it has."""

    all_stats: Sequence[Stat] = ()
    """The stats or entries that the game lists for it."""
    text_names: Mapping[str, str] = {}
    """The name of each text that it asks for, by id."""
    budget_pools: Sequence[Pool] = ()
    """The pools that its budgets make."""
    pool_ids: Sequence[str] = ()
    """Every pool that it charges to."""
    can_roll = False
    must_roll = False
    """A player has no other way to answer it."""
    places_its_roll = False
    """The player says which stat gets which number."""
    rerolls = 0

    def __init__(self, definition: AnyStepDefinition) -> None:
        self.definition = definition
        self.id, self.name, self.kind = definition.id, definition.name, definition.kind
        self.description, self.on_request = definition.description, definition.on_request
        self.optional = definition.optional or self.on_request
        self.place = f"steps.{self.id}"
        self.budget_id = budget_key(self.id)

    def numbers(self) -> Iterator[Number]:
        """The named numbers that the step brings, its own first."""
        definition = self.definition
        yield Number(
            step_key(self.id),
            self.name,
            Role.STEP,
            place=f"{self.place}.when",
            when=definition.when if definition.allowed else "0",
            requires=definition.requires,
            allowed=definition.allowed,
            optional=self.optional,
        )

    @abstractmethod
    def is_touched(self, build: Build) -> bool: ...

    @abstractmethod
    def cleared(self, build: Build) -> Build:
        """The build without its answers to this step."""

    def roll_in(self, build: Build) -> StepRoll | None:
        """The roll that binds the step's answers. Nothing binds an NPC."""
        return build.rolls.get(self.id) if self.can_roll and not build.npc else None

    def goes_by_dice(self, build: Build) -> bool:
        """Whether it has been rolled, or must be."""
        return self.roll_in(build) is not None or (self.must_roll and not build.npc)

    def roll_problem(self, evaluation: Evaluation) -> Problem | None:
        """Why a step that goes by dice has yet to be rolled, if it has."""
        return None

    def waits_for_dice(self, evaluation: Evaluation) -> bool:
        """Whether rolling would change it: it has no roll that fits, or its answers are not the roll's."""
        if self.roll_problem(evaluation):
            return True
        return not self.places_its_roll and any(self.problems(evaluation))

    def is_skipped(self, build: Build) -> bool:
        return self.optional and not self.is_touched(build)

    def fields_had(self, build: Build) -> Sequence[TextField]:
        """The texts that go with a build's answers, whatever their own conditions say."""
        return ()

    def asked(self, evaluation: Evaluation) -> list[TextField]:
        """The texts that the wizard asks this character for."""
        fields = self.fields_had(evaluation.build)
        return [field for field in fields if field.at_creation and evaluation.holds(field.when)]

    def text_problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        build = evaluation.build
        for field in self.fields_had(build):
            text = build.texts.get(field.id, "")
            values = {"name": field.name, "most": field.most, "length": len(text)}
            if len(text) > field.most:
                yield Problem(Code.TEXT_TOO_LONG, self.id, values, field.id)
            elif field.required and not text.strip() and not build.npc and evaluation.holds(field.when):
                yield Problem(Code.TEXT_MISSING, self.id, values, field.id)

    def has_questions(self, evaluation: Evaluation) -> bool:
        """Whether the wizard has anything to ask in this step."""
        return evaluation.applies(self.id)

    @abstractmethod
    def problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        """What is wrong with the answers, leaving aside pools and requirements."""

    def bill(self, evaluation: Evaluation) -> Bill:
        return Counter()

    def judge_balance(self, balance: Balance, evaluation: Evaluation) -> tuple[list[Problem], int]:
        """For a pool that this step is the last to draw on: its problems, and the XP for what is left."""
        may_be_left = self.on_request and balance.left > 0 and balance.pool in self.budget_pools
        problem = None if may_be_left else balance_problem(balance, self.id)
        return [problem] if problem else [], balance.xp


def budget_pool(owner_id: str, name: str, **keys: object) -> Pool:
    """The pool that a step's or group's budget makes. Its id is one that no file can give."""
    return Pool(name=name, id="budget", size=0).model_copy(update={"id": budget_key(owner_id), **keys})
