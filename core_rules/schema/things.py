"""Whatever a character can have. Options, entries, features, items and conditions take the same keys."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Discriminator, Field, StringConstraints, Tag, WithJsonSchema

from core_rules import limits
from core_rules.schema.fields import (
    LINE,
    WHOLE,
    WORD,
    Amount,
    FormulaText,
    Id,
    Large,
    Model,
    Name,
    Named,
    Tags,
    Xp,
    folded_word,
    one_or_several,
)
from core_rules.schema.keys import WORDING, Key, Reads
from core_rules.schema.requirements import Adds
from core_rules.schema.rests import ALL, OnRest

ITEMS = "items"
"""The tag that every item of the catalogue has."""
DAMAGE = "damage"
RANKS_ABOVE = "ranks_above"
PAID_RANK = "paid_rank"
"""In an action's formulas: how many ranks above its own it is paid, and the rank that this makes."""
EQUIPPED, PRICE = "equipped", "price"
"""The facts that every item has."""
ITSELF = "itself"
"""In a change to rolls, the tag of the same thing's actions."""
ITS_NAME = "*"
"""In `called`, the name of the thing."""
RESULT = "result"
"""In `restores` and `grants_level`: as much as the action's result came to."""
ANY = "any"
"""In `targets`: any number of them."""


def _fact_form(value: object) -> str:
    """No formula can read a text, so a number or a flag in quotes is not taken for one."""
    if folded_word(str(value)) in ("true", "false"):
        return "flag"
    if isinstance(value, str) and not re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", value):
        return "text"
    return "number"


def _one_of_each(value: object) -> object:
    """Lets a file write "rope", or ["rope", "torch"], for { rope = 1, torch = 1 }."""
    names = [value] if isinstance(value, str) else value
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        counts: dict[str, int] = {}
        for name in names:
            counts[name] = counts.get(name, 0) + 1
        return counts
    return value


Fact = Annotated[
    Annotated[Large, Tag("number")]
    | Annotated[bool, WORD, Tag("flag")]
    | Annotated[str, StringConstraints(min_length=1, max_length=100), LINE, Tag("text")],
    Discriminator(_fact_form),
]
Price = Annotated[
    Annotated[Xp, Tag("number")]
    | Annotated[str, StringConstraints(min_length=1, max_length=100), LINE, Tag("text")],
    Discriminator(lambda value: "text" if isinstance(value, str) and not value.isdigit() else "number"),
]
Quantity = Annotated[int, Field(ge=1, le=limits.POINTS), WHOLE]
_ABOUT_THE_THING = Key(formula=Reads.STAT, in_play=True)
_DICE = Key(formula=Reads.STAT, in_play=True, dice=True)
When = Annotated[FormulaText | None, _ABOUT_THE_THING]
DiceText = Annotated[Annotated[FormulaText, WithJsonSchema({"type": ["integer", "string"]})] | None, _DICE]
LongText = Annotated[str, StringConstraints(max_length=limits.THING_DESCRIPTION), LINE]


class RollChange(Model):
    """What a thing does to some rolls."""

    tags: Annotated[Tags, Field(min_length=1)]
    """The rolls that it changes: tags of actions, or the ids of stats, steps, groups, tags and checks."""
    only: FormulaText | None = None
    """What the roll's tags must also be, as in "melee and not two_handed"."""
    bonus: DiceText = None
    """A number, a formula or dice, added to the roll."""
    edge: Annotated[Literal["advantage", "disadvantage"] | None, WORD] = None
    result: DiceText = None
    """A number, a formula or dice, added to the result of the actions that have those tags."""
    optional: bool = False
    """Its `result` is rolled apart, for the player to count or not."""
    fails: bool = False
    """The check fails, whatever the dice."""
    critical: Annotated[Amount | None, _ABOUT_THE_THING] = None
    """Dice that show this or more always pass, and double the dice of the result. The lowest wins."""
    fumble: Annotated[Amount | None, _ABOUT_THE_THING] = None
    """Dice that show this or less always fail. The highest wins."""
    each_rank: DiceText = None
    """Added to the result for each rank of the counter that paid. The change then needs such a payment."""
    lowest_face: Annotated[Amount | None, _ABOUT_THE_THING] = None
    """A die of the roll that shows less counts as this."""
    lowest_result_face: Annotated[Amount | None, _ABOUT_THE_THING] = None
    """A die of the result that shows less counts as this, or as its top face if that is lower."""
    reroll: Annotated[Amount | None, _ABOUT_THE_THING] = None
    """A die of the roll that shows this or less is thrown once more, and the second throw stands."""
    lowest_total: Annotated[Amount | None, _ABOUT_THE_THING] = None
    """A total that is less counts as this."""
    when: When = None
    """It applies only while this holds."""

    @property
    def binds_every_character(self) -> bool:
        return True


class WorkedFact(Named):
    """A fact of many things that one formula works out, for their actions and changes to rolls."""

    each: Annotated[Tags, Field(min_length=1)]
    """The steps, groups or tags whose things have it."""
    formula: Annotated[FormulaText, _ABOUT_THE_THING]

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return self.each


class Shown(Model):
    """A number that an action tells the table."""

    name: Name
    formula: Annotated[Amount, _ABOUT_THE_THING]

    @property
    def identity(self) -> str:
        return self.name

    @property
    def binds_every_character(self) -> bool:
        return True


class Action(Model):
    """Something that a character can do."""

    model_config = ConfigDict(json_schema_extra={"required": []})  # its thing can give it its name

    name: Name
    """Defaults to the name of the thing that offers it."""
    description: Annotated[LongText, WORDING] = ""
    tags: Tags = ()
    """What roll changes know it by, such as attack."""
    when: When = None
    """It is offered only while this holds."""
    each: Tags = ()
    """In the game's own actions: every thing in these steps, groups or tags offers it."""
    called: Name = ITS_NAME
    """With `each`, what it is called for one thing. A star stands for that thing's name."""
    check: Id | None = None
    """The stat that it rolls, by the game's check for that stat."""
    roll: DiceText = None
    """Its own dice, in place of `check`."""
    difficulty: Annotated[Amount | None, _ABOUT_THE_THING] = None
    """The Difficulty of its check, unless the player gives one."""
    outcomes: Annotated[
        dict[Id, LongText], Field(max_length=limits.OUTCOMES), Key("{owner}: on {item}", wording=True)
    ] = {}
    """What each outcome means for this action, by the outcome's name written as an id."""
    shows: Annotated[tuple[Shown, ...], Field(max_length=5), one_or_several(Shown), Key("number shown")] = ()
    """Numbers to tell the table, such as the Difficulty to resist it."""
    result: DiceText = None
    """The dice of its result."""
    effect: Annotated[Literal["damage", "healing"] | None, WORD] = None
    """What the result is."""
    times: Annotated[Amount, _ABOUT_THE_THING] = 1
    """How often one use makes its check and rolls its result. It is paid for once."""
    targets: Annotated[
        Amount | None, Key("{owner}: targets", formula=Reads.STAT, in_play=True, words=(ANY,))
    ] = None
    """How many can take what it gives, or "any". Defaults to 1, unless it is damage and uses no item."""
    cost: Annotated[
        dict[Id, Amount],
        Field(max_length=10),
        BeforeValidator(_one_of_each, json_schema_input_type=dict[str, int | str] | list[str] | str),
        Key("{owner}: cost in {item}", formula=Reads.STAT, in_play=True),
    ] = {}
    """What it uses up, by the id of a counter or an item, or by a tag of counters for a choice."""
    rank: Annotated[Amount, _ABOUT_THE_THING] = 1
    """Where its cost is a choice, the lowest rank of counter that can pay."""
    higher: DiceText = None
    """Added to the result for each rank that it is paid above its own, or each point of a lone counter."""
    restores: Annotated[
        dict[Id, Amount],
        Field(max_length=10),
        Key("{owner}: restores {item}", formula=Reads.STAT, in_play=True, words=(ALL, RESULT)),
    ] = {}
    """What its user's own counters gain: a number, "all", "result", or a formula that can name outcomes."""
    starts: Id | None = None
    """The condition that it switches on."""
    grants: Id | None = None
    """The condition that its targets can take, by a button on its reply."""
    grants_level: Annotated[
        Amount, Key("{owner}: level granted", formula=Reads.STAT, in_play=True, words=(RESULT,))
    ] = 0
    """The level to which `grants` raises it: a number, a formula or "result". Otherwise it adds one."""
    holds: Id | None = None
    """The condition that keeps its thing going, in place of whatever that kept going before."""

    @property
    def has_dice(self) -> bool:
        return bool(self.check or self.roll or self.result)

    def subject_ids(self, key: str) -> tuple[str, ...] | None:
        return self.each or None

    @property
    def identity(self) -> str:
        return self.name

    @property
    def binds_every_character(self) -> bool:
        return True


class ActionDefaults(Action):
    """Keys for many actions. An action's own win, but tags and shows add up, and each `when` must hold."""

    among: Annotated[Tags, Field(min_length=1)]
    """Tags of actions. An action with its thing's name also has that thing's step, group and tags."""

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return self.among


class OtherPayment(Model):
    """Another way to pay for some actions, in place of their cost."""

    tags: Annotated[Tags, Field(min_length=1)]
    """The actions, as a change to rolls names them."""
    when: When = None
    """It pays only while this holds. It reads the facts of the thing whose action it is."""
    cost: Id | None = None
    """The counter that it takes 1 from. Without one it is free."""
    name: Annotated[Name | None, WORDING] = None
    """What a free way is called. Defaults to the name of its thing."""
    on_request: bool = False
    """It is used only when the player picks it."""

    @property
    def binds_every_character(self) -> bool:
        return True


Actions = Annotated[
    tuple[Action, ...], Field(max_length=limits.ACTIONS), one_or_several(Action), Key("action")
]


class Thing(Named):
    description: Annotated[LongText, WORDING] = ""
    facts: Annotated[dict[Id, Fact], Field(max_length=limits.FACTS), Key("{owner}: {item}")] = {}
    """Such as its weight or range. Formulas can read those that are numbers, or true or false."""
    tags: Tags = ()
    adds: Adds = {}
    """What it adds to stats, entries, derived stats, pools or budgets. A plain number is for each level."""
    adds_up_to: Annotated[Large | None, Key("{owner}: adds up to")] = None
    """What it adds takes no number above this."""
    at_least: Annotated[
        dict[Id, Amount],
        Field(max_length=limits.ADDS),
        Key("{owner}: raises {item} to", formula=Reads.STAT, in_play=True),
    ] = {}
    """The value to which it raises a stat or a derived stat. The highest wins."""
    becomes: Annotated[
        dict[Id, Amount],
        Field(max_length=limits.ADDS),
        Key("{owner}: turns {item} into", formula=Reads.SO_FAR, in_play=True),
    ] = {}
    """What a derived stat comes to in the end. `so_far` is its value with all else in it."""
    gives: Annotated[
        dict[Id, Quantity],
        Field(max_length=limits.ADDS),
        BeforeValidator(_one_of_each, json_schema_input_type=dict[str, int] | list[str] | str),
        Key("{owner}: gives {item}"),
    ] = {}
    """The entries, features, items, conditions and counters that come with it, and how many."""
    rolls: Annotated[
        tuple[RollChange, ...],
        Field(max_length=limits.ROLL_CHANGES),
        one_or_several(RollChange),
        Key("change to rolls"),
    ] = ()
    actions: Actions = ()
    payments: Annotated[
        tuple[OtherPayment, ...],
        Field(max_length=limits.ROLL_CHANGES),
        one_or_several(OtherPayment),
        Key("way to pay"),
    ] = ()
    forbids: Annotated[Tags, Key("What {owner} forbids")] = ()
    """The tags of the actions that cannot be used while it is in force."""

    @property
    def number_facts(self) -> dict[str, int]:
        """The facts that formulas can read."""
        return {name: int(fact) for name, fact in self.facts.items() if not isinstance(fact, str)}

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return (self.id,)

    @classmethod
    def _with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        actions = data.get("actions")
        for action in actions if isinstance(actions, list) else [actions]:
            # In place, since a misspelt key is traced to its table by identity.
            if isinstance(action, dict) and "name" in data:
                action.setdefault("name", data["name"])
        return super()._with_defaults(data)


class Feature(Thing):
    """Something that a character has without choosing it."""

    when: When = None
    """It is had only while this holds. If anything gives it, it must also be given."""

    @property
    def binds_every_character(self) -> bool:
        return True


class CatalogueItem(Thing):
    """Something that a character can carry."""

    price: Annotated[Price | None, Key("{owner}: price", "prices", money=True)] = None
    """A sum of the game's coins, such as "15 gp", or a number of the smallest. Without one it is not sold."""
    equip: Annotated[bool, Key("{owner} must be equipped")] = False
    """It does what it does only while it is equipped, and once however many are carried."""
    also: Annotated[tuple[Name, ...], Field(max_length=10), one_or_several(Name), WORDING] = ()
    """Other names that people type for it."""
    contents: Annotated[dict[Id, Quantity], Field(max_length=limits.ADDS), Key("{owner}: holds {item}")] = {}
    """The items that arrive in its place when it is bought or given, and how many of each."""
    bundle: Annotated[Quantity, Key("{owner}: how many are sold together")] = 1
    """How many the price buys. They are sold only in such bundles."""
    made_from: Tags = ()
    """It stands for one item for each of these, by id or tag, and each does what both do."""
    called: Name | None = None
    """With `made_from`, what each is called. Here and in `also`, a star stands for the other item's name."""

    @property
    def number_facts(self) -> dict[str, int]:
        return super().number_facts | {EQUIPPED: 0}

    def unpacked(self, quantity: int) -> dict[str, int]:
        """What arrives for so many of it, by id."""
        return {key: count * quantity for key, count in (self.contents or {self.id: 1}).items()}

    def offers_setting(self, key: str) -> bool:
        return self.price is not None


class OnDamage(Model):
    """A check that each hit calls for. Failing it ends the condition."""

    check: Id
    """The stat that is rolled."""
    difficulty: Annotated[Amount, Key(formula=Reads.HIT, in_play=True)]
    """A number or a formula, which can read `damage`."""
    when: When = None
    """It is called for only while this holds."""


class Condition(Thing):
    """Something that is switched on and off in play."""

    max: Annotated[int, Field(ge=1, le=100), WHOLE, Key("{owner}: highest level")] = 1
    """Its highest level, if it has levels."""
    on_rest: OnRest = {}
    """What each rest does. "all" ends it, and an amount takes that many levels off."""
    outlasts: dict[str, str] = {}
    """By rest, a tag. That rest leaves the condition alone while it holds a thing with the tag."""
    ends_when: Annotated[FormulaText | None, Key("{owner} ends when", formula=Reads.STAT, in_play=True)] = (
        None
    )
    """It ends when a change to counters or conditions leaves this true."""
    on_damage: OnDamage | None = None

    def at_level(self, level: int) -> str:
        """Its name, with the level if it has levels."""
        return f"{self.name} {level}" if self.max > 1 else self.name
