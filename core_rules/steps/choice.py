"""A step that picks one option."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from core_rules import limits
from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.plan import Plan
from core_rules.evaluation.requirements import lock_reason
from core_rules.evaluation.spending import Spending
from core_rules.model.build import Build
from core_rules.model.fields import (
    Amount,
    Blurb,
    Count,
    Description,
    Id,
    Ids,
    Named,
    ScoreText,
    Xp,
    short_for,
)
from core_rules.model.keys import Key, Reads, format_2
from core_rules.model.numbers import (
    Adds,
    Number,
    Requirements,
    Role,
    budget_key,
    free_scale_ups_key,
    option_key,
)
from core_rules.model.problems import Code, Mistake, Problem, repeated, unknown
from core_rules.steps.step import IsOptional, Step
from core_rules.text.names import suggestion
from core_rules.text.wording import listed, quoted


class Option(Named):
    description: Blurb = ""
    allowed: Annotated[bool, Key("{owner} allowed", "options")] = True
    budgets: Annotated[dict[Id, Amount], Key("{owner}: budget for {item}", "budget", Reads.GAME)] = {}
    """The budget that this option gives, by the id of a step or group."""
    free_scale_ups: Annotated[dict[Id, Count], Key("{owner}: free Scale-ups for {item}")] = {}
    """The free Scale-ups that this option gives, by step id."""
    scores: Annotated[dict[Id, ScoreText], Key(change="{owner} has new pre-made scores")] = {}
    """Pre-made scores, by stat id."""
    discounts: Annotated[dict[Id, Xp], Key("{owner}: price of {item}", "prices")] = {}
    """Lower XP prices, by stat id."""
    adds: Adds = format_2({})
    """What it adds to stats, entries, derived stats, pools or the budgets of steps."""
    marks: Annotated[dict[Id, Ids], Field(max_length=10), Key("{owner}: {item}")] = format_2({})
    """The tags that it gives, each with the stats or entries that get it."""
    requires: Requirements = format_2(())

    @property
    def binds_every_character(self) -> bool:
        return True

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return ()

    def needs_format_2(self, key: str) -> bool:
        return key == "budgets" and any(map(is_beyond_format_1, self.budgets.values()))


def is_beyond_format_1(budget: int | str | None) -> bool:
    return isinstance(budget, str) or abs(budget or 0) > limits.POINTS


class ChoiceStep(Step):
    kind: Literal["choice"]
    description: Description = ""
    optional: IsOptional = False
    options: Annotated[
        tuple[Annotated[Option, short_for("name", Option)], ...],
        Field(min_length=1, max_length=limits.OPTIONS),
        Key(prefix=""),
    ]

    @cached_property
    def allowed_options(self) -> list[Option]:
        return [option for option in self.options if option.allowed]

    def chosen(self, build: Build) -> Option | None:
        wanted = build.choices.get(self.id)
        return next((option for option in self.options if option.id == wanted), None)

    def lock_reason(self, option: Option, evaluation: Evaluation) -> str | None:
        """Which of an option's requirements the character does not meet."""
        return lock_reason(evaluation, option_key(self.id, option.id), in_play=False)

    def numbers(self) -> Iterator[Number]:
        yield from super().numbers()
        for option in self.options:
            free = {free_scale_ups_key(step_id): count for step_id, count in option.free_scale_ups.items()}
            yield Number(
                option_key(self.id, option.id),
                option.name,
                Role.OPTION,
                self.id,
                f"{self.place}.options.{option.id}",
                tags=frozenset([self.id]),
                adds=option.adds | free,
                budgets={budget_key(target): size for target, size in option.budgets.items()},
                marks=option.marks,
                requires=option.requires,
                allowed=option.allowed,
            )

    def audit(self, plan: Plan, shortcuts_must_fit: bool) -> Iterator[Mistake]:
        yield from repeated(f"{self.place}.options", [option.id for option in self.options])
        if not self.optional and not self.allowed_options:
            yield Mistake(f"{self.place}.options", f"no {self.name} would be allowed. Allow at least one.")
        budgets, free = self._later(plan, budget_key("")), self._later(plan, free_scale_ups_key(""))
        for option in self.options:
            place = f"{self.place}.options.{option.id}"
            yield from unknown(f"{place}.budgets", option.budgets, budgets)
            yield from unknown(f"{place}.free_scale_ups", option.free_scale_ups, free)

    def _later(self, plan: Plan, prefix: str) -> list[str]:
        """The ids after a prefix in the keys of later steps' numbers."""
        places = plan.step_places
        return [
            key.removeprefix(prefix)
            for key, number in plan.numbers.items()
            if key.startswith(prefix) and places[number.step_id] > places[self.id]
        ]

    def is_touched(self, build: Build) -> bool:
        return self.id in build.choices

    def is_skipped(self, build: Build) -> bool:
        # Even a required choice is not in use until it is made, so that what it brings in waits for it.
        return not self.is_touched(build)

    def cleared(self, build: Build) -> Build:
        return replace(build, choices={key: each for key, each in build.choices.items() if key != self.id})

    def answers(self, evaluation: Evaluation) -> dict[str, str]:
        option = self.chosen(evaluation.build)
        return {self.name: option.name if option else "none"}

    def problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        build = evaluation.build
        option, typed = self.chosen(build), build.choices.get(self.id)
        if option is not None and (option.allowed or build.npc):
            return
        names = [each.name for each in self.allowed_options]
        values = {"step": self.name, "options": listed(names, "or")}
        if option is not None:
            advice = Code.PICK_ANOTHER if names else None
            yield Problem(Code.NOT_ALLOWED, self.id, values | {"name": option.name}, advice=advice)
        elif typed is not None:
            values |= {"typed": quoted(typed), "suggestion": suggestion(typed, names)}
            yield Problem(Code.UNKNOWN_OPTION, self.id, values)
        elif not (self.optional or build.npc):
            yield Problem(Code.NO_OPTION, self.id, values)

    def random_answers(self, spending: Spending, kept_back: Mapping[str, int], rng: Random) -> Build:
        evaluation = spending.evaluation
        unlocked = [each for each in self.allowed_options if not self.lock_reason(each, evaluation)]
        if not self.allowed_options:
            return evaluation.build
        return evaluation.build.with_choice(self.id, rng.choice(unlocked or self.allowed_options).id)

    def choice_made(self, build: Build) -> Option | None:
        return self.chosen(build)
