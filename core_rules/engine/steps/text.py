"""A step that asks for words: named fields, each required or not, and editable in play or not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core_rules.character.build import Build
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.problems import Problem
from core_rules.engine.steps.step import Step
from core_rules.schema.steps import TextDefinition, TextField


class TextStep(Step):
    def __init__(self, definition: TextDefinition) -> None:
        super().__init__(definition)
        self.fields = definition.fields
        self.text_names = {field.id: field.name for field in self.fields}

    def fields_had(self, build: Build) -> Sequence[TextField]:
        return self.fields

    def is_touched(self, build: Build) -> bool:
        return any(build.texts.get(field.id) for field in self.fields)

    def cleared(self, build: Build) -> Build:
        kept = {key: text for key, text in build.texts.items() if key not in self.text_names}
        return replace(build, texts=kept)

    def has_questions(self, evaluation: Evaluation) -> bool:
        return evaluation.applies(self.id) and bool(self.asked(evaluation))

    def problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        return self.text_problems(evaluation)
