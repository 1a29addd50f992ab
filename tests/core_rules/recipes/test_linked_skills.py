import pytest

from core_rules import Build, judge
from core_rules.play import shop
from tests.core_rules.recipes.cookbook import balances, buy, changed, in_play, left, recipe, spread

GAME = recipe("linked-skills")
# Attributes start at d4, so 1 is d6. Skills start at nothing, so 2 is d6.
ALL_D6 = Build(
    scores=spread("agility smarts spirit strength vigour", [1] * 5)
    | spread("athletics fighting riding healing notice persuasion", [2] * 6)
)
HINDERED = changed(ALL_D6, feud=1, wanted=1)


def test_5_attribute_points_and_12_skill_points_make_a_character_of_dice():
    assert judge(GAME, ALL_D6).legal
    sheet = in_play(GAME, Build(scores={"agility": 4, "fighting": 3}))
    assert [sheet.text_of(key) for key in ("agility", "smarts", "fighting")] == ["d12", "d4", "d8"]
    assert "it must be d4 to d12" in judge(GAME, changed(ALL_D6, agility=5)).problems[0]


@pytest.mark.parametrize(("agility", "cost"), [(1, 4), (2, 3)])
def test_a_skill_at_d8_costs_4_with_its_attribute_at_d6_and_3_with_it_at_d8(agility, cost):
    assert balances(GAME, Build(scores={"agility": agility, "shooting": 3}))["Skills"].spent == cost


def test_hindrances_give_up_to_4_points():
    assert left(GAME, changed(ALL_D6, loyal=1))["Hindrance points"] == 1
    assert left(GAME, changed(HINDERED, loyal=1))["Hindrance points"] == 4


@pytest.mark.parametrize(("bought", "cost"), [({"vigour": 2}, 2), ({"sharp_eyes": 1}, 2), ({"repair": 1}, 1)])
def test_two_hindrance_points_buy_an_attribute_step_or_an_edge_and_one_a_skill_point(bought, cost):
    assert left(GAME, changed(HINDERED, **bought))["Hindrance points"] == 4 - cost
    assert judge(GAME, changed(HINDERED, **bought)).legal
    assert not judge(GAME, changed(ALL_D6, **bought)).legal


def test_an_edge_that_needs_d8_blocks_finishing_without_it():
    assert judge(GAME, changed(HINDERED, quick_hands=1)).problems == (
        "Quick Hands: Needs Agility d8 or better.",
    )
    assert judge(GAME, changed(HINDERED, quick_hands=1, agility=2)).legal


def test_an_edge_that_needs_another_blocks_finishing_without_it():
    build = changed(HINDERED, lightning_hands=1, agility=2, strength=0)
    assert judge(GAME, build).problems == ("Lightning Hands: Needs Quick Hands.",)
    assert judge(GAME, changed(build, quick_hands=1)).legal


def test_a_baskets_requirements_are_judged_on_its_result():
    sheet = in_play(GAME, ALL_D6)
    assert buy(sheet, "lightning_hands", "quick_hands").refusals == [
        "Quick Hands: Needs Agility d8 or better."
    ]
    assert buy(sheet, "lightning_hands", "quick_hands", "agility").refusals == []


def test_in_play_a_skill_step_is_dearer_above_its_attribute():
    sheet = in_play(GAME, ALL_D6)
    assert shop.price_of(sheet, "fighting") == 2
    assert shop.price_of(buy(sheet, "agility").after, "fighting") == 1
