"""Rainwall's optional steps."""

import pytest

from core_rules import judge
from core_rules.character.build import OwnEntry
from core_rules.character.state import CharacterState
from core_rules.play.sheet import Sheet
from tests.core_rules.samples import RAINWALL, rainwall

THIRTY = {"stealth": 10, "science": 10, "climbing": 10}
INFLUENCE = {"psychological": -3, "social": -2, "economic": -1, "mystical": 1, "cultural": 2, "force": 3}


def test_of_a_skipped_step_a_character_has_only_what_it_was_given():
    medic = rainwall(archetype="medic")
    verdict = judge(RAINWALL, medic)
    assert (verdict.problems, verdict.warnings) == ((), ())
    assert Sheet(RAINWALL, CharacterState(medic)).scores == medic.scores | {"medical": 4}


@pytest.mark.parametrize(
    ("archetype", "scores", "legal"),
    [
        (None, THIRTY | {"weather": 9}, True),
        (None, THIRTY | {"weather": 8}, False),
        (None, THIRTY | {"weather": 10}, False),
        (None, THIRTY | {"stealth": 11, "weather": 8}, False),
        ("medic", THIRTY | {"medical": 6, "weather": 3}, True),
        ("medic", THIRTY | {"medical": 7, "weather": 2}, False),
        ("merc", THIRTY | {"weather": 9, "archery": 4, "firearms": 4}, True),
        ("merc", THIRTY | {"weather": 9, "archery": 5, "firearms": 3}, False),
        ("merc", THIRTY | {"weather": 1, "archery": 4, "firearms": 4}, False),
        (None, INFLUENCE, True),
        (None, INFLUENCE | {"force": 2}, False),
        (None, {"force": 3}, False),
    ],
)
def test_skills_and_influence(archetype, scores, legal):
    assert judge(RAINWALL, rainwall(archetype=archetype).with_scores(scores)).legal is legal


@pytest.mark.parametrize(
    ("archetype", "skill"),
    {
        "medic": "medical",
        "charmer": "performing",
        "outlaw": "stealing",
        "hunter": "hunting",
        "fixer": "repair",
    }.items(),
)
def test_an_archetypes_skill_comes_on_top_of_the_39_points(archetype, skill):
    build = rainwall(archetype=archetype).with_scores(THIRTY | {"weather": 9})
    assert judge(RAINWALL, build).legal
    assert Sheet(RAINWALL, CharacterState(build)).scores[skill] == 4


def test_a_written_in_skill_needs_its_trait():
    build = rainwall().with_scores(THIRTY)
    assert judge(RAINWALL, build.with_own("skills", OwnEntry("Sailing", score=9, linked="fortitude"))).legal
    assert not judge(RAINWALL, build.with_own("skills", OwnEntry("Sailing", score=9))).legal


def test_a_new_character_has_one_trick():
    one = rainwall().with_own("tricks", OwnEntry("Quick draw"))
    assert judge(RAINWALL, one).legal
    assert not judge(RAINWALL, one.with_own("tricks", OwnEntry("Feint"))).legal
