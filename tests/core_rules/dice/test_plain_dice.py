"""Dice as an action's line shows them."""

import pytest

from core_rules.dice.reading import read_dice
from core_rules.wording.dice import in_plain


@pytest.mark.parametrize(
    ("dice", "in_full", "short"),
    [
        ("1d8+3", "1d8+3", "1d8+3"),
        ("2d6mi3+3", "2d6+3 (each die is at least 3)", "2d6+3"),
        ("1d20ro1+5", "1d20+5 (reroll 1 once)", "1d20+5"),
        ("max(1d10+2,1)", "1d10+2", "1d10+2"),
        ("max(1d6-1,1)", "1d6-1 (at least 1)", "1d6-1"),
        ("2*max(1d10+2,1)", "2×(1d10+2)", "2×(1d10+2)"),
        ("4d6kh3", "4d6 (keep the highest 3)", "4d6 (keep the highest 3)"),
        ("max(1d8,1d8)", "1d8 (the best of 2 rolls)", "1d8 (the best of 2 rolls)"),
    ],
)
def test_no_notation_is_left_that_a_player_would_have_to_look_up(dice, in_full, short):
    assert in_plain(read_dice(dice), spaced=False) == in_full
    assert in_plain(read_dice(dice), spaced=False, in_full=False) == short
