"""Handing out the numbers of an array, in any order and with second thoughts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core_rules.character.build import Scores
from core_rules.creation.scoring import Scoring
from core_rules.engine.problems import Code
from core_rules.engine.steps.stats import StatStep
from core_rules.schema.fields import Stat
from core_rules.wording.problems import refusal


@dataclass(frozen=True)
class Placing:
    """Stats whose scores are to be one of some arrays. Its numbers are what is set, without any base."""

    scoring: Scoring
    step: StatStep
    arrays: list[list[int]]
    scores: dict[str, int]
    """The number of each stat that takes part, by id. One that has none yet is at `step.resting`."""

    @classmethod
    def of(cls, scoring: Scoring) -> "Placing | None":
        """The step's own arrays. None where no array binds the build, as for an NPC."""
        step = scoring.step
        if not isinstance(step, StatStep) or scoring.build.npc:
            return None
        arrays = [array for array in step.open_arrays(scoring.evaluation) if array]
        if not arrays:
            return None
        chosen = scoring.evaluation.chosen
        return cls(scoring, step, arrays, {stat.id: chosen[stat.id] for stat in scoring.stats})

    @classmethod
    def of_numbers(cls, scoring: Scoring, numbers: Sequence[int], given: Scores) -> "Placing | None":
        """Numbers from anywhere, for the stats that the game lists. What the build has plays no part."""
        step = scoring.step
        if not isinstance(step, StatStep):
            return None
        scores = {key: given.get(key, step.resting) for key in step.names}
        return cls(scoring, step, [step.to_place(numbers)], scores)

    @cached_property
    def holders(self) -> dict[int, list[Stat]]:
        """The stats that have each number, highest first. It includes numbers that no array has."""
        holders: dict[int, list[Stat]] = {number: [] for array in self.arrays for number in array}
        for stat in self.scoring.stats:
            number = self.scores.get(stat.id, self.step.resting)
            if number != self.step.resting:
                holders.setdefault(number, []).append(stat)
        return dict(sorted(holders.items(), reverse=True))

    @cached_property
    def is_complete(self) -> bool:
        return self.step.to_place(self.scores.values()) in self.arrays

    def wanted(self, number: int) -> int:
        """How many stats can have a number, going by the arrays that the other numbers placed allow."""
        others = Counter({each: len(stats) for each, stats in self.holders.items() if each != number})
        counts = [array.count(number) for array in self.arrays if others <= Counter(array)]
        return max(counts, default=0) or max(array.count(number) for array in self.arrays)

    @cached_property
    def unsettled(self) -> list[int]:
        """The numbers that too few or too many stats have, highest first."""
        if self.is_complete:
            return []
        return [number for number, stats in self.holders.items() if len(stats) != self.wanted(number)]

    def after(self, number: int) -> int:
        """The number to ask about once this one has been dealt with."""
        lower = [each for each in self.unsettled if each <= number]
        return (lower or self.unsettled or [number])[0]

    def given(self, number: int, added: Sequence[str], removed: Sequence[str]) -> dict[str, int]:
        """The scores that give a number to some stats. Those that lose it get theirs in exchange."""
        held = [stat.id for stat in self.holders[number]]
        added = [key for key in added if key not in held]
        removed = [key for key in removed if key in held]
        wanted = self.wanted(number)
        if added and wanted == 1:
            removed = held
        total = len(held) + len(added) - len(removed)
        if added and total > wanted:
            raise refusal(Code.TOO_MANY_HOLDERS, most=wanted, score=self.step.written(number), count=total)
        scores = dict.fromkeys(removed, self.step.resting) | dict.fromkeys(added, number)
        for loser, winner in zip(removed, added, strict=False):
            scores[loser] = self.scores[winner]
        if added:
            scores |= self.only_way_to_finish(scores)
        return scores

    def only_way_to_finish(self, changes: dict[str, int]) -> dict[str, int]:
        """The last number of the array for every stat that has none, if that is all that is left to do."""
        scores = self.scores | changes
        waiting = [key for key, number in scores.items() if number == self.step.resting]
        placed = Counter(number for number in scores.values() if number != self.step.resting)
        possible = [Counter(array) - placed for array in self.arrays if placed <= Counter(array)]
        if len(possible) != 1 or list(possible[0].values()) != [len(waiting)]:
            return {}
        (number,) = possible[0]
        return dict.fromkeys(waiting, number)
