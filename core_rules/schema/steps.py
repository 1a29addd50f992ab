"""What every step says, and the two kinds that set no scores: choices and texts."""

from typing import Annotated, Literal

from pydantic import Field

from core_rules import limits
from core_rules.schema.fields import (
    WHOLE,
    Amount,
    Blurb,
    Count,
    Description,
    FormulaText,
    Id,
    Ids,
    Model,
    Name,
    Named,
    ScoreText,
    Xp,
    short_for,
)
from core_rules.schema.keys import WORDING, Key, Reads
from core_rules.schema.requirements import Requirements
from core_rules.schema.things import Thing

Rerolls = Annotated[
    int, Field(ge=0, le=100), WHOLE, Key("{owner}: times that a player may roll again", "steps")
]


class StepDefinition(Named):
    description: Description = ""
    when: Annotated[FormulaText | None, Key(formula=Reads.GAME)] = None
    """The step applies only while this holds."""
    optional: Annotated[bool, Key("{owner} can be skipped", "steps")] = False
    on_request: Annotated[bool, Key("{owner} is asked only on request")] = False
    """It is optional, and never waits for an answer: the player turns to it when they want it."""
    allowed: Annotated[bool, Key("{owner} in use", "steps")] = True
    """If false, the step is switched off."""
    requires: Requirements = ()

    @property
    def binds_every_character(self) -> bool:
        return self.allowed and not (self.optional or self.on_request) and self.when is None

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return () if key == "requires" else (self.id,)

    def offers_setting(self, key: str) -> bool:
        if key in ("optional", "allowed"):
            return self.optional or not self.allowed
        return True


class Option(Thing):
    allowed: Annotated[bool, Key("{owner} allowed", "options")] = True
    budgets: Annotated[dict[Id, Amount], Key("{owner}: budget for {item}", "budget", Reads.GAME)] = {}
    """The budget that this option gives, by the id of a step or group."""
    free_scale_ups: Annotated[dict[Id, Count], Key("{owner}: free Scale-ups for {item}")] = {}
    """The free Scale-ups that this option gives, by step id."""
    scores: Annotated[dict[Id, ScoreText], Key(change="{owner} has new pre-made scores")] = {}
    """Pre-made scores, by stat id."""
    discounts: Annotated[dict[Id, Xp], Key("{owner}: price of {item}", "prices")] = {}
    """Lower XP prices, by stat id."""
    marks: Annotated[dict[Id, Ids], Field(max_length=10), Key("{owner}: {item}")] = {}
    """The tags that it gives, each with the stats or entries that get it."""
    weight: Annotated[int, Field(ge=1, le=limits.SCORE), WHOLE, Key("{owner}: weight")] = 1
    """In a choice that is rolled, how many faces of the die give it."""
    written_in: Annotated[bool, Key("{owner} is named by the player")] = False
    """It stands for one that the game does not list. The player gives it a name and a note."""
    requires: Requirements = ()

    @property
    def binds_every_character(self) -> bool:
        return True

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return ()


class Skip(Model):
    name: Annotated[Name, WORDING]
    description: Blurb = ""


class ChoiceDefinition(StepDefinition):
    kind: Literal["choice"]
    options: Annotated[
        tuple[Annotated[Option, short_for("name", Option)], ...],
        Field(min_length=1, max_length=limits.OPTIONS),
        Key(prefix=""),
    ]
    skip: Annotated[Annotated[Skip, short_for("name", Skip)] | None, WORDING] = None
    """What the wizard calls leaving it unanswered, if it is optional."""
    can_wait: Annotated[bool, Key("{owner} can be left for later")] = False
    """Leaving it unanswered is only a warning."""
    roll: Annotated[bool, Key("{owner} is rolled", "steps")] = False
    """The dice pick the option, and the player does not."""
    rerolls: Rerolls = 0
    """How many times a player may roll again."""

    def offers_setting(self, key: str) -> bool:
        return self.roll if key in ("roll", "rerolls") else super().offers_setting(key)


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
    def binds_every_character(self) -> bool:
        return self.required


class TextDefinition(StepDefinition):
    kind: Literal["text"]
    fields: Annotated[
        tuple[Annotated[TextField, short_for("name", TextField)], ...],
        Field(min_length=1, max_length=limits.TEXT_FIELDS),
    ]
