from dataclasses import replace

from core_rules import judge
from tests.core_rules.samples import RAINWALL, SCALED, SWORDSMAN, rainwall


def test_an_archetype_is_optional():
    assert judge(RAINWALL, rainwall()).legal


def test_an_archetype_does_not_bind_the_scores():
    assert judge(RAINWALL, rainwall((1, 1, 1, 10, 10, 10), "medic")).legal


def test_a_rank_is_required_except_for_an_npc():
    build = replace(SWORDSMAN, choices={})
    assert judge(SCALED, build).problems == (
        "No Priority Rank is chosen. Pick Rank 0, Rank 1, Rank 2, Rank 3 or Rank 4.",
    )
    assert judge(SCALED, replace(build, npc=True)).legal


def test_an_unknown_option_gets_a_suggestion():
    assert "Did you mean Medic" in judge(RAINWALL, rainwall(archetype="medik")).problems[0]
