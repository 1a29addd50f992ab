"""Writing in something that the game lists, now or before it did."""

import json

import pytest

from core_rules import check_character
from tests.cogs.characters.updating import finished, reviewed, update
from tests.cogs.fifth.origins import numbers, soldier
from tests.cogs.fifth.test_casting import seat, turned_to
from tests.cogs.playing import stored, undo_latest
from tests.cogs.upgrades.shopping import left, write_in
from tests.releases.frozen import FOLDER, open_database


async def test_a_listed_feat_cannot_be_written_in(table):
    await soldier(table, level=4)
    for typed, where in ((" alert", "Origin feats"), ("GRAPPLER", "General"), ("Boon of Fate", "Epic Boons")):
        refused = await write_in(table.alice, "Feat", name=typed)
        assert where in refused.text and "already has" in refused.text and "Confirm" not in refused.buttons
    assert (await left(table, "Mira"))["Ability points"] == 2


async def test_a_listed_spell_cannot_be_written_in(table):
    panel = await turned_to(await seat(table.alice, "sorcerer"), "Spells")
    for typed, said in (("fire bolt", "Cantrips already has"), ("Cure wounds", "Spells already has")):
        await (await panel.press("Write your own")).submit(name=typed, score="1")
        assert said in panel.text and "2 left" in panel.text


async def test_a_listed_subclass_cannot_be_written_in_or_renamed_to(table):
    award = await soldier(table, level=3)
    panel = await table.alice.follow(await award.press("Level up")).pick("Another subclass")
    refused = await (await panel.press("Name it")).submit(fighter_subclass_name="champion")
    assert "already has “Champion”" in refused.text
    await (await panel.press("Name it")).submit(fighter_subclass_name="Breakwater")
    await finished(panel)
    form = await table.alice.run("write", name="Fighter subclass name")
    assert "already has “Champion”" in (await form.submit(**dict.fromkeys(form.values, "Champion"))).text
    assert (await stored(table, "Mira")).sheet.build.texts["fighter_subclass_name"] == "Breakwater"


async def test_feats_that_the_last_release_had_written_in_become_the_listed_ones(table, tmp_path):
    """Tav, of level 9 and Dexterity 14, paid 2 points each for a written-in Grappler and then Alert."""
    await open_database(table, FOLDER / "2.0-feats", tmp_path)
    assert await numbers(table, "initiative", name="Tav") == [2]
    review = await reviewed(await update(table.alice, character="Tav"))
    assert "The Alert that was written in becomes" in review.text and "takes away" not in review.text
    await review.press("Finish")
    keys = ("alert", "grappler", "feats/alert", "feats/grappler", "initiative")
    assert await numbers(table, *keys, name="Tav") == [1, 1, 0, 0, 6]
    assert (await left(table, "Tav"))["Ability points"] == 0
    assert "Alert: From the book" in (await stored(table, "Tav")).character.notes

    file = await table.alice.export(character="Tav")
    assert check_character(file).legal and "paid" not in (await table.gm.import_file(file, name="Twin")).text
    await undo_latest(table, "Tav")
    assert await numbers(table, "alert", name="Tav") == [0]
    assert (await left(table, "Tav"))["Ability points"] == 2


@pytest.mark.parametrize("was_bought", [True, False])
@pytest.mark.parametrize(("background", "written"), [("soldier", 0), ("criminal", 1)])
async def test_a_file_with_alert_written_in_gets_it_unless_it_has_it(table, background, written, was_bought):
    await soldier(table, level=4, background=background, scores={"strength_bonus": 0, "dexterity_bonus": 2})
    file = json.loads(await table.alice.export()) | {"name": "Twin"}
    if was_bought:
        paid = {"pool": "ability_points", "pool_points": 2, "written": {"name": "alert"}}
        file["ledger"].append({"kind": "purchase", "stat": "feats", "points": 1} | paid)
    else:
        file["own"] = {"feats": [{"name": "alert"}]}
    assert "Imported Twin" in (await table.gm.import_file(file)).text
    await finished(await update(table.gm, character="Twin"))
    assert await numbers(table, "alert", "feats/alert", "initiative", name="Twin") == [1, written, 5]
    assert (await left(table, "Twin"))["Ability points"] == 0
