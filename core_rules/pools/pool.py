"""A pool of points: its definition, and how it stands."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from core_rules.model.fields import WHOLE, Amount, Count, FormulaText, Id, Model, Name, Named, short_for
from core_rules.model.keys import WORDING, Key, Reads
from core_rules.model.problems import Code, Problem
from core_rules.text.wording import counted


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

    def points(self, number: int) -> str:
        """A number of this pool's points in words."""
        if self.unit:
            return f"{number:,} {self.unit}"
        return counted(number, "point")


@dataclass(frozen=True)
class Balance:
    """How a pool stands."""

    pool: Pool
    size: int
    """With what entries gave back."""
    spent: int
    """Without what overflowed."""
    overflowed: int = 0

    @property
    def left(self) -> int:
        return self.size - self.spent

    @property
    def xp(self) -> int:
        """What the points left would become."""
        return max(self.left, 0) * self.pool.spare_xp

    def problem(self, step_id: str) -> Problem | None:
        """What is wrong with finishing a character at this balance."""
        pool = self.pool
        if self.left < 0:
            return Problem(Code.OVER_BUDGET, step_id, self.facts, pool.id)
        if self.left == 0 or pool.spare_xp:
            return None
        may_be_left = pool.lasting or not pool.must_spend_all
        return Problem(Code.UNSPENT, step_id, self.facts, pool.id, is_warning=may_be_left)

    @property
    def facts(self) -> dict[str, object]:
        """The values that a problem with this balance is worded from."""
        size = self.pool.points(self.size)
        return {
            "pool": self.pool.name,
            "spent": self.spent,
            "size": size,
            "left": self.left,
            "over": -self.left,
        }
