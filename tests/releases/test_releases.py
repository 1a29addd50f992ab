"""What each release stored still works. Never edit a release's folder; add a new one."""

import json

import pytest

import core_rules
from tests.cast import every_tab
from tests.engines import sqlite_only
from tests.releases.frozen import FOLDER, open_database, read, surface

FIRST = FOLDER / "1.0"
RELEASES = sorted(path.parent for path in FOLDER.glob("*/surface.json"))


@sqlite_only
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_released_names_and_commands_only_gain_optional_parts(table, release):
    then, now = json.loads(read(release / "surface.json")), surface(table.env.bot)
    assert set(then["python"]) <= set(now["python"])
    for name, options in then["commands"].items():
        assert options.keys() <= now["commands"][name].keys()
        assert all(options.get(option) for option, required in now["commands"][name].items() if required)


async def open_first_database(table, tmp_path):
    await open_database(table, FIRST, tmp_path)


async def test_a_character_of_the_first_release_is_updated(table, tmp_path):
    await open_first_database(table, tmp_path)
    panel = table.alice.follow(await table.alice.run("character update", character="Mira"))
    assert "Step 1 of 4: Skills" in panel.text
    await (await (await panel.press("Random")).press("Review")).press("Finish")
    sheet = await table.alice.run("sheet", character="Mira")
    assert (sheet.stat("Strength"), sheet.stat("Speed")) == ("5", "12")
    shown = await every_tab(sheet)
    assert all(text in shown for text in ("Skills", "19/23", "5,000 in hand · 30,000 earned"))
    assert core_rules.check_character(await table.alice.export(character="Mira")).legal


async def test_the_first_releases_database_opens_whole_and_no_button_acts_wrongly(table, tmp_path):
    gm, alice = table.gm, table.alice
    await open_first_database(table, tmp_path)

    # A Medic who was given 30,000 XP, bought Strength, was adjusted, and took 4 damage.
    sheet = await alice.run("sheet", character="Mira")
    assert (sheet.stat("Strength"), sheet.stat("Speed")) == ("5", "12")
    assert "19/23" in sheet.text
    assert "5,000 in hand · 30,000 earned" in sheet.text
    assert "Owes the ferryman" in sheet.text
    assert "The bridge" in (await alice.run("xp log", character="Mira")).text
    assert "Mira" in (await gm.run("party show", party="Night Shift")).text
    assert (await alice.run("sheet", character="Wren")).stat("Grace") == "2"
    assert "Lantern Road" in (await gm.run("ruleset list")).text
    assert (await alice.newchar("Swordsman", None)).stat("Dexterity") == "7/4"

    buttons = json.loads(read(FIRST / "buttons.json"))
    mine, gms = await alice.run("help"), await gm.run("help")
    redrawn = await mine.press_raw(buttons["raise an Aptitude"])
    assert "earlier screen" in redrawn.text and redrawn.stat("Strength") == "3/3"
    asked_again = await mine.press_raw(buttons["buy at the house price of 900"])
    assert "5,000 in hand" in (await alice.run("sheet", character="Mira")).text
    assert "4,100 XP left" in (await asked_again.press("Confirm")).text
    assert "19 → 23" in (await mine.press_raw(buttons["undo the damage"])).text
    await gms.press_raw(buttons["award 100"])
    await gms.press_raw(buttons["undo the adjustment"])
    sheet = await alice.run("sheet", character="Mira")
    assert sheet.stat("Speed") == "11"
    assert "4,200 in hand" in sheet.text


@sqlite_only
async def test_the_first_releases_files_still_load(table):
    assert core_rules.read_game((FIRST / "game.toml").read_bytes()).id == "lantern-road"
    export = (FIRST / "character.json").read_bytes()
    report = core_rules.check_character(export)
    assert (report.legal, report.xp, report.scores["strength"]) == (True, 5000, 5)
    await table.gm.import_file(export)
    assert "19/23" in (await table.gm.run("sheet")).text


def test_a_program_may_change_its_scores_in_place_and_ask_again():
    game = core_rules.bundled_games()["5e"]
    scores = {"strength": 15, "dexterity": 14, "constitution": 13, "intelligence": 12, "wisdom": 10}
    scores["charisma"] = 8
    build = core_rules.Build(scores=scores)
    assert core_rules.judge(game, build).legal
    scores["charisma"] = 15
    assert not core_rules.judge(game, build).legal
