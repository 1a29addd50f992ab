"""Random on games in which few builds are legal, or none."""

from random import Random

import pytest

from core_rules import Build, judge, read_game
from core_rules.creation.judging import Assessment
from core_rules.creation.random_builds import CLICK_WORK, NoneFound, PartlyDone, random_build, topped_up
from core_rules.creation.random_moves import answered
from core_rules.rulebook.trial import try_out
from tests.core_rules.samples import catalogue, choice, evaluated, point_buy, refusal, whole_game
from tests.planted_games import planted_game
from tests.whole_game_strategies import largest_whole_game


def all_found(game, *keys, tries=20):
    """The values of these keys in each build that Random gives."""
    found = set()
    for seed in range(tries):
        build = random_build(game, Random(seed))
        assert judge(game, build).problems == ()
        found.add(tuple(evaluated(game, build).values.get(key) for key in keys))
    return found


def test_it_meets_many_requirements_between_steps():
    legal = 0
    for seed in range(20):
        file, planted = planted_game(seed, requirements=10)
        game = read_game(file)
        assert judge(game, planted).legal
        sample = try_out(game, Random(seed)).sample
        legal += sample is not None and judge(game, sample.build).legal
    assert legal >= 19


def test_it_goes_back_to_earlier_steps_for_the_one_legal_build():
    game = whole_game(
        choice("Kin", "Elf", "Orc", {"name": "Giant", "adds": {"might": 2}}),
        point_buy(budget=20, max=20),
        choice("Job", {"name": "Titan", "requires": "reach >= 44"}),
        derived=[{"name": "Reach", "formula": "2 * might"}],
    )
    assert all_found(game, "kin.giant", "might", "grace") == {(1, 22, 0)}


def test_it_leaves_out_an_optional_step_that_nobody_can_take():
    game = whole_game(
        point_buy(budget=4), catalogue("Gifts", "Luck", budget=1, optional=True, requires="might > 4")
    )
    assert all_found(game, "luck") == {(None,)}


def test_it_answers_a_step_that_a_later_change_opens():
    game = whole_game(
        choice("Kin", "Elf", "Orc", "Giant"),
        catalogue("Spells", "Bolt", "Ward", budget=1, when="elf"),
        choice("Job", {"name": "Warden", "requires": "ward"}),
    )
    assert all_found(game, "kin.elf", "bolt", "ward") == {(1, 0, 1)}


def test_it_finds_each_exact_total_of_a_shared_pool():
    gifts = [{"name": "Luck", "cost": 7}, {"name": "Charm", "cost": 11}]
    game = whole_game(
        point_buy(stats=["Might"], cost=3, pool="points"),
        catalogue("Gifts", *gifts, pool="points"),
        pools=[{"name": "Points", "size": 18}],
    )
    assert all_found(game, "might", "luck", "charm") == {(0, 1, 1)}


def test_it_comes_down_from_a_start_above_the_budget():
    game = whole_game(point_buy(min=-2, start=5, budget=-3))
    assert all_found(game, "might", "grace") == {(-2, -1), (-1, -2)}


def test_it_writes_stand_ins_for_what_the_listed_entries_cannot_spend():
    game = whole_game(catalogue("Gifts", "Luck", budget=3, own=True))
    build = random_build(game, Random(0))
    assert judge(game, build).legal and len(build.own["gifts"]) + build.scores.get("luck", 0) == 3


def test_topping_up_meets_requirements_and_lowers_nothing():
    game = whole_game(point_buy(stats=["Might", "Grace", "Wits"], budget=7), requires="wits >= 3")
    before = Assessment(game, Build(scores={"might": 3, "grace": 1}))
    for seed in range(20):
        assert topped_up(game.steps[0], before, Random(seed)).scores == {"might": 3, "grace": 1, "wits": 3}


def test_topping_up_never_overspends_for_a_requirement():
    game = whole_game(point_buy(budget=5), requires="grace >= 5")
    before = Assessment(game, Build(scores={"might": 4}))
    for seed in range(5):
        scores = topped_up(game.steps[0], before, Random(seed)).scores
        assert scores["might"] >= 4 and sum(scores.values()) <= 5


@pytest.mark.parametrize("requires", ["might * grace = 7", "might > grace and grace > might"])
def test_it_refuses_an_impossible_game_and_names_what_is_in_the_way(requires):
    message = refusal(random_build, whole_game(point_buy(budget=4), requires=requires), Random(0))
    assert "could not find a legal build" in message and "Might" in message.partition("In the way: Needs")[2]


def test_the_largest_game_gets_a_sample():
    game = read_game(largest_whole_game())
    assert judge(game, try_out(game, Random(0)).sample.build).legal


def classes(**keys):
    """100 steps and 2,450 entries, of which one class sees a twelfth."""
    lists = []
    for number in range(98):
        entries = [f"Entry {number} {each}" for each in range(25)]
        lists.append(catalogue(f"List {number}", *entries, budget=3, when=f"class_{number % 12}"))
    return whole_game(
        choice("Class", *(f"Class {each}" for each in range(12))), point_buy(budget=6), *lists, **keys
    )


def test_steps_that_do_not_apply_take_none_of_the_work_allowed():
    game = classes()
    assert judge(game, random_build(game, Random(0), work=CLICK_WORK // 10)).legal


def test_a_large_impossible_game_is_refused_in_the_end_and_not_left_to_be_pressed_for_ever():
    game, build = classes(requires="might * grace = 7"), Build()
    with pytest.raises(NoneFound):
        for seed in range(3):
            try:
                random_build(game, Random(seed), build)
            except PartlyDone as partly:
                build = partly.build


def test_it_finds_the_few_exact_totals_of_a_long_uneven_cost_table():
    # Every cost is a multiple of 7 but two, and only those two together leave a remainder of 3.
    costs = {score: 7 * score + {40: 1, 150: 2}.get(score, 0) for score in range(200)}
    game = whole_game(point_buy(stats=["Might", "Grace"], min=0, max=199, costs=costs, budget=7 * 190 + 3))
    assert all_found(game, "might", "grace", tries=8) == {(40, 150), (150, 40)}


def test_one_deal_counts_each_free_scale_up_once():
    powers = {
        "kind": "scaled",
        "name": "Powers",
        "groups": [{"name": "Mind", "stats": ["Sight", "Voice", "Will"]}],
        "scales": [{"min": 1, "max": 4}, {"min": 4, "max": 7, "cost": 4}],
        "start_aptitude": 4,
        "start_scale": 1,
        "budget": 4,
    }
    game = whole_game(choice("Rank", {"name": "High", "free_scale_ups": {"powers": 2}}), powers)
    ranked = Assessment(game, Build({"rank": "high"}))
    for seed in range(20):
        assert judge(game, answered(game.steps[1], ranked, {}, Random(seed))).problems == ()
