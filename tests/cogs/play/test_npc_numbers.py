"""A GM sets an NPC's numbers directly, in the wizard or from its sheet."""

import json

import pytest

from tests.cogs.play.test_own_things import fighter, rolled
from tests.cogs.playing import stored
from tests.core_rules.samples import point_buy, whole_file

IN_LINES = """Marsh Raider
Small humanoid, neutral evil
Armor Class 15 (hide, shield)
Hit Points 17 (5d6)
Speed 25 ft., swim 40 ft.
STR DEX CON INT WIS CHA
8 (-1) 14 (+2) 10 (+0) 10 (+0) 8 (-1) 21 (+5)
Saving Throws Con +3, Dex +4
Skills Stealth +6, Athletics +1
Senses darkvision 60 ft., passive Perception 9
Challenge 1/4 (50 XP)
Net. The net can be cut (AC 10; hp 5), and a caught creature has its speed 0.
"""
IN_A_TABLE = """Marsh Raider
AC 15 Initiative +2 (12)
HP 17 (5d6)
Speed 25 ft.
\tMOD\tSAVE
Str\t8\t−1\t−1
Dex\t14\t+2\t+4
Con\t10\t+0\t+0
Int\t10\t+0\t+0
Wis\t8\t−1\t−1
Cha\t21\t+5\t+5
Skills Athletics +1, Stealth +6
CR 2 (XP 450; PB +2)
"""
IN_MARKDOWN = """**Armor Class** 15
**Hit Points:** 17
**Speed**
25 ft.
Str 8, Dex 14, Con 10, Int 10, Wis 8, Cha 21
Dexterity Save +4, Stealth +6
"""


async def without_a_class(table):
    return await (await table.gm.newchar("Raider", "5e", npc=True)).pick("Scores only")


async def raider(table, block=IN_LINES):
    panel = await (await without_a_class(table)).type_scores(block)
    assert "Armor Class 15" in panel.text
    return await (await panel.press("Next")).press("Finish")


async def set_numbers(table, typed, name="Raider"):
    return await (await (await table.gm.run("sheet", character=name)).press("Set numbers")).submit(
        numbers=typed
    )


@pytest.mark.parametrize("block", [IN_LINES, IN_A_TABLE, IN_MARKDOWN], ids=["lines", "table", "markdown"])
async def test_a_pasted_stat_block_gives_an_npc_that_can_be_hurt_and_rolled(table, block):
    await raider(table, block)
    sheet = (await stored(table, "Raider")).sheet
    wanted = {
        "hit_points": 17,
        "armor_class": 15,
        "initiative": 2,
        "speed": 25,
        "charisma": 21,
        "dexterity_save": 4,
    }
    assert {key: sheet.values[key] for key in wanted} == wanted
    assert not sheet.choices and "level" not in sheet.values
    assert "cleric_reach" not in sheet.build.numbers  # CR is the initials of no number that a sheet shows
    assert "17 → 12" in (await table.gm.run("damage", amount=5, character="Raider")).text
    for stat, total in (("initiative", "12"), ("stealth", "16"), ("dex save", "14"), ("cha save", "15")):
        assert total in await rolled(table.gm, stat, 10, character="Raider")
    assert "Set by a GM" in (await (await table.gm.run("sheet", character="Raider")).press("Explain")).text


async def test_numbers_are_set_from_the_sheet_and_go_through_a_file(table):
    await raider(table)
    await table.gm.run("character adjust", character="Raider", stat="dexterity", amount=1, reason="Haste")
    await table.gm.run("character adjust", character="Raider", stat="hit points", amount=3, reason="Aid")
    changed = (await set_numbers(table, "hp 1,200, dex 18")).text
    assert "Hit Points: 20 → 1200" in changed and "Dexterity: 15 → 18" in changed
    assert "Initiative: +2 → +4" in changed
    assert "Armor Class: 15 → 14" in (await set_numbers(table, "AC auto")).text
    for typed, told in (("Level 30", "no further than 20"), ("Str 99, HP 3", "99"), ("hello", "no scores")):
        assert told in (await set_numbers(table, typed)).text

    file = json.loads(await table.gm.export(character="Raider"))
    await table.gm.import_file(file, name="Second")
    first, second = [(await stored(table, name)).sheet for name in ("Raider", "Second")]
    assert second.values == first.values and second.values["hit_points"] == 1200


async def test_a_copy_has_the_numbers_and_the_attacks_but_not_the_wounds(table):
    sheet = await raider(table)
    await (await (await sheet.press("Your own")).press("+ Action")).submit(name="Spear, 1d20+4, 1d6+2")
    await table.gm.run("damage", amount=5, character="Raider")
    await (await table.gm.newchar("Second", None, copy="Raider", npc=True)).press("Finish")
    assert "17/17" in (await table.gm.run("sheet", character="Second")).text
    assert "5 damage" in await rolled(table.gm, "spear", 10, 3, command="use", character="Second")


async def test_in_a_game_of_several_steps_each_number_finds_its_own(table):
    await table.gm.premade("Boss", npc=True)
    await set_numbers(table, "Life Points 90, Strength 9, Firearms 4", "Boss")
    values = (await stored(table, "Boss")).sheet.values
    assert (values["life_points"], values["strength"], values["firearms"]) == (90, 9, 4)


async def test_the_wizard_undoes_them(table):
    panel = await (await without_a_class(table)).type_scores("HP 9")
    await panel.press("Undo")
    await (await panel.press("Next")).press("Finish")
    assert "hit_points" not in (await stored(table, "Raider")).sheet.values


async def test_a_players_character_has_no_number_set(table):
    assert "only an NPC" in (await table.alice.import_file(fighter(numbers={"hit_points": 99}))).text
    await table.alice.import_file(fighter())
    assert "Set numbers" not in (await table.gm.run("sheet", character="Brand")).buttons
    await table.bob.typed(
        "Plain",
        "Armor Class 19\nHit Points 50\nStr 15, Dex 14, Con 13, Int 12, Wis 10, Cha 8",
        "5e",
        "Scores only",
    )
    assert {"armor_class", "hit_points"}.isdisjoint((await stored(table, "Plain")).sheet.values)


async def test_a_file_from_before_a_derived_stat_and_a_feature_needs_no_gm(table):
    keys = {"derived": [{"name": "Guard", "formula": "10 + grace"}], "features": [{"name": "Sturdy"}]}
    await table.gm.install(whole_file(point_buy(budget=6), **keys))
    await table.alice.typed("Brand", "4 2", "whole", None)
    file = json.loads(await table.alice.export())
    for key in keys:
        del file["game"][key]
    await table.bob.import_file(file, name="Older")
    older = await stored(table, "Older")
    assert (older.character.status, older.sheet.values["guard"]) == ("active", 12)
