"""What 3.0 stored, wrote and posted. `play` and `play_fifth` in freeze.py tell how it came about."""

import json

import core_rules
from tests.cogs.characters.test_portraits import shows_portrait
from tests.cogs.play.acting import has
from tests.cogs.playing import undo_latest
from tests.cogs.upgrades.shopping import values
from tests.engines import sqlite_only
from tests.releases.frozen import FOLDER, open_database, read
from tests.releases.test_second_release import assert_kit_is_whole

THIRD = FOLDER / "3.0"
WICK, HEDDA = "Wick Fennimore", "Hedda Flint"


async def assert_wick_is_whole(table, person):
    """A level 5 Wizard with Intelligence 18, who has cast Web from a level 3 slot."""
    assert await values(table, WICK, "level", "spell_save_dc", "fireball") == [5, 15, 1]
    held = await has(table, WICK)
    assert [held[f"Level {level} slots"] for level in (1, 2, 3)] == [4, 3, 1]
    sheet = await person.run("sheet", character=WICK)
    assert "Concentrating (Web)" in sheet.text and shows_portrait(sheet)


async def test_its_database_opens_whole_and_its_buttons_work(table, tmp_path):
    await open_database(table, THIRD, tmp_path)
    await assert_kit_is_whole(table)
    await assert_wick_is_whole(table, table.alice)
    assert "Saltmarch" in (await table.gm.run("ruleset list")).text

    # Chain Mail, Defense and a Shield; Dexterity 14 and her own ring.
    assert await values(table, HEDDA, "fighter_level", "rogue_level") == [5, 1]
    assert await values(table, HEDDA, "armor_class", "initiative") == [16 + 1 + 2, 2 + 1]
    before = await has(table, HEDDA)
    assert before["poisoned"] == 1
    undo = json.loads(read(THIRD / "buttons.json"))["undo Hedda's damage"]
    await (await table.bob.run("help")).press_raw(undo)
    assert (await has(table, HEDDA))["Hit Points"] == before["Hit Points"] + 9
    await undo_latest(table, HEDDA)
    assert await values(table, HEDDA, "fighter_level") == [6]


@sqlite_only
async def test_its_exports_are_imported_whole(table):
    await table.gm.import_file((THIRD / "character.json").read_bytes())
    await assert_kit_is_whole(table)
    await table.gm.import_file((THIRD / "wizard.json").read_bytes())
    await assert_wick_is_whole(table, table.gm)


def test_its_wizard_has_the_same_numbers_and_actions():
    then = json.loads(read(THIRD / "wizard-numbers.json"))
    report = core_rules.check_character((THIRD / "wizard.json").read_bytes())
    assert report.legal
    for key in ("scores", "derived", "xp", "actions", "counters"):
        assert getattr(report, key) == then[key]
