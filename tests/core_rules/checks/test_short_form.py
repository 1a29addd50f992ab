"""The `[check]` table."""

from fractions import Fraction

import icepool
import pytest

from core_rules import read_game
from core_rules.checks.report import percent
from core_rules.rulebook import house_rules
from tests.core_rules.checks.rolling import chance, ready, rolled, with_scores
from tests.core_rules.samples import FIFTH, RAINWALL, SCALED, refusal, small_game

DOUBLED = house_rules.apply(RAINWALL, {"doubled_skill": True})


@pytest.mark.parametrize("skill", range(1, 11))
@pytest.mark.parametrize(("game", "factor"), [(RAINWALL, 1), (DOUBLED, 2)], ids=["standard", "doubled"])
def test_pool_odds_equal_icepools(game, factor, skill):
    die = icepool.d10.map(lambda face: icepool.Vector((int(face <= skill * factor), int(face == 10))))
    for pool in range(1, 11):
        character = with_scores(game, strength=pool)
        successes = (pool @ die).map(lambda hits, tens: 0 if skill >= 9 and tens >= 2 else hits, star=True)
        for difficulty in range(1, 11):
            expected = successes.probability(">=", difficulty)
            assert chance(character, "strength", skill=skill, difficulty=difficulty) == expected


def test_sum_odds_equal_icepools():
    two_dice = read_game(small_game(check={"kind": "sum", "stats": ["stats"], "dice": 2, "sides": 6}))
    for score in range(1, 31, 3):
        hero, other = with_scores(FIFTH, strength=score), with_scores(two_dice, might=score)
        d20, two_d6 = icepool.d20 + (score - 10) // 2 + 2, 2 @ icepool.d6 + score
        for difficulty in range(-5, 36):
            assert chance(hero, "strength", skill=2, difficulty=difficulty) == d20.probability(
                ">=", difficulty
            )
            assert chance(other, "might", difficulty=difficulty) == two_d6.probability(">=", difficulty)


def test_the_quoted_odds():
    seven, two, ten = (with_scores(RAINWALL, strength=score) for score in (7, 2, 10))
    shown = [percent(chance(seven, "strength", skill=skill, difficulty=4)) for skill in (5, 3)]
    assert shown == ["50%", "12.6036%"]
    assert chance(ten, "strength", skill=10, difficulty=1) < chance(two, "strength", skill=10, difficulty=1)


def test_only_certainty_is_shown_as_certain():
    tiny = Fraction(1, 10**9)
    shown = [percent(chance) for chance in (0, tiny, 1 - tiny, 1)]
    assert shown == ["0%", "under 0.0001%", "over 99.9999%", "100%"]


@pytest.mark.parametrize(
    ("doubled", "dice", "skill", "difficulty", "expected"),
    [
        (False, (5, 6, 1, 10), 5, 2, ("2 successes", "Success", 1)),
        (False, (5, 6, 1, 10), 5, 3, ("2 successes", "Failure", None)),
        (False, (1, 2, 3, 9), 5, 2, ("3 successes", "Success", 2)),
        (False, (1, 2, 3, 4), 5, 2, ("4 successes", "Critical success", 3)),
        (False, (1, 1, 10, 10), 8, 1, ("2 successes", "Success", 2)),
        (False, (1, 1, 10, 10), 9, 1, ("2 successes", "Failure", None)),
        (False, (1, 1, 1, 10), 10, 4, ("4 successes", "Success", 1)),
        (False, (1, 1, 10, 10), 10, None, ("4 successes", "Failure", None)),
        (False, (1, 9), 5, None, ("1 success", "", None)),
        (True, (6, 7), 3, 1, ("1 success", "Success", 1)),
        (True, (10, 10), 5, 2, ("2 successes", "Success", 1)),
        (True, (10, 10), 9, 2, ("2 successes", "Failure", None)),
    ],
)
def test_pool_rolls(doubled, dice, skill, difficulty, expected):
    character = with_scores(DOUBLED if doubled else RAINWALL, strength=len(dice))
    report = rolled(character, "strength", dice, skill=skill, difficulty=difficulty)
    assert (report.result, report.outcome, report.degree and report.degree.amount) == expected


def test_a_d20_roll_passes_on_a_tie():
    report = rolled(with_scores(FIFTH, strength=9), "strength", [12], difficulty=11)
    assert (report.result, report.passes, report.odds) == ("11", True, ("The chance to pass was 45%.",))


@pytest.mark.parametrize(("skill", "difficulty"), [(None, 3), (0, 3), (11, 3), (5, 0), (5, 11)])
def test_skill_and_difficulty_are_1_to_10(skill, difficulty):
    assert "1 to 10" in refusal(ready, with_scores(RAINWALL), "strength", skill=skill, difficulty=difficulty)


def test_aptitude_and_scale_has_no_dice_rule():
    assert "no dice rule" in refusal(ready, with_scores(SCALED), "strength")
