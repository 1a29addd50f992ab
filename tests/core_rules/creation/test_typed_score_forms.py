"""Labels, headings, list entries, bases and what options add, typed into steps of format 2."""

import pytest

from core_rules import Build
from core_rules.character.build import OwnEntry
from core_rules.creation.typed_scores import type_scores
from tests.core_rules.samples import catalogue, choice, point_buy, refusal, starts, whole_game

NAMES = ["Fight", "Shoot", "Agility", "Magic"]


def labelled(*labels, **keys):
    numbered = {str(score): label for score, label in enumerate(labels, 1)}
    return whole_game(point_buy(stats=NAMES, budget=20, labels=numbered, **keys))


PLAIN = whole_game(point_buy(stats=NAMES, budget=20))
SIGNED = whole_game(point_buy(stats=NAMES, budget=20, signed=True))
LADDER = labelled("Average", "Fair", "Good", "Great", "Very Good", signed=True)
DICE = labelled("d4", "d6", "d8", "d10", "d12")
LETTERS = labelled("E", "D", "C", "B", "A")
GROUPS = [{"name": "Physical", "stats": NAMES[:3]}, {"name": "Arcane Arts", "stats": ["Magic"]}]
GROUPED = whole_game(point_buy(stats=[], groups=GROUPS, budget=20))
ARRAY = whole_game(point_buy(stats=NAMES, arrays=[[3, 2, 1]]))
LIST = whole_game(catalogue("Stats", *NAMES, max=5, budget=20))
BASES = whole_game(
    point_buy(
        stats=[{"name": "Fight", "base": 20}, {"name": "Shoot", "base": "fight / 2"}], max=90, budget=99
    )
)
SOLDIER = whole_game(
    point_buy(stats=NAMES, budget=20),
    choice("Background", {"name": "Soldier", "adds": {"fight": 2}}, {"name": "Farmer"}),
)


def read(game, text, build=None):
    """What the player has set, leaving out zeros."""
    build = type_scores(game, game.scored_steps[0], build or Build({}, starts(game)), text).build
    return {key: score for key, score in build.scores.items() if score}


@pytest.mark.parametrize(
    ("game", "text", "scores"),
    [
        (LADDER, "Fight Great, shoot: very good", {"fight": 4, "shoot": 5}),
        (LADDER, "Fight +4\nShoot Good (+3)\nMagic 1", {"fight": 4, "shoot": 3, "magic": 1}),
        (LADDER, "Great (+4) Fight, Shoot\nFair (+2) Magic", {"fight": 4, "shoot": 4, "magic": 2}),
        (LADDER, "Great: Fight; Good: Shoot and Magic", {"fight": 4, "shoot": 3, "magic": 3}),
        (LADDER, "+2 Fight, Shoot, Magic", {"fight": 2, "shoot": 2, "magic": 2}),
        (LADDER, "Great (+4)\nFight\nShoot\nFair (+2)\nMagic", {"fight": 4, "shoot": 4, "magic": 2}),
        (DICE, "Agility d8, Fight d10", {"agility": 3, "fight": 4}),
        (DICE, "d4 d6 d8 d12", {"fight": 1, "shoot": 2, "agility": 3, "magic": 5}),
        (LETTERS, "Magic A, Agility E", {"magic": 5, "agility": 1}),
        (LETTERS, "A B C D", {"fight": 5, "shoot": 4, "agility": 3, "magic": 2}),
        (GROUPED, "Physical: Fight 2, Shoot 1\nArcane Arts\n3 Magic", {"fight": 2, "shoot": 1, "magic": 3}),
        (GROUPED, "Physical (3): Fight 2, Shoot 1", {"fight": 2, "shoot": 1}),
        (LIST, "Fight, Shoot 2, Magic", {"fight": 1, "shoot": 2, "magic": 1}),
        (LIST, "Mira\n- Fight\n- Magic (3)", {"fight": 1, "magic": 3}),
        (LIST, "Fight x2, Shoot ×3\n4x Magic", {"fight": 2, "shoot": 3, "magic": 4}),
        (SIGNED, "Fight +2, Magic +1", {"fight": 2, "magic": 1}),
        (ARRAY, "0 3 1 2", {"shoot": 3, "agility": 1, "magic": 2}),
        (PLAIN, "3: Fight, Shoot\n1: Agility, Magic", {"fight": 3, "shoot": 3, "agility": 1, "magic": 1}),
        (BASES, "Fight 60%, Shoot 45%", {"fight": 40, "shoot": 15}),
        (BASES, "Skill | Base | Total\nFight | 20 | 60", {"fight": 40}),
        (SOLDIER, "Fight 3, Shoot 1", {"fight": 3, "shoot": 1}),
        (SOLDIER, "Mira\nFight 4", {"fight": 4}),
    ],
)
def test_other_forms_of_a_score(game, text, scores):
    assert read(game, text) == scores


@pytest.mark.parametrize(
    ("game", "text", "reason"),
    [
        (LADDER, "Fight Great (+3)", "“+3”"),
        (LADDER, "Great (+3) Fight, Shoot", "“+3”"),
        (LADDER, "Fight Graet", "Did you mean Great?"),
        (DICE, "Agility d7", "Agility"),
        (DICE, "Agility 4", "Write Agility as d4, d6, d8, d10 or d12"),
        (LIST, "Fight\nShooot", "Did you mean Shoot?"),
        (SOLDIER, "Background: Soldier\nFight 4", "may or may not include what Soldier adds"),
        (SOLDIER, "Fight 5 = 3 + 2 Soldier", "“soldier”"),
        (BASES, "Fight 10", "it must be 20 to 90"),
        (BASES, "Fight +40", "could be a score or a change"),
        (BASES, "Fight 80, Shoot 30", "Shoot is 30; it must be 40 to 90"),
        (LETTERS, "Magic 1", "Write Magic as E, D, C, B or A"),
        (LIST, "Fight [4]", "the level of Fight or its cost"),
    ],
)
def test_other_forms_in_doubt_are_refused(game, text, reason):
    assert reason in refusal(read, game, text)


def test_an_entry_that_an_option_gives_is_not_taken_again_by_naming_it():
    game = whole_game(
        choice("Past", {"name": "Duellist", "adds": {"fight": 1}}), catalogue("Stats", *NAMES, budget=2)
    )
    assert read(game, "Fight, Magic", Build({"past": "duellist"})) == {"magic": 1}


def test_an_own_entry_is_set_by_its_name():
    game = whole_game(point_buy(stats=NAMES, budget=20, own={"name": "Own skill"}))
    build = Build(own={"stats": (OwnEntry("Sailing"),)})
    typed = type_scores(game, game.scored_steps[0], build, "sailing 4, Fight 2").build
    assert (typed.own["stats"][0].score, typed.scores["fight"]) == (4, 2)
