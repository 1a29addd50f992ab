from dataclasses import replace
from random import Random

import pytest

from core_rules import Build, limits, read_game
from core_rules.creation.scoring import Scoring
from core_rules.creation.typed_scores import type_scores
from tests.core_rules.samples import (
    FIFTH,
    RAINWALL,
    SCALED,
    SWORDSMAN,
    fifth,
    first_scores,
    rainwall,
    random_in_parts,
    refusal,
    scaled,
    small_game,
    starts,
    varied_games,
)

PRINTED = """Strength: 6/3\tEndurance: 7/3
Dexterity: 7/4\tReflexes: 7/4
Intelligence: 5/3\tPerception: 7/3
Willpower: 6/3\tWisdom: 5/3
Charisma: 5/3\tManipulation: 5/3"""
SIGNED = read_game(small_game({"min": -3, "max": 3, "budget": 0}))


def typed(game, text):
    build = Build({"priority": "3"} if game is SCALED else {}, starts(game))
    return type_scores(game, first_scores(game), build, text).build


@pytest.mark.parametrize(
    "text",
    [
        "7 5 6 5 6 4",
        "7,5,6,5,6,4",
        " 7; 5; 6; 5; 6; 4; ",
        "7\r\n5\r\n6\r\n5\r\n6\r\n4\r\n",
        "7/5/6/5/6/4",
        "7-5-6-5-6-4",
        "7 - 5 - 6 - 5 - 6 - 4",
        "[7, 5, 6, 5, 6 and 4]",
        "７　５　６　５　６　４",
        "1) 7\n2) 5\n3) 6\n4) 5\n5) 6\n6) 4",
        "- 7\n- 5\n- 6\n- 5\n- 6\n- 4",
        "Traits: 7 5 6 5 6 4",
        "STR 4, for=6; Per: 5 dex6 cha - 5 Apt. 7",
        "7 apt 5 cha 6 dex 5 per 6 for 4 str",
        "a7 c5 d6 p5 f6 s4",
        "Apt Cha Dex Per For Str\n7 5 6 5 6 4",
        "| Apt | Cha | Dex | Per | For | Str |\n|---|---|---|---|---|---|\n| 7 | 5 | 6 | 5 | 6 | 4 |",
        "1. **Aptitude**: 7\n2. **Charisma**: 5\n3. Dex 6\n4. Per 5\n5. For 6\n6. Str 4",
        '{"aptitude": 7, "charisma": 5, "dexterity": 6, "perception": 5, "fortitude": 6, "strength": 4}',
        "Aptitude is 7 and cha at 5, then dex to 6, per 5, for 6 and strength of 4.",
        "apt 7 cha 5 dex 6 per 5 for 6 str 4\nLife Points: 22\nSpeed: 10",
    ],
)
def test_ways_to_type_the_medic(text):
    assert typed(RAINWALL, text) == rainwall()


@pytest.mark.parametrize(
    "text",
    [
        PRINTED,
        PRINTED.replace("\t", "    ").replace("\n", "\r\n").upper(),
        f"```\n{PRINTED}\n```",
        PRINTED.replace("\n", " "),
        f"{PRINTED}\nBody 6/3, Agility 7/4, Mind 6/3, Spirit 5/3, Social 5/3",
        "Attributes\nBody:\n" + PRINTED.replace("Dexterity", "Agility: Dexterity"),
        "6/3 7/3 7/4 7/4 5/3 7/3 6/3 5/3 5/3 5/3",
        "6 7 7 / 4 7\\4 5 7 6 5 5 5",
        "Str 6/3, end=7/3; dex 7/4 ref 7/4 int 5 per 7 wil 6 wis 5 cha 5 man 5",
    ],
)
def test_ways_to_type_the_swordsman(text):
    assert typed(SCALED, text) == SWORDSMAN


def test_only_the_named_stats_change():
    assert typed(SCALED, "Str 6/4, end=7") == scaled(3, strength="6/4", endurance="7/3")
    assert typed(FIFTH, "con 14, Con mod 2") == fifth((8, 8, 14, 8, 8, 8))


def test_a_draft_may_be_typed_over_budget():
    assert typed(RAINWALL, "9 9 9 9 9 9") == rainwall([9] * 6)


def test_negative_scores():
    assert (
        typed(SIGNED, "Might −2, grace +2").scores
        == typed(SIGNED, "-2 2").scores
        == {"might": -2, "grace": 2}
    )


@pytest.mark.parametrize(
    ("game", "text", "reason"),
    [
        (RAINWALL, "", "no scores"),
        (RAINWALL, "7 6 6 5 5", "5 of the 6 scores"),
        (RAINWALL, "766554", "1 of the 6 scores"),
        (RAINWALL, "1) 7\n2) 6\n3) 6", "3 of the 6 scores"),
        (RAINWALL, "1) 7\n2)\n3) 6\n4) 5\n5) 6\n6) 4", "5 of the 6 scores"),
        (RAINWALL, "str 6.5", "not a whole number"),
        (RAINWALL, "str .5", "not a whole number"),
        (RAINWALL, "str 6,5", "“5” has no name"),
        (RAINWALL, "str 5 -> 6", "“6” could be a score or a change"),
        (RAINWALL, "str +1", "a score or a change"),
        (RAINWALL, "str += 1", "a score or a change"),
        (RAINWALL, "str -= 1", "a score or a change"),
        (RAINWALL, "str -6", "Strength is -6; it must be 1 to 10"),
        (RAINWALL, "str 7/10", "takes one number"),
        (RAINWALL, "str 6 str 7", "twice"),
        (RAINWALL, "str 6 dex", "“dex” has no score"),
        (RAINWALL, "strenght 6", "Did you mean Strength?"),
        (RAINWALL, "speed 12", "worked out from the other scores"),
        (RAINWALL, "str " + "9" * 3000, "too large"),
        (RAINWALL, "mod,," + "z,," * 1000 + "1", "“z” is not one of the Traits"),
        (RAINWALL, "7 " * 2001, "at most 4,000 characters"),
        (SCALED, "wi 5", "could be Willpower or Wisdom"),
        (SCALED, "Body 6/3", "never bought: it is the average of Strength and Endurance"),
        (SCALED, "str /4", "no Aptitude before it"),
        (SCALED, "str 6 3", "has no name"),
        (SCALED, "str 6/3/2", "an Aptitude and a Scale"),
        (SCALED, "str 4/1", "Scale must be 2 to 5"),
        (SIGNED, "might - 1", "a negative score or a dash"),
    ],
)
def test_a_doubtful_entry_is_refused(game, text, reason):
    assert reason in refusal(typed, game, text)


def test_every_mistake_is_reported_at_once():
    assert len(refusal(typed, RAINWALL, "luck 3, str 11, dex 0").splitlines()) == 3


def test_names_with_digits_and_small_words():
    stats = ["Sleight of Hand", "2H Sword", "Tier 1", "Tier 10", "Hit–Run"]
    game = read_game(small_game({"stats": stats}))
    text = "tier 10 4, 2h sword 2 and tier 1 3 and sleight of hand 5, hit–run 2"
    assert list(typed(game, text).scores.values()) == [5, 2, 3, 4, 2]


def test_another_steps_stat_is_not_taken_for_an_abbreviation():
    step = {"kind": "point_buy", "min": 1, "max": 5, "budget": 3}
    steps = [step | {"name": "War", "stats": ["Artillery"]}, step | {"name": "Peace", "stats": ["Art"]}]
    assert "Art is set in the Peace step" in refusal(typed, read_game(small_game(steps=steps)), "Art 3")


@pytest.mark.parametrize("index", range(len(varied_games())))
def test_any_games_own_listing_reads_back(index):
    game = varied_games()[index]
    wanted = random_in_parts(game, Random(index), to_the_end=False)
    for step in game.scored_steps:
        scoring = Scoring(game, step, wanted)
        if not step.all_stats or not scoring.evaluation.applies(step.id):
            continue
        text = "\n".join(f"{stat.name}: {scoring.text_of(stat)}" for stat in step.all_stats)
        if len(text) > limits.TYPED_SCORES:
            text = " ".join(map(scoring.text_of, step.all_stats))
        read = type_scores(game, step, replace(step.cleared(wanted), own=wanted.own), text).build
        assert Scoring(game, step, read).evaluation.chosen == scoring.evaluation.chosen
