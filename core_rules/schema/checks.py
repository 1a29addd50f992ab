"""A `[[checks]]` table of a game file."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Annotated, Literal

from pydantic import Discriminator, Field, StringConstraints, Tag, WithJsonSchema

from core_rules import limits
from core_rules.dice.expression import Dice, Expression, Unsized, names_in
from core_rules.dice.reading import read_dice
from core_rules.formulas.formula import Formula, parse
from core_rules.schema.fields import (
    LINE,
    WHOLE,
    WORD,
    Blurb,
    DiceText,
    Id,
    Ids,
    Model,
    Name,
    Named,
    Score,
    ScoreOrFormula,
    folded_word,
)
from core_rules.schema.keys import Key, Reads


class Typed(Enum):
    """A target that the player gives with the roll."""

    SKILL = "typed skill"
    DIFFICULTY = "typed difficulty"

    def __str__(self) -> str:
        return self.value


def _target_form(value: object) -> str:
    return "typed" if str(folded_word(value)).startswith("typed ") else "worked out"


Small = Annotated[int, Field(ge=1, le=limits.DICE), WHOLE]
Target = Annotated[
    Annotated[ScoreOrFormula, Tag("worked out")] | Annotated[Typed, WORD, Tag("typed")],
    Discriminator(_target_form),
    # The schema's own "one of" would refuse "typed skill", since any text passes as a formula.
    WithJsonSchema({"type": ["integer", "string"]}),
]
_OF_THE_STAT = Key(formula=Reads.STAT, in_play=True)
DICE_OF_THE_STAT = Key(formula=Reads.STAT, in_play=True, dice=True)


ROLL_WORDS = ("total", "natural", "margin", "target", "top_faces")
"""All that a formula about a roll may read. `margin` is unknown while there is no Difficulty."""

# Short, because the odds work it out for every result that the dice can give.
RollFormula = Annotated[str, StringConstraints(min_length=1, max_length=80), LINE]


class Outcome(Model):
    name: Name
    """What the table is told, such as "Success with style"."""
    when: RollFormula | None = None
    """A formula of total, natural, margin, target and top_faces. The last outcome has none."""
    passes: bool | None = None
    """Whether it is a success. Leave it out for one in between, such as a tie."""
    description: Blurb = ""
    """Shown with the outcome."""

    @property
    def condition(self) -> Formula:
        return parse(self.when or "1")


class Degree(Model):
    """A number that says how well a check passed."""

    name: Name
    formula: RollFormula
    """A formula of the same words as an outcome's."""

    def value(self, words: Mapping[str, int]) -> int | None:
        """None if it takes a Difficulty, and there is none."""
        parsed = parse(self.formula)
        if not words.keys() >= set(parsed.names):
            return None
        return parsed.value(words)


SUCCESS = Outcome(name="Success", when="margin >= 0", passes=True)
FAILURE = Outcome(name="Failure", passes=False)
CRITICAL = Outcome(name="Critical", passes=True)
FUMBLE = Outcome(name="Fumble", passes=False)
"""A change to rolls brings these two, and gives each its `when`."""


def any_reads(outcomes: Sequence[Outcome], word: str) -> bool:
    """Whether any of the outcomes depends on this word."""
    return any(word in outcome.condition.names for outcome in outcomes)


class Typical(Model):
    """The check whose odds an upgrade's preview shows."""

    skill: Score = 0
    difficulty: Score


class Check(Named):
    """One way to roll, for some of a game's stats."""

    kind: Literal["sum", "pool", "highest"]
    """Add the dice up, count those that succeed, or take the highest."""
    stats: Annotated[Ids, Field(min_length=1)]
    """What can be rolled: the ids of stats, derived stats, groups, tags or steps."""
    two_stats: bool = False
    """A player may name two of them, as in Strength + Brawl. `score` is then their sum."""
    derived: Id | None = None
    """A derived stat with `each`. Its value for the stat is `score`, and a stat without it is untrained."""
    dice: Annotated[DiceText, DICE_OF_THE_STAT]
    when_empty: Annotated[DiceText | None, DICE_OF_THE_STAT] = None
    """What is rolled in place of a pool that has no dice left, such as "d10>=10"."""
    modifier: Annotated[ScoreOrFormula | None, _OF_THE_STAT] = None
    """What a sum adds to its dice. The score, unless it rolls under or its dice read the sheet."""
    at_or_under: Annotated[Target | None, _OF_THE_STAT] = None
    """The highest face that succeeds in a pool, or total in a sum. "typed skill" leaves it to the player."""
    at_or_over: Annotated[Target | None, _OF_THE_STAT] = None
    """The lowest face that succeeds in a pool. With "typed difficulty", one success passes."""
    difficulty: Score | None = None
    """The Difficulty when the player gives none."""
    max_difficulty: Small | None = None
    """A Difficulty is 1 to this."""
    advantage: Annotated[bool, Key(wording=True, change="{owner}: advantage and disadvantage: {new}")] = False
    """A roll may have advantage or disadvantage: the better or worse of two throws."""
    outcomes: Annotated[
        tuple[Outcome, ...], Field(min_length=1, max_length=limits.OUTCOMES), Key("outcome")
    ] = (SUCCESS, FAILURE)
    """The first that holds is what a roll comes to."""
    degree: Degree | None = None
    """A number to show with a success."""
    typical: Typical | None = None
    """The check whose odds an upgrade's preview shows."""

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return self.stats

    @property
    def expression(self) -> Expression:
        return read_dice(self.dice, formulas=True)

    @property
    def die_size(self) -> int | None:
        """Where its dice are of one size that is known."""
        dice = self.expression
        if isinstance(dice, Unsized) and dice.sides is None:
            dice = dice.dice
        return dice.sides if isinstance(dice, Dice) and not dice.fate else None

    @property
    def modifier_or_default(self) -> int | str | None:
        """None if nothing is added."""
        if self.modifier is not None:
            return self.modifier
        if self.kind != "sum" or self.at_or_under is not None or names_in(self.expression):
            return None
        return "score"

    @property
    def rolls_under(self) -> bool:
        """Whether it is the total, and not each die, that must be low."""
        return self.kind == "sum" and self.at_or_under is not None

    @property
    def adds_up(self) -> bool:
        """Whether a bonus is added to its total."""
        return self.kind == "sum" and not self.rolls_under

    @property
    def takes_difficulty(self) -> bool:
        if self.rolls_under:
            return False
        return self.at_or_over is Typed.DIFFICULTY or any_reads(self.outcomes, "margin")
