from itertools import permutations
from random import Random

import pytest

from core_rules import Build, judge
from core_rules.creation.judging import Assessment
from core_rules.creation.random_builds import random_build
from tests.core_rules.recipes.cookbook import balances, changed, choosing, left, recipe, spread
from tests.core_rules.samples import evaluated

GAME = recipe("priority-table")
COLUMNS = "people_priority attribute_priority skill_priority magic_priority money_priority"
LETTERS = {"A": 5, "B": 4, "C": 3, "D": 2, "E": 1}


def ranked(letters, people="human"):
    return Build({"people": people}, spread(COLUMNS, [LETTERS[letter] for letter in letters]))


def problems(build, step_id):
    return Assessment(GAME, build).verdict_of(GAME.steps_by_id[step_id]).problems


def test_five_as_are_illegal():
    assert "must be exactly A B C D E" in problems(ranked("AAAAA"), "priorities")[0]


def test_all_120_orders_lead_to_a_legal_character_with_the_points_of_their_letters():
    attribute_points = dict(zip("ABCDE", (24, 20, 16, 14, 12), strict=True))
    skill_points = dict(zip("ABCDE", (46, 36, 28, 22, 18), strict=True))
    for order in permutations("ABCDE"):
        build = random_build(GAME, Random(0), ranked(order), GAME.steps[1:])
        assert judge(GAME, build).legal
        pools = balances(GAME, build)
        assert pools["Attributes"].spent == attribute_points[order[1]]
        assert pools["Skills"].spent == skill_points[order[2]]


def test_money_buys_gear_by_quantity():
    build = changed(ranked("ABCDE"), pistol=2, medkit=3)
    assert left(GAME, build)["Gear"] == 6000 - 2 * 500 - 3 * 250
    assert "too many" in problems(changed(build, rifle=2), "gear")[0]


@pytest.mark.parametrize(("people", "lowest", "highest"), [("human", 1, 6), ("giant", 5, 10)])
def test_the_people_sets_ranges(people, lowest, highest):
    build = ranked("ABCDE", people)
    assert [evaluated(GAME, changed(build, body=points)).values["body"] for points in (0, 5)] == [
        lowest,
        highest,
    ]
    assert not any("Body" in each for each in problems(changed(build, body=5), "attributes"))
    for points in (-1, 6):
        assert f"it must be {lowest} to {highest}" in problems(changed(build, body=points), "attributes")[0]


def test_the_people_needs_a_high_enough_letter():
    assert problems(choosing(ranked("BACDE"), people="giant"), "people") == ()
    assert problems(ranked("CABDE", "giant"), "people") == ("Giant: Needs People priority B or better.",)


def test_the_magic_step_applies_only_from_c_up():
    assert "0 of 2 points" in problems(ranked("ABDCE"), "spells")[0]
    assert problems(ranked("ABCDE"), "spells") == ()
    assert "does not apply" in problems(changed(ranked("ABCDE"), bolt=1), "spells")[0]
