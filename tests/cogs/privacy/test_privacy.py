import io
import json
import zipfile
import zlib
from pathlib import Path

import discord
import pytest

from core_rules import bundled_games
from core_rules.files.character_file import read_character
from tests.cogs.playing import house_rule, medic
from tests.engines import both_engines
from tests.faults.stored import assert_ledgers_add_up, everything, is_sqlite

SECRET = "afraid of geese"


async def downloaded(person, label):
    reply = await (await person.run("privacy")).press(label)
    assert reply.private
    (data,) = reply.files.values()
    return unzipped(data)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


async def erase(person, label):
    return await (await (await person.run("privacy")).press(label)).press("Confirm")


def limit_uploads(monkeypatch, most_bytes):
    limit = property(lambda _: most_bytes, lambda *_: None)
    monkeypatch.setattr(discord.Interaction, "filesize_limit", limit)


async def assert_no_trace(url, *traces):
    held = repr(await everything(url))
    if is_sqlite(url):
        file = Path(url.removeprefix("sqlite:///"))
        held += repr([each.read_bytes() for each in (file, Path(f"{file}-wal")) if each.exists()])
    assert [trace for trace in traces if str(trace) in held] == []


@pytest.fixture
async def zelda(table):
    """A GM who also plays, and has left every kind of mark."""
    zelda = table.join("zelda", roles=[table.admins])
    await table.alice.premade("Mira")
    await zelda.premade("Zephyr")
    await (await zelda.run("character edit")).submit(notes=SECRET)
    await zelda.premade("Zinnia")
    await (await zelda.run("character delete", character="Zinnia")).press("Confirm")
    await zelda.newchar("Zodiac", game=None)
    await zelda.premade("Warden", npc=True)
    await (await zelda.run("party create", name="Crew")).pick("Mira", "Zephyr")
    await zelda.run("xp give", amount="26k", party="Crew", reason="The bridge")
    await zelda.run("character adjust", character="Mira", stat="Charisma", amount=1, reason="A medal")
    await zelda.run("xp give", amount="5", reason="never confirmed")
    await table.alice.buy("Strength")
    return zelda


async def test_the_screen_says_what_is_stored_and_offers_the_server_only_to_admins(table):
    await table.alice.premade("Mira")
    panel = await table.alice.run("privacy")
    assert panel.private
    assert all(words in panel.text for words in ("Discord id", "30 days", "1 character"))
    assert list(panel.buttons) == ["Download my data", "Erase my data", "Download all", "Erase all"]

    table.app.settings.privacy_url = "https://example.org/privacy"
    admin = await table.gm.run("privacy")
    assert [part["url"] for part in admin.parts if "url" in part] == ["https://example.org/privacy"]

    before = await everything(table.url)
    question = await admin.press("Erase the server")
    assert "1 character" in question.text
    for custom_id in ("cs1:download_server", "cs1:ask_erase_server", question.custom_id("Confirm")):
        assert "Manage Server" in (await panel.press_raw(custom_id)).text
    await question.press("Cancel")
    await (await panel.press("Erase all")).press("Cancel")
    assert await everything(table.url) == before


@both_engines
async def test_a_download_holds_all_of_ones_own_data_and_nobody_elses(table, zelda):
    other = await table.another_server()
    await other.join(zelda).premade("Zorro")
    here, there = f"server-{table.guild.id}/", f"server-{other.guild.id}/"

    files = await downloaded(zelda, "Download my data")
    you = json.loads(files[here + "you.json"])
    index = {each["name"]: each for each in you["characters"]}
    assert (you["user_id"], you["npcs_made"]) == (str(zelda.id), 1)
    assert {name: each["status"] for name, each in index.items()} == {
        "Zephyr": "active",
        "Zinnia": "deleted",
        "Zodiac": "draft",
    }
    assert index["Zephyr"]["parties"] == ["Crew"]
    assert [(e["xp"], e["stat"], e["reason"]) for e in you["entries_made_for_others"]] == [
        (26_000, None, "The bridge"),
        (0, "charisma", "A medal"),
    ]
    assert [each["reason"] for each in you["unconfirmed_actions"]] == ["never confirmed"]
    zephyr = files[here + index["Zephyr"]["file"]]
    assert read_character(zephyr).notes == SECRET
    assert not any(word in repr(files) for word in ("Mira", "alice", "Warden", "Zorro"))

    everywhere = await downloaded(zelda, "Download all")
    assert files.items() < everywhere.items()
    assert b"Zorro" in everywhere[there + "you.json"]
    await other.gm.import_file(zephyr)
    assert "26,000 in hand" in (await other.gm.run("sheet")).text

    (nothing,) = (await downloaded(table.bob, "Download all")).values()
    assert json.loads(nothing)["characters"] == []


async def test_erasing_leaves_no_trace_and_other_ledgers_whole(table, zelda):
    other = await table.another_server()
    await other.gm.import_file(await table.alice.export())  # her entries travel in the file
    await other.join(zelda).premade("Zorro")
    sheet = (await table.alice.run("sheet")).text

    assert "3 characters" in (await erase(zelda, "Erase my data")).text
    await assert_no_trace(table.url, "Zephyr", "Zinnia", "Zodiac", SECRET, "never confirmed")
    assert "Zorro" in (await other.gm.run("roster")).text
    assert "zelda" in (await other.gm.run("xp log")).text

    assert "1 character" in (await erase(zelda, "Erase all")).text
    await assert_no_trace(table.url, zelda.id, "zelda", "Zorro")
    await assert_ledgers_add_up(table.url)
    assert (await table.alice.run("sheet")).text == sheet
    log = (await table.alice.run("xp log")).text
    assert log.count("anonymous") == 2
    assert "The bridge" in log
    assert (await table.gm.run("sheet", character="Warden")).stat("Aptitude") == "7"

    # What is left can still be undone, exported and imported, and she can start again.
    await (await (await table.gm.run("xp undo")).pick("-25,000 XP")).press("Confirm")
    await other.gm.import_file(await table.alice.export(), name="Twin")
    assert "26,000 in hand" in (await other.gm.run("sheet", character="Twin")).text
    await (await (await table.gm.run("xp undo")).pick("+26,000 XP")).press("Confirm")
    assert "XP 0 in hand" in (await table.alice.run("sheet")).text
    await zelda.premade("Zephyr")
    assert "XP 0 in hand" in (await zelda.run("sheet")).text


async def test_erasing_reaches_words_that_a_gm_left_in_a_refused_edit(table, zelda):
    await (await table.gm.run("character edit", character="Zephyr")).submit(name="Zodiac")
    await (await table.gm.run("character edit", character="Mira")).submit(name=" ", notes="still wanted")
    await erase(zelda, "Erase my data")
    await assert_no_trace(table.url, SECRET)
    assert "still wanted" in repr((await everything(table.url))["tickets"])


@both_engines
async def test_an_admin_downloads_and_erases_one_server(table, zelda):
    other = await table.another_server()
    before = await everything(table.url)
    await other.alice.premade("Nyx")
    kept = {
        name: [row for row in rows if row not in before[name]]
        for name, rows in (await everything(table.url)).items()
    }
    (starter,) = (await table.gm.run("ruleset export")).files.values()
    await table.gm.install(starter)
    await table.keep_a_log()
    await table.alice.run("damage", amount=1)

    files = await downloaded(table.gm, "Download the server")
    server = json.loads(files["server.json"])
    assert [each["name"] for each in server["characters"]] == ["Mira", "Warden", "Zephyr", "Zinnia", "Zodiac"]
    assert all(each["file"] in files for each in server["characters"])
    assert server["parties"] == ["Crew"]
    assert server["settings"]["log_channel_id"].isdigit()
    assert [data for name, data in files.items() if name.startswith("games/")] == [starter]

    assert "erased" in (await erase(table.gm, "Erase the server")).text
    no_servers = {name: before[name] for name in ("meta", "bundled_versions")}
    assert await everything(table.url) == kept | no_servers
    await assert_no_trace(table.url, "zelda", "Mira", SECRET)
    await table.alice.premade("Mira")
    assert "XP 0 in hand" in (await table.alice.run("sheet")).text


async def test_an_archive_too_big_for_discord_is_refused_with_advice(table, monkeypatch):
    limit_uploads(monkeypatch, 100)
    reply = await (await table.gm.run("privacy")).press("Download the server")
    assert "host" in reply.text
    assert not reply.files


async def test_a_large_download_comes_in_parts_that_each_fit(table, zelda, monkeypatch):
    whole = await downloaded(zelda, "Download my data")
    limit = max(len(zlib.compress(data)) for data in whole.values()) + 500  # room for any one file
    limit_uploads(monkeypatch, limit)
    first = await (await zelda.run("privacy")).press("Download my data")
    parts = first.files
    for reply in first.followups:
        parts |= reply.files
    assert len(parts) > 1
    found = {}
    for data in parts.values():
        assert len(data) <= limit
        found |= unzipped(data)
    assert found == whole


async def test_a_player_who_downloads_and_erases_can_return_under_new_rules(table):
    alice = table.alice
    await alice.premade("Mira")
    reply = await (await alice.run("privacy")).press("Download my data")
    assert "unzip" in reply.text
    (archive,) = reply.files.values()
    await erase(alice, "Erase my data")
    await house_rule(table, "Traits: point budget", 36)

    assert "unzip it" in (await alice.import_file(archive)).text
    (data,) = [data for path, data in unzipped(archive).items() if "/characters/" in path]
    await alice.import_file(data)
    await (await table.gm.run("sheet", character="Mira")).press("Approve")
    assert json.loads(await alice.export()).items() >= json.loads(data).items()


async def test_erasing_removes_a_game_that_only_their_import_brought(table):
    def bringing(name):
        game = json.loads(bundled_games()["rainwall"].as_json) | {"id": "own", "name": name}
        return medic(name.split()[0], ruleset="own", game=game)

    await table.alice.import_file(bringing("Secret Diary"))
    for person in (table.alice, table.bob):
        await person.import_file(bringing("Shared Almanac"))
    await erase(table.alice, "Erase my data")
    await assert_no_trace(table.url, "Secret Diary")
    assert "Shared Almanac" in (await table.bob.run("sheet", character="Shared")).text


@pytest.mark.parametrize("button", ["Erase my data", "Erase all"])
async def test_an_erased_id_does_not_return_with_an_old_export(table, zelda, button):
    old = await table.alice.export()
    assert str(zelda.id).encode() in old
    await erase(zelda, button)
    assert "1,000 XP in hand" in (await table.alice.import_file(old, name="Twin")).text
    await assert_no_trace(table.url, zelda.id, "zelda")

    other = await table.another_server()
    await other.gm.import_file(old)
    assert ("zelda" in (await other.gm.run("xp log")).text) == (button == "Erase my data")


async def test_what_somebody_does_after_an_erasure_keeps_their_name(table, zelda):
    await erase(zelda, "Erase all")
    later = table.app.clock() + 60
    table.app.clock = lambda: later
    await zelda.run("xp give", amount="7", character="Mira")
    await table.gm.import_file(await table.alice.export(), name="Twin")
    assert (await table.gm.run("xp log", character="Twin")).text.count("zelda") == 1
