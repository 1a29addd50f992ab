"""A step that asks for words: named fields, each required or not, and editable in play or not."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from core_rules import limits
from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.plan import Plan
from core_rules.evaluation.spending import Spending
from core_rules.model.build import Build
from core_rules.model.fields import Blurb, Description, FormulaText, Named, short_for
from core_rules.model.keys import Key, Reads
from core_rules.model.problems import Code, Mistake, Problem, repeated
from core_rules.model.rows import Text
from core_rules.steps.step import IsOptional, Step
from core_rules.text.wording import sentence

UNDECIDED = "To be decided"


class TextField(Named):
    description: Blurb = ""
    example: Blurb = ""
    """Shown in the empty box, and used for a random character."""
    required: Annotated[bool, Key("{owner} required")] = False
    editable: Annotated[bool, Key("{owner} can be rewritten in play")] = True
    """The player can rewrite it in play."""
    at_creation: bool = True
    """If false, the wizard does not ask for it: it is written in play."""
    long: bool = False
    """It takes paragraphs, not one line."""
    when: Annotated[FormulaText | None, Key(formula=Reads.GAME)] = None
    """The character has it only while this holds."""

    @property
    def most(self) -> int:
        return limits.LONG_TEXT if self.long else limits.LINE_OF_TEXT

    @property
    def hint(self) -> str:
        """What to write in it, in a line."""
        if self.description or not self.example:
            return self.description
        return f"Such as: {self.example}"

    @property
    def binds_every_character(self) -> bool:
        return self.required


class TextStep(Step):
    kind: Literal["text"]
    description: Description = ""
    optional: IsOptional = False
    fields: Annotated[
        tuple[Annotated[TextField, short_for("name", TextField)], ...],
        Field(min_length=1, max_length=limits.TEXT_FIELDS),
    ]

    @cached_property
    def text_names(self) -> dict[str, str]:
        return {field.id: field.name for field in self.fields}

    def asked(self, evaluation: Evaluation) -> list[TextField]:
        return [field for field in self.fields if field.at_creation and evaluation.holds(field.when)]

    def audit(self, plan: Plan, shortcuts_must_fit: bool) -> Iterator[Mistake]:
        yield from repeated(f"{self.place}.fields", [field.id for field in self.fields])
        for field in self.fields:
            if not field.at_creation and (field.required or not field.editable):
                yield Mistake(
                    f"{self.place}.fields.{field.id}.at_creation",
                    "a text that is written in play must be editable, and cannot be required.",
                )

    def rules_in_words(self, plan: Plan) -> Iterator[str]:
        for field in self.fields:
            facts = [sentence(field.description)] if field.description else []
            if not field.at_creation:
                facts.append("It is written in play.")
            elif field.required:
                facts.append("It must be written.")
            else:
                facts.append("It can be left empty.")
            if not field.editable:
                facts.append("It cannot be rewritten in play.")
            if field.when:
                facts.append(f"Only with: {plan.in_words(field.when)}.")
            yield f"{field.name}: {' '.join(facts)}"

    def is_touched(self, build: Build) -> bool:
        return any(build.texts.get(field.id) for field in self.fields)

    def cleared(self, build: Build) -> Build:
        kept = {key: text for key, text in build.texts.items() if key not in self.text_names}
        return replace(build, texts=kept)

    def answers(self, evaluation: Evaluation) -> dict[str, str]:
        texts = evaluation.build.texts
        return {field.name: texts[field.id] for field in self.fields if texts.get(field.id)}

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

    def random_answers(self, spending: Spending, kept_back: Mapping[str, int], rng: Random) -> Build:
        build = spending.evaluation.build
        texts = dict(build.texts)
        for field in self.asked(spending.evaluation):
            if field.required:
                texts[field.id] = field.example or UNDECIDED
        return replace(build, texts=texts)

    def texts(self, evaluation: Evaluation) -> list[Text]:
        texts = []
        for field in self.fields:
            written = evaluation.build.texts.get(field.id, "")
            # What a player wrote stays in sight even if its condition has lapsed.
            if written or evaluation.holds(field.when):
                text = Text(field.id, self.name, field.name, written, field.editable, field.most, self.id)
                texts.append(text._replace(required=field.required, is_long=field.long, hint=field.hint))
        return texts

    def needs_format_2(self, key: str) -> bool:
        return key == "kind"
