"""Changes of mind that a game allows in play."""

from typing import Annotated

from pydantic import Field

from core_rules import limits
from core_rules.schema.fields import WHOLE, Description, FormulaText, Id, Ids, Named
from core_rules.schema.keys import Key, Reads

AT_A_LEVEL = "level"
AT_A_MILESTONE = "milestone"


class Swap(Named):
    """A player may exchange two scores of a point buy, or an entry of a list for another of that list."""

    description: Description = ""
    stats: Annotated[Ids, Field(min_length=1), Key("What {owner} swaps")]
    """Stats and entries, or all in a step, group or tag."""
    at: Annotated[Ids, Field(min_length=1), Key("When {owner} is offered")]
    """Either "level", "milestone" or the id of a rest. It stays open until used, and is not saved up."""
    times: Annotated[int, Field(ge=1, le=limits.SCORE), WHOLE, Key("{owner}: number of swaps")] = 1
    any_number: Annotated[bool, Key("{owner} changes any number at once")] = False
    """One swap drops and takes as many entries as the player likes."""
    pool: Annotated[Id | None, Key("{owner}: paid from")] = None
    """It covers only the entries that this pool may pay for."""
    when: Annotated[FormulaText | None, Key(formula=Reads.GAME)] = None
    """A character has it only while this holds."""
