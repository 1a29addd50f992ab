"""An export comes back as the same character, whatever has happened to the rules."""

import json

import pytest

from bot.records.stored import Status
from core_rules import check_character
from core_rules.files.game_file import starter_source
from tests.cogs.campaigns.evenings import rewrite
from tests.cogs.characters.updating import STATS, finished, update, version, veteran
from tests.cogs.playing import give, house_rule, medic, stored
from tests.core_rules.samples import point_buy
from tests.table import MEDIC

LANTERN = starter_source().decode()
NEW_STEP = """
[[steps]]
kind = "point_buy"
name = "Gifts"
stats = ["Luck", "Fate"]
budget = 2
min = 0
max = 2
"""


async def traveller(person):
    """Ida has Grit -1, and so 10 + 2 × -1 = 8 Health."""
    scores = dict.fromkeys(["climbing", "haggling", "healing", "riding", "stealth", "tracking"], 1)
    scores |= {"lore": 0, "grit": -1, "grace": 3, "wits": 1}
    keys = {"ruleset": "lantern-road", "choices": {"calling": "scout"}, "scores": scores}
    assert "Imported Ida" in (await person.import_file(medic("Ida", **keys))).text


async def comes_back(table, name):
    """Import a copy, which must wait and then equal the original. Gives what its GM was shown."""
    data = await table.alice.export(character=name)
    assert check_character(data).legal
    assert "wait for a GM" in (await table.alice.import_file(data, name="Copy")).text
    review = await table.gm.run("sheet", character="Copy")
    shown = review.text
    await review.press("Approve")
    original, copy = await stored(table, name), await stored(table, "Copy")
    assert copy.character.status is Status.ACTIVE
    assert (copy.sheet, copy.entries) == (original.sheet, original.entries)
    assert await table.alice.export(character="Copy") == data.replace(name.encode(), b"Copy", 1)
    return shown


@pytest.mark.parametrize(
    ("setting", "value", "difference"),
    [
        ("Traits: point budget", 36, "33 of 36"),
        ("Traits: highest score", 6, "Aptitude is 7"),
        ("Medic allowed", None, "Medic"),
    ],
)
async def test_after_a_house_rule_it_waits_and_a_gms_own_is_told(table, setting, value, difference):
    await table.alice.premade("Mira")
    await house_rule(table, setting, value)
    shown = await comes_back(table, "Mira")
    own = await table.gm.import_file(await table.alice.export(character="Mira"), name="Own")
    for text in (shown, own.text):
        assert "keeps the version of Rainwall in the file" in text
        assert any(difference in line for line in text.splitlines() if "By this server's rules" in line)
    found = await stored(table, "Own")
    assert (found.character.status, found.sheet.scores) == (Status.ACTIVE, MEDIC | {"medical": 4})


async def test_a_change_that_does_not_touch_the_character_needs_no_gm(table):
    await table.alice.premade("Mira")
    data = await table.alice.export()
    await house_rule(table, "Outlaw allowed")
    await house_rule(table, "Price: Trait", 100)
    await table.bob.import_file(data, name="Copy")
    assert (await stored(table, "Copy")).character.status is Status.ACTIVE


async def test_after_more_starting_xp_it_gains_none(table):
    await table.alice.premade("Mira")
    await house_rule(table, "Starting XP", 999)
    assert "Started with 0 XP; here it would be 999" in await comes_back(table, "Mira")


async def test_after_a_new_step(table):
    await table.gm.install(LANTERN)
    await traveller(table.alice)
    await table.gm.install(LANTERN + NEW_STEP)
    assert "Gifts: 0 of 2 points spent" in await comes_back(table, "Ida")


async def test_after_a_new_formula_it_keeps_its_own(table):
    await table.gm.install(LANTERN)
    await traveller(table.alice)
    await table.alice.run("damage", amount=4)
    await table.gm.install(LANTERN.replace("10 + 2 * grit", "24 + 2 * grit"))
    assert "Health is 8; this server's version gives 22" in await comes_back(table, "Ida")
    assert "4/8" in (await table.alice.run("sheet", character="Copy")).text


async def test_after_a_purchase_that_only_a_version_in_between_allowed(table):
    await table.alice.premade("Mira")
    await give(table, "Mira", 100_000)
    await house_rule(table, "Most points bought: Trait", 4)
    for _ in range(4):
        await table.alice.buy("strength")
    await house_rule(table, "Most points bought: Trait", 1)
    assert "Strength was bought 4 above its start" in await comes_back(table, "Mira")
    assert (await stored(table, "Copy")).sheet.scores["strength"] == 8


async def test_after_a_rebuild_that_dropped_an_adjusted_stat(table):
    await table.gm.install(LANTERN)
    await traveller(table.alice)
    await table.gm.run("character adjust", character="Ida", stat="Lore", amount=1, reason="A book")
    await table.gm.install(LANTERN.replace('"Lore", ', ""))
    await (await table.gm.run("character reopen", character="Ida")).press("Confirm")
    wizard = await table.alice.newchar("Ida", "lantern-road")
    await (await wizard.press("Start over")).pick("Scout")
    while "Finish" not in wizard.buttons:
        await (await wizard.press("Random")).press("Next")
    await wizard.press("Finish")
    assert "lore" not in (await stored(table, "Ida")).sheet.scores
    assert "no stat “lore”" in await comes_back(table, "Ida")


async def test_after_an_update_that_refunded_a_purchase_and_an_adjustment(table):
    await veteran(table)
    await table.alice.buy("Wits")
    await table.gm.run("character adjust", character="Mira", stat="Wits", amount=1, reason="A book")
    await table.gm.install(version(point_buy(budget=7, ceiling=6)))
    await finished(await update(table.alice))
    assert "5 ledger lines: 100 XP in hand" in await comes_back(table, "Mira")


async def test_after_new_rules_drop_its_text_and_lower_its_counter(table):
    story = {"kind": "text", "name": "Story", "fields": [{"name": "Scar", "at_creation": False}]}
    await veteran(table, version(STATS, story, counters=[{"name": "Luck", "max": 5, "start": 0}]))
    await rewrite(table.alice, "Scar", "A wolf's bite")
    await table.alice.run("counter", name="Luck", change="2")
    await table.alice.run("item add", name="Pelt")
    await table.gm.install(version(counters=[{"name": "Luck", "max": 2, "start": 0}]))
    assert "Luck: maximum: 2 → 5" in await comes_back(table, "Mira")
    assert (await stored(table, "Copy")).sheet.build.texts == {"scar": "A wolf's bite"}


async def test_after_its_game_is_removed(table):
    await table.gm.install(LANTERN)
    await traveller(table.alice)
    await (await table.gm.run("ruleset remove", game="lantern-road")).press("Confirm")
    assert "brings its own rules" in await comes_back(table, "Ida")


async def test_a_file_that_breaks_its_own_rules_is_refused(table):
    await table.alice.premade("Mira")
    file = json.loads(await table.alice.export())
    file["scores"]["strength"] += 1
    assert "not legal" in (await table.gm.import_file(file)).text
    assert "Mira" not in (await table.gm.run("character list")).text


async def test_a_file_with_a_forged_budget_waits_and_shows_it(table):
    await table.alice.premade("Mira")
    file = json.loads(await table.alice.export())
    file["scores"]["strength"] += 2
    file["game"]["steps"][1]["budget"] = 35
    await table.bob.import_file(file, name="Forged")
    assert (await stored(table, "Forged")).character.status is Status.PENDING
    assert "33 → 35" in (await table.gm.run("sheet", character="Forged")).text


@pytest.mark.parametrize(
    ("name", "file_name"),
    [("Мира", "mira.json"), ("Ωμέγα", "omega.json"), ("龍", "long.json"), ("../Zoë", "zoe.json")],
)
async def test_the_file_is_named_after_the_character_in_any_script(table, name, file_name):
    await table.alice.import_file(medic(name))
    files = (await table.alice.run("character export")).files
    assert json.loads(files[file_name])["name"] == name
