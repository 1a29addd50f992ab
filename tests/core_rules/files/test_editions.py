"""A character that uses nothing new is written as release 1.0 wrote it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from core_rules import check_character
from core_rules.files import editions
from core_rules.files.character_file import character_document
from core_rules.model.belongings import Inventory, Item
from core_rules.model.ledger import Entry, Kind
from core_rules.rulebook import house_rules
from core_rules.rulebook.differences import rule_changes
from tests.core_rules.samples import FIFTH, RAINWALL, fifth, rainwall, sheet

FIRST_EXPORT = json.loads((Path(__file__).parents[2] / "releases/1.0/character.json").read_bytes())
MEDIC = sheet(RAINWALL, rainwall(archetype="medic"))


def test_the_game_in_the_file_is_the_one_that_the_first_release_wrote():
    document = character_document("Mira", MEDIC, [])
    assert (document["format"], document["game"]) == (1, FIRST_EXPORT["game"])
    assert document.keys() <= FIRST_EXPORT.keys()


@pytest.mark.parametrize("game", [RAINWALL, FIFTH], ids=lambda game: game.id)
def test_nothing_that_binds_a_character_differs_between_the_editions(game):
    assert rule_changes(editions.in_format_1(game), game) == []


def test_house_rules_survive_the_way_there_and_back():
    house = {
        "traits.budget": 36,
        "traits.max": 12,
        "archetype.outlaw.allowed": False,
        "doubled_skill": True,
    }
    strict = house_rules.apply(RAINWALL, house)
    older = editions.in_format_1(strict)
    assert (older.format, older.steps[1].budget, older.steps[1].max, older.check.doubled_skill) == (
        1,
        36,
        12,
        True,
    )
    assert editions.whole(older).digest == strict.digest


def test_an_upload_that_takes_a_bundled_games_id_is_carried_whole():
    upload = RAINWALL.model_validate(json.loads(RAINWALL.definition) | {"xp_name": "scrip"})
    assert character_document("Mira", sheet(upload, MEDIC.build), [])["game"]["xp_name"] == "scrip"


@pytest.mark.parametrize(
    ("character", "entries", "expected"),
    [
        (sheet(FIFTH, fifth(), adjusted={"strength": 2}), [], 1),
        (replace(MEDIC, latest=house_rules.apply(RAINWALL, {"skills.budget": 45})), [], 1),
        (sheet(RAINWALL, MEDIC.build.with_scores({"stealth": 0})), [], 1),
        (sheet(RAINWALL, MEDIC.build, counters={"luck": 0}), [], 1),
        (sheet(RAINWALL, MEDIC.build, counters={"luck": 2}), [], 2),
        (sheet(RAINWALL, MEDIC.build, inventory=Inventory((Item("Rope"),))), [], 2),
        (sheet(RAINWALL, MEDIC.build.with_scores({"stealth": 1})), [], 2),
        (sheet(RAINWALL, MEDIC.build, bought={"strength": 3}), [], 2),
        (sheet(RAINWALL, MEDIC.build, bought={"medical": 1}), [], 2),
        (MEDIC, [Entry(Kind.PURCHASE, 0, "speed", 1, for_player=True)], 2),
    ],
)
def test_an_export_is_format_1_whenever_that_can_hold_it(character, entries, expected):
    assert character_document("Mira", character, entries)["format"] == expected


def test_the_first_releases_export_is_not_told_that_its_rules_lack_anything():
    assert check_character(json.dumps(FIRST_EXPORT | {"latest_game": None}).encode()).warnings == []


def test_the_first_releases_export_edited_past_a_cap_is_still_illegal():
    past_the_cap = [{"kind": "adjustment", "stat": "aptitude", "points": 4}]
    assert not check_character(json.dumps(FIRST_EXPORT | {"ledger": past_the_cap}).encode()).legal
