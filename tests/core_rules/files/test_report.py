import json

from core_rules import check_character
from core_rules.rulebook import house_rules
from tests.core_rules.samples import ATTRIBUTES, RAINWALL, TRAITS, character, refusal

GENEROUS = house_rules.apply(RAINWALL, {"traits.budget": 36})
SIXES = dict.fromkeys(TRAITS, 6)


def test_the_smallest_whole_file():
    report = check_character(character())
    assert (report.legal, report.problems, report.warnings, report.xp) == (True, [], [], 0)
    assert (report.scores["aptitude"], report.derived["life_points"]) == (7, 22)


def test_scaled_scores_and_groups_are_strings_and_spare_points_are_xp():
    scores = dict.fromkeys(ATTRIBUTES, "8/3") | {"manipulation": "6 / 2"}
    report = check_character(character(ruleset="aptitude-scale", choices={"priority": 2}, scores=scores))
    assert (report.legal, report.xp) == (True, 36)
    assert (report.scores["manipulation"], report.derived["social"]) == ("6/2", "7/2")


def test_a_given_game_comes_before_the_bundled_one():
    assert not check_character(character(scores=SIXES)).legal
    assert check_character(character(scores=SIXES), [GENEROUS]).legal


def test_a_file_that_carries_its_own_rules_says_how_they_differ():
    data = character(scores=SIXES, game=json.loads(GENEROUS.as_json))
    report = check_character(data)
    assert report.legal
    assert "33 → 36" in report.warnings[0]
    assert not check_character(data, [RAINWALL]).legal


def test_an_unknown_game_is_unreadable():
    assert "Did you mean rainwall?" in refusal(check_character, character(ruleset="rainwal"))


def test_a_carried_game_with_its_keys_in_another_order_is_the_same_game():
    game = json.loads(json.dumps(json.loads(RAINWALL.as_json), sort_keys=True))
    assert check_character(character(game=game)).warnings == []
