"""A new Fate character."""

import pytest

from core_rules import Build, bundled_games, judge
from core_rules.character.build import OwnEntry
from core_rules.character.state import CharacterState
from core_rules.play.sheet import Sheet

FATE = bundled_games()["fate"]
ASPECTS = {"high_concept": "Retired lighthouse keeper", "trouble": "The sea wants me back"}
PYRAMID = {"fight": 4, "will": 3, "notice": 3, "lore": 2, "crafts": 2, "drive": 2}
PYRAMID |= {"physique": 1, "rapport": 1, "shoot": 1, "stealth": 1}


def build(stunts=0, texts=ASPECTS, **scores):
    own = {"stunts": tuple(OwnEntry(f"Stunt {number}") for number in range(stunts))}
    return Build(scores=PYRAMID | scores, texts=texts, own=own)


def test_two_aspects_and_the_pyramid_are_enough():
    verdict = judge(FATE, build())
    assert (verdict.problems, verdict.warnings) == ((), ())


@pytest.mark.parametrize("scores", [{"will": 4}, {"stealth": 0}, {"empathy": 1}, {"fight": 5}])
def test_anything_but_the_pyramid_is_illegal(scores):
    assert not judge(FATE, build(**scores)).legal


@pytest.mark.parametrize("aspect", ASPECTS)
def test_the_first_two_aspects_are_needed(aspect):
    assert not judge(FATE, build(texts=ASPECTS | {aspect: ""})).legal


@pytest.mark.parametrize(("stunts", "refresh"), [(0, 3), (3, 3), (4, 2), (5, 1)])
def test_stunts_after_the_third_cost_refresh(stunts, refresh):
    assert judge(FATE, build(stunts)).legal
    assert Sheet(FATE, CharacterState(build(stunts))).values["refresh"] == refresh


def test_refresh_cannot_fall_below_1():
    assert not judge(FATE, build(6)).legal


@pytest.mark.parametrize(("rating", "boxes"), [(0, 3), (1, 4), (2, 4), (3, 6), (4, 6)])
def test_stress_boxes_follow_physique_and_will_and_start_empty(rating, boxes):
    counters = Sheet(FATE, CharacterState(build(physique=rating, will=rating))).counters
    assert [counter.text for counter in counters] == [f"0/{boxes}", f"0/{boxes}", "3"]
