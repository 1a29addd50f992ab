"""A check with all its numbers filled in: rolling it, and its exact odds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import NamedTuple

from core_rules import limits
from core_rules.checks.outcomes import outcome_of
from core_rules.dice.expression import Best, Dice, Edge, Expression
from core_rules.dice.odds import ways, ways_with_top_faces
from core_rules.dice.rolling import Result, roll
from core_rules.schema.checks import FAILURE, SUCCESS, Degree, Outcome, any_reads


class Term(NamedTuple):
    """A number and what it is called."""

    amount: int
    name: str


class Fall(NamedTuple):
    """All that an outcome may know about the dice."""

    natural: int
    """What the check's own dice come to: their sum, their successes or the highest."""
    top_faces: int = 0
    extra: int = 0
    """What the dice of a bonus come to."""


@dataclass(frozen=True)
class Odds:
    passing: Fraction
    by_outcome: dict[str, Fraction]
    """By name, for each outcome that could come up. Successes come first."""


@dataclass(frozen=True)
class Roll:
    """A check as it fell."""

    kept: Result
    dropped: Result | None
    extra: Result | None
    fall: Fall
    total: int
    outcome: Outcome | None
    """None if it takes a Difficulty to tell."""
    degree: Term | None


@dataclass(frozen=True)
class Attempt:
    dice: Expression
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
    extra: Expression | None = None
    """A bonus of dice. It is added to the total, and is neither natural nor thrown twice."""
    lowest_total: int | None = None
    """A total that is less counts as this."""

    def roll(self, rng: Random) -> Roll:
        kept, dropped = roll(self._thrown, rng), None
        if self.edge:
            dropped, kept = sorted(kept.parts, key=lambda part: part.kept)
        extra = roll(self.extra, rng) if self.extra else None
        top_faces = 0
        if dice := self._dice_with_top_faces:
            top_faces = sum(die.throws[0].face == dice.faces[-1] for die in kept.dice)
        fall = Fall(kept.total, top_faces, extra.total if extra else 0)
        words = self._words(fall)
        outcome = outcome_of(self.outcomes, words)
        return Roll(kept, dropped, extra, fall, words["total"], outcome, self._degree_of(outcome, words))

    @cached_property
    def ways(self) -> Mapping[Fall, int]:
        """In how many equally likely ways each comes up. Empty if there are too many to count quickly."""
        own = self._own_ways()
        extras = ways(self.extra) if self.extra else {0: 1}
        if not own or not extras or len(own) * len(extras) > limits.RESULTS_JUDGED:
            return {}
        falls = {}
        for (natural, top_faces), count in own.items():
            for extra, times in extras.items():
                falls[Fall(natural, top_faces, extra)] = count * times
        return falls

    def _own_ways(self) -> Mapping[tuple[int, int], int] | None:
        """By natural and top faces. Those are counted only if an outcome reads them."""
        dice = self._dice_with_top_faces
        if dice is None or not any_reads(self.outcomes, "top_faces"):
            return {(natural, 0): count for natural, count in (ways(self._thrown) or {}).items()}
        pairs = ways_with_top_faces(dice)
        if pairs is None or self.edge is None:
            return pairs
        once, twice = ways(dice), ways(self._thrown)
        if once is None or twice is None:
            return None
        # A tie keeps the first throw, so each natural has its top faces in the same shares as in one throw.
        return {pair: count * twice[pair[0]] // once[pair[0]] for pair, count in pairs.items()}

    def odds(self) -> Odds | None:
        """None if it takes a Difficulty to tell the outcome, or if there are no `ways`."""
        return self._odds

    @cached_property
    def _odds(self) -> Odds | None:
        # A game lists a fumble first so that it overrides the rest, but it is read among the failures.
        best_first = sorted(self.outcomes, key=lambda outcome: (True, None, False).index(outcome.passes))
        by_name = Counter({outcome.name: 0 for outcome in best_first})
        passing = 0
        for fall, count in self.ways.items():
            outcome = outcome_of(self.outcomes, self._words(fall))
            if outcome is None:
                return None
            by_name[outcome.name] += count
            if outcome.passes:
                passing += count
        every = by_name.total()
        if not every:
            return None
        by_outcome = {name: Fraction(count, every) for name, count in by_name.items() if count}
        return Odds(Fraction(passing, every), by_outcome)

    def rank(self, roll: Roll) -> tuple[int, int]:
        """Orders different characters' rolls from worst to best. The better modifier wins a tie."""
        if self.lower_is_better:
            return self.target - roll.total, self.target
        return roll.total, self.modifier

    def passes_against(self, roll: Roll, difficulty: int) -> bool:
        """Whether a roll that was made with no Difficulty would have passed this one."""
        outcome = outcome_of(self.outcomes, replace(self, needed=difficulty)._words(roll.fall))
        return outcome is not None and bool(outcome.passes)

    def chance_of_at_least(self, total: int) -> Fraction:
        """How often the total is this or more. There must be `ways`."""
        reaching = sum(count for fall, count in self.ways.items() if self._total(fall) >= total)
        return Fraction(reaching, sum(self.ways.values()))

    @cached_property
    def modifier(self) -> int:
        return sum(term.amount for term in self.added)

    @property
    def _thrown(self) -> Expression:
        if self.edge is None:
            return self.dice
        return Best((self.dice, self.dice), highest=(self.edge is Edge.ADVANTAGE) != self.lower_is_better)

    @property
    def _dice_with_top_faces(self) -> Dice | None:
        """Only a pool and the highest of some dice have any."""
        dice = self.dice
        if isinstance(dice, Dice) and (dice.success or (dice.keep == ("kh", 1) and not dice.explodes)):
            return dice
        return None

    def _total(self, fall: Fall) -> int:
        total = fall.natural + fall.extra + self.modifier
        return total if self.lowest_total is None else max(total, self.lowest_total)

    def _words(self, fall: Fall) -> dict[str, int]:
        total = self._total(fall)
        words = {"total": total, "natural": fall.natural, "top_faces": fall.top_faces, "target": self.target}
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
