"""A step that asks for words: named fields, each required or not, and editable in play or not."""

from collections.abc import Iterator
from dataclasses import replace

from core_rules.character.build import Build
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.problems import Code, Problem
from core_rules.engine.steps.step import Step
from core_rules.schema.steps import TextDefinition, TextField


class TextStep(Step):
    def __init__(self, definition: TextDefinition) -> None:
        super().__init__(definition)
        self.fields = definition.fields
        self.text_names = {field.id: field.name for field in self.fields}

    def asked(self, evaluation: Evaluation) -> list[TextField]:
        """The texts that the wizard asks this character for."""
        return [field for field in self.fields if field.at_creation and evaluation.holds(field.when)]

    def is_touched(self, build: Build) -> bool:
        return any(build.texts.get(field.id) for field in self.fields)

    def cleared(self, build: Build) -> Build:
        kept = {key: text for key, text in build.texts.items() if key not in self.text_names}
        return replace(build, texts=kept)

    def has_questions(self, evaluation: Evaluation) -> bool:
        return evaluation.applies(self.id) and bool(self.asked(evaluation))

    def problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        build = evaluation.build
        for field in self.fields:
            text = build.texts.get(field.id, "")
            values = {"name": field.name, "most": field.most, "length": len(text)}
            if len(text) > field.most:
                yield Problem(Code.TEXT_TOO_LONG, self.id, values, field.id)
            elif field.required and not text.strip() and not build.npc and evaluation.holds(field.when):
                yield Problem(Code.TEXT_MISSING, self.id, values, field.id)
