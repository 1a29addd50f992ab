"""Distributions from icepool. The work of each step is reckoned, and charged, before the step is taken."""

from collections.abc import Mapping
from math import comb

import icepool

from core_rules import limits
from core_rules.dice.expression import (
    ARITHMETIC,
    MOST_EXPLOSIONS,
    Best,
    Dice,
    Expression,
    Labelled,
    Negative,
    Number,
    Operation,
)

# Work is counted in pairs of outcomes that are multiplied. These are what other things cost, as measured.
_STEP = 200
_OUTCOME = 12
_KEPT_STATE = 10
_BITS_THAT_DOUBLE_IT = 1_500
# Python multiplies long numbers in a time that grows by this power of their bytes.
_KARATSUBA, _BYTES_IN_ONE_PAIR = 1.585, 46


class TooMuchWork(Exception):
    pass


class Counting:
    """One expression's allowance of work."""

    def __init__(self) -> None:
        self._left = float(limits.ODDS_WORK)

    def totals(self, expression: Expression) -> icepool.Die:
        match expression:
            case Number(value):
                self._charge(1)
                return icepool.Die([value])
            case Dice():
                return self._together(expression, self._one_die(expression, self._faces(expression)))
            case Labelled(part):
                return self.totals(part)
            case Negative(part):
                return self._combined(icepool.Die([0]), "-", self.totals(part))
            case Operation(left, sign, right):
                return self._combined(self.totals(left), sign, self.totals(right))
            case Best(parts, highest):
                each = {part: self.totals(part) for part in dict.fromkeys(parts)}
                dice = [each[part] for part in parts]
                self._charge(sum(map(len, dice)) * len(dice), bits=_bits(*dice))
                return icepool.highest(dice) if highest else icepool.lowest(dice)
        raise AssertionError(f"{expression} was not filled")

    def with_top_faces(self, dice: Dice) -> dict[tuple[int, int], int]:
        """Takes each number of top faces in turn. A die of pairs would be ten times slower."""
        faces, top = self._faces(dice), dice.faces[-1]
        others = {face: ways for face, ways in faces.items() if face != top}
        if not others or top not in faces:
            tops = 0 if others else dice.count
            return {(total, tops): ways for total, ways in self.totals(dice).items()}
        top_die, other_die = self._one_die(dice, {top: 1}, faces), self._one_die(dice, others, faces)
        top_sums = [] if dice.keep else self._sums(top_die, dice.count)
        other_sums = [] if dice.keep else self._sums(other_die, dice.count)
        # A common denominator, since dice that explode have more ways to fall than those that do not.
        scale = top_die.denominator() * other_die.denominator()
        top_weight = faces[top] * scale // top_die.denominator()
        other_weight = sum(others.values()) * scale // other_die.denominator()
        counted = {}
        for tops in range(dice.count + 1):
            rest = dice.count - tops
            if dice.keep:
                self._charge(len(top_die) + len(other_die), bits=_bits(other_die) * dice.count)
                given = top_die.highest(tops) if tops else other_die.highest(rest)
                weight = other_die.denominator() ** rest if tops else 1
            else:
                given, weight = self._combined(top_sums[tops], "+", other_sums[rest]), 1
            weight *= comb(dice.count, tops) * top_weight**tops * other_weight**rest
            for total, ways in given.items():
                counted[total, tops] = ways * weight
        return counted

    def _charge(self, outcomes: float, pairs: float = 0, bits: float = 0, steps: int = 1) -> None:
        self._left -= (
            steps * _STEP + outcomes * _OUTCOME + (pairs + outcomes) * (1 + bits / _BITS_THAT_DOUBLE_IT)
        )
        if self._left < 0:
            raise TooMuchWork

    def _faces(self, dice: Dice) -> dict[int, int]:
        """The ways of each face of one throw, after its reroll."""
        self._charge(2 * dice.sides)
        rerolled = dice.rerolled_faces
        if rerolled and dice.reroll_once:
            return {face: len(rerolled) + (0 if face in rerolled else dice.sides) for face in dice.faces}
        return {face: 1 for face in dice.faces if face not in rerolled}

    def _one_die(
        self, dice: Dice, first: Mapping[int, int], later: Mapping[int, int] | None = None
    ) -> icepool.Die:
        """What a die is worth with its explosions, from the faces of its first and its later throws."""
        later, exploding = later or first, dice.exploding_faces
        die = icepool.Die([0])
        for faces in [*[later] * (MOST_EXPLOSIONS if exploding else 0), first]:
            again = sum(face in exploding for face in faces)
            self._charge((again + 0.2) * len(die) + len(faces), bits=_bits(die), steps=again + 1)
            worths = [die + dice.worth(face) if face in exploding else dice.worth(face) for face in faces]
            die = icepool.Die(worths, times=list(faces.values()))
        return die

    def _together(self, dice: Dice, die: icepool.Die) -> icepool.Die:
        count, kept = dice.count, dice.kept
        if dice.keep is None or kept in (0, count):
            return self._sum(die, kept)
        bits = _bits(die) * count
        if kept == 1:
            self._charge(len(die), len(die) * bits / 100, bits)
            return die.highest(count) if dice.keep.keeps_highest else die.lowest(count)
        states = len(die) * (kept * (kept * _width(die) / 4 + count) + count**2 / 40)
        self._charge(len(die) * count, _KEPT_STATE * states, bits, steps=len(die) * kept // 2)
        pool = die.pool(count)
        try:
            chosen = pool.highest(kept) if dice.keep.keeps_highest else pool.lowest(kept)
            return icepool.evaluator.SumEvaluator().evaluate(chosen)
        finally:  # its caches are global, and never let go of anything
            icepool.Pool.clear_cache()
            icepool.math.comb_row_cache.clear()

    def _sum(self, die: icepool.Die, count: int) -> icepool.Die:
        """icepool adds one die at a time, which is too slow for 10d100.

        Here the ways of each outcome are the digits of one long number. Its power has those of the sum.
        """
        if count == 1:
            return die
        lowest, outcomes = die.min_outcome(), _width(die) * count + 1
        digit = _bits(die) * max(count, 1) // 8 + 1  # in bytes, with room for every way to fall
        self._charge(2 * outcomes, (outcomes * digit / _BYTES_IN_ONE_PAIR) ** _KARATSUBA)
        digits = (die.quantity(lowest + place).to_bytes(digit, "little") for place in range(_width(die) + 1))
        power = (int.from_bytes(b"".join(digits), "little") ** count).to_bytes(outcomes * digit, "little")
        ways = [int.from_bytes(power[at : at + digit], "little") for at in range(0, len(power), digit)]
        return icepool.Die({lowest * count + place: each for place, each in enumerate(ways) if each})

    def _sums(self, die: icepool.Die, count: int) -> list[icepool.Die]:
        """The sums of none, one and so on, up to this many."""
        before = count + _width(die) * count * (count - 1) / 2
        self._charge(before + _width(die) * count, before * len(die), _bits(die) * count, steps=count)
        sums = [icepool.Die([0])]
        for _ in range(count):
            sums.append(sums[-1] + die)
        return sums

    def _combined(self, left: icepool.Die, sign: str, right: icepool.Die) -> icepool.Die:
        pairs = len(left) * len(right)
        outcomes = min(pairs, _width(left) + _width(right) + 1) if sign in "+-" else pairs
        self._charge(outcomes, pairs, _bits(left, right))
        return left.binary_operator(right, ARITHMETIC[sign])


def _width(die: icepool.Die) -> int:
    return int(die.max_outcome() - die.min_outcome())


def _bits(*dice: icepool.Die) -> int:
    return sum(die.denominator().bit_length() for die in dice)
