"""Whole fifth-edition characters. The numbers are worked out by hand from the SRD's rules."""

import pytest

from core_rules import Build, judge
from core_rules.character.ledger import Progress
from core_rules.character.state import CharacterState
from core_rules.play.sheet import Sheet
from tests.core_rules.samples import ABILITIES, FIFTH, fifth

SOLDIER = {"strength_bonus": 2, "constitution_bonus": 1}
SAGE = {"intelligence_bonus": 2, "wisdom_bonus": 1}
FIGHTERS_PICKS = {"perception": 1, "survival": 1}
# All else that a Soldier Fighter decides at level 1.
THE_REST = (
    "defense mastery_flail mastery_longsword mastery_maul elvish_language orc_language dice_set_training"
)
# Hit Die, saves, how many skills, and the first letters of each that is offered. A Bard picks from all.
CLASSES = """
Barbarian 12 str con 2 anim athl inti natu perc surv
Bard 8 dex cha 3
Cleric 8 wis cha 2 hist insi medi pers reli
Druid 8 int wis 2 anim arca insi medi natu perc reli surv
Fighter 10 str con 2 acro anim athl hist insi inti perc pers surv
Monk 8 str dex 2 acro athl hist insi reli stea
Paladin 10 wis cha 2 athl insi inti medi pers reli
Ranger 10 str dex 3 anim athl insi inve natu perc stea surv
Rogue 8 dex int 4 acro athl dece insi inti inve perc pers slei stea
Sorcerer 6 con cha 2 arca dece insi inti pers reli
Warlock 8 wis cha 2 arca dece hist inti inve natu reli
Wizard 6 int wis 2 arca hist insi inve medi natu reli
"""


def build(chosen="fighter", background="soldier", species="orc", **scores):
    """Base scores are 15 14 13 12 10 8."""
    increases = SAGE if background == "sage" else SOLDIER
    choices = {"class": chosen, "background": background, "species": species}
    return Build(choices, fifth().scores | increases | scores)


def decided(**skills):
    """A Soldier Fighter with nothing left to decide, unless it is skills."""
    fighter = build(**skills, **dict.fromkeys(THE_REST.split(), 1))
    choices = {"fighter_equipment": "nothing", "alignment": "neutral"}
    return Build(fighter.choices | choices, fighter.scores)


def values(character, xp=0):
    return Sheet(FIFTH, CharacterState(character, Progress(xp, xp))).evaluation.values


def test_a_soldier_fighter_at_level_1():
    fighter = decided(**FIGHTERS_PICKS)
    verdict = judge(FIFTH, fighter)
    assert (verdict.problems, verdict.warnings) == ((), ())
    expected = {
        "strength": 17,
        "constitution": 14,
        "level": 1,
        "proficiency_bonus": 2,
        "hit_points": 12,
        "initiative": 2,
        "speed": 30,
        "strength_save": 5,
        "dexterity_save": 2,
        "athletics_modifier": 5,
        "intimidation_modifier": 1,
        "stealth_modifier": 2,
        "savage_attacker": 1,
    }
    assert {key: values(fighter)[key] for key in expected} == expected


def test_without_a_class_there_is_only_the_point_buy():
    assert judge(FIFTH, fifth()).legal
    assert not {"level", "hit_points", "strength_save", "athletics"} & values(fifth()).keys()


@pytest.mark.parametrize(
    ("xp", "level", "bonus"),
    [
        (299, 1, 2),
        (300, 2, 2),
        (6499, 4, 2),
        (6500, 5, 3),
        (48_000, 9, 4),
        (120_000, 13, 5),
        (999_999, 20, 6),
    ],
)
def test_the_level_follows_xp(xp, level, bonus):
    numbers = values(build(), xp)
    assert (numbers["level"], numbers["proficiency_bonus"]) == (level, bonus)
    assert numbers["hit_points"] == 12 + (level - 1) * 8


def test_what_species_and_feats_add():
    assert values(build(species="dwarf"), 900)["hit_points"] == 12 + 8 + 8 + 3
    assert values(build(species="goliath"))["speed"] == 35
    assert values(build(species="human", alert=1), 6500)["initiative"] == 2 + 3


@pytest.mark.parametrize(
    ("chosen", "xp", "points"),
    [
        ("wizard", 2699, 0),
        ("wizard", 2700, 2),
        ("wizard", 265_000, 8),
        ("wizard", 305_000, 10),
        ("fighter", 14_000, 4),
        ("fighter", 355_000, 14),
        ("rogue", 64_000, 6),
    ],
)
def test_ability_points(chosen, xp, points):
    assert values(build(chosen), xp)["ability_points"] == points


@pytest.mark.parametrize(
    ("character", "legal"),
    [
        (build(arcana=1), False),
        (build(**FIGHTERS_PICKS, history=1), False),
        (build(species="human", **FIGHTERS_PICKS, arcana=1), True),
        (build(species="human", **FIGHTERS_PICKS, arcana=1, nature=1), False),
        (
            build(species="human", skilled=1, **FIGHTERS_PICKS, arcana=1, nature=1, religion=1, stealth=1),
            True,
        ),
        # Only Perception can take the Elf's slot, which leaves the class's two for the others.
        (build(species="elf", perception=1, history=1, acrobatics=1), True),
        (build(species="elf", animal_handling=1, history=1, acrobatics=1), False),
        (build("bard", arcana=1, nature=1, medicine=1), True),
        (build(perception=2), False),
        (build("rogue", stealth=2, athletics=1), True),
        (build("rogue", stealth=2, athletics=1, insight=2), False),
        (build(background="own", arcana=1, nature=1, alert=1), True),
        (build(alert=1), False),
        (build(constitution_bonus=0, wisdom_bonus=1), False),
        (build(strength_bonus=1, dexterity_bonus=1), True),
        (build(dexterity_bonus=1), False),
    ],
)
def test_picks_are_legal_if_the_slots_can_share_them_out(character, legal):
    assert judge(FIFTH, character).legal is legal


def test_an_unused_slot_is_a_warning():
    verdict = judge(FIFTH, decided(perception=1))
    assert verdict.legal
    assert len(verdict.warnings) == 1 and "Class skills" in verdict.warnings[0]


def test_a_class_needs_a_background_and_a_species():
    problems = " ".join(judge(FIFTH, Build({"class": "monk"}, fifth().scores)).problems)
    assert "Background" in problems and "Species" in problems


@pytest.mark.parametrize("row", CLASSES.strip().splitlines(), ids=lambda row: row.split()[0])
def test_every_class_is_as_its_core_traits_say(row):
    chosen, die, first_save, second_save, picks, *listed = row.lower().split()
    numbers = values(build(chosen))
    assert numbers["hit_points"] == int(die) + 2
    assert Sheet(FIFTH, CharacterState(build(chosen))).pools["class_skills"].size == int(picks)
    proficient = {each[:3] for each in ABILITIES if numbers[f"{each}_save"] > numbers[f"{each}_modifier"]}
    assert proficient == {first_save, second_save}
    for key in FIFTH.steps_by_id["skills"].names.keys() - {"athletics", "intimidation"}:  # a Soldier has them
        assert judge(FIFTH, build(chosen, **{key: 1})).legal is (not listed or key[:4] in listed), key
