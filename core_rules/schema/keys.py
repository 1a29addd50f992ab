"""What a key of the game file declares about itself.

House rules, the differences between versions and the audit all work from these declarations, so a new key
needs no code in any of them.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

HouseRuleKind = Literal[
    "budget",
    "range",
    "starting_xp",
    "prices",
    "caps",
    "options",
    "derived_follow_upgrades",
    "doubled_skill",
    "costs",
    "steps",
]


class Reads(Enum):
    """The words that a formula may use besides the game's own names."""

    GAME = ()
    STAT = ("score", "linked")
    HIT = ("score", "damage")
    SO_FAR = ("score", "linked", "so_far")
    POINT = ("score", "linked", "new_score")
    PRICE = ("score", "linked", "new_score", "cost")


@dataclass(frozen=True)
class Key:
    """Goes in a field's `Annotated`."""

    label: str = ""
    """What people call it. {owner} is the named thing that it is in, {item} a table's key or a position."""
    house: HouseRuleKind | None = None
    """The kind of house rule that may change it."""
    formula: Reads | None = None
    """Set where text in the key is a formula."""
    dice: bool = False
    """Its text is dice, and `formula` is about the formulas in them."""
    money: bool = False
    """Its text is a sum of the game's coins."""
    wording: bool = False
    """Changing it changes no number and no verdict."""
    change: str = ""
    """How a change is told where "old → new" would not do. It may use {owner} and {new}."""
    prefix: str | None = None
    """For a key that holds parts: what the keys of their settings start with. Servers store those."""
    may_be_none: bool = False
    """A house rule may lift it altogether."""
    in_play: bool = False
    """Its formula may read what comes and goes in play, such as a counter."""
    words: tuple[str, ...] = ()
    """Texts that the key can hold in place of a formula."""


WORDING = Key(wording=True)
