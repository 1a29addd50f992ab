"""What 2.0 stored, wrote and posted. `play` in freeze.py tells how it came about."""

import json

import pytest

import core_rules
from tests.cogs.playing import stored, undo_latest
from tests.cogs.upgrades.shopping import left, values, xp
from tests.engines import sqlite_only
from tests.releases.frozen import FOLDER, open_database, read

SECOND = FOLDER / "2.0"
OWN_ENTRIES = ("talents/barrel roll", "talents/old hand")


async def assert_kit_is_whole(table):
    """A Scout with 42 salvage earned, who bought Hull 3 for 9, and three talents from a pool of 6."""
    assert await values(table, "Kit", "hull", "evasion", "ace", "top_gun") == [3, 11, 2, 1]
    assert await values(table, "Kit", *OWN_ENTRIES) == [1, 1]
    assert (await xp(table, "Kit"), await left(table, "Kit")) == (33, {"Licence": 2})
    kit = await stored(table, "Kit")
    assert {each.name: each.text for each in kit.sheet.counters} == {"Structure": "13/16", "Heat": "2/4"}
    assert {each.name: each.quantity for each in kit.sheet.belongings} == {"Missile": 2, "Credits": 120}
    assert kit.character.notes == "Owes the quartermaster"


async def test_its_database_opens_whole_and_no_button_acts_wrongly(table, tmp_path):
    gm, alice = table.gm, table.alice
    await open_database(table, SECOND, tmp_path)
    await assert_kit_is_whole(table)
    assert "Rook" in (await gm.run("party show", party="Lance")).text

    buttons = json.loads(read(SECOND / "buttons.json"))
    mine, gms = await alice.run("help"), await gm.run("help")
    assert "13 → 16" in (await mine.press_raw(buttons["undo the damage"])).text
    asked_again = await mine.press_raw(buttons["buy Agility and Brawler"])
    assert await xp(table, "Kit") == 33
    await asked_again.press("Confirm")
    assert await values(table, "Kit", "agility", "brawler") == [2, 1]
    assert (await xp(table, "Kit"), await left(table, "Kit")) == (29, {"Licence": 1})  # at the house price
    await gms.press_raw(buttons["undo the grant"])
    assert await values(table, "Kit", *OWN_ENTRIES) == [1, None]

    assert "Look again" in (await gms.press_raw(buttons["approve the update"])).text
    assert "Magpie" not in (await table.bob.run("sheet")).text
    await (await (await gm.run("roster")).press("Review")).press("Approve")
    assert "Magpie" in (await table.bob.run("sheet")).text
    assert "Decided" in (await table.bob.run("xp log")).text

    redrawn = await mine.press_raw(buttons["lower Hull in the draft"])
    assert "earlier screen" in redrawn.text and "rules" not in redrawn.text
    wren = (await stored(table, "Wren")).character.build
    assert (wren.choices, wren.scores) == ({"frame": "bulwark"}, {"hull": 0, "agility": 0, "cooling": 2})


@sqlite_only
@pytest.mark.parametrize("has_the_game", [True, False])
async def test_its_export_is_imported_whole_with_its_basket(table, has_the_game):
    if has_the_game:
        await table.gm.install((SECOND / "game.toml").read_bytes())
    await table.gm.import_file((SECOND / "character.json").read_bytes())
    await assert_kit_is_whole(table)
    for _ in ("the grant", "the trick", "the basket"):
        await undo_latest(table, "Kit")
    assert await values(table, "Kit", "hull", "ace", "top_gun") == [2, 1, 0]


@pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("*/recipes/*.toml")), ids=lambda path: f"{path.parts[-3]}-{path.stem}"
)
def test_the_game_files_of_this_and_later_releases_keep_their_meaning(path):
    then = json.loads(read(path.with_suffix(".json")))
    game = core_rules.read_game(path.read_bytes())
    report = core_rules.check_character(json.dumps(then["character"]).encode(), [game])
    assert report.legal
    assert {"scores": report.scores, "derived": report.derived, "xp": report.xp} == then["numbers"]
