"""A character of 2.0's fifth edition is told what concerns it, and no more."""

import json
import sqlite3
from contextlib import closing

import pytest

from core_rules import bundled_games, check_character, read_game
from core_rules.files.admission import admit
from core_rules.files.character_file import read_character
from core_rules.rulebook.differences import rule_changes
from tests.cogs.characters.updating import reviewed, update
from tests.cogs.playing import stored
from tests.engines import sqlite_only
from tests.releases.frozen import FOLDER, load, open_database

EXPORT = FOLDER / "2.0-exports" / "5e-fighter.json"


def admitted(file):
    return admit(read_character(json.dumps(file).encode()), bundled_games()["5e"])


def test_its_export_needs_a_gm_only_for_what_it_earned():
    file = json.loads(EXPORT.read_bytes())
    assert admitted(file).notes == ["The file brings 3 ledger lines: 6,500 XP in hand and 6,500 earned."]
    del file["ledger"]
    fresh = admitted(file)
    assert fresh.notes == [] and "earlier Charsmith" in fresh.warnings[0]
    assert not any("→" in each for each in check_character(EXPORT.read_bytes()).warnings)


def test_a_doctored_copy_of_its_rules_still_goes_to_a_gm():
    file = json.loads(EXPORT.read_bytes())
    next(each for each in file["game"]["derived"] if each["name"] == "Hit Points")["formula"] = "99"
    notes = admitted(file).notes
    assert "Hit Points is 99; this server's version gives 44." in notes and len(notes) <= 10


@sqlite_only
async def test_its_update_lists_nothing_about_other_classes(table, tmp_path):
    await open_database(table, FOLDER / "2.0-feats", tmp_path)
    panel = await reviewed(await update(table.alice, character="Odo"))
    assert "Armor Class: 13" in panel.text and "Barbarian" not in panel.text and "→" not in panel.text


def test_a_change_to_an_option_concerns_only_those_who_took_it():
    def game(bonus):
        return read_game(
            f"""format = 2
            id = "small"
            name = "Small"
            [[steps]]
            kind = "choice"
            name = "Folk"
            options = [{{ name = "Elf", adds = {{ grace = {bonus} }} }}, {{ name = "Orc" }}]
            [[steps]]
            kind = "point_buy"
            name = "Traits"
            stats = ["Grace"]
            min = 0
            max = 3
            budget = 2""".encode()
        )

    assert rule_changes(game(1), game(2), {"folk.orc"}) == []
    assert rule_changes(game(1), game(2), {"folk.elf"}) == ["Elf: adds to Grace: 1 → 2"]


@sqlite_only
@pytest.mark.parametrize("command", ["xp give", "xp milestone", "character adjust"])
async def test_a_new_level_lifts_nobody_whom_that_release_put_down(table, tmp_path, command):
    """It stored only the damage: all 7 of Ili's Hit Points, and all but one of Odo's 27."""
    table.url = load(table, FOLDER / "2.0-feats", tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as database, database:
        for name, damage in (("Ili", 7), ("Odo", 26)):
            hurt = json.dumps({"hit_points": damage})
            database.execute("UPDATE characters SET damage = ? WHERE name = ?", [hurt, name])
    await table.restart()
    options = {
        "xp give": {"amount": "3800"},
        "character adjust": {"stat": "Level", "amount": 1, "reason": "Won"},
    }
    for name in ("Ili", "Odo"):
        reply = await table.gm.run(command, character=name, **options.get(command, {}))
        assert "Level" in reply.text and "lifts" not in reply.text
    assert [(await stored(table, name)).sheet.counters[0].current for name in ("Ili", "Odo")] == [0, 7]
    assert "0 → 2" in (await table.alice.run("heal", amount=2, character="Ili")).text
