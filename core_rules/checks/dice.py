"""The ways to throw dice. Each can be thrown, and can count exactly how often each result comes up."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import comb
from random import Random
from typing import NamedTuple

MOST_EXPLOSIONS = 20
"""Without an end there would be no list of results to count. A d4 gets there once in a trillion throws."""


class Result(NamedTuple):
    """All that an outcome may know about the dice."""

    natural: int
    """What the dice come to before anything is added: their sum, their successes or the highest."""
    top_faces: int = 0
    """In a pool or among the highest, how many dice show their top face."""


Ways = Counter[Result]
"""In how many equally likely ways each result comes up."""


@dataclass(frozen=True)
class Throw:
    faces: tuple[int, ...]
    counts: tuple[bool, ...]
    """For each die, whether it went into the result."""
    result: Result


@dataclass(frozen=True)
class Sum:
    """Dice that are added up. Fate dice have three sides, from −1."""

    count: int
    sides: int
    lowest: int = 1

    def __str__(self) -> str:
        if self.lowest < 0:
            return f"{self.count}dF"
        return f"{self.count}d{self.sides}"

    def throw(self, rng: Random) -> Throw:
        faces = tuple(rng.randint(self.lowest, self.lowest + self.sides - 1) for _ in range(self.count))
        return Throw(faces, (True,) * self.count, Result(sum(faces)))

    def ways(self) -> Ways:
        by_total = [1]
        padding = [0] * self.sides
        for _ in range(self.count):
            # One more die reaches a total from any of the `sides` totals below it.
            running = list(accumulate([*padding, *by_total, *padding[1:]]))
            by_total = [high - low for low, high in zip(running, running[self.sides :], strict=False)]
        return Ways({Result(total): ways for total, ways in enumerate(by_total, self.count * self.lowest)})


@dataclass(frozen=True)
class Exploding:
    """One die that is thrown again and added whenever it shows its top face."""

    sides: int

    def __str__(self) -> str:
        return f"1d{self.sides}, exploding"

    def throw(self, rng: Random) -> Throw:
        faces = [rng.randint(1, self.sides)]
        while faces[-1] == self.sides and len(faces) <= MOST_EXPLOSIONS:
            faces.append(rng.randint(1, self.sides))
        return Throw(tuple(faces), (True,) * len(faces), Result(sum(faces)))

    def ways(self) -> Ways:
        ways = Ways({Result((MOST_EXPLOSIONS + 1) * self.sides): 1})
        for explosions in range(MOST_EXPLOSIONS + 1):
            for last in range(1, self.sides):
                ways[Result(explosions * self.sides + last)] = self.sides ** (MOST_EXPLOSIONS - explosions)
        return ways


@dataclass(frozen=True)
class Pool:
    """Dice that each succeed or not."""

    count: int
    sides: int
    succeeding: range

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    def throw(self, rng: Random) -> Throw:
        faces = tuple(rng.randint(1, self.sides) for _ in range(self.count))
        counts = tuple(face in self.succeeding for face in faces)
        return Throw(faces, counts, Result(sum(counts), faces.count(self.sides)))

    def ways(self) -> Ways:
        hitting = sum(face in self.succeeding for face in range(1, self.sides))
        missing = self.sides - 1 - hitting
        ways = Ways()
        for tops in range(self.count + 1):
            rest = self.count - tops
            from_tops = tops if self.sides in self.succeeding else 0
            for hits in range(rest + 1):
                orders = comb(self.count, tops) * comb(rest, hits)
                ways[Result(from_tops + hits, tops)] = orders * hitting**hits * missing ** (rest - hits)
        return +ways  # without the results that cannot come up


@dataclass(frozen=True)
class Highest:
    """The highest of some dice or, with none, the lower of two."""

    count: int
    sides: int

    def __str__(self) -> str:
        if self.count == 0:
            return f"no dice, so the lower of 2d{self.sides}"
        return f"the highest of {self.count}d{self.sides}"

    def throw(self, rng: Random) -> Throw:
        faces = tuple(rng.randint(1, self.sides) for _ in range(self.count or 2))
        result = Result(max(faces), faces.count(self.sides))
        if self.count == 0:
            result = Result(min(faces))
        return Throw(faces, tuple(face == result.natural for face in faces), result)

    def ways(self) -> Ways:
        count, sides = self.count, self.sides
        if count == 0:
            return Ways({Result(face): 2 * (sides - face) + 1 for face in range(1, sides + 1)})
        ways = Ways({Result(face): face**count - (face - 1) ** count for face in range(1, sides)})
        for tops in range(1, count + 1):
            ways[Result(sides, tops)] = comb(count, tops) * (sides - 1) ** (count - tops)
        return +ways


Dice = Sum | Exploding | Pool | Highest


def ways_of_two(ways: Ways, *, keep_higher: bool) -> Ways:
    """The ways when the dice are thrown twice and one throw is kept: on a tie, the first."""
    by_natural = Counter[int]()
    for result, count in ways.items():
        by_natural[result.natural] += count
    beaten, so_far = {}, 0
    for natural in sorted(by_natural, reverse=not keep_higher):
        beaten[natural] = so_far
        so_far += by_natural[natural]
    kept = Ways()
    for result, count in ways.items():
        # It beats the other throw from either place, and ties with it from the first.
        kept[result] = count * (2 * beaten[result.natural] + by_natural[result.natural])
    return kept
