from dataclasses import replace
from random import Random

import pytest

from core_rules import Build, judge
from core_rules.engine.premade import premade_start
from tests.core_rules.samples import (
    MEDIC,
    RAINWALL,
    SCALED,
    SWORDSMAN,
    rainwall,
    random_in_parts,
    starts,
    varied_games,
)
from tests.sweeps import sample

ARCHETYPES = {
    "medic": MEDIC,
    "charmer": (6, 7, 4, 6, 5, 5),
    "outlaw": (5, 6, 7, 6, 4, 5),
    "hunter": (4, 6, 5, 7, 5, 6),
    "fixer": (6, 5, 5, 4, 7, 6),
    "merc": (5, 4, 6, 5, 6, 7),
}


def test_each_archetype_has_its_premade_character_and_no_xp():
    options = RAINWALL.choice_steps[0].options
    assert [option.id for option in options] == list(ARCHETYPES)
    for option in options:
        build = premade_start(RAINWALL, option, Build({"archetype": option.id}, starts(RAINWALL)))
        assert build == rainwall(ARCHETYPES[option.id], option.id)
        assert (judge(RAINWALL, build).legal, judge(RAINWALL, build).xp) == (True, 0)


@pytest.mark.parametrize("index", range(len(varied_games())))
def test_random_builds_are_legal(index):
    game, rng = varied_games()[index], Random(index)
    for _ in sample(range(200), 30) if index < 4 else sample(range(4), 1):
        assert judge(game, random_in_parts(game, rng)).problems == ()


def test_unknown_scores_are_named_and_a_missing_one_is_at_its_start():
    scores = {"aptitude": 12, "charisma": 5, "dexterity": 6, "perception": 5, "fortitude": 6, "strenght": 4}
    problems = judge(RAINWALL, Build({"archtype": "medic"}, scores)).problems
    assert problems[:2] == (
        "Aptitude is 12; it must be 1 to 10.",
        "Traits: 35 of 33 points spent, 2 too many.",
    )
    assert "Did you mean archetype" in problems[2]
    assert "Did you mean strength" in problems[3]


def test_a_score_for_a_group_is_explained():
    (problem,) = judge(SCALED, replace(SWORDSMAN, scores={**SWORDSMAN.scores, "body": 6})).problems
    assert "never bought: it is the average of Strength and Endurance" in problem
