"""A game: the model of its file, and the indexes that the engine works from."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, Field

from core_rules import limits
from core_rules.checks.definition import Check
from core_rules.checks.short_form import PoolCheck, SumCheck
from core_rules.evaluation import recent
from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.plan import XP_EARNED, Plan
from core_rules.evaluation.uses import formula_uses, work_of
from core_rules.game.counters import Counter, Tracker
from core_rules.game.extras import Derived, Ruling, Table, Upgrade
from core_rules.model.build import Build, any_own_key, step_of_own_key
from core_rules.model.fields import LINE, WHOLE, Description, Model, Name, Prose, Xp
from core_rules.model.keys import FORMAT_2_HOUSE_RULES, WORDING, HouseRuleKind, Key, format_2
from core_rules.model.ledger import Progress
from core_rules.model.numbers import Number, Requirements, Role
from core_rules.pools.pool import Pool
from core_rules.steps.catalogue import ListStep
from core_rules.steps.choice import ChoiceStep
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scaled import ScaledStep, scale_key
from core_rules.steps.scored import Average, ScoredStep
from core_rules.steps.step import Step
from core_rules.steps.text import TextStep
from core_rules.text.cleaning import name_key, snake_case

# Every kind of step. A new kind is one module in `steps` and one more name here.
AnyStep = ChoiceStep | PointBuyStep | ScaledStep | ListStep | TextStep

_ALL_HOUSE_RULES = get_args(HouseRuleKind)
_FORMAT_1_HOUSE_RULES = tuple(kind for kind in _ALL_HOUSE_RULES if kind not in FORMAT_2_HOUSE_RULES)


def _game_id(typed: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", typed.lower()):
        raise ValueError("needs 1 to 32 of a-z, 0-9, - and _, such as my-game")
    return typed.lower()


GameId = Annotated[str, AfterValidator(_game_id), LINE]


class Game(Model):
    """A game for Charsmith."""

    format: Annotated[int, Field(ge=1, le=2), WHOLE, WORDING] = 1
    id: GameId
    name: Annotated[Name, WORDING]
    description: Description = ""
    credit: Prose = ""
    starting_xp: Annotated[Xp, Key("Starting XP", "starting_xp")] = 0
    xp_name: Annotated[Name, WORDING] = format_2("XP")
    """What the game calls its XP, such as "skill points"."""
    derived_follow_upgrades: Annotated[
        bool, Key("Derived stats follow upgrades", "derived_follow_upgrades")
    ] = True
    house_rules: Annotated[tuple[HouseRuleKind, ...], Field(max_length=20), WORDING] = _FORMAT_1_HOUSE_RULES
    """The kinds of setting that a server may change. Defaults to all."""
    steps: Annotated[
        tuple[Annotated[AnyStep, Field(discriminator="kind")], ...],
        Field(min_length=1, max_length=limits.STEPS),
        Key(prefix=""),
    ]
    pools: Annotated[tuple[Pool, ...], Field(max_length=limits.POOLS), Key("pool", prefix="pool:")] = (
        format_2(())
    )
    tables: Annotated[tuple[Table, ...], Field(max_length=limits.TABLES), Key("table", prefix="table:")] = (
        format_2(())
    )
    requires: Requirements = format_2(())
    derived: Annotated[tuple[Derived, ...], Field(max_length=limits.DERIVED), Key(prefix="derived:")] = ()
    upgrades: Annotated[
        tuple[Upgrade, ...], Field(max_length=limits.UPGRADES), Key("upgrade", prefix="upgrade:")
    ] = ()
    check: Annotated[
        Annotated[PoolCheck | SumCheck, Field(discriminator="kind")] | None, Key("check", prefix="")
    ] = None
    checks: Annotated[tuple[Check, ...], Field(max_length=limits.CHECKS), Key("check", prefix="check:")] = (
        format_2(())
    )
    trackers: Annotated[tuple[Tracker, ...], Field(max_length=limits.TRACKERS), Key("tracker")] = ()
    counters: Annotated[
        tuple[Counter, ...], Field(max_length=limits.COUNTERS), Key("counter", prefix="counter:")
    ] = format_2(())
    rulings: Annotated[tuple[Ruling, ...], Field(max_length=limits.RULINGS), WORDING] = ()

    @cached_property
    def definition(self) -> str:
        """The whole game as JSON, with every default spelled out so that it never changes meaning."""
        return self.model_dump_json()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.definition.encode()).hexdigest()[:32]

    # Evaluating.

    @cached_property
    def all_numbers(self) -> list[Number]:
        numbers = [number for step in self.steps for number in step.numbers()]
        of_steps = Plan(self.format, numbers, (), {}, {}, ())
        for pool in self.pools:
            numbers.append(
                Number(pool.id, pool.name, Role.POOL, "", f"pools.{pool.id}.size", pool.when, pool.size)
            )
        for derived in self.derived:
            numbers += derived.numbers(of_steps)
        return numbers

    @cached_property
    def plan(self) -> Plan:
        pools = [*(pool for step in self.steps for pool in step.own_pools), *self.pools]
        tables = {table.id: table.rows for table in self.tables}
        return Plan(self.format, self.all_numbers, pools, tables, self._score_labels(), self.requires)

    def _score_labels(self) -> dict[str, int]:
        """The score that each label stands for. A label that means two scores stands for none."""
        meanings: dict[str, set[int]] = {}
        for step in self.steps:
            for score, label in step.score_labels.items():
                meanings.setdefault(snake_case(label), set()).add(score)
        return {label: min(scores) for label, scores in meanings.items() if len(scores) == 1}

    @cached_property
    def work(self) -> int:
        """Roughly how many operations it takes to judge one build."""
        return work_of(self, self.plan)

    @cached_property
    def reads_xp_earned(self) -> bool:
        """Whether an award can change anything but the balance."""
        for use in formula_uses(self, self.plan):
            formula = self.plan.formula(use.text)
            parts = [formula, *(each for _, each in formula.totals if each)]
            if any(XP_EARNED in part.names for part in parts):
                return True
        return False

    def evaluate(
        self,
        build: Build,
        progress: Progress | None = None,
        *,
        opening: str = "",
        without: Collection[str] = (),
        derived_follow_upgrades: bool = True,
        known: Mapping[str, int] | None = None,
    ) -> Evaluation:
        """Every number of a character. With no progress, that is as it would stand at creation.

        `opening` is the id of a step to count as in use though untouched, and `without` those to leave out.
        """
        if progress is None:
            progress = Progress(earned=0 if build.npc else self.starting_xp)
        skipped = {step.id for step in self.steps if step.id != opening and step.is_skipped(build)}
        skipped.update(without)
        inputs = recent.Inputs(self.plan, build, progress, skipped, derived_follow_upgrades, known)
        return recent.evaluated(inputs)

    # Indexes.

    @cached_property
    def steps_by_id(self) -> dict[str, Step]:
        return {step.id: step for step in self.steps}

    @cached_property
    def choice_steps(self) -> list[ChoiceStep]:
        return [step for step in self.steps if isinstance(step, ChoiceStep)]

    @cached_property
    def scored_steps(self) -> list[ScoredStep]:
        return [step for step in self.steps if isinstance(step, ScoredStep)]

    @cached_property
    def gear_steps(self) -> list[Step]:
        return [step for step in self.steps if step.holds_gear]

    @cached_property
    def gear_ids(self) -> dict[str, str]:
        """The id of each gear entry, by the `name_key` of its name."""
        return {name_key(stat.name): stat.id for step in self.gear_steps for stat in step.all_stats}

    @cached_property
    def averages(self) -> list[Average]:
        """The Groups of every step."""
        return [average for step in self.scored_steps for average in step.averages]

    @cached_property
    def step_of(self) -> dict[str, ScoredStep]:
        """The step of each score that the game lists, by key."""
        return {key: step for step in self.scored_steps for key in step.names}

    def step_for(self, key: str) -> ScoredStep | None:
        """The step of a score, which may be a character's own entry."""
        step_id = step_of_own_key(key)
        if step_id is None:
            return self.step_of.get(key)
        if any_own_key(step_id) not in self.plan.numbers:
            return None
        return next(step for step in self.scored_steps if step.id == step_id)

    @cached_property
    def names(self) -> dict[str, str]:
        """The name of every number that the game lists and that can be bought or adjusted, by key."""
        names: dict[str, str] = {}
        for role in (Role.SCORE, Role.DERIVED):
            names |= {number.key: number.name for number in self.plan.with_role(role)}
        return names | {pool.id: pool.name for pool in self.pools if pool.lasting}

    @cached_property
    def text_names(self) -> dict[str, str]:
        return {key: name for step in self.steps for key, name in step.text_names.items()}

    @cached_property
    def all_counters(self) -> list[Counter]:
        """The trackers, as the counters that they are short for, and then the other counters."""
        trackers = [each.as_counter(self.names.get(each.stat, each.stat)) for each in self.trackers]
        return [*trackers, *self.counters]

    @cached_property
    def upgrade_of(self) -> dict[str, Upgrade]:
        """The upgrade that raises each key. A step's own entries are under `any_own_key`."""
        return {key: upgrade for upgrade in self.upgrades for key in self.keys_raised(upgrade)}

    def upgrade_for(self, key: str) -> Upgrade | None:
        """The upgrade that raises a number, which may be a character's own entry."""
        step_id = step_of_own_key(key)
        return self.upgrade_of.get(key if step_id is None else any_own_key(step_id))

    def keys_raised(self, upgrade: Upgrade) -> list[str]:
        keys = self.expand(upgrade.stats)
        if upgrade.raises_scale:
            return [scale_key(key) for key in keys]
        return keys

    @cached_property
    def all_checks(self) -> list[Check]:
        """`[check]`, written out in full, and then `[[checks]]`."""
        if self.check is None:
            return list(self.checks)
        step = self.steps_by_id.get(self.check.stats[0])
        name = step.name if step and len(self.check.stats) == 1 else "Stats"
        return [self.check.in_full(name), *self.checks]

    @cached_property
    def check_of(self) -> dict[str, Check]:
        """The check that rolls each key. A step's own entries are under `any_own_key`."""
        return {key: check for check in self.all_checks for key in self.expand(check.stats)}

    @property
    def doubles_skill(self) -> bool:
        """Whether a pool's dice succeed at twice the score that they must be under."""
        return isinstance(self.check, PoolCheck) and self.check.doubled_skill

    def expand(self, ids: Iterable[str]) -> list[str]:
        """The ids, with that of a step, group or tag replaced by the keys of its stats."""
        return self.plan.expand(ids)

    def start_scores(self) -> dict[str, int]:
        """The scores that every build must hold, as they start."""
        return {key: score for step in self.steps for key, score in step.start_scores().items()}

    # What the model's keys mean here.

    @classmethod
    def _with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        if str(data.get("format")).strip() == "2":
            return {"house_rules": _ALL_HOUSE_RULES} | data
        return data

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return ()

    def needs_format_2(self, key: str) -> bool:
        return key == "house_rules" and any(kind in FORMAT_2_HOUSE_RULES for kind in self.house_rules)

    def offers_setting(self, key: str) -> bool:
        return key != "derived_follow_upgrades" or bool(self.derived and self.upgrades)
