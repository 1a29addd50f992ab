"""A check with all its numbers filled in: rolling it, and its exact odds."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import NamedTuple

from core_rules.checks.dice import Dice, Result, Throw, Ways, ways_of_two
from core_rules.checks.outcomes import outcome_of
from core_rules.schema.checks import FAILURE, SUCCESS, Degree, Outcome


class Edge(StrEnum):
    """The dice are thrown twice, and the better or the worse throw counts."""

    ADVANTAGE = auto()
    DISADVANTAGE = auto()


class Term(NamedTuple):
    """A number and what it is called."""

    amount: int
    name: str


@dataclass(frozen=True)
class Odds:
    passing: Fraction
    by_outcome: dict[str, Fraction]
    """By name, for each outcome that could come up. Successes come first."""


@dataclass(frozen=True)
class Roll:
    """A check as it fell."""

    kept: Throw
    dropped: Throw | None
    total: int
    outcome: Outcome | None
    """None if it takes a Difficulty to tell."""
    degree: Term | None


@dataclass(frozen=True)
class Attempt:
    dice: Dice
    added: tuple[Term, ...] = ()
    """What is added to the dice."""
    needed: int | None = None
    """The total from which the margin is counted, if it is known."""
    lower_is_better: bool = False
    target: int = 0
    """What an outcome means by `target`."""
    edge: Edge | None = None
    outcomes: tuple[Outcome, ...] = (SUCCESS, FAILURE)
    degree: Degree | None = None

    def roll(self, rng: Random) -> Roll:
        kept, dropped = self.dice.throw(rng), None
        if self.edge:
            kept, dropped = sorted(
                [kept, self.dice.throw(rng)],
                key=lambda throw: throw.result.natural,
                reverse=self._keeps_higher,
            )
        words = self._words(kept.result)
        outcome = outcome_of(self.outcomes, words)
        return Roll(kept, dropped, words["total"], outcome, self._degree_of(outcome, words))

    @cached_property
    def ways(self) -> Ways:
        if self.edge:
            return ways_of_two(self.dice.ways(), keep_higher=self._keeps_higher)
        return self.dice.ways()

    def odds(self) -> Odds | None:
        """None if it takes a Difficulty to tell the outcome."""
        # A game lists a fumble first so that it overrides the rest, but it is read among the failures.
        best_first = sorted(self.outcomes, key=lambda outcome: (True, None, False).index(outcome.passes))
        by_name = Counter({outcome.name: 0 for outcome in best_first})
        passing = 0
        for result, ways in self.ways.items():
            outcome = outcome_of(self.outcomes, self._words(result))
            if outcome is None:
                return None
            by_name[outcome.name] += ways
            if outcome.passes:
                passing += ways
        every = self.ways.total()
        by_outcome = {name: Fraction(ways, every) for name, ways in by_name.items() if ways}
        return Odds(Fraction(passing, every), by_outcome)

    def rank(self, roll: Roll) -> tuple[int, int]:
        """Orders different characters' rolls from worst to best. The better modifier wins a tie."""
        if self.lower_is_better:
            return self.target - roll.total, self.target
        return roll.total, self.modifier

    def passes_against(self, roll: Roll, difficulty: int) -> bool:
        """Whether a roll that was made with no Difficulty would have passed this one."""
        outcome = outcome_of(self.outcomes, replace(self, needed=difficulty)._words(roll.kept.result))
        return outcome is not None and bool(outcome.passes)

    def chance_of_at_least(self, total: int) -> Fraction:
        """How often the total is this or more."""
        natural = total - self.modifier
        reaching = sum(ways for result, ways in self.ways.items() if result.natural >= natural)
        return Fraction(reaching, self.ways.total())

    @cached_property
    def modifier(self) -> int:
        return sum(term.amount for term in self.added)

    @property
    def _keeps_higher(self) -> bool:
        return (self.edge is Edge.ADVANTAGE) != self.lower_is_better

    def _words(self, result: Result) -> dict[str, int]:
        total = result.natural + self.modifier
        words = {
            "total": total,
            "natural": result.natural,
            "top_faces": result.top_faces,
            "target": self.target,
        }
        if self.needed is not None:
            words["margin"] = self.needed - total if self.lower_is_better else total - self.needed
        return words

    def _degree_of(self, outcome: Outcome | None, words: dict[str, int]) -> Term | None:
        if self.degree is None or outcome is None or not outcome.passes:
            return None
        amount = self.degree.value(words)
        if amount is None:
            return None
        return Term(amount, self.degree.name)
