"""A step that picks one option."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core_rules import limits
from core_rules.character.build import Build
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.numbers import Number, Role, budget_key, free_scale_ups_key, option_key, with_thing
from core_rules.engine.problems import Code, Near, Problem
from core_rules.engine.requirements import unmet_by
from core_rules.engine.steps.step import Step
from core_rules.schema.steps import ChoiceDefinition, Option, TextField
from core_rules.text.cleaning import name_key


class _NameField(TextField):
    """A name stands wherever an option's would, so it is no longer than one."""

    @property
    def most(self) -> int:
        return limits.NAME


class ChoiceStep(Step):
    def __init__(self, definition: ChoiceDefinition) -> None:
        super().__init__(definition)
        self.options = definition.options
        self.allowed_options = [option for option in self.options if option.allowed]
        self._by_id = {option.id: option for option in self.options}
        self.can_roll = self.must_roll = definition.roll
        self.can_wait = definition.can_wait
        self.rerolls, self.skip = definition.rerolls, definition.skip
        self.table: dict[str, range] = {}
        """If it is rolled, the faces of the die that give each option."""
        self.table_size = 0
        for option in self.allowed_options if definition.roll else ():
            self.table[option.id] = range(self.table_size + 1, self.table_size + 1 + option.weight)
            self.table_size += option.weight
        self.name_id, self.note_id = f"{self.id}_name", f"{self.id}_note"
        """The ids of the texts that go with an option that is written in."""
        self._fields: list[TextField] = []
        if any(option.written_in for option in self.options):
            self._fields = [
                _NameField.model_construct(id=self.name_id, name=f"{self.name} name"),
                TextField.model_construct(
                    id=self.note_id, name=f"{self.name} note", description="What it does", long=True
                ),
            ]
        self.text_names = {field.id: field.name for field in self._fields}

    def chosen(self, build: Build) -> Option | None:
        return self._by_id.get(build.choices.get(self.id, ""))

    def chosen_name(self, build: Build) -> str:
        """What the chosen option is called: by the player, if it is written in. Blank if there is none."""
        option = self.chosen(build)
        if option is None:
            return ""
        return build.texts.get(self.name_id, option.name) if option.written_in else option.name

    def listed_as(self, name: str) -> Option | None:
        """The option that a player should pick, in place of writing in this name."""
        listed = (option for option in self.allowed_options if not option.written_in)
        return next((option for option in listed if name_key(option.name) == name_key(name)), None)

    def fields_had(self, build: Build) -> Sequence[TextField]:
        option = self.chosen(build)
        return self._fields if option and option.written_in else ()

    def answered_with(self, build: Build, option_id: str | None) -> Build:
        """The build with another option, or none. What was written about the last one goes with it."""
        if option_id == build.choices.get(self.id):
            return build
        build = replace(self.cleared(build), rolls=build.rolls)
        return build.with_choice(self.id, option_id) if option_id else build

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
        choices = {key: each for key, each in build.choices.items() if key != self.id}
        texts = {key: text for key, text in build.texts.items() if key not in self.text_names}
        return replace(build, choices=choices, texts=texts).without_roll(self.id)

    def roll_problem(self, evaluation: Evaluation) -> Problem | None:
        roll = self.roll_in(evaluation.build)
        if roll is None:
            return Problem(Code.NOT_ROLLED, self.id, {"step": self.name})
        if len(roll.results) != 1 or not roll.results.keys() <= self.table.keys():
            return Problem(Code.OTHER_DICE, self.id, {"step": self.name})
        return None

    def problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        build = evaluation.build
        option, typed = self.chosen(build), build.choices.get(self.id)
        yield from self.text_problems(evaluation)
        if self.goes_by_dice(build) and (option or not typed):
            if problem := self.roll_problem(evaluation):
                yield problem
            elif typed not in (rolled := build.rolls[self.id].results):
                names = [self._by_id[key].name for key in rolled]
                yield Problem(Code.NOT_AS_ROLLED, self.id, {"name": self.name, "rolled": names[0]})
            return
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
            yield Problem(Code.NO_OPTION, self.id, values, is_warning=self.can_wait)
