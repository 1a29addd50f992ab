"""Labels, headings, list entries and what options add, given to the reader as a step's rules."""

from dataclasses import replace

import pytest

from core_rules import Build, read_game
from core_rules.creation.typed_scores.adapter import step_rules
from core_rules.creation.typed_scores.reading import read_scores
from tests.core_rules.samples import refusal, small_game

GAME = read_game(small_game({"stats": ["Fight", "Shoot", "Agility", "Magic"], "min": 0}))
RULES = step_rules(GAME, GAME.scored_steps[0], Build({}, GAME.start_scores()))
LADDER = replace(RULES, labels={"Average": 1, "Fair": 2, "Good": 3, "Great": 4, "Very Good": 5})
DICE = replace(RULES, labels={"d4": 1, "d6": 2, "d8": 3, "d10": 4, "d12": 5})
LETTERS = replace(RULES, labels={"A": 5, "B": 4, "C": 3, "D": 2, "E": 1})
GROUPED = replace(RULES, headings=["Physical", "Arcane Arts"])
LIST = replace(RULES, stats=[replace(stat, score_if_named=1) for stat in RULES.stats])
SOLDIER = replace(
    RULES,
    stats=[replace(RULES.stats[0], added=2), *RULES.stats[1:]],
    adding_options={"Soldier": True, "Sage": False},
)
SHEET = "Mira\nSmall · {} · alice\nXP 0 in hand · 0 earned\n"


def read(rules, text):
    return {stat.id: parts[0] for stat, parts in read_scores(rules, text).given.items()}


@pytest.mark.parametrize(
    ("rules", "text", "scores"),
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
        (SOLDIER, "Fight 3, Shoot 1", {"fight": 3, "shoot": 1}),
        (SOLDIER, SHEET.format("Soldier") + "7 Fight\n1 Shoot", {"fight": 5, "shoot": 1}),
        (SOLDIER, SHEET.format("Farmer") + "4 Fight", {"fight": 4}),
        (SOLDIER, "Small\nFight 4", {"fight": 4}),
        (LIST, "Fight x2, Shoot ×3\n4x Magic", {"fight": 2, "shoot": 3, "magic": 4}),
        (LIST, SHEET.format("Farmer") + "Concept: Fighter\nMagic", {"magic": 1}),
        (RULES, "3: Fight, Shoot\n0: Agility, Magic", {"fight": 3, "shoot": 3, "agility": 0, "magic": 0}),
        (RULES, SHEET.format("Farmer") + "2 Shoot\n3 Sailing\n3 more at 0", {"shoot": 2}),
    ],
)
def test_other_forms_of_a_score(rules, text, scores):
    assert read(rules, text) == scores


@pytest.mark.parametrize(
    ("rules", "text", "reason"),
    [
        (LADDER, "Fight Great (+3)", "“+3”"),
        (LADDER, "Great (+3) Fight, Shoot", "“+3”"),
        (LADDER, "Fight Graet", "Did you mean Great?"),
        (DICE, "Agility d7", "Agility"),
        (DICE, "Agility 4", "Write Agility as d4, d6, d8, d10 or d12"),
        (LIST, "Fight\nShooot", "Did you mean Shoot?"),
        (SOLDIER, "Background: Soldier\nFight 4", "may or may not include what Soldier adds"),
        (SOLDIER, SHEET.format("Sage") + "4 Fight", "may or may not include what Sage adds"),
        (SOLDIER, "Small · Step 2 of 3: Stats\n4 Fight", "may or may not include what Soldier adds"),
        (SOLDIER, "Fight 5 = 3 + 2 Soldier", "“soldier”"),
        (SOLDIER, "████░ 4 Fight", "may or may not include what Soldier adds"),
        (LETTERS, "Magic 1", "Write Magic as A, B, C, D or E"),
        (LIST, "Fight [4]", "the level of Fight or its cost"),
    ],
)
def test_other_forms_in_doubt_are_refused(rules, text, reason):
    assert reason in refusal(read, rules, text)
