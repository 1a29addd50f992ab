"""A step that buys Aptitude/Scale pairs, arranged in Groups."""

from typing import Annotated, Literal

from pydantic import Field

from core_rules import limits
from core_rules.schema.fields import Count, Model, Score, Stat, short_for
from core_rules.schema.keys import Key
from core_rules.schema.stats import Budget, Unit
from core_rules.schema.steps import StepDefinition


class AveragedStat(Stat):
    @property
    def binds_every_character(self) -> bool:
        return True


class Average(AveragedStat):
    """A Group: it is worked out from its stats, and never bought."""

    stats: Annotated[
        tuple[Annotated[AveragedStat, short_for("name", AveragedStat)], ...],
        Field(min_length=1, max_length=10),
    ]


class Scale(Model):
    min: Annotated[Score, Key("{owner}: lowest Aptitude at Scale {item}", "range")]
    """The lowest Aptitude at this Scale."""
    max: Annotated[Score, Key("{owner}: highest Aptitude at Scale {item}", "range")]
    """The highest Aptitude at this Scale."""
    cost: Annotated[Count, Key("{owner}: cost of Scale {item}", "costs")] = 0
    """Points to reach this Scale from the one below."""

    @property
    def binds_every_character(self) -> bool:
        return True


class ScaledDefinition(StepDefinition):
    kind: Literal["scaled"]
    budget: Budget = None
    """Points to spend. Leave it out if every option of an earlier choice gives one."""
    unit: Unit = None
    """What the points are called, such as AP."""
    groups: Annotated[tuple[Average, ...], Field(min_length=1, max_length=30)]
    scales: Annotated[tuple[Scale, ...], Field(min_length=1, max_length=limits.SCALES), Key("Scale")]
    """Scale 1 first."""
    start_aptitude: Annotated[Score, Key("{owner}: starting Aptitude")]
    """Where each Aptitude starts. It cannot be sold below this."""
    start_scale: Annotated[Count, Key("{owner}: starting Scale")]
    scale_downs: Annotated[Count, Key("{owner}: steps of scaling down")] = 1
    """How many steps below the start each stat's Scale may go."""
    spare_xp: Annotated[Count, Key("{owner}: XP for each spare point")] = 0
    """XP for each point that cannot be spent."""

    def offers_setting(self, key: str) -> bool:
        if key == "budget":
            return self.budget is not None
        return super().offers_setting(key)
