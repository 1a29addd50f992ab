"""A check's odds, against making every roll."""

import pytest

from core_rules.checks.attempt import Attempt, Term
from core_rules.dice.expression import Edge
from core_rules.dice.reading import read_dice
from core_rules.schema.checks import FAILURE, Outcome
from tests.cogs.playing import LoadedDice
from tests.core_rules.dice.enumerating import chances, every_roll

BY_TOP_FACES = (Outcome(name="Twice", when="top_faces >= 2", passes=True), FAILURE)


@pytest.mark.parametrize("edge", [None, *Edge])
@pytest.mark.parametrize("lower_is_better", [False, True])
@pytest.mark.parametrize("dice", ["2d4", "3dF", "3d3<=1", "3d3>=2", "3d3kh1", "2d4kl1", "2d1>=1", "0d6>=5"])
def test_the_odds_are_those_of_the_rolls_that_are_made(dice, edge, lower_is_better):
    attempt = Attempt(
        read_dice(dice),
        edge=edge,
        lower_is_better=lower_is_better,
        outcomes=BY_TOP_FACES,
        extra=read_dice("1d2"),
    )
    assert chances(attempt.ways) == every_roll(lambda rng: attempt.roll(rng).fall)


@pytest.mark.parametrize("dice", ["2d2>=2!", "2d3>=2ro1", "2d3>=2rr3", "2d3kh1ro3"])
def test_top_faces_of_dice_that_explode_or_are_rerolled(dice):
    attempt = Attempt(read_dice(dice), outcomes=BY_TOP_FACES)
    assert chances(attempt.ways) == every_roll(lambda rng: attempt.roll(rng).fall)


def test_advantage_keeps_the_throw_that_is_better_for_the_roller():
    for lower_is_better, edge, kept in [
        (False, "advantage", 17),
        (True, "advantage", 4),
        (True, "disadvantage", 17),
    ]:
        attempt = Attempt(read_dice("d20"), edge=Edge(edge), lower_is_better=lower_is_better)
        assert attempt.roll(LoadedDice(4, 17)).total == kept


def test_the_largest_pool_has_odds_even_by_its_top_faces():
    odds = Attempt(read_dice("100d10<=5"), outcomes=BY_TOP_FACES).odds()
    assert odds.passing * 10**100 == 10**100 - 9**100 - 100 * 9**99


def test_a_die_explodes_until_it_shows_another_face_or_reaches_the_limit():
    assert Attempt(read_dice("d8!"), (Term(1, "bonus"),)).roll(LoadedDice(8, 8, 3)).total == 20
    endless = LoadedDice(*[4] * 30)
    assert Attempt(read_dice("d4!")).roll(endless).total == 84
    assert len(endless.faces) == 9
