from dataclasses import replace
from random import Random

import pytest

from core_rules import judge
from core_rules.creation.scoring import Scoring
from core_rules.wording.problems import worded
from tests.core_rules.samples import ATTRIBUTES, SCALED, SWORDSMAN, scaled, sheet, starts

STEP = SCALED.scored_steps[0]
RANKS = {0: (25, 0), 1: (35, 0), 2: (45, 0), 3: (50, 1), 4: (55, 2)}
BANDS = {2: (2, 6), 3: (3, 8), 4: (6, 10), 5: (8, 10)}
FROM_SCALE_3 = {2: -15, 3: 0, 4: 20, 5: 45}


def price(scores, rank):
    scales = [scores[f"{name}_scale"] for name in ATTRIBUTES]
    free = min(RANKS[rank][1], sum(scale > 3 for scale in scales))
    return sum(scores[name] - 3 for name in ATTRIBUTES) + sum(map(FROM_SCALE_3.get, scales)) - 20 * free


def move(build, key, change):
    moves = Scoring(SCALED, STEP, build).moves(STEP.stat_of[key])
    return next(each for each in moves if (each.key, each.change) == (key, change))


def groups(build):
    return {row.stat.name: row.text for row in sheet(SCALED, build).sections[1].rows}


def test_the_tables():
    assert {group.name: [stat.name for stat in group.stats] for group in STEP.groups} == {
        "Body": ["Strength", "Endurance"],
        "Agility": ["Dexterity", "Reflexes"],
        "Mind": ["Intelligence", "Perception"],
        "Spirit": ["Willpower", "Wisdom"],
        "Social": ["Charisma", "Manipulation"],
    }
    scales = [(scale.cost, scale.min, scale.max) for scale in STEP.scales]
    assert scales == [(0, 1, 4), (10, 2, 6), (15, 3, 8), (20, 6, 10), (25, 8, 10)]
    allowances = {rank: Scoring(SCALED, STEP, scaled(rank)) for rank in range(5)}
    assert {rank: (each.left, each.free_scale_ups_left) for rank, each in allowances.items()} == RANKS
    assert starts(SCALED) == scaled(0).scores


def test_the_swordsman_move_by_move():
    build = scaled(3)
    for keys, target, cost in [
        (["reflexes_scale"], 4, 0),
        (ATTRIBUTES, 5, 20),
        (["dexterity_scale"], 4, 20),
        (["dexterity", "reflexes"], 7, 4),
        (["strength"], 6, 1),
        (["endurance"], 7, 2),
        (["willpower"], 6, 1),
        (["perception"], 7, 2),
    ]:
        assert not judge(SCALED, build).legal
        paid = 0
        for key in keys:
            while build.scores[key] < target:
                press = move(build, key, 1)
                assert press.refusal is None
                build.scores[key] += 1
                paid += press.cost
        assert paid == cost
    verdict = judge(SCALED, build)
    assert (build, verdict.problems, verdict.warnings, verdict.xp) == (SWORDSMAN, (), (), 0)
    assert groups(build) == {"Body": "6/3", "Agility": "7/4", "Mind": "6/3", "Spirit": "5/3", "Social": "5/3"}


@pytest.mark.parametrize(
    ("build", "xp", "warnings", "group"),
    [
        (scaled(4, "8/3", dexterity="10/4", reflexes="10/4"), 3, (), ("Agility", "10/4")),
        (scaled(2, "8/3", manipulation="6/2"), 36, (), ("Social", "7/2")),
        (scaled(3, "5/3", strength="10/5"), 0, (), ("Body", "7/4")),
        (scaled(3, "8/3"), 0, ("1 free Scale-up is unused.",), ("Body", "8/3")),
    ],
)
def test_legal_examples(build, xp, warnings, group):
    verdict = judge(SCALED, build)
    assert (verdict.problems, verdict.warnings, verdict.xp) == ((), warnings, xp)
    assert group in groups(build).items()


@pytest.mark.parametrize(
    ("build", "problem"),
    [
        (scaled(4, "8/3"), "50 of 55 AP spent, 5 left. A free Scale-up would make room"),
        (scaled(2, "8/3", wisdom="6/2", manipulation="6/2"), "29 left. A Scale-up for 15 AP"),
        (scaled(0, "5/3"), "5 left. Raise an Aptitude."),
        (scaled(0, "6/3"), "30 of 25 AP spent, 5 too many"),
        (scaled(3, "8/3", strength="5/4"), "Strength is 5/4; Scale 4 needs an Aptitude of 6 to 10."),
        (scaled(2, "8/3", strength="7/2"), "Strength is 7/2; Scale 2 needs an Aptitude of 2 to 6."),
        (scaled(2, "8/3", strength="4/1"), "Scale must be 2 to 5"),
        (scaled(2, "8/3", strength="2/2"), "cannot be sold below 3"),
    ],
)
def test_unfinished_examples(build, problem):
    assert problem in judge(SCALED, build).problems[0]


@pytest.mark.parametrize(
    ("build", "key", "change", "cost", "refusal"),
    [
        (scaled(0), "strength_scale", -1, -15, None),
        (
            scaled(0, strength="3/2"),
            "strength_scale",
            -1,
            -10,
            "Strength cannot be scaled down below Scale 2.",
        ),
        (scaled(0, strength="6/4"), "strength_scale", -1, -20, None),
        (scaled(3, strength="6/4"), "strength_scale", -1, 0, None),
        (scaled(4, strength="8/4"), "strength_scale", 1, 25, None),
        (scaled(4, strength="3/2"), "strength_scale", 1, 15, None),
        (scaled(0, "4/3", wisdom="7/3"), "strength_scale", 1, 20, "Scale 4 costs 20 AP; you have 12."),
        (scaled(0), "strength", -1, -1, "An Aptitude cannot be sold below 3."),
        (scaled(0, strength="8/3"), "strength", 1, 1, "Scale 3 allows an Aptitude of at most 8."),
        (scaled(0, "6/3"), "strength", 1, 1, "Aptitude 7 costs 1 AP; you are 5 over budget."),
        # Moves that mend a draft are allowed even over budget.
        (scaled(0, "8/3"), "strength", -1, -1, None),
        (scaled(0, "8/3", strength="5/4"), "strength", 1, 1, None),
        (scaled(0, "8/3", strength="8/2"), "strength_scale", 1, 15, None),
        (scaled(0, strength="8/3"), "strength_scale", -1, -15, None),
    ],
)
def test_moves(build, key, change, cost, refusal):
    press = move(build, key, change)
    assert (press.cost, press.refusal and worded(press.refusal)) == (cost, refusal)


@pytest.mark.parametrize("seed", range(8))
def test_any_sequence_of_moves_and_rank_changes_costs_what_its_scores_cost(seed):
    rng = Random(seed)
    rank, paid = rng.randrange(5), 0
    build = scaled(rank)
    for _ in range(500):
        if rng.random() < 0.04:
            before, rank = Scoring(SCALED, STEP, build).balances[0].spent, rng.randrange(5)
            build = replace(build, choices={"priority": str(rank)})
            paid += Scoring(SCALED, STEP, build).balances[0].spent - before
        elif (press := move(build, rng.choice(list(build.scores)), rng.choice([1, 1, -1]))).refusal is None:
            build = build.with_scores({press.key: build.scores[press.key] + press.change})
            paid += press.cost
        assert paid == price(build.scores, rank)
        assert Scoring(SCALED, STEP, build).left == RANKS[rank][0] - paid


def test_verdicts_match_the_rules_written_out_independently():
    rng, legal_seen = Random(3), 0
    for _ in range(4000):
        rank, usual = rng.randrange(5), rng.choice(["5/3", "6/3", "7/3", "8/3", "8/3"])
        odd = ["6/2", "7/2", "7/3", "5/4", "8/4", "10/4", "7/5", "10/5"]
        build = scaled(
            rank, usual, **{name: rng.choice(odd) for name in rng.sample(ATTRIBUTES, rng.randrange(4))}
        )
        pairs = [(build.scores[name], build.scores[f"{name}_scale"]) for name in ATTRIBUTES]
        left = RANKS[rank][0] - price(build.scores, rank)
        free = RANKS[rank][1] > sum(scale > 3 for _, scale in pairs)
        cheapest = min({2: 15, 3: 0 if free else 20, 4: 25, 5: 999}[scale] for _, scale in pairs)
        stuck = all(aptitude == BANDS[scale][1] for aptitude, scale in pairs) and cheapest > left
        in_limits = all(BANDS[scale][0] <= aptitude <= BANDS[scale][1] for aptitude, scale in pairs)
        verdict = judge(SCALED, build)
        assert verdict.legal == (in_limits and (left == 0 or (left > 0 and stuck)))
        assert not verdict.legal or (verdict.xp, bool(verdict.warnings)) == (3 * left, free)
        legal_seen += verdict.legal
    assert legal_seen > 30
