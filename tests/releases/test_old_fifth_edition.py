"""A character of 2.0's fifth edition is told what concerns it, and no more."""

import json

from core_rules import bundled_games, check_character, read_game
from core_rules.files.admission import admit
from core_rules.files.character_file import read_character
from core_rules.rulebook.differences import rule_changes
from tests.cogs.characters.updating import reviewed, update
from tests.engines import sqlite_only
from tests.releases.frozen import FOLDER, open_database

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
