"""Format 2 character files as people write them."""

import json
from pathlib import Path

import pytest

from core_rules import check_character, read_game

RECIPES = Path(__file__).parents[3] / "docs" / "recipes"
GAMES = [read_game(path.read_bytes()) for path in sorted(RECIPES.glob("*.toml"))]

THIEF = {
    "ruleset": "playbooks",
    "choices": {"playbook": "shadow"},
    "scores": {"stalk": 1, "study": 2, "coax": 1, "ambush": 1},
    "texts": {"alias": "Magpie"},
}
# Occupation points: 65 + 60 + 55 + 60 = 240. Personal points: 30 + 40 + 50 = 120.
DOCTOR = {
    "ruleset": "percentile",
    "choices": {"occupation": "doctor"},
    "scores": {"medicine": 66, "first_aid": 90, "spot": 80, "research": 80, "dodge": 60, "climb": 60},
    "own": {"skills": [{"name": "Latin", "score": 51}]},
}
# 5 attribute points, and 12 skill points with no skill above its attribute.
RIDER = {
    "ruleset": "linked-skills",
    "scores": {"agility": 3, "smarts": 3, "vigour": 2, "riding": 3, "shooting": 3, "notice": 3, "repair": 3},
}


def check(document, **changes):
    return check_character(json.dumps({"format": 2, "name": "Mira", **document, **changes}).encode(), GAMES)


def test_a_score_leaves_out_what_an_option_adds_and_a_stat_left_out_is_at_its_start():
    report = check(THIEF)
    assert report.problems == []
    assert [report.scores[key] for key in ("study", "sneak", "smash", "ambush")] == [2, 2, 0, 1]


def test_a_score_counts_its_base_even_where_that_is_a_formula():
    report = check(DOCTOR)
    assert report.problems == []
    assert [report.scores[key] for key in ("dodge", "swim", "skills/latin")] == [60, 20, 51]
    # Dodge starts at half of Dexterity, so the same 60 now takes 5 points fewer.
    nimble = check(DOCTOR, scores=DOCTOR["scores"] | {"dexterity": 70, "power": 50})
    assert nimble.problems == ["Personal points: 115 of 120 points spent, 5 left."]


def test_names_labels_and_other_case_read_as_ids_and_numbers_do():
    typed = {"Agility": "D8", "SMARTS": " d8", "vigour": "d6", "Riding": "3", "shooting": 3.0}
    assert check(RIDER).problems == []
    assert check(RIDER, scores=typed | {"notice": "d8", "repair": "d8", "Sharp Eyes": False}) == check(RIDER)
    by_name = {"Skills": {"Name": "Latin", "Score": "51"}}
    assert check(DOCTOR, own=by_name, choices={"Occupation": "Doctor"}) == check(DOCTOR)


@pytest.mark.parametrize(
    ("document", "changes", "cause"),
    [
        (RIDER, {"scores": {"agility": "d7"}}, "it must be a whole number, d4, d6, d8, d10 or d12"),
        (RIDER, {"scores": {"agilty": "d8"}}, "Did you mean agility?"),
        (RIDER, {"own": {"edges": ["Lucky"]}}, "no step for your own entries called"),
        (THIEF, {"texts": {"alias": " "}}, "Alias is not written yet"),
        (THIEF, {"texts": {"alias": "x" * 201}}, "Alias can have at most 200 characters"),
        (THIEF, {"texts": {"alais": "Magpie"}}, "Did you mean alias?"),
        (DOCTOR, {"own": {"skills": ["Latin", "LATIN"]}}, "Skills already has"),
        (DOCTOR, {"own": {"skills": [{"name": "Latin", "score": 95}]}}, "Latin is 95; it must be 1 to 90"),
        (DOCTOR, {"own": {"skills": [{"name": "Latin", "score": "5/3"}]}}, "Latin takes one number"),
        (DOCTOR, {"own": {"skills": [f"Tongue {n}" for n in range(101)]}}, "at most 100 entries"),
    ],
)
def test_a_mistake_is_named(document, changes, cause):
    assert cause in " ".join(check(document, **changes).problems)
