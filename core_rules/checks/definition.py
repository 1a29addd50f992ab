"""A `[[checks]]` table of a game file."""

from typing import Annotated, Literal

from pydantic import Field

from core_rules import limits
from core_rules.checks.check import Typical
from core_rules.checks.outcomes import FAILURE, SUCCESS, Degree, Outcome, any_reads
from core_rules.model.fields import WHOLE, FormulaText, Id, Named, Score

TYPED_SKILL = "typed skill"
TYPED_DIFFICULTY = "typed difficulty"

Small = Annotated[int, Field(ge=1, le=limits.DICE), WHOLE]
ScoreOrFormula = Score | FormulaText


class Check(Named):
    kind: Literal["sum", "pool", "highest"]
    """Add the dice up, count those that succeed, or take the highest."""
    stats: Annotated[tuple[Id, ...], Field(min_length=1, max_length=limits.STATS)]
    """What can be rolled: the ids of stats, derived stats, groups, tags or steps."""
    two_stats: bool = False
    """A player may name two of them, as in Strength + Brawl. `score` is then their sum."""
    dice: ScoreOrFormula | None = None
    """How many dice. Defaults to 1 in a sum, and otherwise to the score."""
    sides: Small | Literal["fate", "label"]
    """Faces on a die. A sum can also use "fate" dice, or the die that the score's "label" names."""
    explodes: bool = False
    """A sum's one die is rolled again and added whenever it shows its top face."""
    modifier: ScoreOrFormula | None = None
    """What a sum adds to its dice. Defaults to the score, unless that sets the die or the target."""
    at_or_under: ScoreOrFormula | None = None
    """The highest face that succeeds in a pool, or total in a sum. "typed skill" leaves it to the player."""
    at_or_over: ScoreOrFormula | None = None
    """The lowest face that succeeds in a pool. With "typed difficulty", one success passes."""
    difficulty: Score | None = None
    """The Difficulty when the player gives none."""
    max_difficulty: Small | None = None
    """A Difficulty is 1 to this."""
    advantage: bool = False
    """A roll may have advantage or disadvantage: the better or worse of two throws."""
    outcomes: Annotated[tuple[Outcome, ...], Field(min_length=1, max_length=limits.OUTCOMES)] = (
        SUCCESS,
        FAILURE,
    )
    """The first that holds is what a roll comes to."""
    degree: Degree | None = None
    """A number to show with a success."""
    typical: Typical | None = None
    """The check whose odds an upgrade's preview shows."""

    @property
    def dice_or_default(self) -> int | str:
        if self.dice is not None:
            return self.dice
        return 1 if self.kind == "sum" else "score"

    @property
    def modifier_or_default(self) -> int | str | None:
        """None if nothing is added."""
        if self.modifier is not None:
            return self.modifier
        if self.kind != "sum" or self.sides == "label" or self.at_or_under is not None:
            return None
        return "score"

    @property
    def rolls_under(self) -> bool:
        """Whether it is the total, and not each die, that must be low."""
        return self.kind == "sum" and self.at_or_under is not None

    @property
    def takes_difficulty(self) -> bool:
        if self.rolls_under:
            return False
        return self.at_or_over == TYPED_DIFFICULTY or any_reads(self.outcomes, "margin")
