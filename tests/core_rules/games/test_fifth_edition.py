"""Whole fifth-edition characters. The numbers are worked out by hand from the SRD's rules."""

import re
from pathlib import Path

import pytest

from core_rules import Build, judge
from core_rules.character.ledger import Progress
from core_rules.character.state import CharacterState
from core_rules.play.sheet import Sheet
from tests.core_rules.samples import ABILITIES, FIFTH, fifth

SOLDIER = {"strength_bonus": 2, "constitution_bonus": 1}
SAGE = {"intelligence_bonus": 2, "wisdom_bonus": 1}
FIGHTERS_PICKS = {"perception": 1, "survival": 1}
PAGE = (Path(__file__).parents[3] / "docs" / "5e.md").read_text(encoding="utf-8")
CLASSES = re.findall(
    r"^\| (\w+) \| (\d+) \| (\w+, \w+) \| (?:any )?(\d)(?: of (.*))? \|$", PAGE, re.MULTILINE
)


def build(chosen="fighter", background="soldier", species="orc", **scores):
    """Base scores are 15 14 13 12 10 8."""
    increases = SAGE if background == "sage" else SOLDIER
    choices = {"class": chosen, "background": background, "species": species}
    return Build(choices, fifth().scores | increases | scores)


def values(character, xp=0):
    return Sheet(FIFTH, CharacterState(character, Progress(xp, xp))).evaluation.values


def test_a_soldier_fighter_at_level_1():
    fighter = build(**FIGHTERS_PICKS)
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
        ("wizard", 355_000, 8),
        ("fighter", 14_000, 4),
        ("fighter", 355_000, 12),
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
    verdict = judge(FIFTH, build(perception=1))
    assert verdict.legal
    assert len(verdict.warnings) == 1 and "Class skills" in verdict.warnings[0]


def test_a_class_needs_a_background_and_a_species():
    problems = " ".join(judge(FIFTH, Build({"class": "monk"}, fifth().scores)).problems)
    assert "Background" in problems and "Species" in problems


def test_every_class_is_as_the_games_page_says():
    assert len(CLASSES) == 12
    skills = {stat.id: stat.name for stat in FIFTH.steps_by_id["skills"].all_stats}
    for name, die, saves, picks, listed in CLASSES:
        plain = build(name.lower())
        numbers = values(plain)
        assert numbers["hit_points"] == int(die) + 2, name
        assert Sheet(FIFTH, CharacterState(plain)).pools["class_skills"].size == int(picks), name
        proficient = {each[:3] for each in ABILITIES if numbers[f"{each}_save"] > numbers[f"{each}_modifier"]}
        assert proficient == set(saves.lower().split(", ")), name
        for key in skills.keys() - {"athletics", "intimidation"}:  # a Soldier has those two
            is_offered = not listed or skills[key] in listed.split(", ")
            assert judge(FIFTH, build(name.lower(), **{key: 1})).legal is is_offered, (name, key)
