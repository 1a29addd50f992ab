from dataclasses import replace

import pytest

from core_rules import Build, judge
from core_rules.character.build import OwnEntry
from core_rules.play import shop
from core_rules.play.basket import Wish, fill, wish_for_own
from tests.core_rules.recipes.cookbook import buy, changed, choosing, in_play, recipe, spread
from tests.core_rules.samples import evaluated

GAME = recipe("arrays-and-clans")
ATTRIBUTES = "strength dexterity stamina presence guile poise intellect wits resolve"
SKILLS = " ".join(stat.id for stat in GAME.steps_by_id["skills"].all_stats)
SPREADS = {
    "dabbler": [3] + [2] * 8 + [1] * 10,
    "balanced": [3] * 3 + [2] * 5 + [1] * 7,
    "expert": [4] + [3] * 3 + [2] * 3 + [1] * 3,
}


def ashen(skills="expert", attributes=(4, 3, 3, 3, 2, 2, 2, 2, 1)):
    scores = spread(ATTRIBUTES, attributes) | spread(SKILLS, SPREADS[skills]) | {"shroud": 2, "foresight": 1}
    return Build({"clan": "ashen", "skill_spread": skills}, scores)


def test_there_are_9_attributes_27_skills_and_10_powers_of_which_a_clan_has_3():
    assert [len(GAME.expand([step])) for step in ("attributes", "skills", "powers")] == [9, 27, 10]
    for clan in GAME.steps_by_id["clan"].options:
        assert evaluated(GAME, Build({"clan": clan.id})).amount("count(powers, clan_power)") == 3


def test_attributes_take_exactly_their_array_in_any_order():
    assert judge(GAME, ashen(attributes=(1, 2, 3, 2, 4, 2, 3, 2, 3))).legal
    (problem,) = judge(GAME, ashen(attributes=(4, 4, 4, 4, 2, 1, 1, 1, 1))).problems
    assert "exactly 4 3 3 3 2 2 2 2 1" in problem


@pytest.mark.parametrize("chosen", SPREADS)
@pytest.mark.parametrize("placed", SPREADS)
def test_skills_take_the_spread_that_was_chosen_and_no_other(chosen, placed):
    assert judge(GAME, choosing(ashen(placed), skill_spread=chosen)).legal == (chosen == placed)


@pytest.mark.parametrize(
    "powers",
    [{"foresight": 2}, {"foresight": 0, "shroud": 3}, {"grave_speech": 1}, {"foresight": 0, "fury": 1}],
)
def test_powers_are_one_of_the_clans_at_2_and_one_at_1(powers):
    assert len(judge(GAME, changed(ashen(), **powers)).problems) == 1


def test_a_specialty_needs_its_skill_at_1_or_more():
    def with_specialty(skill):
        return judge(GAME, replace(ashen(), own={"specialties": (OwnEntry("Rooftops", linked=skill),)}))

    assert with_specialty("athletics").legal
    assert with_specialty("science").problems == ("Rooftops: A specialty needs its skill at 1 or more.",)
    assert "must be linked to" in with_specialty("strength").problems[0]


@pytest.mark.parametrize(("key", "price"), [("guile", 15), ("athletics", 15), ("science", 3), ("shroud", 15)])
def test_xp_is_the_new_score_times_a_rate(key, price):
    assert shop.price_of(in_play(GAME, ashen()), key) == price


def test_a_power_outside_the_clan_costs_7_times_its_new_score():
    basket = buy(in_play(GAME, ashen()), "fury", "fury", "fury")
    assert ([offer.price for offer in basket.offers], basket.refusals) == ([7, 14, 21], [])


def test_a_specialty_costs_3_in_play_and_still_needs_its_skill():
    sheet, step = in_play(GAME, ashen(), xp=6), GAME.steps_by_id["specialties"]
    wish = wish_for_own(sheet, step, OwnEntry("Poisons", linked="science"))
    assert "needs its skill" in fill(sheet, [wish]).refusals[0]
    basket = fill(sheet, [wish, Wish("science")])
    assert ([offer.price for offer in basket.offers], basket.refusals) == ([3, 3], [])
