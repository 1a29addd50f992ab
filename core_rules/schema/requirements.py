"""What a choice or a stat asks of a character, and what it adds to other numbers."""

from typing import Annotated

from pydantic import Field

from core_rules import limits
from core_rules.schema.fields import Amount, Description, FormulaText, Id, Model, one_or_several, short_for
from core_rules.schema.keys import Key, Reads


class Requirement(Model):
    formula: Annotated[FormulaText, Key(formula=Reads.STAT)]
    """It is met when this gives anything but 0."""
    message: Description = ""
    """What a player is told when it is not met. Defaults to the formula in words."""
    in_play: Annotated[bool, Key("{owner}: a requirement binds in play")] = True
    """If false, it binds only a new character."""

    @property
    def identity(self) -> str:
        return self.formula

    @property
    def binds_every_character(self) -> bool:
        return True


_RequirementOrFormula = Annotated[Requirement, short_for("formula", Requirement)]
Requirements = Annotated[
    tuple[_RequirementOrFormula, ...],
    Field(max_length=limits.REQUIREMENTS),
    one_or_several(_RequirementOrFormula),
    Key("requirement"),
]
Adds = Annotated[
    dict[Id, Amount],
    Field(max_length=limits.ADDS),
    Key("{owner}: adds to {item}", formula=Reads.STAT, in_play=True),
]
