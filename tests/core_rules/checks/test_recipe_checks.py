"""Each recipe's checks, from a sheet, with icepool as the witness for their odds."""

import icepool
import pytest

from core_rules import read_game
from core_rules.character.build import OwnEntry
from tests.core_rules.checks.rolling import by_outcome, chance, odds, ready, rolled, with_scores
from tests.core_rules.recipes.cookbook import recipe
from tests.core_rules.samples import refusal
from tests.releases.test_second_release import SECOND


def hits(count, sides, lowest):
    return count @ icepool.d(sides).map(lambda face: int(face >= lowest))


def test_a_pool_of_two_stats():
    vampire = with_scores(recipe("arrays-and-clans"), strength=4, brawl=2)
    die = icepool.d10.map(lambda face: icepool.Vector((int(face >= 6), int(face == 10))))

    def outcome(successes, tens):
        if successes < 3:
            return "Failure"
        return "Triumph" if tens >= 2 else "Success"

    for typed in ("Strength + Brawl", "brawl+stren", " STRENGTH ＋ brawl "):
        assert odds(vampire, typed, difficulty=3) == by_outcome((6 @ die).map(outcome, star=True))
    assert chance(vampire, "Strength +", difficulty=3, bonus=-1) == hits(3, 10, 6).probability(">=", 3)
    report = rolled(vampire, "Strength + Brawl", [10, 10, 6, 5, 1, 2], difficulty=3)
    assert (report.stat, report.outcome, report.remark) == ("Strength + Brawl", "Triumph", "2 natural 10s")
    assert rolled(vampire, "Brawl", [], bonus=-5, difficulty=1).outcome == "Failure"


@pytest.mark.parametrize(
    ("typed", "terms", "reason"),
    [
        ("Strength + Brawl + Wits", {}, "two stats at most"),
        ("Strength + Brawn", {}, "Did you mean Brawl"),
        ("+", {}, "no stat to roll"),
        ("Strength", {"bonus": 97}, "101 dice, and a pool holds at most 100"),
        ("Strength", {"difficulty": 10**15}, "at most 10,000"),
        ("Strength", {"edge": "advantage"}, "cannot have advantage"),
    ],
)
def test_what_a_pool_refuses(typed, terms, reason):
    assert reason in refusal(ready, with_scores(recipe("arrays-and-clans"), strength=4), typed, **terms)


def test_a_difficulty_that_is_each_dies_target():
    vampire = with_scores(recipe("priorities-and-freebies"), dexterity=2, stealth=2)  # on a base of 1
    assert chance(vampire, "Dexterity + Stealth") == hits(5, 10, 6).probability(">=", 1)
    assert chance(vampire, "Dexterity + Stealth", difficulty=9) == hits(5, 10, 9).probability(">=", 1)
    assert rolled(vampire, "Stealth", [8, 9], difficulty=9).terms == ("2d10", "Difficulty 9")
    assert "1 to 10" in refusal(ready, vampire, "Stealth", difficulty=11)


def test_a_die_that_is_the_scores_label_as_a_release_wrote_it():
    released = read_game((SECOND / "recipes" / "linked-skills.toml").read_bytes())
    hero = with_scores(released, shooting=3, notice=9)
    assert chance(hero, "Shooting") == icepool.d8.explode(depth=5).probability(">=", 4)
    assert chance(hero, "Shooting", difficulty=19) == icepool.d8.explode(depth=5).probability(">=", 19)
    assert chance(hero, "Riding") == (icepool.d4.explode(depth=5) - 2).probability(">=", 4)
    assert ready(hero, "Notice").summary == "1d12, exploding"  # past the last label
    report = rolled(hero, "Shooting", [8, 5])
    assert (report.result, report.outcome, report.degree) == ("13", "Success", (2, "Raises"))


def test_three_dice_under_a_derived_level():
    hero = with_scores(recipe("one-pool"), agility=5, knife=3, acrobatics=2)  # Agility 15: levels 17 and 14
    three = 3 @ icepool.d6
    assert chance(hero, "Acrobatics") == three.probability("<=", 14)
    assert chance(hero, "Acrobatics", bonus=-4) == three.probability("<=", 10)
    assert chance(hero, "Knife") == three.probability("<=", 16)
    assert chance(hero, "Agility") == three.probability("<=", 15)
    assert "Surgery is untrained" in refusal(ready, hero, "Surgery")
    assert chance(hero, "Sword", skill=9) == three.probability("<=", 9)
    assert "has no Difficulty" in refusal(ready, hero, "Knife", difficulty=3)
    assert "cannot be rolled together" in refusal(ready, hero, "Agility + Knife")


def test_a_percentile_under_a_listed_or_an_own_skill():
    own = {"skills": (OwnEntry("C++", score=44),)}
    sleuth = with_scores(recipe("percentile"), own=own, spot=35)  # on bases of 1 and 25

    def outcome(face):
        if face == 100:
            return "Fumble"
        if face <= 12:
            return "Special success"
        return "Success" if face <= 60 else "Failure"

    assert odds(sleuth, "Spot") == by_outcome(icepool.d100.map(outcome))
    assert chance(sleuth, "c++") == icepool.d100.probability("<=", 45)
    assert rolled(sleuth, "Spot", [61], bonus=10).aside == "needs 70 or under"


@pytest.mark.parametrize("dots", range(5))
def test_the_highest_die_or_the_lower_of_two(dots):
    thief = with_scores(recipe("playbooks"), sneak=dots)

    def outcome(*faces):
        best = max(faces) if dots else min(faces)
        if dots and faces.count(6) >= 2:
            return "Critical success"
        return {6: "Success", 5: "Success at a cost", 4: "Success at a cost"}.get(best, "Failure")

    assert odds(thief, "Sneak") == by_outcome(icepool.map(outcome, *[icepool.d6] * (dots or 2)))


def test_a_bonus_die_and_an_attribute_that_counts_actions():
    thief = with_scores(recipe("playbooks"), pilfer=1, sneak=2)
    assert rolled(thief, "Daring", [2, 5]).outcome == "Success at a cost"
    assert rolled(thief, "Stalk", [6, 6]).outcome == "Success"
    assert rolled(thief, "Stalk", [3], bonus=1).outcome == "Failure"


def test_several_checks_in_one_game():
    runner = with_scores(recipe("priority-table"), grace=3, firearms=5, reaction=2, will=1)  # on bases of 1
    assert chance(runner, "Firearms", difficulty=3) == hits(9, 6, 5).probability(">=", 3)
    assert chance(runner, "Grace + Will", difficulty=3) == hits(6, 6, 5).probability(">=", 3)
    assert rolled(runner, "Initiative", [2]).result == "6"
