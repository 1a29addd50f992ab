"""Pools of points."""

from typing import Annotated

from pydantic import Field

from core_rules.schema.fields import WHOLE, Amount, Count, FormulaText, Id, Model, Name, Named, short_for
from core_rules.schema.keys import WORDING, Key, Reads


class Overflow(Model):
    pool: Id
    """The pool that pays once this one is empty."""
    rate: Annotated[int, Field(ge=1, le=1000), WHOLE, Key("{owner}: cost of a point beyond", "costs")] = 1
    """What it pays for each point."""


OverflowOrPool = Annotated[Overflow, short_for("pool", Overflow)]


class Pool(Named):
    size: Annotated[Amount, Key("{owner}: size", "budget", Reads.GAME)]
    unit: Annotated[Name | None, WORDING] = None
    """What its points are called, such as AP."""
    when: Annotated[FormulaText | None, Key(formula=Reads.GAME)] = None
    """It exists only while this holds."""
    pays_for: Annotated[FormulaText | None, Key(formula=Reads.POINT)] = None
    """It pays only for the points for which this holds."""
    must_spend_all: bool = True
    """If false, unspent points are only a warning."""
    spare_xp: Annotated[Count, Key("{owner}: XP for each spare point")] = 0
    """If more than 0, points may be left, and each becomes this much XP."""
    lasting: bool = False
    """It stays open in play, where it can pay for upgrades. Points may be left for then."""
    overflow: OverflowOrPool | None = None

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return (self.id,)
