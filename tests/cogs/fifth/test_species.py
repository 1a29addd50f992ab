"""Species, backgrounds, languages and tools. The numbers are worked out by hand from the SRD's rules."""

import pytest

from core_rules import Build, judge
from core_rules.character.ledger import Progress
from core_rules.character.state import CharacterState
from core_rules.play.sheet import Sheet
from tests.cogs.fifth.origins import INCREASES, SCORES, XP, numbers, soldier, uses
from tests.cogs.playing import LoadedDice
from tests.core_rules.samples import FIFTH


def build(scores=None, **choices):
    choices = {"class": "fighter", "background": "soldier", "species": "orc"} | choices
    return Build(choices, SCORES | INCREASES | (scores or {}))


def sheet(level=1, **choices):
    xp = XP.get(level, 0)
    return Sheet(FIFTH, CharacterState(build(**choices), Progress(xp, xp)))


def held(of, step):
    return {stat.name for stat in FIFTH.steps_by_id[step].all_stats if of.evaluation.held.get(stat.id)}


@pytest.mark.parametrize(
    ("choices", "speed", "darkvision", "hit_points"),
    [
        ({"species": "dragonborn"}, 30, 60, 44),
        ({"species": "dwarf"}, 30, 120, 49),
        ({"species": "elf", "elven_lineage": "drow"}, 30, 120, 44),
        ({"species": "elf", "elven_lineage": "high_elf"}, 30, 60, 44),
        ({"species": "elf", "elven_lineage": "wood_elf"}, 35, 60, 44),
        ({"species": "gnome"}, 30, 60, 44),
        ({"species": "goliath"}, 35, None, 44),
        ({"species": "halfling"}, 30, None, 44),
        ({"species": "human"}, 30, None, 44),
        ({"species": "orc"}, 30, 120, 44),
        ({"species": "tiefling"}, 30, 60, 44),
        ({"species": "another_species"}, 30, None, 44),
    ],
)
def test_a_species_numbers_at_level_5(choices, speed, darkvision, hit_points):
    values = sheet(5, **choices).values
    assert (values["speed"], values.get("darkvision_range")) == (speed, darkvision)
    assert values["hit_points"] == hit_points


@pytest.mark.parametrize(
    ("choices", "languages", "tools"),
    [
        ({"background": "acolyte"}, set(), {"Calligrapher's Supplies"}),
        ({"background": "criminal"}, set(), {"Thieves' Tools"}),
        ({"background": "sage", "class": "druid"}, {"Druidic"}, {"Calligrapher's Supplies", "Herbalism Kit"}),
        ({"background": "criminal", "class": "rogue"}, {"Thieves' Cant"}, {"Thieves' Tools"}),
    ],
)
def test_languages_and_tools_that_come_without_a_choice(choices, languages, tools):
    given = sheet(**choices)
    assert (held(given, "languages"), held(given, "tools")) == ({"Common", *languages}, tools)


@pytest.mark.parametrize(
    ("chosen", "picks", "is_legal"),
    [
        ("fighter", "elvish_language orc_language dice_set_training", True),
        ("fighter", "elvish_language orc_language giant_language", False),
        ("fighter", "infernal_language", False),
        ("rogue", "elvish_language orc_language infernal_language", True),
        ("fighter", "lute_training", False),
        ("bard", "lute_training drum_training horn_training dice_set_training", True),
        ("bard", "lute_training drum_training horn_training viol_training", False),
        ("monk", "smiths_tools_training", True),
        ("monk", "thieves_tools_training", False),
    ],
)
def test_which_languages_and_tools_can_be_picked(chosen, picks, is_legal):
    assert judge(FIFTH, build(dict.fromkeys(picks.split(), 1), **{"class": chosen})).legal is is_legal


def test_every_first_sentence_fits_a_menu():
    steps = (
        "background species draconic_ancestry elven_lineage gnomish_lineage giant_ancestry fiendish_legacy"
    )
    things = [each for key in [*steps.split(), "alignment"] for each in FIFTH.steps_by_id[key].options]
    for key in ("origin_feats", "general_feats", "epic_boons", "languages", "tools"):
        things += FIFTH.steps_by_id[key].all_stats
    assert [each.name for each in things if not 0 < len(each.description.split(". ")[0]) < 100] == []


@pytest.mark.parametrize(
    ("level", "dice", "dc", "left"), [(4, 1, 12, 1), (5, 2, 13, 2), (11, 3, 14, 3), (17, 4, 16, 5)]
)
async def test_a_breath_weapon_grows_with_the_level(table, level, dice, dc, left):
    await soldier(table, "dragonborn", level, draconic_ancestry="red_dragon")
    reply = await table.alice.run("use", action="Breath Weapon")
    assert f"{dice}d10" in reply.text and f"Dexterity save DC {dc}" in reply.text
    assert await uses(table, "Breath Weapon") == f"{left}/{left + 1}"
    assert await uses(table, "Draconic Flight") == ("1/1" if level >= 5 else None)
    assert await numbers(table, "resists_fire", "resists_cold") == [1, 0]


async def test_an_orc_rushes_stays_up_once_and_rests(table):
    await soldier(table, "orc")
    await table.alice.run("use", action="Adrenaline Rush")
    assert (await uses(table, "Temporary Hit Points"), await uses(table, "Adrenaline Rush")) == ("2", "1/2")
    await table.alice.run("damage", amount=14)
    await table.alice.run("use", action="Relentless Endurance")
    assert await uses(table, "Hit Points") == "1/12"
    await table.alice.run("rest", name="Short Rest")
    assert (await uses(table, "Adrenaline Rush"), await uses(table, "Relentless Endurance")) == ("2/2", "0/1")


async def test_a_halfling_rerolls_a_1_once(table):
    await soldier(table, "halfling")
    table.app.rng = LoadedDice(1, 12, 1, 1)
    assert "= 17" in (await table.alice.run("roll", stat="Athletics")).text
    assert "= 3" in (await table.alice.run("roll", stat="Dexterity Save")).text


async def test_a_gnome_has_advantage_on_three_saves(table):
    await soldier(table, "gnome")
    assert "Gnomish Cunning: advantage" in (await table.alice.run("roll", stat="Wisdom Save")).text
    assert "advantage" not in (await table.alice.run("roll", stat="Dexterity Save")).text


async def test_a_goliath_grows_large_and_burns(table):
    await soldier(table, "goliath", 5, giant_ancestry="fire_giant")
    await table.alice.run("use", action="Large Form")
    assert await numbers(table, "speed") == [45]
    assert "advantage" in (await table.alice.run("roll", stat="Athletics")).text
    assert "1d10" in (await table.alice.run("use", action="Fire's Burn")).text
    assert await uses(table, "Giant Ancestry") == "2/3"


async def test_a_tool_adds_the_proficiency_bonus_to_its_ability(table):
    await soldier(table, scores={"dragonchess_set_training": 1})
    table.app.rng = LoadedDice(10, 10)
    assert "= 13" in (await table.alice.run("roll", stat="Dragonchess Set")).text
    await table.alice.run("condition", name="Exhaustion")
    assert "= 11" in (await table.alice.run("roll", stat="Dragonchess Set")).text


@pytest.mark.parametrize(
    ("species", "step", "lineage", "cantrips", "third", "fifth"),
    [
        ("elf", "elven_lineage", "drow", {"Dancing Lights"}, "Faerie Fire", "Darkness"),
        ("elf", "elven_lineage", "high_elf", set(), "Detect Magic", "Misty Step"),
        ("elf", "elven_lineage", "wood_elf", {"Druidcraft"}, "Longstrider", "Pass without Trace"),
        (
            "tiefling",
            "fiendish_legacy",
            "abyssal",
            {"Thaumaturgy", "Poison Spray"},
            "Ray of Sickness",
            "Hold Person",
        ),
        (
            "tiefling",
            "fiendish_legacy",
            "chthonic",
            {"Thaumaturgy", "Chill Touch"},
            "False Life",
            "Ray of Enfeeblement",
        ),
        (
            "tiefling",
            "fiendish_legacy",
            "infernal",
            {"Thaumaturgy", "Fire Bolt"},
            "Hellish Rebuke",
            "Darkness",
        ),
    ],
)
def test_a_lineages_spells_come_at_levels_3_and_5(species, step, lineage, cantrips, third, fifth):
    at = {level: sheet(level, species=species, **{step: lineage}) for level in (1, 3, 5)}
    assert held(at[1], "cantrips") == cantrips
    assert [held(each, "spells") for each in at.values()] == [set(), {third}, {third, fifth}]


async def test_a_fighter_casts_a_lineages_spell_once_between_long_rests(table):
    await soldier(table, "tiefling", 3, fiendish_legacy="infernal")
    cast = await table.alice.run("use", action="Hellish Rebuke")
    assert "2d10" in cast.text and "Dexterity save DC 11" in cast.text
    assert await uses(table, "Free Hellish Rebuke") == "0/1"
    assert "2d10" not in (await table.alice.run("use", action="Hellish Rebuke")).text
    await table.alice.run("rest", name="Long Rest")
    assert await uses(table, "Free Hellish Rebuke") == "1/1"


async def test_a_forest_gnome_speaks_with_animals_as_often_as_the_proficiency_bonus(table):
    await soldier(table, "gnome", 5, gnomish_lineage="forest_gnome")
    await table.alice.run("use", action="Speak with Animals")
    assert await uses(table, "Free Speak with Animals") == "2/3"
    assert await numbers(table, "minor_illusion", "mending") == [1, 0]


async def test_a_human_wakes_inspired(table):
    await soldier(table, "human")
    await table.alice.run("rest", name="Long Rest")
    assert await uses(table, "Heroic Inspiration") == "1/1"


def test_a_goliath_carries_twice_as_much():
    assert [sheet(species=each).values["carrying_capacity"] for each in ("orc", "goliath")] == [255, 510]
