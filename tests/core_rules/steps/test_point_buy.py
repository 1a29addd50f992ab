from dataclasses import replace
from itertools import combinations_with_replacement, permutations, product
from random import Random

import pytest

from core_rules import judge, read_game
from core_rules.character.build import Build
from core_rules.creation.random_builds import random_build
from core_rules.creation.scoring import Scoring
from core_rules.wording.problems import worded
from tests.core_rules.samples import (
    FIFTH,
    RAINWALL,
    evaluated,
    fifth,
    first_scores,
    rainwall,
    small_game,
    whole_game,
)
from tests.sweeps import only_in_full

TRAIT_STEP, ABILITY_STEP = RAINWALL.scored_steps[0], FIFTH.steps_by_id["abilities"]
FIFTH_COSTS = {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 7, 15: 9}


def test_the_traits_and_their_order():
    names = [stat.name for stat in TRAIT_STEP.all_stats]
    assert names == ["Aptitude", "Charisma", "Dexterity", "Perception", "Fortitude", "Strength"]


@only_in_full
def test_rainwall_has_exactly_55252_legal_builds():
    # Every set of numbers from 0 to 11 is judged, then a tenth of the orders of the legal sets.
    sets = [s for s in combinations_with_replacement(range(12), 6) if judge(RAINWALL, rainwall(s)).legal]
    builds = sorted({order for each in sets for order in permutations(each)})
    assert len(builds) == 55_252
    assert all(judge(RAINWALL, rainwall(build)).legal for build in builds[::10])


def quick_sets(game):
    scoring = Scoring(game, first_scores(game), Build())
    return [each.text for each in scoring.quick_sets().values()]


def test_exactly_65_fifth_edition_sets_spend_all_27_points():
    verdicts = {s: judge(FIFTH, fifth(s)) for s in combinations_with_replacement(range(7, 17), 6)}
    assert sum(verdict.legal and not verdict.warnings for verdict in verdicts.values()) == 65
    for scores, verdict in verdicts.items():
        assert verdict.legal == (sum(FIFTH_COSTS.get(score, 99) for score in scores) <= 27)


def test_unspent_fifth_edition_points_are_a_warning():
    verdict = judge(FIFTH, fifth((15, 14, 13, 12, 8, 8)))
    assert (verdict.legal, verdict.warnings) == (True, ("Abilities: 25 of 27 points spent, 2 left.",))


def test_quick_sets():
    assert quick_sets(RAINWALL) == [
        *("10 10 10 1 1 1", "10 8 6 3 3 3", "9 7 5 4 4 4"),
        *("8 6 6 5 4 4", "7 6 6 5 5 4", "6 6 6 5 5 5"),
    ]
    assert "advises against" in TRAIT_STEP.suggested_arrays[0].note
    assert quick_sets(FIFTH) == ["15 14 13 12 10 8"]


def test_a_verdict_lists_every_problem_with_its_numbers():
    assert judge(RAINWALL, rainwall((11, 0, 9, 9, 5, 5))).problems == (
        "Aptitude is 11; it must be 1 to 10.",
        "Charisma is 0; it must be 1 to 10.",
        "Traits: 39 of 33 points spent, 6 too many.",
    )


def test_a_refused_move_says_why():
    scoring = Scoring(FIFTH, ABILITY_STEP, fifth((15, 15, 13, 11, 8, 8)))
    refusals = [[m.refusal and worded(m.refusal) for m in scoring.moves(s)] for s in ABILITY_STEP.all_stats]
    assert refusals[0] == [None, "Strength cannot go above 15."]
    assert refusals[2] == [None, "Constitution 14 costs 2 points; you have 1."]
    assert refusals[4] == ["Wisdom cannot go below 8.", None]


@pytest.mark.parametrize(
    ("game", "budget", "costs"),
    [(RAINWALL, 33, {n: n for n in range(1, 11)}), (FIFTH, 27, FIFTH_COSTS)],
)
def test_any_sequence_of_moves_costs_what_its_scores_cost(game, budget, costs):
    step = first_scores(game)
    rng, scores = Random(1), dict.fromkeys(step.names, min(costs))
    paid = sum(costs[score] for score in scores.values())
    for _ in range(2000):
        move = rng.choice(Scoring(game, step, Build(scores=dict(scores))).moves(rng.choice(step.all_stats)))
        if move.refusal is None and (move.change > 0 or rng.random() < 0.6):
            scores[move.key] += move.change
            paid += move.cost
        assert paid == sum(costs[score] for score in scores.values()) <= budget


def test_an_npc_has_a_range_but_no_budget():
    assert judge(RAINWALL, replace(rainwall([10] * 6), npc=True)).legal
    assert not judge(RAINWALL, replace(rainwall([11] * 6), npc=True)).legal


def test_random_scores_reach_every_legal_build_of_a_tabled_game_with_negative_scores():
    costs = {-1: -2, 0: 0, 1: 3, 2: 5}
    keys = {"stats": ["A", "B", "C"], "min": -1, "max": 2, "budget": 3, "costs": costs}
    game, rng = read_game(small_game(keys)), Random(2)
    legal = {scores for scores in product(costs, repeat=3) if sum(map(costs.get, scores)) == 3}
    found = [evaluated(game, random_build(game, rng)).values for _ in range(300)]
    assert {(each["a"], each["b"], each["c"]) for each in found} == legal


def test_random_scores_survive_the_impossible_budget_of_a_forbidden_option():
    options = [
        {"name": "Rich", "budgets": {"stats": 10}},
        {"name": "Poor", "budgets": {"stats": -50}, "allowed": False},
    ]
    choice = {"kind": "choice", "name": "Wealth", "options": options}
    stats = {"kind": "point_buy", "name": "Stats", "stats": ["A", "B"], "min": 1, "max": 9}
    game = whole_game(choice, stats)
    assert sum(random_build(game, Random(1)).scores.values()) == 10
