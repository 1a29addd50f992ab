"""The parts of a game beside its steps and pools."""

import re
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    StringConstraints,
    Tag,
    model_validator,
)

from core_rules import limits
from core_rules.schema.fields import (
    LINE,
    Count,
    FormulaText,
    Ids,
    Large,
    Model,
    Name,
    Named,
    PoolIds,
    Prose,
    Score,
    Stat,
    Xp,
)
from core_rules.schema.keys import WORDING, Key, Reads


def _price_form(value: object) -> str:
    if isinstance(value, dict):
        return "table"
    if isinstance(value, str) and not value.strip().isdecimal():
        return "formula"
    return "number"


Price = Annotated[
    Annotated[Xp, Tag("number")]
    | Annotated[FormulaText, Tag("formula")]
    | Annotated[dict[Score, Xp], Field(max_length=limits.SCORES_IN_RANGE), Tag("table")],
    Discriminator(_price_form),
]


# A derived stat has one of these, and the other is blank.
_Formula = Annotated[str, StringConstraints(max_length=limits.FORMULA_LENGTH), LINE]
_Dice = Annotated[str, StringConstraints(max_length=limits.GAME_DICE_TEXT), LINE]


LEVEL = "level"
"""The id of the derived stat that is a character's level, if its formula reads the XP earned."""


class Derived(Stat):
    formula: Annotated[_Formula, Key(formula=Reads.STAT, in_play=True, change="{owner} is now {new}")] = ""
    """Whole-number arithmetic over ids. Division rounds down."""
    dice: Annotated[
        _Dice, Key(formula=Reads.GAME, dice=True, in_play=True, change="{owner} is now {new}")
    ] = ""
    """In place of a formula: dice to show and to roll, such as "1d8 + might"."""
    signed: Annotated[bool, WORDING] = False
    """Show a plus sign, as for a modifier."""
    fraction: Annotated[bool, WORDING] = False
    """Show what the formula's last division leaves over, as in 6.75. Formulas and dice still read 6."""
    when: Annotated[FormulaText | None, Key(formula=Reads.STAT, in_play=True)] = None
    """A character has it only while this holds."""
    each: Ids = ()
    """Work it out for each of these stats, or each in these steps or groups. Its id is then stat_id."""
    passes_on: bool = False
    """Points bought or adjusted on it reach the derived stats that use it."""
    min: Annotated[Large | None, Key("{owner}: lowest")] = None
    """It is never lower, whatever is added to it or taken from it."""
    max: Annotated[Large | None, Key("{owner}: highest")] = None
    """It is never higher."""

    @model_validator(mode="after")
    def _is_a_number_or_dice(self) -> Self:
        if bool(self.formula) == bool(self.dice):
            raise ValueError(
                'needs either a formula or dice, as in formula = "might + 3" or dice = "1d8 + might"'
            )
        if self.dice and (self.each or self.signed or self.passes_on):
            raise ValueError("dice take no each, signed or passes_on. Remove that key")
        if self.dice and (self.min, self.max) != (None, None):
            raise ValueError("dice take no min or max. Remove that key")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError(f"its min of {self.min:,} is above its max of {self.max:,}")
        return self

    def within_range(self, value: int) -> int:
        if self.min is not None and value < self.min:
            return self.min
        if self.max is not None and value > self.max:
            return self.max
        return value

    def key_for(self, stat_key: str) -> str:
        """Its key for one stat. An own entry's name goes last, where it can run into no other key."""
        if "/" in stat_key:
            return f"{self.id}:{stat_key}"
        return f"{stat_key}_{self.id}"

    @property
    def binds_every_character(self) -> bool:
        return self.when is None and not self.each

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return self.each


def _not_zero(amount: int) -> int:
    if amount == 0:
        raise ValueError("needs 1 or more, or else -1 to buy something off")
    return amount


class Upgrade(Named):
    stats: Annotated[Ids, Field(min_length=1), Key("What {owner} raises")]
    """What it raises: stats, entries and derived stats, or all in a step, group or tag."""
    price: Annotated[Price, Key("Price: {owner}", "prices", Reads.PRICE)]
    """A number, a formula of `score` (the score before buying), or a table by the score after."""
    amount: Annotated[Score, AfterValidator(_not_zero), Key("Points for one purchase: {owner}")] = 1
    """A negative amount buys something off, such as a flaw."""
    limit: Annotated[Count | None, Key("Most points bought: {owner}", "caps", may_be_none=True)] = None
    """The most that purchases can add to each stat."""
    raises_scale: bool = False
    """In a scaled step, raise the Scale and not the Aptitude."""
    pool: Annotated[PoolIds, Key("{owner}: paid from")] = ()
    """A lasting pool that pays for it in place of XP. Of several, the first that can pay does."""
    max: Annotated[Score | None, Key("Highest score bought: {owner}", "caps")] = None
    """The highest that a purchase can take a score, where adjustments can go higher."""
    past_max: Annotated[Ids, Key("{owner}: what can go past its highest score")] = ()
    """The things, or all in a step, group or tag, whose additions `max` does not count."""

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return self.stats

    def offers_setting(self, key: str) -> bool:
        return key != "max" or self.max is not None


def _one_number(row: object) -> object:
    """The key "1-3" is tidied to 1_3, which would be read as 13."""
    if isinstance(row, str) and re.search(r"_(?!\d{3}(_|$))", row):
        raise ValueError("a row is one number, the lowest that it is for. It holds until the next row")
    return row


class Table(Named):
    rows: Annotated[
        dict[Annotated[Large, BeforeValidator(_one_number)], Large],
        Field(min_length=1, max_length=limits.SCORES_IN_RANGE),
        Key("{owner} at"),
    ]
    """table[x] gives the value of the last row that is not above x, or 0 before the first row."""


class Ruling(Model):
    name: Annotated[Name, WORDING]
    text: Prose

    @property
    def identity(self) -> str:
        return self.name
