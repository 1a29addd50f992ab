"""Levels that follow from XP earned, and the XP that each takes."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

from core_rules import limits
from core_rules.engine.plan import XP_EARNED, Plan
from core_rules.schema.extras import LEVEL


def reads_only_xp(plan: Plan) -> bool:
    """Whether the same XP gives every character the same level."""
    formula = plan.formula(str(plan.numbers[LEVEL].base))
    return formula.names == (XP_EARNED,) and not formula.totals


def level_by_xp_alone(plan: Plan, earned: int) -> int:
    """What the level's formula gives, where it `reads_only_xp`."""
    return plan.formula(str(plan.numbers[LEVEL].base)).result(_XpAlone(plan, earned))


def least_xp(level_at: Callable[[int], int], level: int) -> int | None:
    """The XP at which a level is reached. None if no XP gives that level."""
    earned = bisect_left(range(limits.FORMULA_RESULT), level, key=level_at)
    return earned if level_at(earned) == level else None


@dataclass(frozen=True)
class _XpAlone:
    plan: Plan
    earned: int

    def number(self, name: str) -> int:
        return self.earned

    def look_up(self, table: str, row: int) -> int:
        return self.plan.look_up(table, row)

    def total(self, function: str, among: str, each: object) -> int:
        raise KeyError(among)
