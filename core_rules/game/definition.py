"""A game: the model of its file, and the indexes that the engine works from."""

import hashlib
import re
from collections.abc import Iterable
from functools import cached_property
from graphlib import TopologicalSorter
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Discriminator, Field, Tag

from core_rules import limits
from core_rules.checks.check import PoolCheck, SumCheck
from core_rules.formulas import formula
from core_rules.model.fields import (
    LINE,
    WHOLE,
    Count,
    Description,
    FormulaText,
    Id,
    Model,
    Name,
    Named,
    Prose,
    Score,
    Stat,
    Xp,
)
from core_rules.steps.choice import ChoiceStep
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scaled import Group, ScaledStep, scale_key
from core_rules.steps.scored import ScoredStep

Step = ChoiceStep | PointBuyStep | ScaledStep
HouseRuleKind = Literal[
    "budget", "range", "starting_xp", "prices", "caps", "options", "derived_follow_upgrades", "doubled_skill"
]


def _game_id(typed: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", typed.lower()):
        raise ValueError("needs 1 to 32 of a-z, 0-9, - and _, such as my-game")
    return typed.lower()


def _price_form(value: object) -> str:
    if isinstance(value, dict):
        return "table"
    return "formula" if isinstance(value, str) and not value.strip().isdecimal() else "number"


GameId = Annotated[str, AfterValidator(_game_id), LINE]
Price = Annotated[
    Annotated[Xp, Tag("number")]
    | Annotated[FormulaText, Tag("formula")]
    | Annotated[dict[Score, Xp], Field(max_length=limits.SCORES_IN_RANGE), Tag("table")],
    Discriminator(_price_form),
]


class Derived(Stat):
    formula: FormulaText
    """Whole-number arithmetic over stat ids. Division rounds down."""
    signed: bool = False
    """Show a plus sign, as for a modifier."""


class Upgrade(Named):
    stats: Annotated[tuple[Id, ...], Field(min_length=1, max_length=limits.STATS)]
    """What it raises: stat ids, derived stat ids, or step ids for all of a step's stats."""
    price: Price
    """XP: a number, a formula of `score` (the score before buying), or a table by the score after."""
    amount: Annotated[int, Field(ge=1, le=limits.SCORE), WHOLE] = 1
    limit: Count | None = None
    """The most that purchases can add to each stat."""
    raises_scale: bool = False
    """In a scaled step, raise the Scale and not the Aptitude."""


class Tracker(Model):
    stat: Id
    """The stat or derived stat that is the maximum."""


class Ruling(Model):
    name: Name
    text: Prose


class Game(Model):
    """A point-buy game for Charsmith."""

    format: Annotated[int, Field(ge=1, le=1), WHOLE] = 1
    id: GameId
    name: Name
    description: Description = ""
    credit: Prose = ""
    starting_xp: Xp = 0
    derived_follow_upgrades: bool = True
    house_rules: Annotated[tuple[HouseRuleKind, ...], Field(max_length=20)] = get_args(HouseRuleKind)
    """The kinds of setting that a server may change. Defaults to all."""
    steps: Annotated[
        tuple[Annotated[Step, Field(discriminator="kind")], ...], Field(min_length=1, max_length=limits.STEPS)
    ]
    derived: Annotated[tuple[Derived, ...], Field(max_length=limits.DERIVED)] = ()
    upgrades: Annotated[tuple[Upgrade, ...], Field(max_length=limits.UPGRADES)] = ()
    check: Annotated[PoolCheck | SumCheck, Field(discriminator="kind")] | None = None
    trackers: Annotated[tuple[Tracker, ...], Field(max_length=limits.TRACKERS)] = ()
    rulings: Annotated[tuple[Ruling, ...], Field(max_length=limits.RULINGS)] = ()

    @cached_property
    def definition(self) -> str:
        """The whole game as JSON, with every default spelled out so that it never changes meaning."""
        return self.model_dump_json()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.definition.encode()).hexdigest()[:32]

    @cached_property
    def choice_steps(self) -> list[ChoiceStep]:
        return [step for step in self.steps if isinstance(step, ChoiceStep)]

    @cached_property
    def scored_steps(self) -> list[ScoredStep]:
        return [step for step in self.steps if isinstance(step, ScoredStep)]

    @cached_property
    def groups(self) -> list[Group]:
        return [group for step in self.steps if isinstance(step, ScaledStep) for group in step.groups]

    @cached_property
    def step_of(self) -> dict[str, ScoredStep]:
        return {key: step for step in self.scored_steps for key in step.labels}

    @cached_property
    def labels(self) -> dict[str, str]:
        """The name of every number that can be bought or adjusted, by key."""
        scores = {key: step.labels[key] for key, step in self.step_of.items()}
        return scores | {each.id: each.name for each in self.derived}

    @cached_property
    def formulas(self) -> dict[str, formula.Formula]:
        """Each derived stat's formula, after those that it uses."""
        parsed = {each.id: formula.parse(each.formula) for each in self.derived}
        order = TopologicalSorter({key: each.names for key, each in parsed.items()}).static_order()
        return {key: parsed[key] for key in order if key in parsed}

    @cached_property
    def upgrade_of(self) -> dict[str, Upgrade]:
        return {key: upgrade for upgrade in self.upgrades for key in self.keys_raised(upgrade)}

    def keys_raised(self, upgrade: Upgrade) -> list[str]:
        return [scale_key(key) if upgrade.raises_scale else key for key in self.expand(upgrade.stats)]

    def expand(self, ids: Iterable[str]) -> list[str]:
        """The ids, with each step's id replaced by those of its stats."""
        members = {step.id: [stat.id for stat in step.all_stats] for step in self.scored_steps}
        keys = (key for each in ids for key in ([each] if each in self.labels else members.get(each, [each])))
        return list(dict.fromkeys(keys))

    def start_scores(self) -> dict[str, int]:
        return {key: score for step in self.scored_steps for key, score in step.start_scores().items()}
