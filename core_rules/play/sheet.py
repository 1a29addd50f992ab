"""A character's numbers as they stand, worked out from what was decided."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from core_rules import limits
from core_rules.checks.check import PoolCheck, SumCheck
from core_rules.game.definition import Game
from core_rules.model.build import Build, Scores
from core_rules.model.fields import Stat
from core_rules.model.ledger import Entry, Progress
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scaled import ScaledStep, scale_key
from core_rules.steps.scored import ScoredStep


class Row(NamedTuple):
    """One line of a sheet."""

    stat: Stat
    text: str
    value: int
    scale: int | None = None
    bar: tuple[int, int] | None = None
    """The values at which the score's bar is empty and full. Computed stats have no bar."""
    bought: int = 0
    adjusted: int = 0
    scale_bought: int = 0
    scale_adjusted: int = 0


@dataclass(frozen=True)
class Section:
    title: str
    rows: list[Row]
    computed: bool = False


@dataclass(frozen=True)
class Gauge:
    """A tracker, such as Life Points."""

    key: str
    name: str
    current: int
    maximum: int
    down: bool


@dataclass(frozen=True)
class Sheet:
    """`made_under` is the version of the game at creation; `latest` is the table's, if it has one."""

    made_under: Game
    build: Build
    progress: Progress = field(default_factory=Progress)
    latest: Game | None = None

    @property
    def current(self) -> Game:
        """The version that prices, caps and dice come from."""
        return self.latest or self.made_under

    @cached_property
    def scores(self) -> dict[str, int]:
        return _added(self.build.scores, self.progress.bought, self.progress.adjusted)

    @cached_property
    def values(self) -> dict[str, int]:
        """Every number on the sheet: scores, Groups and derived stats."""
        follow = self.current.derived_follow_upgrades
        inputs = self._with_groups(
            self.scores if follow else _added(self.build.scores, self.progress.adjusted)
        )
        derived = {}
        for key, formula in self.made_under.formulas.items():
            inputs[key] = derived[key] = formula.value(inputs)
        return self._with_groups(self.scores) | _added(derived, self.progress.bought, self.progress.adjusted)

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each choice made, as the step's name and the option's."""
        steps = self.made_under.choice_steps
        return [(step.name, option.name) for step in steps if (option := step.chosen(self.build))]

    @cached_property
    def sections(self) -> list[Section]:
        sections = []
        for step in self.made_under.scored_steps:
            sections.append(Section(step.name, self.step_rows(step)))
            if isinstance(step, ScaledStep):
                sections.append(Section("Groups", self.group_rows(step), computed=True))
        if self.made_under.derived:
            sections.append(Section("Derived stats", self.derived_rows(), computed=True))
        return sections

    def step_rows(self, step: ScoredStep) -> list[Row]:
        low, high = step.play_span(step.all_stats[0].id)
        if isinstance(step, PointBuyStep):
            low = step.min
            if step.stats[0].id not in self.made_under.upgrade_of:
                high = max(step.max, *(self.scores[key] for key in step.labels))
        bar = (min(low, 0), max(high, min(low, 0) + 1))
        return [self._row(stat, step.show(stat.id, self.scores), bar, step) for stat in step.all_stats]

    def group_rows(self, step: ScaledStep) -> list[Row]:
        return [self._row(group, step.show(group.id, self.values), None, step) for group in step.groups]

    def derived_rows(self) -> list[Row]:
        return [
            self._row(each, format(self.values[each.id], "+" if each.signed else ""))
            for each in self.made_under.derived
        ]

    @cached_property
    def gauges(self) -> list[Gauge]:
        keys = [tracker.stat for tracker in (*self.made_under.trackers, *self.current.trackers)]
        gauges = []
        for key in [key for key in dict.fromkeys(keys) if key in self.made_under.labels][: limits.TRACKERS]:
            maximum, damage = max(self.values[key], 0), self.progress.damage.get(key, 0)
            gauges.append(
                Gauge(
                    key, self.made_under.labels[key], max(maximum - damage, 0), maximum, 0 < damage >= maximum
                )
            )
        return gauges

    @property
    def check(self) -> PoolCheck | SumCheck | None:
        return self.current.check

    @property
    def rollable(self) -> list[str]:
        keys = self.current.expand(self.check.stats) if self.check else []
        return [key for key in keys if key in self.made_under.labels]

    def after(self, entry: Entry, undone: Entry | None = None) -> "Sheet":
        return replace(self, progress=self.progress.after(entry, undone))

    def shares(self, key: str) -> bool:
        """Whether the table's version still has this number, as the same kind of thing."""
        return key in self.made_under.labels.keys() & self.current.labels.keys() and type(
            self.made_under.step_of.get(key)
        ) is type(self.current.step_of.get(key))

    def text_of(self, key: str) -> str:
        """A number as the sheet writes it; for a Scale, the whole pair."""
        step = self.made_under.step_of.get(key)
        if isinstance(step, ScaledStep):
            return step.show(step.stat_of[key].id, self.scores)
        return str(self.values[key])

    def distance_from_range(self, key: str) -> tuple[int, str]:
        """How far a number is outside what play allows (0 if it fits), and the rule that says so."""
        step = (self.current if self.shares(key) else self.made_under).step_of.get(key)
        if step is not None:
            return step.distance_from_range(key, self.scores)
        gained = self.progress.bought.get(key, 0) + self.progress.adjusted.get(key, 0)
        rule = f"a derived stat can change by at most {limits.FORMULA_RESULT:,}"
        return max(abs(gained) - limits.FORMULA_RESULT, 0), rule

    def objection(self, changed: "Sheet", key: str) -> str | None:
        """Why a number may not change so. A step back towards legal is allowed, for rules can tighten."""
        if key not in self.made_under.labels:
            return None
        distance, rule = changed.distance_from_range(key)
        if distance <= self.distance_from_range(key)[0]:
            return None
        return f"That would make {self.made_under.labels[key]} {changed.text_of(key)}, but {rule}."

    def _with_groups(self, scores: Scores) -> dict[str, int]:
        result = dict(scores)
        for step in self.made_under.scored_steps:
            result |= step.group_scores(scores)
        return result

    def _row(
        self, stat: Stat, text: str, bar: tuple[int, int] | None = None, step: ScoredStep | None = None
    ) -> Row:
        bought, adjusted = self.progress.bought, self.progress.adjusted
        scale = scale_key(stat.id) if isinstance(step, ScaledStep) else ""
        return Row(
            stat,
            text,
            self.values[stat.id],
            self.values.get(scale),
            bar,
            bought.get(stat.id, 0),
            adjusted.get(stat.id, 0),
            bought.get(scale, 0),
            adjusted.get(scale, 0),
        )


def _added(base: Scores, *changes: Mapping[str, int]) -> dict[str, int]:
    result = dict(base)
    for change in changes:
        for key in change.keys() & result.keys():
            result[key] += change[key]
    return result
