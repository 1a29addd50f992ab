"""A step that picks one option."""

from collections.abc import Iterator
from dataclasses import replace

from core_rules.character.build import Build
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.numbers import Number, Role, budget_key, free_scale_ups_key, option_key, with_thing
from core_rules.engine.problems import Code, Near, Problem
from core_rules.engine.requirements import unmet_by
from core_rules.engine.steps.step import Step
from core_rules.schema.steps import ChoiceDefinition, Option


class ChoiceStep(Step):
    def __init__(self, definition: ChoiceDefinition) -> None:
        super().__init__(definition)
        self.options = definition.options
        self.allowed_options = [option for option in self.options if option.allowed]
        self._by_id = {option.id: option for option in self.options}

    def chosen(self, build: Build) -> Option | None:
        return self._by_id.get(build.choices.get(self.id, ""))

    def unmet_by(self, option: Option, evaluation: Evaluation) -> list[Problem]:
        """The requirements of an option that the character does not meet."""
        return unmet_by(evaluation, option_key(self.id, option.id), in_play=False)

    def numbers(self) -> Iterator[Number]:
        yield from super().numbers()
        for option in self.options:
            free = {free_scale_ups_key(step_id): count for step_id, count in option.free_scale_ups.items()}
            key = option_key(self.id, option.id)
            number = Number(
                key,
                option.name,
                Role.OPTION,
                self.id,
                f"{self.place}.options.{option.id}",
                tags=frozenset([self.id]),
                # Without facts it has nothing to say of itself, and `score` may be a stat of an older game.
                subject=key if option.facts else None,
                adds=free,
                budgets={budget_key(target): size for target, size in option.budgets.items()},
                marks=option.marks,
                requires=option.requires,
                allowed=option.allowed,
                may_be_left_out=True,
            )
            yield with_thing(number, option)

    def is_touched(self, build: Build) -> bool:
        return self.id in build.choices

    def is_skipped(self, build: Build) -> bool:
        # Even a required choice is not in use until it is made, so that what it brings in waits for it.
        return not self.is_touched(build)

    def cleared(self, build: Build) -> Build:
        return replace(build, choices={key: each for key, each in build.choices.items() if key != self.id})

    def problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        build = evaluation.build
        option, typed = self.chosen(build), build.choices.get(self.id)
        if option is not None and (option.allowed or build.npc):
            return
        names = [each.name for each in self.allowed_options]
        values: dict[str, object] = {"step": self.name, "options": names}
        if option is not None:
            advice = Code.PICK_ANOTHER if names else None
            yield Problem(Code.NOT_ALLOWED, self.id, values | {"name": option.name}, advice=advice)
        elif typed is not None:
            yield Problem(Code.UNKNOWN_OPTION, self.id, values | {"near": Near(typed, names)})
        elif not (self.optional or build.npc):
            yield Problem(Code.NO_OPTION, self.id, values)
