"""Dice checks: how they are defined, rolled, and their exact odds."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from core_rules import limits
from core_rules.errors import Refusal
from core_rules.formulas import formula
from core_rules.model.fields import WHOLE, FormulaText, Id, Model, Score
from core_rules.model.keys import Key, Reads

Small = Annotated[int, Field(ge=1, le=limits.DICE), WHOLE]


@dataclass(frozen=True)
class Roll:
    """A check as it fell. Without a Difficulty, `passed` is known only for a fumble."""

    dice: tuple[int, ...]
    total: int
    """Successes in a pool; otherwise the dice plus the bonus."""
    passed: bool | None = None
    chance: Fraction | None = None
    target: int | None = None
    """In a pool, the highest face that is a success."""
    bonus: int = 0
    increment: int | None = None
    critical: bool = False
    fumbled: bool = False


class Typical(Model):
    """The check whose odds an upgrade's preview shows."""

    skill: Score = 0
    difficulty: Score


class Fumble(Model):
    """From this skill score up, this many dice on their highest face fail the check."""

    from_skill: Small
    count: Small


class _Check(Model):
    stats: Annotated[tuple[Id, ...], Field(min_length=1, max_length=limits.STATS)]
    """The stats that can be rolled: stat ids, or step ids for all of a step's stats."""
    sides: Small
    typical: Typical | None = None

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return self.stats


class PoolCheck(_Check):
    """As many dice as the stat; each at or under the skill score is a success."""

    kind: Literal["pool"]
    max_difficulty: Small = 10
    critical: Small | None = None
    """The Increment of Success from which a pass is a critical."""
    fumble: Fumble | None = None
    doubled_skill: Annotated[bool, Key("Dice succeed at twice the skill", "doubled_skill")] = False
    """Count dice at or under twice the skill score."""

    def chance(self, score: int, skill: int, difficulty: int) -> Fraction:
        pool, target = self._pool(score), self._target(skill)
        top_succeeds = target == self.sides
        low_hits = target - top_succeeds
        low_misses = self.sides - 1 - low_hits
        most_tops = min(pool, self.fumble.count - 1) if self.fumble and self._can_fumble(skill) else pool
        ways = sum(
            comb(pool, tops) * comb(pool - tops, hits) * low_hits**hits * low_misses ** (pool - tops - hits)
            for tops in range(most_tops + 1)
            for hits in range(max(difficulty - tops * top_succeeds, 0), pool - tops + 1)
        )
        return Fraction(ways, self.sides**pool)

    def roll(self, score: int, skill: int | None, difficulty: int | None, rng: Random) -> Roll:
        if skill is None:
            raise Refusal(f"This check needs your skill score: add the skill option, 1 to {self.sides}.")
        if not 1 <= skill <= self.sides:
            raise Refusal(f"A skill score is 1 to {self.sides}, not {skill}.")
        if difficulty is not None and not 1 <= difficulty <= self.max_difficulty:
            raise Refusal(f"A Difficulty is 1 to {self.max_difficulty}, not {difficulty}.")
        dice = tuple(rng.randint(1, self.sides) for _ in range(self._pool(score)))
        target = self._target(skill)
        successes = sum(die <= target for die in dice)
        fumbled = bool(
            self.fumble and self._can_fumble(skill) and dice.count(self.sides) >= self.fumble.count
        )
        if difficulty is None:
            return Roll(dice, successes, False if fumbled else None, target=target, fumbled=fumbled)
        passed = successes >= difficulty and not fumbled
        increment = successes - difficulty + 1 if passed else None
        critical = bool(increment and self.critical and increment >= self.critical)
        chance = self.chance(score, skill, difficulty)
        return Roll(dice, successes, passed, chance, target, 0, increment, critical, fumbled)

    def explain(self) -> list[str]:
        under = "twice the skill score" if self.doubled_skill else "the skill score"
        lines = [
            f"Roll as many d{self.sides} as the stat. A die at or under {under} is a success.",
            f"The skill score is 1 to {self.sides}. The check passes when the successes reach the "
            f"Difficulty, 1 to {self.max_difficulty}.",
            "Increment of Success = successes − Difficulty + 1."
            + (f" {self.critical} or more is a critical." if self.critical else ""),
        ]
        if self.fumble:
            lines.append(
                f"With a skill score of {self.fumble.from_skill} or more, {self.fumble.count} or more "
                f"natural {self.sides}s fail the check whatever the successes."
            )
        return lines

    def _pool(self, score: int) -> int:
        return min(max(score, 0), limits.DICE)

    def _target(self, skill: int) -> int:
        return min(skill * 2 if self.doubled_skill else skill, self.sides)

    def _can_fumble(self, skill: int) -> bool:
        return self.fumble is not None and skill >= self.fumble.from_skill


class SumCheck(_Check):
    """A fixed number of dice plus a modifier, against a Difficulty."""

    kind: Literal["sum"]
    dice: Annotated[int, Field(ge=1, le=10), WHOLE] = 1
    modifier: Annotated[FormulaText, Key(formula=Reads.STAT)] = "score"
    """What the stat adds to the dice. `score` is the stat's score."""

    def chance(self, score: int, skill: int, difficulty: int) -> Fraction:
        totals = Counter({self._bonus(score, skill): 1})
        for _ in range(self.dice):
            before, totals = totals, Counter()
            for total, ways in before.items():
                for face in range(1, self.sides + 1):
                    totals[total + face] += ways
        return Fraction(sum(ways for total, ways in totals.items() if total >= difficulty), totals.total())

    def roll(self, score: int, skill: int | None, difficulty: int | None, rng: Random) -> Roll:
        if max(abs(skill or 0), abs(difficulty or 0)) > limits.POINTS:
            raise Refusal(f"A skill bonus or Difficulty can be at most {limits.POINTS:,}.")
        dice = tuple(rng.randint(1, self.sides) for _ in range(self.dice))
        bonus = self._bonus(score, skill or 0)
        total = sum(dice) + bonus
        if difficulty is None:
            return Roll(dice, total, bonus=bonus)
        return Roll(dice, total, total >= difficulty, self.chance(score, skill or 0, difficulty), bonus=bonus)

    def explain(self) -> list[str]:
        return [
            f"Roll {self.dice}d{self.sides} and add {self.modifier}, where score is the stat's "
            "score and division rounds down. A skill bonus, if given, is added too.",
            "The check passes when the total reaches the Difficulty.",
        ]

    def _bonus(self, score: int, skill: int) -> int:
        return formula.parse(self.modifier).value({"score": score}) + skill


def percent(chance: Fraction) -> str:
    """Up to four decimals, and never 0% or 100% unless that is exact."""
    text = f"{float(chance) * 100:.4f}".rstrip("0").rstrip(".")
    if text in ("0", "100") and 0 < chance < 1:
        return "under 0.0001%" if text == "0" else "over 99.9999%"
    return f"{text}%"
