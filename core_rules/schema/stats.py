"""A step of stats with one number each: a point buy, or a list.

The step sets the terms (base, range, cost and link) for all of its stats. A group, a stat or the step's own
entries can each say otherwise.
"""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from core_rules import limits
from core_rules.schema.arrays import Arrays, with_labels_read
from core_rules.schema.fields import (
    WHOLE,
    Amount,
    Blurb,
    DiceText,
    Id,
    Ids,
    Model,
    Name,
    Named,
    Points,
    PoolIds,
    Score,
    ScoreOrFormula,
    Stat,
    Tags,
    Xp,
    one_or_several,
    short_for,
)
from core_rules.schema.keys import WORDING, Key, Reads
from core_rules.schema.pools import OverflowOrPool
from core_rules.schema.requirements import Requirements
from core_rules.schema.steps import Rerolls, StepDefinition
from core_rules.schema.things import Thing
from core_rules.text.cleaning import snake_case

Budget = Annotated[Amount | None, Key("{owner}: point budget", "budget", Reads.GAME)]
Unit = Annotated[Name | None, WORDING]
Base = Annotated[ScoreOrFormula | None, Key("{owner}: base", formula=Reads.STAT)]
Lowest = Annotated[ScoreOrFormula | None, Key("{owner}: lowest score", "range", Reads.STAT)]
Highest = Annotated[ScoreOrFormula | None, Key("{owner}: highest score", "range", Reads.STAT)]
HighestTotal = Annotated[
    ScoreOrFormula | None, Key("{owner}: highest score with additions", "range", Reads.STAT)
]
Ceiling = Annotated[ScoreOrFormula | None, Key("{owner}: highest score in play", "caps", Reads.STAT)]
COST = Key("{owner}: cost", "costs", Reads.POINT)
Costs = Annotated[
    dict[Score, Points], Field(max_length=limits.SCORES_IN_RANGE), Key(change="{owner} have new point costs")
]
Linked = Annotated[Id | None, Key("{owner}: linked to")]
Roll = Annotated[DiceText | None, Key("{owner}: dice", "steps", Reads.GAME, dice=True)]


class Terms(Model):
    base: Base = None
    """What it has for free. Points are counted from here."""
    min: Lowest = None
    max: Highest = None
    max_total: HighestTotal = None
    """The highest for a new character, counting what options and entries add."""
    ceiling: Ceiling = None
    cost: Annotated[Amount | None, COST] = None
    """What each point or level costs. A negative cost gives points back."""
    costs: Costs = {}
    """The whole cost of each score, in place of `cost`."""
    roll: Roll = None
    """The dice that give its score, on top of any base."""
    linked: Linked = None
    """The stat that its formulas call `linked`."""
    tags: Tags = ()
    requires: Requirements = ()
    """These bind each stat or entry that has points in it."""

    def offers_setting(self, key: str) -> bool:
        return getattr(self, key) is not None


class ListedStat(Terms, Thing, Stat):
    """A stat of a point buy, which every character has."""

    @property
    def binds_every_character(self) -> bool:
        return True


class ListEntry(ListedStat):
    """An entry of a list, which a character has once it is taken."""

    allowed: Annotated[bool, Key("{owner} allowed", "options")] = True
    subjects: Annotated[tuple[Name, ...], Field(max_length=limits.SUBJECTS)] = ()
    """It can be taken once for each of these. Among its ids and tags, `subject` stands for that one."""

    @property
    def binds_every_character(self) -> bool:
        return False

    def for_subject(self, subject: str) -> "ListEntry":
        """One of the entries that an entry with subjects stands for. They all have its id as a tag."""
        name, subject_id = f"{self.name} ({subject})", snake_case(subject)
        entry_id = f"{self.id}_{subject_id}"
        if len(name) > limits.NAME or len(entry_id) > limits.NAME:
            raise ValueError(f"“{name}” is longer than {limits.NAME} characters. Shorten it or its id")

        def meant(written: str) -> str:
            return subject_id if written == "subject" else written

        keys = self.model_dump(exclude_defaults=True, exclude={"subjects", "short"})
        for key in ("adds", "at_least", "becomes", "gives"):
            keys[key] = {meant(target): amount for target, amount in keys.get(key, {}).items()}
        for change in keys.get("rolls", ()):
            change["tags"] = tuple(map(meant, change["tags"]))
        for action in keys.get("actions", ()):
            if action["name"] == self.name:
                action["name"] = name
        return ListEntry.model_validate(keys | {"name": name, "id": entry_id, "tags": (*self.tags, self.id)})


def _one_for_each_subject(entries: tuple[ListEntry, ...]) -> tuple[ListEntry, ...]:
    if sum(len(entry.subjects) or 1 for entry in entries) > limits.ENTRIES:
        raise ValueError(f"can have at most {limits.ENTRIES:,} entries, counting one for each subject")
    spelled_out: list[ListEntry] = []
    for entry in entries:
        spelled_out += map(entry.for_subject, entry.subjects) if entry.subjects else [entry]
    return tuple(spelled_out)


Stats = Annotated[
    tuple[Annotated[ListedStat, short_for("name", ListedStat)], ...], Field(max_length=limits.STATS)
]
Entries = Annotated[
    tuple[Annotated[ListEntry, short_for("name", ListEntry)], ...],
    Field(max_length=limits.ENTRIES),
    AfterValidator(_one_for_each_subject),
]


class Group(Terms, Named):
    description: Blurb = ""
    budget: Budget = None
    """Points for this group alone."""
    stats: Stats = ()
    entries: Entries = ()

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return (self.id,)


class OwnTerms(Terms):
    """Lets players write in entries of their own."""

    name: Annotated[Name, WORDING] = "Own entry"
    """What one is called, such as Specialty."""
    example: Annotated[Name | None, WORDING] = None
    """Shown in the empty box, and used for a random character."""
    score_name: Annotated[Name, WORDING] = "Score"
    """What its form calls its score, such as Spell level."""
    links: Ids = ()
    """Each must be linked to one of these stats. A step, group or tag stands for all of its stats."""
    listed_in: Ids = ()
    """Other lists of such things. Their names cannot be written in, and an update gives the listed entry."""


def _table_for_true(value: object) -> object:
    if value is True:
        return {}
    return None if value is False else value


Own = Annotated[
    Annotated[OwnTerms, short_for("name", OwnTerms)] | None,
    BeforeValidator(_table_for_true, json_schema_input_type=OwnTerms | str | bool | None),
]


class Copies(Model):
    """An entry for each of some entries of other lists, with its description, facts and tags."""

    name: Name
    """It follows each one's name in brackets, as in "Spark (book)"."""
    of: Annotated[Tags, Field(min_length=1), Key("What {owner} copies")]
    """Steps, groups and tags. An entry is copied if it is in all of them."""
    marks: Tags = ()
    """Tags that an entry and its copies have while this copy is had."""
    with_entry: bool = False
    """Whoever has the copy is given the entry."""
    with_action: bool = False
    """The copy has the entry's action."""

    @property
    def identity(self) -> str:
        return self.name


class StatsDefinition(StepDefinition):
    kind: Literal["point_buy", "list"]
    """Every character has the stats of a point buy, and only the entries of a list that it takes."""
    stats: Stats = ()
    entries: Entries = ()
    groups: Annotated[tuple[Group, ...], Field(max_length=limits.GROUPS)] = ()
    own: Annotated[Own, Key("own entries")] = None
    copies: Annotated[
        tuple[Copies, ...], Field(max_length=limits.COPIES), one_or_several(Copies), Key("copies")
    ] = ()
    """Entries that it takes from other lists."""

    budget: Budget = None
    """Points to spend. Leave it out if every option of an earlier choice gives one."""
    unit: Unit = None
    """What the points are called, such as AP."""
    pool: Annotated[PoolIds, Key("{owner}: paid from")] = ()
    """The pool that pays for it, or several, the preferred one first."""
    overflow: OverflowOrPool | None = None
    """Where costs go once the budget of the step or of a group is spent."""
    arrays: Arrays = ()
    """The scores must be exactly one of these, unless they are only suggested."""
    roll: Roll = None
    """The dice for each score, such as "3d6". With a budget or arrays too, the player picks a way."""
    in_order: Annotated[bool, Key("{owner}: rolled in order", "steps")] = True
    """If false, the player says which stat gets which of the numbers rolled."""
    rerolls: Rerolls = 0
    """How many times a player may roll again."""
    allow_roll: Annotated[bool, Key("{owner}: rolling allowed", "steps")] = True
    """If false, its dice are switched off."""
    allow_points: Annotated[bool, Key("{owner}: point buy allowed", "steps")] = True
    """If false, its points are switched off, and any suggested arrays bind."""
    allow_arrays: Annotated[bool, Key("{owner}: arrays allowed", "steps")] = True
    """If false, its arrays are switched off."""

    base: Base = None
    min: Lowest = None
    """The lowest score of a new character. Defaults to the base."""
    max: Highest = None
    """The highest score of a new character. In a list it defaults to 1."""
    max_total: HighestTotal = None
    start: Score | None = None
    """Where each score stands when the wizard opens. Defaults to the base, or else to min."""
    floor: Annotated[Score | None, Key("{owner}: lowest score in play")] = None
    """The lowest that an adjustment can take a score. Defaults to min."""
    ceiling: Ceiling = None
    """The highest that upgrades and adjustments can take a score. Defaults to max."""
    cost: Annotated[Amount, COST] = 1
    """What each point above the base costs. A negative cost gives points back."""
    costs: Costs = {}
    """The whole cost of each score, in place of the flat cost."""
    refund_limit: Annotated[Xp | None, Key("{owner}: most points given back", "budget", may_be_none=True)] = (
        None
    )
    """The most that entries with a negative cost give back."""
    must_spend_all: Annotated[bool, Key("{owner}: every point must be spent")] = True
    """If false, unspent points are only a warning."""
    linked: Linked = None
    tags: Tags = ()
    each_requires: Requirements = ()
    """These bind each stat or entry that has points in it."""

    labels: Annotated[dict[Score, Name], Field(max_length=limits.SCORES_IN_RANGE), WORDING] = {}
    """What scores are called, such as d8 or Great."""
    signed: Annotated[bool, WORDING] = False
    """Show a plus sign."""
    step_size: Annotated[int, Field(ge=1, le=100), WHOLE, WORDING] = 1
    """How far the plus and minus buttons move a score."""
    gear: bool = False
    """Its entries are things, and a level is a quantity."""

    @classmethod
    def _with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        if data.get("kind") == "list":
            data = {"max": 1} | data
        return super()._with_defaults(with_labels_read(data))

    @property
    def has_dice(self) -> bool:
        in_groups = [stat for group in self.groups for stat in group.stats]
        return bool(self.roll) or any(each.roll for each in (*self.stats, *self.groups, *in_groups))

    @property
    def has_points(self) -> bool:
        return self.budget is not None or bool(self.pool) or any(g.budget is not None for g in self.groups)

    def offers_setting(self, key: str) -> bool:
        ways = {"allow_roll": self.has_dice, "allow_points": self.has_points, "allow_arrays": self.arrays}
        if key in ways:
            return self.has_dice and bool(ways[key]) and (self.has_points or bool(self.arrays))
        if key in ("roll", "in_order"):
            return self.roll is not None
        if key == "rerolls":
            return self.has_dice
        if key == "cost" and self.has_dice and not self.has_points:
            return False
        if key in ("budget", "min", "max", "max_total", "ceiling", "refund_limit"):
            return self.enforced(key) is not None
        if key == "cost":
            return not self.costs and all(array.suggested for array in self.arrays)
        return super().offers_setting(key)

    def enforced(self, key: str) -> Any:
        if key != "ceiling" or self.kind == "list":
            return super().enforced(key)
        if isinstance(self.ceiling, int) and isinstance(self.max, int):
            return max(self.ceiling, self.max)
        return self.ceiling or self.max_total or self.max
