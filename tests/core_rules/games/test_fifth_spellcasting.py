"""Fifth edition's casters, from character files. Every expected number is typed from the rules."""

import json

import pytest

from core_rules import check_character
from core_rules.files.character_file import read_character
from core_rules.files.report import inspect_offline
from core_rules.play.action_lines import action_lines
from tests.fifth_tables import XP, column

FULL_SLOTS = [
    "2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332", "433321", "433321", "4333211",
    "4333211", "43332111", "43332111", "433321111", "433331111", "433332111", "433332211",
]  # fmt: skip
HALF_SLOTS = [
    "2", "2", "3", "3", "42", "42", "43", "43", "432", "432", "433", "433", "4331", "4331", "4332", "4332",
    "43331", "43331", "43332", "43332",
]  # fmt: skip
PACT_SLOTS = column("1 2 2 2 2 2 2 2 2 2 3 3 3 3 3 3 4 4 4 4")
PACT_LEVEL = column("1 1 2 2 3 3 4 4 5 5 5 5 5 5 5 5 5 5 5 5")
_FULL = column("4 5 6 7 9 10 11 12 14 15 16 16 17 17 18 18 19 20 21 22")
_HALF = column("2 3 4 5 6 6 7 7 9 9 10 10 11 11 12 12 14 14 15 15")
PREPARED = {
    **dict.fromkeys(["bard", "cleric", "druid"], _FULL),
    **dict.fromkeys(["paladin", "ranger"], _HALF),
    "sorcerer": column("2 4 6 7 9 10 11 12 14 15 16 16 17 17 18 18 19 20 21 22"),
    "warlock": column("2 3 4 5 6 7 8 9 10 10 11 11 12 12 13 13 14 14 15 15"),
    "wizard": column("4 5 6 7 9 10 11 12 14 15 16 16 17 18 19 21 22 23 24 25"),
}
CANTRIPS = {
    **dict.fromkeys(["bard", "druid", "warlock"], column("2 2 2 3 3 3 3 3 3 4 4 4 4 4 4 4 4 4 4 4")),
    **dict.fromkeys(["cleric", "wizard"], column("3 3 3 4 4 4 4 4 4 5 5 5 5 5 5 5 5 5 5 5")),
    **dict.fromkeys(["paladin", "ranger"], [0] * 20),
    "sorcerer": column("4 4 4 5 5 5 5 5 5 6 6 6 6 6 6 6 6 6 6 6"),
}
NINE = "shield sleep mage_armor detect_magic misty_step web scorching_ray counterspell fireball"
FIVE_MORE = "alarm grease identify knock blur"


def book(spells):
    return " ".join(f"{each}_spellbook" for each in spells.split())


def caster(cls, level=1, spells="", best=None, name="Mira", scores=None, **choices):
    """The `best` ability is 17, and 18 from level 4. The other two of the mind are 13 and 10."""
    best = best or {"wizard": "intelligence"}.get(
        cls, "wisdom" if cls in ("cleric", "druid", "ranger") else "charisma"
    )
    others = [each for each in ("charisma", "wisdom", "intelligence") if each != best]
    abilities = {"strength": 8, "dexterity": 13, "constitution": 13, best: 15, others[0]: 13, others[1]: 10}
    abilities |= {f"{best}_bonus": 2, "constitution_bonus": 1}
    ledger = [{"kind": "award", "xp": XP[level - 1]}] if level > 1 else []
    if level >= 4 and not any(
        key.startswith("multiclass") and level - n < 4 for key, n in (scores or {}).items()
    ):
        ledger.append(
            {"kind": "purchase", "stat": best, "points": 1, "pool": "ability_points", "pool_points": 1}
        )
    return {
        "format": 2,
        "name": name,
        "ruleset": "5e",
        "choices": {"class": cls, "background": "own", "species": "orc"} | choices,
        "scores": abilities | dict.fromkeys(spells.split(), 1) | (scores or {}),
        "ledger": ledger,
    }


def checked(*arguments, **keys):
    return check_character(json.dumps(caster(*arguments, **keys)).encode())


def sheet_of(*arguments, **keys):
    return inspect_offline(read_character(json.dumps(caster(*arguments, **keys)).encode())).sheet


def slots(sheet):
    return "".join(str(each.maximum) for each in sheet.counters if each.key.startswith("slots_"))


def lines(sheet):
    return {line.name: line.summary for line in action_lines(sheet)}


def left(sheet, pool):
    return sheet.creation.spending.balances[pool].left


@pytest.mark.parametrize("cls", PREPARED)
def test_each_class_follows_its_table(cls):
    for row in range(20):
        sheet = sheet_of(cls, row + 1)
        sizes = sheet.creation.spending.sizes
        assert sizes[f"{cls}_prepared"] + sizes.get("magical_secrets_spells", 0) == PREPARED[cls][row]
        assert sum(size for key, size in sizes.items() if key.endswith("_cantrips")) == CANTRIPS[cls][row]
        if cls == "warlock":
            (pact,) = [each for each in sheet.counters if "spell_slot" in each.definition.tags]
            assert (pact.key, pact.maximum) == ("pact_slots", PACT_SLOTS[row])
            assert sheet.evaluation.amount(pact.definition.rank) == PACT_LEVEL[row]
            continue
        expected = (HALF_SLOTS if cls in ("paladin", "ranger") else FULL_SLOTS)[row]
        assert slots(sheet) == expected and sheet.evaluation.held[f"{cls}_reach"] == len(expected)
        assert sizes.get("book_spells") == (6 + 2 * row if cls == "wizard" else None)


def test_a_level_5_wizard():
    spells = f"fire_bolt {NINE} {book(NINE)} {book(FIVE_MORE)}"
    report, sheet = checked("wizard", 5, spells), sheet_of("wizard", 5, spells)
    assert report.legal, report.problems
    assert (report.derived["spell_save_dc"], report.derived["spell_attack"], slots(sheet)) == (15, 7, "432")
    assert (left(sheet, "wizard_prepared"), left(sheet, "book_spells")) == (0, 0)
    actions = lines(sheet)
    assert actions["Fire Bolt"] == "1d20+7 · 2d10 damage"
    assert actions["Fireball"] == "Dexterity save DC 15 · 8d6 damage · uses Level 3 slots (2 left)"
    assert [name for name in actions if "(book)" in name] == ["Alarm (book)", "Identify (book)"]


def test_a_file_may_leave_the_book_empty():
    report = checked("wizard", 5, "fireball")
    assert report.legal and {"name": "Fireball", "roll": None, "result": "8d6"} in report.actions


@pytest.mark.parametrize(
    ("cls", "level", "spells", "named"),
    [
        ("wizard", 5, f"{NINE} alarm", "Wizard spells"),
        ("wizard", 5, "fireball alarm_spellbook", "Fireball"),
        ("wizard", 4, "fireball", "Fireball"),
        ("wizard", 4, "fireball_spellbook", "Fireball"),
        ("cleric", 5, "fireball", "Fireball"),
        ("cleric", 1, "fire_bolt", "cantrips"),
        ("bard", 9, "fireball", "Fireball"),
        ("bard", 10, "fireball bless web", "Magical Secrets"),
        ("warlock", 11, "circle_of_death eyebite", "arcanum"),
        ("warlock", 12, "finger_of_death", "Finger of Death"),
    ],
)
def test_what_a_class_cannot_have(cls, level, spells, named):
    report = checked(cls, level, spells)
    assert not report.legal and named in " ".join(report.problems), report.problems


RANGERS = "cure_wounds goodberry longstrider alarm entangle"
SORCERERS = "burning_hands shield sleep web blur shatter"


def test_several_classes_share_slots_and_keep_their_own_limits_and_abilities():
    both = {"scores": {"multiclass_sorcerer": 3}}
    sheet = sheet_of("ranger", 7, f"{RANGERS} {SORCERERS}", **both)
    assert sheet.creation.verdict.legal and slots(sheet) == "432"
    assert (left(sheet, "ranger_prepared"), left(sheet, "sorcerer_prepared")) == (0, 0)
    assert "DC 15" in lines(sheet)["Entangle"] and "DC 12" in lines(sheet)["Burning Hands"]
    for beyond in ("spike_growth", "fireball"):
        assert not checked("ranger", 7, beyond, **both).legal


def test_a_life_clerics_own_spells_use_no_pick():
    sheet = sheet_of("cleric", 5, "bless command", cleric_subclass="life_domain")
    assert sheet.creation.verdict.legal and left(sheet, "cleric_prepared") == 8
    assert not [each for each in sheet.creation.verdict.findings if each.key == "bless"]
    assert {"Bless", "Cure Wounds", "Revivify"} <= lines(sheet).keys()


def test_magical_secrets_and_an_arcanum():
    assert "DC 16" in lines(sheet_of("bard", 10, "fireball bless"))["Fireball"]
    assert checked("bard", 10, "fireball bless").legal
    warlock = lines(sheet_of("warlock", 11, "circle_of_death hellish_rebuke"))
    assert (
        warlock["Circle of Death"] == "Constitution save DC 16 · 8d8 damage · uses Level 6 arcanum (1 left)"
    )
    assert warlock["Hellish Rebuke"] == "Dexterity save DC 16 · 6d10 damage · uses Pact slots (3 left)"


def test_spell_mastery_and_signature_spells():
    spells = f"{book('sleep fireball')} sleep_mastered_spells fireball_mastered_spells"
    sheet = sheet_of("wizard", 20, spells)
    assert sheet.creation.verdict.legal and left(sheet, "wizard_prepared") == 25
    assert "no cost (Spell Mastery)" in lines(sheet)["Sleep"]
    both = lines(
        sheet_of("wizard", 20, f"{book('fly fireball')} fly_mastered_spells fireball_mastered_spells")
    )
    assert "uses First signature spell (1 left)" in both["Fireball"]
    assert "uses Second signature spell (1 left)" in both["Fly"]
    assert not checked("wizard", 20, "shield_spellbook shield_mastered_spells").legal
    assert not checked("wizard", 20, "shield_spellbook sleep_mastered_spells").legal


def test_a_wrong_spell_is_explained_by_the_characters_own_picks():
    assert checked("cleric", 5, "fireball").problems == [
        "Fireball is not something that Cleric spells can pay for."
    ]


def test_magic_initiate_bought_at_level_4_brings_its_picks():
    file = caster("fighter", 4, "guidance light bless magic_initiate_cleric")
    file["ledger"][1] = {
        "kind": "purchase",
        "stat": "magic_initiate",
        "points": 1,
        "pool": "ability_points",
        "pool_points": 2,
    }
    sheet = inspect_offline(read_character(json.dumps(file).encode())).sheet
    assert sheet.creation.verdict.legal
    assert (left(sheet, "cleric_cantrips"), left(sheet, "cleric_initiate")) == (0, 0)
    assert "uses Free Cleric spell (1 left)" in lines(sheet)["Bless"]


def test_copied_spells_widen_the_book():
    spells = book("shield sleep mage_armor detect_magic alarm grease identify")
    assert not checked("wizard", 1, spells).legal
    assert checked("wizard", 1, spells, scores={"spells_copied": 1}).legal
