"""Exact odds: known figures, every roll made, and the bound on the work."""

import subprocess
import sys
from fractions import Fraction

import icepool
import pytest

from core_rules.checks.report import percent
from core_rules.dice.filling import fill, span
from core_rules.dice.odds import ways
from core_rules.dice.reading import read_dice
from core_rules.dice.rolling import roll
from core_rules.formulas.formula import parse
from tests.core_rules.dice.enumerating import chances, every_roll


def of_a_game(text, dice=None, **numbers):
    """Dice as a game file gives them, on a sheet with these numbers and these named dice."""

    def look_up(name):
        if name in (dice or {}):
            return fill(read_dice(dice[name]))
        return parse(name).value(numbers)

    return fill(read_dice(text, formulas=True), look_up)


def chance_of_at_least(dice, total):
    return sum(chance for each, chance in chances(ways(dice)).items() if each >= total)


def test_three_dice_give_18_once_in_216():
    assert chance_of_at_least(of_a_game("3d6"), 18) == Fraction(1, 216)


@pytest.mark.parametrize(
    ("dice", "total", "chance"),
    [
        (of_a_game("2d6 + cool", cool=1), 10, "27.7778%"),
        (of_a_game("2d6 + cool", cool=1), 7, "72.2222%"),
        (of_a_game("d20! + (score / 3)d(6 if score > 4 else 4)!", score=6), 20, "46.3542%"),
        (of_a_game("max(trait, d6!)", {"trait": "d8!"}), 4, "81.25%"),
        (of_a_game("(wits + craft)d10>=(again - 2)!", wits=3, craft=2, again=10), 3, "22.5334%"),
        # Each 2 wounds take a die, and an empty pool throws one die that needs a 10.
        (of_a_game("(max(pool - wounds / 2, 0))d10>=8", pool=3, wounds=5), 1, "30%"),
        (of_a_game("(max(pool, 1))d10>=(8 if pool else 10)", pool=0), 1, "10%"),
        (of_a_game("(pool - 5)d10>=8", pool=3), 1, "0%"),
    ],
)
def test_the_dice_of_other_games(dice, total, chance):
    assert percent(chance_of_at_least(dice, total)) == chance


def test_a_save_under_what_is_left_of_an_attribute():
    assert chance_of_at_least(of_a_game("d20<=(strength - 2)", strength=12), 1) == Fraction(1, 2)


def test_the_81_throws_of_fate_dice():
    assert ways(read_dice("4dF")) == dict(zip(range(-4, 5), [1, 4, 10, 16, 19, 16, 10, 4, 1], strict=True))


EXPRESSIONS = [
    "d20",
    "2d6+3",
    "d%",
    "0d6",
    "3dFkh2",
    "4d4kh3",
    "4d4dl1",
    "4d4dh1",
    "4d3kl2",
    "2d20kl1",
    "2d4kh5",
    "d6!",
    "2d2!",
    "2d3!kh1",
    "3d2!kh2",
    "d4!1",
    "d4!>=4mi2",
    "2d6ro<3",
    "2d6rr<3",
    "2d4r3",
    "d4ro4!",
    "2d6mi3",
    "2d6ma4",
    "3d4mi2ma3kl2",
    "3d6>=5",
    "3d6>5",
    "3d6<3",
    "3d4=2",
    "3d4>=3f1",
    "2d3>=2!",
    "2d4>=3ro1",
    "2d4>=3mi3",
    "(d4+1)*d3",
    "2d6/2",
    "-d6/2",
    "d8/d2",
    "10-2d4",
    "d4-(d4-d2)",
    "max(d4!,d3)",
    "min(d4,d6,3)",
    "max(d4,d4)+d2[fire]",
    "2*(1-d4)",
]


@pytest.mark.parametrize("text", EXPRESSIONS)
def test_the_odds_are_those_of_every_roll(text):
    dice = fill(read_dice(text))
    rolled = every_roll(lambda rng: roll(dice, rng).total)
    assert chances(ways(dice)) == rolled
    assert span(dice)[0] <= min(rolled) <= max(rolled) <= span(dice)[1]


@pytest.mark.parametrize(
    "text",
    ["200d6", "20d100", "10d6!", "20d10+10d8+20", "10d10kh5", "20d10>=8!", "100d10>=8", "4d6!", "d1000"],
)
def test_real_play_has_odds(text):
    assert ways(read_dice(text))


@pytest.mark.parametrize(
    "text",
    ["100d100", "1000d6", "1000d6kh2", "500d2kh250", "3d1000kh2", "d1000!", "d999*d999", "1000d10>=8!"],
)
def test_past_the_bound_there_are_no_odds(text):
    assert ways(read_dice(text)) is None


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("10d100", 10 @ icepool.d100),
        ("30dF", 30 @ (icepool.d3 - 2)),
        ("3d4!", 3 @ icepool.d4.explode(depth=20)),
    ],
)
def test_a_long_sum_is_as_icepool_adds_it(text, die):
    assert chances(ways(read_dice(text))) == {total: die.probability(total) for total in die.outcomes()}


def test_icepool_is_not_loaded_at_the_start():
    code = "import sys, core_rules, cogs.rolls.cog; assert 'icepool' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
