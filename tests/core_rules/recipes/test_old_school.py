"""Old school, and the rules of rolled steps."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from core_rules import Build, Refusal, bundled_games, check_character, judge, read_game
from core_rules.creation.judging import Assessment
from core_rules.creation.random_builds import random_build
from core_rules.creation.rolling import Roller, last_rolls_of
from core_rules.dice.odds import ways
from core_rules.rulebook import house_rules
from core_rules.wording.topics.steps import step_lines
from tests.core_rules.dice.enumerating import chances
from tests.core_rules.recipes.cookbook import choosing, recipe

GAME = recipe("old-school")


def rolled(game, step_id, build=None, roller=None):
    roller = roller or Roller(game, Random(1), {})
    return roller.rolled(game.steps_by_id[step_id], Assessment(game, build or Build()).evaluation)


def game_with(steps):
    return read_game(f'format = 2\nid = "g"\nname = "G"\n{steps}'.encode())


def point_buy(keys):
    return f'[[steps]]\nkind = "point_buy"\nname = "Scores"\n{keys}\n'


def test_3d6_gives_18_once_in_216():
    dice = GAME.steps_by_id["attributes"].dice(Assessment(GAME, Build()).evaluation)
    assert chances(ways(dice["strength"]))[18] == Fraction(1, 216)


def test_each_score_is_the_sum_of_its_own_three_dice_and_no_other():
    build = random_build(GAME, Random(3))
    assert judge(GAME, build).legal
    for key, each in build.rolls["attributes"].results.items():
        assert len(each.faces) == 3 and build.scores[key] == sum(each.faces)
    assert build.scores["purse"] == 10 * sum(build.rolls["means"].results["purse"].faces)
    strength = build.scores["strength"]
    assert judge(GAME, build.with_scores({"strength": strength + 1})).problems == (
        f"Strength is {strength + 1}; it must be {strength}.",
    )
    other = "eel_catcher" if build.choices["past"] != "eel_catcher" else "ditch_digger"
    assert "Past is not what the dice gave" in judge(GAME, choosing(build, past=other)).problems[0]
    assert "The dice for Past are not rolled yet." in judge(GAME, build.without_roll("past")).problems


def test_the_table_follows_its_weights():
    rng, faces = Random(2), {}
    for _ in range(200):
        ((option, result),) = rolled(GAME, "past", roller=Roller(GAME, rng, {})).rolls["past"].results.items()
        faces[result.total] = option
    assert Counter(faces.values()) == {
        "ditch_digger": 4,
        "eel_catcher": 3,
        "runaway_soldier": 2,
        "candle_maker": 2,
        "disowned_heir": 1,
    }
    rules = " ".join(step_lines(GAME, GAME.steps_by_id["past"]))
    assert "It is rolled on a d12: 1–4 Ditch digger, 5–7 Eel catcher" in rules


def test_changing_a_choice_that_the_dice_read_gives_no_new_roll():
    game = game_with(
        '[[steps]]\nkind = "choice"\nname = "Class"\noptions = ["Fighter", "Thief", "Mage"]\n'
        + point_buy('stats = ["Life"]\nmax = 200\nroll = "(d100 if not mage else d4) + 2 * fighter"')
    )
    roller = Roller(game, Random(5), {})
    first = rolled(game, "scores", Build({"class": "thief"}), roller)
    assert "does not fit the dice" in judge(game, choosing(first, **{"class": "mage"})).problems[0]
    life = [
        rolled(game, "scores", Build({"class": each}), roller).scores["life"]
        for each in ("mage", "fighter", "thief")
    ]
    assert life[0] <= 4 and life[1:] == [first.scores["life"] + 2, first.scores["life"]]
    assert roller.fresh == ["scores"]


def test_a_file_by_hand_needs_no_dice_but_must_be_possible():
    scores = {"strength": 18, "agility": 3, "nerve": 9, "hit_points": 6, "purse": 30}
    file = {"format": 2, "name": "A", "ruleset": "old-school", "choices": {"past": "Eel catcher"}}
    assert check_character(json.dumps(file | {"scores": scores}).encode(), [GAME]).legal
    assert not check_character(json.dumps(file | {"scores": scores | {"nerve": 19}}).encode(), [GAME]).legal


@pytest.mark.parametrize(
    ("off", "legal"),
    [
        ([], {"points", "array", "dice"}),
        (["allow_roll"], {"points", "array"}),
        (["allow_points"], {"array", "dice"}),
        (["allow_points", "allow_roll"], {"array"}),
        (["allow_points", "allow_arrays"], {"dice"}),
    ],
)
def test_a_house_rule_says_which_ways_fifth_edition_allows(off, legal):
    standard = bundled_games()["5e"]
    names = list(standard.steps_by_id["abilities"].names)
    with_dice = rolled(standard, "abilities")
    results = list(with_dice.rolls["abilities"].results.values())
    assert all(len(each.faces) == 3 and each.dropped[0] <= min(each.faces) for each in results)
    builds = {
        "points": Build(scores=dict(zip(names, [15, 15, 15, 8, 8, 8], strict=True))),
        "array": Build(scores=dict(zip(names, [8, 10, 12, 13, 14, 15], strict=True))),
        "dice": replace(
            with_dice, scores=dict(zip(names, [each.total for each in results[::-1]], strict=True))
        ),
    }
    game = house_rules.apply(standard, {f"abilities.{key}": False for key in off})
    assert {way for way, build in builds.items() if judge(game, build).legal} == legal
    assert not judge(standard, builds["dice"]).warnings
    assert judge(game, random_build(game, Random(1))).legal


def test_some_way_must_stay_allowed():
    house = {f"abilities.allow_{way}": False for way in ("roll", "points", "arrays")}
    with pytest.raises(Refusal, match="no way to set Abilities"):
        house_rules.apply(bundled_games()["5e"], house)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('stats = ["A"]\nroll = "3x6d"', "steps.scores.roll"),
        ('stats = ["A"]\nroll = "2d6>=7"', "always comes to the same"),
        ('stats = ["A"]\nroll = "3d6<=12"', "always comes to the same"),
        ('stats = ["A"]\nroll = "7"', "has no dice in it"),
        ('stats = ["A"]\nroll = "d6 + luck"\nmax = 9', "luck"),
        ('stats = ["Aim", "Bulk"]\nroll = "d6 + aim"\nmax = 20', "depends on Aim"),
        ('stats = [{ name = "A", roll = "d6" }, "B"]\nmax = 6', "no dice for B"),
        ('stats = [{ name = "A", roll = "d8" }, "B"]\nroll = "d6"\nin_order = false', "the same dice"),
        ('stats = ["A"]\nroll = "d6 + xp_earned"\nmax = 9', "would change with XP earned"),
        ('stats = ["A"]\nroll = "3d6"\nmax = 15', "Add ceiling = 18"),
        ('stats = ["A"]\nroll = "3d6"\nmin = 8', "Add floor = 3"),
        ('stats = ["A"]\nroll = "3d6 * 100"', "can go beyond 1,000"),
        ('stats = ["A"]\nmax = 5\nbudget = 3\nrerolls = 1', "Add the dice"),
    ],
)
def test_mistakes_are_named(keys, said):
    with pytest.raises(Refusal) as refusal:
        game_with(point_buy(keys))
    assert said in " ".join(refusal.value.reasons)


@pytest.mark.parametrize(
    "feature", ['when = "xp_earned >= 10"\nadds = { knack = 1 }', 'adds = { knack = "min(xp_earned, 1)" }']
)
def test_dice_may_not_follow_xp_through_what_a_feature_adds(feature):
    step = point_buy('stats = ["Aim"]\nroll = "d6 + knack"\nmax = 9')
    knack = '[[derived]]\nname = "Knack"\nformula = "0"\n'
    with pytest.raises(Refusal, match="would change with XP earned"):
        game_with(f'{step}{knack}[[features]]\nname = "Veteran"\n{feature}')


def test_other_dice_for_a_roll_from_a_file_are_counted_as_a_new_roll():
    calling = (
        '[[steps]]\nkind = "choice"\nname = "Calling"\noptions = [{ name = "Big" }, { name = "Small" }]\n'
    )
    game = game_with(calling + point_buy('stats = ["A"]\nroll = "d10 if big else d6"\nmax = 10'))
    big, small = Build({"calling": "big"}), Build({"calling": "small"})
    in_file = rolled(game, "scores", big)
    roller = Roller(game, Random(2), last_rolls_of(game.id, in_file))
    assert rolled(game, "scores", big, roller) == in_file and roller.fresh == []
    for build in (small, big, small):
        rolled(game, "scores", build, roller)
    assert roller.fresh == ["scores"]
