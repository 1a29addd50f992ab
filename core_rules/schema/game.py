"""A whole game."""

import re
from typing import Annotated, get_args

from pydantic import AfterValidator, Field

from core_rules import limits
from core_rules.schema.belongings import Coin, Slot
from core_rules.schema.checks import Check
from core_rules.schema.counters import Counter
from core_rules.schema.extras import LEVEL, Derived, Ruling, Table, Upgrade
from core_rules.schema.fields import LINE, WHOLE, Description, Model, Name, Prose, Xp
from core_rules.schema.keys import WORDING, HouseRuleKind, Key
from core_rules.schema.layout import Layout
from core_rules.schema.pools import Pool
from core_rules.schema.requirements import Requirements
from core_rules.schema.rests import Rest
from core_rules.schema.scaled import ScaledDefinition
from core_rules.schema.stats import StatsDefinition
from core_rules.schema.steps import ChoiceDefinition, TextDefinition
from core_rules.schema.suggestions import Suggestion
from core_rules.schema.swaps import Swap
from core_rules.schema.things import ActionDefaults, Actions, CatalogueItem, Condition, Feature, WorkedFact

FORMAT = 2
"""Of the game files and character files that Charsmith writes."""

AnyStepDefinition = ChoiceDefinition | StatsDefinition | ScaledDefinition | TextDefinition

_ALL_HOUSE_RULES = get_args(HouseRuleKind)


def _game_id(typed: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", typed.lower()):
        raise ValueError("needs 1 to 32 of a-z, 0-9, - and _, such as my-game")
    return typed.lower()


def _in_one_order(kinds: tuple[HouseRuleKind, ...]) -> tuple[HouseRuleKind, ...]:
    return tuple(kind for kind in _ALL_HOUSE_RULES if kind in kinds)


class GameDefinition(Model):
    """A version is stored without the keys that are at their defaults, so no default may ever change."""

    id: Annotated[str, AfterValidator(_game_id), LINE]
    name: Annotated[Name, WORDING]
    description: Description = ""
    credit: Prose = ""
    starting_xp: Annotated[Xp, Key("Starting XP", "starting_xp")] = 0
    starting_level: Annotated[
        int, Field(ge=1, le=limits.SCORE), WHOLE, Key("Starting level", "starting_xp")
    ] = 1
    """New characters start with at least the XP that this level takes."""
    players_mark_xp: Annotated[bool, Key("Players mark their own XP")] = False
    """Players can give their own characters XP, with /xp mark."""
    xp_name: Annotated[Name, WORDING] = "XP"
    """What the game calls its XP, such as "skill points"."""
    derived_follow_upgrades: Annotated[
        bool, Key("Derived stats follow upgrades", "derived_follow_upgrades")
    ] = True
    doubled_skill: Annotated[bool | None, Key("Dice succeed at twice the skill", "doubled_skill")] = None
    """In a pool that rolls under a skill, count dice at or under twice that. Unset, it is no house rule."""
    house_rules: Annotated[
        tuple[HouseRuleKind, ...], Field(max_length=20), AfterValidator(_in_one_order), WORDING
    ] = _ALL_HOUSE_RULES
    """The kinds of setting that a server may change. Defaults to all."""
    steps: Annotated[
        tuple[Annotated[AnyStepDefinition, Field(discriminator="kind")], ...],
        Field(min_length=1, max_length=limits.STEPS),
        Key(prefix=""),
    ]
    pools: Annotated[tuple[Pool, ...], Field(max_length=limits.POOLS), Key("pool", prefix="pool:")] = ()
    tables: Annotated[tuple[Table, ...], Field(max_length=limits.TABLES), Key("table", prefix="table:")] = ()
    requires: Requirements = ()
    derived: Annotated[tuple[Derived, ...], Field(max_length=limits.DERIVED), Key(prefix="derived:")] = ()
    upgrades: Annotated[
        tuple[Upgrade, ...], Field(max_length=limits.UPGRADES), Key("upgrade", prefix="upgrade:")
    ] = ()
    swaps: Annotated[tuple[Swap, ...], Field(max_length=limits.SWAPS), Key("swap", prefix="swap:")] = ()
    checks: Annotated[tuple[Check, ...], Field(max_length=limits.CHECKS), Key("check", prefix="check:")] = ()
    counters: Annotated[
        tuple[Counter, ...], Field(max_length=limits.COUNTERS), Key("counter", prefix="counter:")
    ] = ()
    features: Annotated[
        tuple[Feature, ...], Field(max_length=limits.FEATURES), Key("feature", prefix="feature:")
    ] = ()
    items: Annotated[
        tuple[CatalogueItem, ...], Field(max_length=limits.ITEMS), Key("item", prefix="item:")
    ] = ()
    coins: Annotated[tuple[Coin, ...], Field(max_length=limits.COINS), Key("coin", prefix="coin:")] = ()
    slots: Annotated[tuple[Slot, ...], Field(max_length=limits.SLOTS), Key("slot", prefix="slot:")] = ()
    conditions: Annotated[
        tuple[Condition, ...], Field(max_length=limits.CONDITIONS), Key("condition", prefix="condition:")
    ] = ()
    rests: Annotated[tuple[Rest, ...], Field(max_length=limits.RESTS), Key("rest", prefix="rest:")] = ()
    facts: Annotated[
        tuple[WorkedFact, ...], Field(max_length=limits.WORKED_FACTS), Key("fact", prefix="fact:")
    ] = ()
    actions: Actions = ()
    """Those that every character has."""
    action_defaults: Annotated[
        tuple[ActionDefaults, ...], Field(max_length=limits.ACTIONS), Key("defaults for actions")
    ] = ()
    sheet: Annotated[Layout, WORDING] = Layout()
    """Its pages and sections, and what it hides."""
    suggestions: Annotated[tuple[Suggestion, ...], Field(max_length=limits.SUGGESTIONS), WORDING] = ()
    """What the Suggested buttons answer."""
    rulings: Annotated[tuple[Ruling, ...], Field(max_length=limits.RULINGS), WORDING] = ()

    @property
    def level(self) -> Derived | None:
        """The derived stat that is a character's level, where that follows from XP earned."""
        for derived in self.derived:
            if derived.id == LEVEL and not derived.each and "xp_earned" in derived.formula.lower():
                return derived
        return None

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return ()

    def offers_setting(self, key: str) -> bool:
        if key == "starting_level":
            return self.level is not None
        if key == "doubled_skill":
            return self.doubled_skill is not None
        return key != "derived_follow_upgrades" or bool(self.derived and self.upgrades)
