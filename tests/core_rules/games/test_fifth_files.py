"""A fifth edition file has in its scores what was decided at any level."""

import json

import pytest

from core_rules import check_character
from tests.cogs.sheets.whole import soldier


def checked(xp, scores, first_class="fighter", bought=()):
    file = soldier(skills=scores, ledger=[{"kind": "award", "xp": xp}, *bought])
    file["choices"]["class"] = first_class
    return check_character(json.dumps(file).encode())


def test_a_feat_of_level_4_is_legal_and_works():
    report = checked(2700, "alert 1")
    assert report.legal and report.derived["initiative"] == 2 + 2
    assert not [warning for warning in report.warnings if "Ability points" in warning]


def test_a_bards_expertise_of_level_2_is_legal():
    report = checked(300, "stealth 2 arcana 2", "bard")
    assert report.legal and report.derived["stealth_modifier"] == 2 + 4


@pytest.mark.parametrize(
    ("xp", "scores", "first_class"),
    [
        (900, "alert 1", "fighter"),
        (2700, "alert 1 grappler 1", "fighter"),
        (300, "stealth 2 arcana 2 history 2", "bard"),
        (305_000, "skilled 5 boon_of_fate 1", "wizard"),
    ],
)
def test_more_than_the_levels_paid_for_is_not(xp, scores, first_class):
    assert not checked(xp, scores, first_class).legal


def test_the_same_points_cannot_be_spent_in_the_ledger_too():
    point = {"kind": "purchase", "stat": "wisdom", "points": 1, "pool": "ability_points", "pool_points": 1}
    assert checked(2700, "perception 1", bought=[point]).legal
    assert not checked(2700, "alert 1", bought=[point]).legal
