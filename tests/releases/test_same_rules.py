"""Rules that an earlier release stored or exported are still the same rules."""

import json
import tomllib

import pytest

from core_rules import bundled_games, check_character, read_game
from core_rules.files.admission import admit
from core_rules.files.character_file import read_character
from core_rules.files.game_file import read_stored_game
from core_rules.rulebook import house_rules
from core_rules.rulebook.differences import departures, differences, rule_changes
from tests.core_rules.samples import point_buy, small_game, whole_game
from tests.engines import sqlite_only
from tests.faults.stored import rows
from tests.game_strategies import to_toml
from tests.releases.frozen import FOLDER, open_database, read

# 2.0 exported a character that used nothing new with the game as 1.0 had it, under these house rules.
EXPORTS = FOLDER / "2.0-exports"
HOUSE_RULES = {
    "5e": {"abilities.ceiling": 31},
    "rainwall": {"archetype.medic.allowed": False, "tricks.budget": 2, "upgrade:trait.price": 25_001},
}


def reordered(value):
    if isinstance(value, dict):
        return {key: reordered(value[key]) for key in reversed(value)}
    if isinstance(value, list):
        return list(map(reordered, value))
    return value


@sqlite_only
@pytest.mark.parametrize("release", ["1.0", "2.0"])
async def test_the_same_file_with_its_keys_reordered_is_no_new_version(table, tmp_path, release):
    await open_database(table, FOLDER / release, tmp_path)
    ((definition, source),) = await rows(
        table.url, "SELECT definition, source FROM game_versions WHERE source IS NOT NULL"
    )
    again = to_toml(reordered(tomllib.loads(source)))
    assert read_game(again) == read_stored_game(definition)

    before = (await table.alice.run("sheet")).text
    summary = await table.gm.run("ruleset upload", file=("game.toml", again))
    assert "Nothing changes for players" in summary.text
    await summary.press("Confirm")
    assert (await table.alice.run("sheet")).text == before


@pytest.mark.parametrize("game_id", HOUSE_RULES)
def test_an_export_that_carries_the_first_edition_needs_no_gm(game_id):
    here = house_rules.apply(bundled_games()[game_id], HOUSE_RULES[game_id])
    admission = admit(read_character((EXPORTS / f"{game_id}.json").read_bytes()), here)
    assert (admission.notes, admission.sheet.made_under) == ([], here)


@pytest.mark.parametrize(("game_id", "changes"), [("5e", 1), ("rainwall", 2)])
def test_a_first_edition_differs_from_the_bundled_game_only_by_its_house_rules(game_id, changes):
    (warning,) = check_character((EXPORTS / f"{game_id}.json").read_bytes()).warnings
    assert warning.count("→") == changes


def test_a_new_tag_changes_no_rule_but_one_that_the_game_had_does():
    def tagged(might, grace):
        stats = [{"name": "Might", "tags": might}, {"name": "Grace", "tags": grace}]
        return whole_game(point_buy(stats=stats, budget=6))

    old = tagged(["bodily"], [])
    assert rule_changes(old, tagged(["bodily"], ["quick"])) == []
    assert rule_changes(old, tagged(["bodily"], ["bodily"])) == ["Grace: tags: none → bodily"]
    assert rule_changes(old, tagged([], [])) == ["Might: tags: bodily → none"]


def test_dice_change_the_rules_only_for_a_character_who_could_roll_them():
    rolled = bundled_games()["5e"]
    by_hand = house_rules.apply(rolled, {"abilities.allow_roll": False, "abilities.in_order": True})
    assert rule_changes(by_hand, rolled) == departures(rolled, by_hand) == []
    for lines in (rule_changes(rolled, by_hand), departures(by_hand, rolled), differences(by_hand, rolled)):
        assert len(lines) == 2


@pytest.mark.parametrize("name", ["Or", "If", "Score", "Linked", "Cost", "Full", "Stats", "XP earned", "3"])
def test_a_format_1_stat_with_a_reserved_id_keeps_its_numbers(name):
    key = name.lower().replace(" ", "_")
    source = small_game(
        {"stats": [name, "Grace"]},
        derived=[{"name": "Twice", "formula": f"{key} * 2 + grace"}],
        trackers=[{"stat": key}],
    )
    file = {"format": 1, "name": "Mira", "ruleset": "small", "scores": {key: 4, "grace": 2}}
    sheet = admit(read_character(json.dumps(file | {"damage": {key: 1}}).encode()), read_game(source)).sheet
    assert sheet.values["twice"] == (8 if name == "3" else 10)  # a 3 in a formula was always the number
    assert [(each.name, each.text) for each in sheet.counters] == [(name, "3/4")]
    assert read_stored_game(sheet.made_under.as_json) == sheet.made_under


def test_a_typical_difficulty_above_the_highest_still_opens():
    check = {"kind": "pool", "stats": ["stats"], "sides": 6, "max_difficulty": 2}
    game = read_game(small_game(check=check | {"typical": {"skill": 3, "difficulty": 5}}))
    assert game.checks[0].typical.difficulty == 2


def test_a_stored_house_rule_that_nobody_can_meet_gives_way_to_the_others():
    """2.0 let a budget be odd where every point costs 2."""
    game = read_game(read(FOLDER / "2.0" / "recipes" / "percentile.toml").encode())
    stored = {"characteristics.cost": 2, "characteristics.budget": 361, "starting_xp": 5}
    assert house_rules.fitted(game, stored).values == {"characteristics.cost": 2, "starting_xp": 5}
