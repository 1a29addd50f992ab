from fractions import Fraction
from types import SimpleNamespace

import icepool
import pytest

from core_rules import read_game
from core_rules.checks.check import percent
from core_rules.rulebook import house_rules
from tests.core_rules.samples import FIFTH, RAINWALL, SCALED, refusal, small_game

POOL, DOUBLED = RAINWALL.check, house_rules.apply(RAINWALL, {"doubled_skill": True}).check


def loaded(*faces):
    dice = iter(faces)
    return SimpleNamespace(randint=lambda low, high: next(dice))


@pytest.mark.parametrize("skill", range(1, 11))
@pytest.mark.parametrize(("check", "factor"), [(POOL, 1), (DOUBLED, 2)])
def test_pool_odds_equal_icepools(check, factor, skill):
    die = icepool.d10.map(lambda face: icepool.Vector((int(face <= skill * factor), int(face == 10))))
    for pool in range(1, 11):
        successes = (pool @ die).map(lambda hits, tens: 0 if skill >= 9 and tens >= 2 else hits, star=True)
        for difficulty in range(1, 11):
            assert check.chance(pool, skill, difficulty) == successes.probability(">=", difficulty)


def test_sum_odds_equal_icepools():
    two_dice = read_game(small_game(check={"kind": "sum", "stats": ["stats"], "dice": 2, "sides": 6})).check
    for score in range(1, 31):
        d20, two_d6 = icepool.d20 + (score - 10) // 2 + 2, 2 @ icepool.d6 + score
        for difficulty in range(-5, 36):
            assert FIFTH.check.chance(score, 2, difficulty) == d20.probability(">=", difficulty)
            assert two_dice.chance(score, 0, difficulty) == two_d6.probability(">=", difficulty)


def test_the_quoted_odds():
    assert [percent(POOL.chance(7, skill, 4)) for skill in (5, 3)] == ["50%", "12.6036%"]
    assert POOL.chance(10, 10, 1) < POOL.chance(2, 10, 1)


def test_only_certainty_is_shown_as_certain():
    tiny = Fraction(1, 10**9)
    shown = [percent(chance) for chance in (0, tiny, 1 - tiny, 1)]
    assert shown == ["0%", "under 0.0001%", "over 99.9999%", "100%"]


@pytest.mark.parametrize(
    ("check", "dice", "skill", "difficulty", "outcome"),
    [
        (POOL, (5, 6, 1, 10), 5, 2, (2, True, 1, False, False)),
        (POOL, (5, 6, 1, 10), 5, 3, (2, False, None, False, False)),
        (POOL, (1, 2, 3, 9), 5, 2, (3, True, 2, False, False)),
        (POOL, (1, 2, 3, 4), 5, 2, (4, True, 3, True, False)),
        (POOL, (1, 1, 10, 10), 8, 1, (2, True, 2, False, False)),
        (POOL, (1, 1, 10, 10), 9, 1, (2, False, None, False, True)),
        (POOL, (1, 1, 1, 10), 10, 4, (4, True, 1, False, False)),
        (POOL, (1, 1, 10, 10), 10, None, (4, False, None, False, True)),
        (POOL, (1, 9), 5, None, (1, None, None, False, False)),
        (DOUBLED, (6, 7), 3, 1, (1, True, 1, False, False)),
        (DOUBLED, (10, 10), 5, 2, (2, True, 1, False, False)),
        (DOUBLED, (10, 10), 9, 2, (2, False, None, False, True)),
    ],
)
def test_pool_rolls(check, dice, skill, difficulty, outcome):
    roll = check.roll(len(dice), skill, difficulty, loaded(*dice))
    assert (roll.dice, (roll.total, roll.passed, roll.increment, roll.critical, roll.fumbled)) == (
        dice,
        outcome,
    )


def test_a_d20_roll_passes_on_a_tie():
    roll = FIFTH.check.roll(9, None, 11, loaded(12))
    assert (roll.total, roll.bonus, roll.passed, roll.chance) == (11, -1, True, Fraction(9, 20))


@pytest.mark.parametrize(("skill", "difficulty"), [(None, 3), (0, 3), (11, 3), (5, 0), (5, 11)])
def test_skill_and_difficulty_are_1_to_10(skill, difficulty):
    assert "1 to 10" in refusal(POOL.roll, 5, skill, difficulty, loaded())


def test_aptitude_and_scale_has_no_dice_rule():
    assert SCALED.check is None
