"""Every way to throw dice, against icepool and against trying every throw."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from core_rules.checks.attempt import Attempt, Edge, Term
from core_rules.checks.dice import MOST_EXPLOSIONS, Exploding, Highest, Pool, Sum
from tests.cogs.playing import LoadedDice


def chances(ways):
    return {result: Fraction(count, ways.total()) for result, count in ways.items()}


def icepools(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def naturals(attempt):
    ways = Counter()
    for result, count in attempt.ways.items():
        ways[result.natural] += count
    return chances(ways)


def successes(count, sides, succeeding):
    return count @ icepool.d(sides).map(lambda face: int(face in succeeding))


THROWS = [
    *((Sum(count, sides), count @ icepool.d(sides)) for count in (1, 2, 3, 10) for sides in (1, 6, 20)),
    (Sum(1, 100), icepool.d100),
    (Sum(4, 3, lowest=-1), 4 @ icepool.Die([-1, 0, 1])),
    *((Exploding(sides), icepool.d(sides).explode(depth=MOST_EXPLOSIONS)) for sides in (2, 4, 8, 12)),
    *((Highest(count, 6), icepool.d6.highest(count)) for count in range(1, 8)),
    (Highest(0, 6), icepool.d6.lowest(2)),
    *(
        (Pool(count, 10, succeeding), successes(count, 10, succeeding))
        for count in (0, 1, 7, 30)
        for succeeding in (range(1, 4), range(1, 11), range(6, 11), range(10, 11), range(11, 11))
    ),
]


@pytest.mark.parametrize(("dice", "die"), THROWS, ids=lambda each: repr(each)[:40])
def test_odds_equal_icepools(dice, die):
    higher, lower = icepools(icepool.highest(die, die)), icepools(icepool.lowest(die, die))
    assert naturals(Attempt(dice)) == icepools(die)
    assert naturals(Attempt(dice, edge=Edge.ADVANTAGE)) == higher
    assert naturals(Attempt(dice, edge=Edge.DISADVANTAGE)) == lower
    assert naturals(Attempt(dice, edge=Edge.ADVANTAGE, lower_is_better=True)) == lower
    assert naturals(Attempt(dice, edge=Edge.DISADVANTAGE, lower_is_better=True)) == higher


@pytest.mark.parametrize("edge", [None, *Edge])
@pytest.mark.parametrize("lower_is_better", [False, True])
@pytest.mark.parametrize(
    ("dice", "count", "faces"),
    [
        (Sum(2, 4), 2, range(1, 5)),
        (Sum(3, 3, lowest=-1), 3, range(-1, 2)),
        (Pool(3, 3, range(1, 2)), 3, range(1, 4)),
        (Pool(3, 3, range(2, 4)), 3, range(1, 4)),
        (Highest(3, 3), 3, range(1, 4)),
        (Highest(0, 4), 2, range(1, 5)),
    ],
)
def test_the_odds_are_those_of_the_rolls_that_are_made(dice, count, faces, edge, lower_is_better):
    attempt = Attempt(dice, edge=edge, lower_is_better=lower_is_better)
    throws = product(faces, repeat=count * 2 if edge else count)
    rolled = Counter(attempt.roll(LoadedDice(*throw)).kept.result for throw in throws)
    assert chances(rolled) == chances(attempt.ways)


def test_the_81_throws_of_fate_dice():
    ways = {result.natural: count for result, count in Sum(4, 3, lowest=-1).ways().items()}
    assert ways == dict(zip(range(-4, 5), [1, 4, 10, 16, 19, 16, 10, 4, 1], strict=True))


def test_a_die_explodes_until_it_shows_another_face_or_reaches_the_limit():
    assert Attempt(Exploding(8), (Term(1, "bonus"),)).roll(LoadedDice(8, 8, 3)).total == 20
    endless = LoadedDice(*[4] * 30)
    assert Attempt(Exploding(4)).roll(endless).total == 84
    assert len(endless.faces) == 9
