import pytest

from core_rules import judge, read_game
from core_rules.creation.scoring import Scoring
from core_rules.engine.premade import premade_start
from core_rules.play import shop
from core_rules.rulebook.differences import differences
from core_rules.rulebook.house_rules import apply, fitted
from core_rules.rulebook.settings import settings
from tests.core_rules.samples import (
    FIFTH,
    RAINWALL,
    SCALED,
    SWORDSMAN,
    point_buy,
    rainwall,
    refusal,
    scaled,
    sheet,
    small_game,
    varied_games,
    whole_game,
)


def shortcuts(game):
    step, options = game.scored_steps[0], game.choice_steps[0].options
    sets = [
        each.text
        for each in Scoring(game, step, rainwall()).quick_sets().values()
        if sum(each.scores) == step.definition.budget
    ]
    made = {option.id: premade_start(game, option, rainwall()) for option in options}
    return sets, [option_id for option_id, build in made.items() if build and judge(game, build).legal]


def test_budget_range_and_starting_xp():
    game = apply(RAINWALL, {"traits.budget": 36, "traits.min": 2, "traits.max": 12, "starting_xp": 500})
    verdict = judge(game, rainwall((12, 2, 6, 6, 5, 5)))
    assert (verdict.legal, verdict.xp) == (True, 500)
    assert len(judge(game, rainwall((1, 5, 6, 5, 6, 4))).problems) == 2


def test_a_ranks_budget_and_a_scales_range():
    game = apply(SCALED, {"priority.0.budgets.attributes": 60, "attributes.scales.2.max": 9})
    assert judge(game, scaled(0, "9/3")).legal


@pytest.mark.parametrize(
    ("game", "build", "setting", "key"),
    [
        (RAINWALL, rainwall(), "upgrade:trait.price", "strength"),
        (RAINWALL, rainwall(), "upgrade:derived_stat.price", "speed"),
        (RAINWALL, rainwall(), "upgrade:life_points.price", "life_points"),
        (RAINWALL, rainwall(archetype="merc"), "archetype.merc.discounts.speed", "speed"),
        (SCALED, SWORDSMAN, "upgrade:aptitude.price", "strength"),
        (SCALED, SWORDSMAN, "upgrade:scale.price.4", "strength_scale"),
    ],
)
def test_each_price(game, build, setting, key):
    assert shop.offer(sheet(game, build, apply(game, {setting: 77})), key).price == 77


def test_the_caps_on_upgrades():
    def refused(house):
        veteran = sheet(
            RAINWALL, rainwall((8, 6, 6, 5, 4, 4)), apply(RAINWALL, house), xp=10**6, bought=bought
        )
        return [key for key in bought if shop.offer(veteran, key).refusal]

    bought = {"aptitude": 2, "strength": 2}
    assert refused({}) == ["aptitude", "strength"]
    assert refused({"upgrade:trait.limit": 3}) == ["aptitude"]
    assert refused({"upgrade:trait.limit": None, "traits.ceiling": 12}) == []


def test_forbidden_ranks_and_archetypes():
    assert (
        "Rank 3 is not allowed" in judge(apply(SCALED, {"priority.3.allowed": False}), SWORDSMAN).problems[0]
    )
    game = apply(RAINWALL, {f"archetype.{o.id}.allowed": False for o in RAINWALL.choice_steps[0].options})
    assert (judge(game, rainwall(archetype="medic")).legal, judge(game, rainwall()).legal) == (False, True)


@pytest.mark.parametrize(
    ("game", "house", "reason"),
    [
        (RAINWALL, {"traits.budget": 61}, "they cost only 60"),
        (RAINWALL, {"traits.budget": 5}, "they already cost 6"),
        (RAINWALL, {"traits.max": 5}, "they cost only 30"),
        (RAINWALL, {"traits.min": 11}, "above the highest"),
        (RAINWALL, {"traits.max": 101}, "at most 100 dice"),
        (RAINWALL, {"traits.ceiling": 8}, "cannot be below a new character's highest score, 10"),
        (RAINWALL, {"starting_xp": -1}, "must be at least 0"),
        (RAINWALL, {"upgrade:trait.price": "score - 5"}, "cannot be negative"),
        (FIFTH, {"abilities.max": 16}, "no cost for 16"),
        (SCALED, {f"priority.{rank}.allowed": False for rank in range(5)}, "Allow at least one"),
        (SCALED, {"attributes.scales.2.min": 4}, "Stats start at 3/3"),
        (SCALED, {"priority.0.budgets.attributes": -1}, "cannot be negative"),
    ],
)
def test_an_unplayable_setting_is_refused_with_the_reason(game, house, reason):
    assert reason in refusal(apply, game, house)


def test_shortcuts_that_no_longer_fit_are_not_offered():
    assert shortcuts(apply(RAINWALL, {"traits.budget": 36})) == ([], [])
    assert shortcuts(apply(RAINWALL, {"traits.max": 6})) == (["6 6 6 5 5 5"], [])
    sets, archetypes = shortcuts(apply(RAINWALL, {"traits.max": 7}))
    assert (sets, len(archetypes)) == (["7 6 6 5 5 4", "6 6 6 5 5 5"], 6)


def test_only_what_the_file_declares_can_be_set():
    game = read_game(small_game(house_rules=["budget"]))
    assert list(settings(game)) == ["stats.budget"]
    assert apply(game, {"stats.max": 9, "gone": 1}).digest == game.digest


def test_no_house_rules_give_the_same_game():
    for game in varied_games():
        assert apply(game, {}).digest == game.digest


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("upgrade:trait.price", "20k", 20_000),
        ("upgrade:trait.price", "score * 100", "score * 100"),
        ("upgrade:trait.limit", "None", None),
        ("traits.min", "−2", -2),
        ("starting_xp", "0", 0),
    ],
)
def test_typed_values(key, typed, value):
    assert settings(RAINWALL)[key].read(typed) == value


def test_differences_between_versions():
    assert differences(RAINWALL, apply(RAINWALL, {"traits.budget": 36})) == ["Traits: point budget: 33 → 36"]
    old, new = read_game(small_game()), read_game(small_game({"stats": ["Might", "Wits"]}))
    assert differences(old, new) == ["Added: Wits", "Removed: Grace"]


def test_a_stored_rule_that_fits_only_beside_a_later_one_outlasts_one_that_does_not_fit():
    game = whole_game(point_buy(budget=4), point_buy("Arts", ["Song"], budget=2))
    stored = {"stats.budget": 16, "arts.budget": 9, "stats.max": 8}
    assert fitted(game, stored).values == {"stats.budget": 16, "stats.max": 8}
