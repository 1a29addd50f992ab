"""What a game suggests to a player who asks."""

from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from core_rules import limits
from core_rules.schema.fields import LINE, FormulaText, Id, Named, one_or_several
from core_rules.schema.keys import WORDING

_Wanted = Annotated[str, StringConstraints(min_length=1, max_length=2 * limits.NAME + 20), LINE]


class Suggestion(Named):
    """It is advice, and no rule. So a name in it that the game lacks, as after an add-on, is passed over."""

    why: Annotated[str, StringConstraints(min_length=1, max_length=limits.LINE_OF_TEXT), LINE, WORDING]
    """What the player is told."""
    when: Annotated[FormulaText | None, WORDING] = None
    """It is made only while this holds. Suggestions that have one go before those that have none."""
    take: Annotated[
        tuple[_Wanted, ...], Field(max_length=limits.SUGGESTED), one_or_several(_Wanted), WORDING
    ] = ()
    """Options, entries and stats, best first. A score may follow a name, as in "might 4"."""
    write_in: Annotated[Id | None, WORDING] = None
    """In place of `take`: the step in which it is an own entry, with its `name`, and `why` as the note."""

    @model_validator(mode="after")
    def _suggests_something(self) -> Self:
        if bool(self.take) == bool(self.write_in):
            raise ValueError('needs either take or write_in, as in take = ["might 4", "stealth"]')
        return self
