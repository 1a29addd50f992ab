"""Add-ons, from upload to removal."""

import asyncio
import io
import json
import zipfile

import pytest

from bot.application.request import reads, writes
from core_rules import bundled_games, check_character, read_game
from core_rules.files.game_file import bundled_sources, starter_source
from tests.cogs.characters.updating import finished, update
from tests.cogs.playing import actor, give, house_rule, stored, upload
from tests.engines import both_engines
from tests.faults.stored import everything

STARTER = starter_source().decode()
WARDENS = """extends = "Lantern Road"
name = "Wardens"
description = "They keep the lamps lit."

[[steps]]
name = "Calling"
options = [{ name = "Warden", adds = { health = 4 }, gives = "lamp_oil" }]

[[counters]]
name = "Lamp Oil"
max = 3
"""


def talents_at(price, name="Cheap Talents"):
    return f'extends = "lantern-road"\nname = "{name}"\n[[upgrades]]\nname = "Talent"\nprice = {price}\n'


@pytest.fixture
async def road(table):
    await table.gm.install(STARTER)
    return table


async def warden(person):
    file = {"format": 2, "name": "Wick", "ruleset": "lantern-road", "choices": {"calling": "warden"}}
    return await person.import_file(file | {"scores": {"grit": 2, "wits": 1}})


async def listed(table):
    return (await table.gm.run("ruleset list")).text


@both_engines
async def test_an_add_on_is_summarised_installed_played_exported_and_removed(road):
    gm, alice, log = road.gm, road.alice, await road.keep_a_log()
    summary = await upload(gm, WARDENS)
    assert "Add Wardens to Lantern Road?" in summary.text and "Added: Warden and Lamp Oil" in summary.text
    assert "Warden" not in (await alice.newchar("Early", "lantern-road")).options
    confirm = summary.custom_id("Confirm")
    assert "Installed the add-on Wardens" in (await summary.press("Confirm")).text
    assert "no longer open" in (await summary.press_raw(confirm)).text

    await road.restart()
    assert "Warden" in (await alice.newchar("Late", "lantern-road")).options
    assert "They keep the lamps lit" in (await alice.run("rules", topic="lantern road: house rules")).text
    assert "Add-on: Wardens" in await listed(road)
    await warden(alice)
    assert (await alice.run("sheet")).stat("Health") == "18"
    assert (await gm.run("ruleset export", game="wardens")).files == {"wardens.toml": WARDENS.encode()}
    assert (await gm.run("ruleset export", game="lantern")).files == {"lantern-road.toml": STARTER.encode()}

    label = "Wardens (add-on for lantern-road)"
    assert list(await gm.suggestions("ruleset remove", "game")) == ["Lantern Road", label]
    question, again = [await gm.run("ruleset remove", game=label) for _ in range(2)]
    assert "Removed: Warden and Lamp Oil" in question.text
    assert "Removed the add-on Wardens" in (await question.press("Confirm")).text
    assert "already been removed" in (await again.press("Confirm")).text
    assert "Warden" not in (await alice.newchar("Later", "lantern-road")).options
    sheet = await alice.run("sheet")
    assert sheet.stat("Health") == "18" and "Lamp Oil" in sheet.text
    assert (await everything(road.url))["add_ons"] == []
    assert sum("the Lantern Road add-on Wardens" in line for line in log()) == 2


async def test_a_changed_price_reaches_old_characters_and_house_rules_come_on_top(road):
    await road.gm.install(WARDENS)
    await warden(road.alice)
    await give(road, "Wick", 50)
    await road.gm.install(talents_at(15))
    assert "15 XP" in (await road.alice.run("upgrade", stat="wits")).text
    await house_rule(road, "Price: Talent", 12, "lantern-road")
    summary = await upload(road.gm, talents_at(14))
    assert "replaces the add-on Cheap Talents" in summary.text and "Talent: 14 → 12" in summary.text
    await summary.press("Confirm")
    assert "12 XP" in (await road.alice.run("upgrade", stat="wits")).text

    await house_rule(road, "Warden allowed", game="lantern-road")
    assert "house rules do not fit" in (await road.gm.run("ruleset remove", game="wardens")).text


async def test_a_finished_character_is_offered_what_an_add_on_brings(road):
    await road.gm.install(WARDENS)
    await warden(road.alice)
    oath = 'kind = "choice"\nname = "Oath"\nwhen = "warden"\n'
    oath += 'options = [{ name = "Shield", adds.health = 3 }, "Lamp"]'
    await road.gm.install(f"{WARDENS}[[steps]]\n{oath}")
    assert (await road.alice.run("sheet")).stat("Health") == "18"
    wizard = await update(road.alice)
    while "Shield" not in wizard.options:
        await wizard.press("Skip" if "Skip" in wizard.buttons else "Next")
    await finished(await wizard.pick("Shield"))
    assert (await road.alice.run("sheet")).stat("Health") == "21"


async def test_a_clash_or_an_unknown_game_installs_nothing(road):
    await road.gm.install(talents_at(15))
    clash = await upload(road.gm, talents_at(30, "Dear Talents"))
    assert "upgrades.talent.price: this clashes with the add-on Cheap Talents" in clash.text
    assert "Did you mean lantern-road?" in (await upload(road.gm, WARDENS.replace("Road", "Rod"))).text
    assert "Did you mean extends?" in (await upload(road.gm, WARDENS.replace("extends", "extend"))).text
    assert (await listed(road)).count("Add-on:") == 1


async def test_a_stale_confirm_asks_again_or_says_why_it_cannot(road):
    files = (talents_at(15), talents_at(30, "Dear Talents"), WARDENS, STARTER.replace('"Calling"', '"Trade"'))
    cheap, dear, wardens, new_version = [await upload(road.gm, file) for file in files]
    await cheap.press("Confirm")
    assert "clashes with the add-on Cheap Talents" in (await dear.press("Confirm")).text
    assert "nothing is done yet" in (await wardens.press("Confirm")).text
    assert "Wardens" not in await listed(road)
    assert "Installed" in (await wardens.press("Confirm")).text
    assert "nothing was installed" in (await new_version.press("Confirm")).text


async def test_add_ons_survive_a_new_version_or_wait_for_one_that_they_fit(road):
    await road.gm.install(WARDENS)
    await road.gm.install(talents_at(15))
    summary = await upload(road.gm, STARTER.replace('"Calling"', '"Trade"'))
    why = "steps.calling: the add-on changes this, and the game no longer has it"
    assert f"Wardens: {why}" in summary.text and "Cheap" not in summary.text
    await summary.press("Confirm")
    await road.restart()
    assert f"Wardens. ⚠️ Set aside until it fits again: {why}" in await listed(road)
    rules = (await road.alice.run("rules", topic="lantern road: house rules")).text
    assert "Cheap Talents" in rules and "Wardens" not in rules

    await road.gm.install(STARTER.replace("10 + 2 * grit", "20 + grit"))
    await warden(road.alice)
    assert (await road.alice.run("sheet")).stat("Health") == "26"
    question = await road.gm.run("ruleset remove", game="lantern-road")
    assert "removed with it: Wardens and Cheap Talents" in question.text
    await question.press("Confirm")
    await give(road, "Wick", 50)
    assert "15 XP" in (await road.alice.run("upgrade", stat="wits")).text
    assert (await everything(road.url))["add_ons"] == []


async def test_an_export_comes_back_whole_where_the_add_on_is_not(road):
    await road.gm.install(WARDENS)
    await warden(road.alice)
    file, at_home = await road.alice.export(), (await stored(road, "Wick")).sheet
    assert check_character(file).legal
    with_the_game, without = await road.another_server(), await road.another_server()
    await with_the_game.gm.install(STARTER)
    for other in (with_the_game, without):
        await other.gm.import_file(file)
        sheet = (await stored(other, "Wick")).sheet
        assert (sheet.values, sheet.counters, sheet.choices) == (
            at_home.values,
            at_home.counters,
            at_home.choices,
        )
        assert (await other.gm.run("sheet", character="Wick")).stat("Health") == "18"
        assert "Wardens" not in await listed(other)
        assert "no game or add-on" in (await other.gm.run("ruleset export", game="lantern-road/wardens")).text


SECRET = 'extends = "rainwall"\nname = "Secrets"\n[[derived]]\nname = "Moonwater"\nformula = "strength + 1"\n'


@both_engines
async def test_servers_share_a_bundled_game_and_each_erases_its_own(table, monkeypatch):
    plain, ruled, extended = [await table.another_server() for _ in range(3)]
    await house_rule(ruled, "Starting XP", 7)
    await extended.gm.install(SECRET)
    for each in (table, plain, ruled, extended):
        await each.alice.premade("Mira")
    rainwall = bundled_games()["rainwall"]
    stored_rows = await everything(table.url)
    assert [text for _, text in stored_rows["bundled_versions"]] == [rainwall.as_json]
    assert [len(row[2]) < len(rainwall.as_json) / 10 for row in stored_rows["game_versions"]] == [True] * 4
    before = [(await stored(each, "Mira")).sheet.made_under for each in (table, plain, ruled, extended)]
    assert before[0] is before[1] is rainwall
    held, _ = await table.app.run(actor(table.gm), reads(lambda request: list(request.cache.games.values())))
    assert sorted(game.starting_xp for game in held) == [0, 7]

    # A later release changes the bundled file.
    newer = read_game(bundled_sources()["rainwall"].replace(b'name = "Rainwall"', b'name = "Rainwall II"'))
    for module in ("bot.games.library", "bot.storage.queries.servers"):
        monkeypatch.setattr(f"{module}.bundled_games", lambda: {"rainwall": newer})
    await table.restart()
    await extended.bob.premade("Newt")
    after = [(await stored(each, "Mira")).sheet.made_under for each in (table, plain, ruled, extended)]
    assert [game.as_json for game in after] == [game.as_json for game in before]
    newt = (await stored(extended, "Newt")).sheet
    assert (newt.made_under.name, newt.values["moonwater"]) == ("Rainwall II", 5)

    (archive,) = (await (await extended.gm.run("privacy")).press("Download the server")).files.values()
    assert zipfile.ZipFile(io.BytesIO(archive)).read("add-ons/rainwall/secrets.toml") == SECRET.encode()
    await (await (await extended.gm.run("privacy")).press("Erase the server")).press("Confirm")
    assert "moonwater" not in json.dumps(await everything(table.url), default=str).lower()
    await table.restart()
    assert (await stored(plain, "Mira")).sheet.made_under == rainwall


async def test_a_release_that_an_add_on_does_not_fit_leaves_the_game_playable(table, monkeypatch):
    await table.gm.install(SECRET.replace("strength + 1", "medic"))
    await table.alice.premade("Mira")
    newer = read_game(bundled_sources()["rainwall"].replace(b'"Medic"', b'"Surgeon"'))
    monkeypatch.setattr("bot.games.library.bundled_games", lambda: {"rainwall": newer})
    await table.restart()
    assert "Set aside until it fits again: derived.moonwater.formula: “medic”" in await listed(table)
    assert "Moonwater" not in (await table.bob.premade("Newt", "Surgeon")).text
    assert (await table.alice.run("sheet")).stat("Moonwater") == "1"


async def test_a_misfit_is_looked_for_once_and_outside_any_transaction(table, monkeypatch):
    await table.gm.install(SECRET.replace("strength + 1", "medic"))
    await table.gm.install('extends = "rainwall"\nname = "Head Start"\nstarting_xp = 7')
    newer = read_game(bundled_sources()["rainwall"].replace(b'"Medic"', b'"Surgeon"'))
    monkeypatch.setattr("bot.games.library.bundled_games", lambda: {"rainwall": newer})
    await table.restart()
    work, searches = table.app.worker.run, []

    async def run_beside_a_write(*job):
        searches.append(await table.app.run(actor(table.bob), writes(lambda _: "written")))
        return await work(*job)

    monkeypatch.setattr(table.app.worker, "run", run_beside_a_write)
    look = writes(lambda request: request.games.find("rainwall").starting_xp)
    answers = await asyncio.gather(*(table.app.run(actor(table.gm), look) for _ in range(3)))
    assert [xp for xp, _ in answers] == [7, 7, 7] and len(searches) == 1


async def test_an_upload_that_gives_way_to_the_bundled_game_hands_its_add_ons_on(table):
    await table.gm.install(STARTER.replace('"lantern-road"', '"fate"'))
    await table.gm.install(WARDENS)
    await table.gm.install('extends = "fate"\nname = "Head Start"\nstarting_xp = 2')
    question = await table.gm.run("ruleset remove", game="fate")
    assert "Wardens: steps.calling" in question.text and "Head Start" not in question.text
    await question.press("Confirm")
    await table.restart()
    assert "Head Start" in (await table.alice.run("rules", topic="fate: house rules")).text
    assert "Wardens. ⚠️ Set aside" in await listed(table)
    question = await table.gm.run("ruleset remove", game="wardens")
    assert "Nothing changes for players" in question.text
    await question.press("Confirm")
    assert "Wardens" not in await listed(table)


async def test_at_the_limit_an_add_on_can_still_be_replaced(road, monkeypatch):
    monkeypatch.setattr("bot.usecases.games.add_ons.MOST_ADD_ONS", 1)
    await road.gm.install(talents_at(15))
    assert "at most 1 add-ons" in (await upload(road.gm, WARDENS)).text
    assert "Installed" in (await road.gm.install(talents_at(16))).text
