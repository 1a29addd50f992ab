import pytest

from core_rules import Build, judge
from tests.core_rules.recipes.cookbook import balances, buy, changed, in_play, left, recipe, spread, values

GAME = recipe("one-pool")
# 8, 15, 12 and 12, from a base of 10.
NIMBLE = Build(scores=spread("brawn agility mind health", (-2, 5, 2, 2)))


def spent(**scores):
    return balances(GAME, Build(scores=scores))["Character points"].spent


def test_attributes_of_8_15_12_and_12_cost_140_and_the_other_10_become_xp():
    assert spent(**NIMBLE.scores) == 140
    assert (judge(GAME, NIMBLE).legal, judge(GAME, NIMBLE).xp) == (True, 10)


def test_advantages_come_out_of_the_same_150_points():
    assert judge(GAME, changed(NIMBLE, keen_ears=5)).legal
    (problem,) = judge(GAME, changed(NIMBLE, lucky=1)).problems
    assert problem == "Character points: 155 of 150 points spent, 5 too many."


def test_disadvantages_refund_75_at_most():
    assert left(GAME, changed(NIMBLE, honest=1))["Character points"] == 10 + 10
    worth_80 = changed(NIMBLE, honest=1, one_eye=1, penniless=1, sworn_enemy=1)
    assert left(GAME, worth_80)["Character points"] == 10 + 75


def test_a_skill_takes_1_2_4_8_and_12_points():
    assert [spent(sword=steps) for steps in range(1, 7)] == [1, 2, 4, 8, 12, 16]


@pytest.mark.parametrize(
    ("skill", "steps", "points", "level"),
    [("knife", 3, 4, 17), ("sword", 2, 2, 15), ("acrobatics", 2, 2, 14)],
)
def test_easy_average_and_hard_skills_with_the_attribute_at_15(skill, steps, points, level):
    assert spent(**{skill: steps}) == points
    assert values(GAME, agility=5, **{skill: steps})[f"{skill}_level"] == level


def test_a_skill_that_is_not_taken_has_its_default_unless_it_needs_schooling():
    assert values(GAME, agility=5)["sword_level"] == 15 - 5
    assert "surgery_level" not in values(GAME, agility=5)


def test_xp_buys_at_the_prices_of_creation():
    basket = buy(in_play(GAME, changed(NIMBLE, sword=2)), "brawn", "agility", "lucky", "sword", "sword")
    assert [offer.price for offer in basket.offers] == [10, 20, 15, 2, 4]
    assert basket.after.values["sword_level"] == 16 + 4 - 2
