"""What one person can store, and ledgers that are too long for one transaction."""

import json

import pytest

from bot.records.stored import GRACE_SECONDS
from bot.storage.queries.remnants import ENTRIES_PER_BATCH
from bot.usecases.characters import storage_limit
from bot.usecases.characters.import_file import import_file
from bot.usecases.runner import run_as
from bot.usecases.server import retention
from core_rules import Refusal, bundled_games, check_character
from tests.cogs.playing import actor, award, medic
from tests.engines import both_engines
from tests.faults.stored import assert_ledgers_add_up, everything, value

LONG_LEDGER = [award(1)] * (ENTRIES_PER_BATCH + 5)


async def delete(person, name):
    await (await person.run("character delete", character=name)).press("Confirm")


def with_a_game_of_its_own(name):
    game = json.loads(bundled_games()["rainwall"].as_json) | {"id": name.lower(), "name": name}
    return medic(name, ruleset=name.lower(), game=game)


async def test_ledger_lines_count_until_a_deleted_character_is_swept_away(table, monkeypatch):
    monkeypatch.setattr(storage_limit, "MOST_ENTRIES", 10)
    await table.alice.import_file(medic("First", ledger=[award(1)] * 6))
    await delete(table.alice, "First")
    before, second = await everything(table.url), medic("Second", ledger=[award(1)] * 5)

    reply = await table.alice.import_file(second)
    assert "11 ledger lines on this server, and the limit is 10" in reply.text
    assert await everything(table.url) == before
    assert "Imported" in (await table.bob.import_file(second)).text

    later = table.app.clock() + GRACE_SECONDS + 10
    table.app.clock = lambda: later
    await retention.sweep(table.app, lambda _: True)
    assert "Imported" in (await table.alice.import_file(second)).text


async def test_deleted_characters_count_and_can_still_be_restored(table, monkeypatch):
    monkeypatch.setattr(storage_limit, "MOST_CHARACTERS", 1)
    await table.alice.import_file(medic("First"))
    await delete(table.alice, "First")
    assert "2 characters on this server" in (await table.alice.import_file(medic())).text
    assert "2 characters on this server" in (await table.alice.newchar("Mira")).text
    await table.alice.run("character restore", character="First")
    assert (await table.alice.run("sheet", character="First")).stat("Aptitude") == "7"


async def test_the_words_that_imports_bring_are_limited_and_play_goes_on(table, monkeypatch):
    monkeypatch.setattr(storage_limit, "MOST_SHEET_BYTES", 12_000)
    pack = [{"name": f"Rope {number}", "note": "🐉" * 200} for number in range(10)]  # over 8,000 bytes
    assert "Imported" in (await table.alice.import_file(medic("First", format=2, belongings=pack))).text
    before, second = await everything(table.url), medic("Second", format=2, belongings=pack)

    assert (
        "belongings on this server, and the limit is 12,000" in (await table.alice.import_file(second)).text
    )
    assert await everything(table.url) == before
    assert "Imported" in (await table.bob.import_file(second)).text
    monkeypatch.setattr(storage_limit, "MOST_SHEET_BYTES", 1)
    assert "Lantern" in (await table.alice.run("item add", name="Lantern")).text


async def test_games_that_imports_bring_are_limited_and_the_servers_are_not(table, monkeypatch):
    monkeypatch.setattr(storage_limit, "MOST_VERSIONS", 1)
    assert "Imported" in (await table.alice.import_file(with_a_game_of_its_own("First"))).text
    assert "2 versions of games" in (await table.alice.import_file(with_a_game_of_its_own("Second"))).text
    assert "Imported" in (await table.alice.import_file(medic())).text


@both_engines
async def test_a_long_ledger_is_imported_exported_and_erased_whole(table):
    await table.gm.import_file(medic(ledger=LONG_LEDGER))
    await assert_ledgers_add_up(table.url)
    assert check_character(await table.gm.export()).xp == len(LONG_LEDGER)

    erased = await (await (await table.gm.run("privacy")).press("Erase my data")).press("Confirm")
    assert "1 character" in erased.text
    left = await everything(table.url)
    assert (left["characters"], left["ledger"], left["game_versions"]) == ([], [], [])


async def import_with_an_interruption(table, interrupt):
    """Import a long ledger, and call `interrupt` when a part of it is stored."""
    run = run_as(table.app, actor(table.gm))

    async def watched(use_case, *arguments):
        result = await run(use_case, *arguments)
        if pending and await value(table.url, "SELECT count(*) FROM ledger") == ENTRIES_PER_BATCH:
            await pending.pop()()
        return result

    pending = [interrupt]
    await import_file(watched, table.app.worker, json.dumps(medic(ledger=LONG_LEDGER)).encode(), None, None)


async def test_half_an_import_is_out_of_sight_and_goes_if_the_rest_is_refused(table):
    async def take_the_name():
        assert await table.gm.suggestions("character restore", "character") == {}
        assert (await table.gm.run("xp undo")).options == []
        assert "0 characters" in (await table.gm.run("privacy")).text
        await table.gm.premade("Mira")

    with pytest.raises(Refusal, match="already have a character called"):
        await import_with_an_interruption(table, take_the_name)
    left = await everything(table.url)
    assert (len(left["characters"]), left["ledger"]) == (1, [])


async def test_the_sweep_clears_half_an_import_that_a_crash_left(table):
    class Crash(BaseException):
        pass

    async def crash():
        raise Crash

    with pytest.raises(Crash):
        await import_with_an_interruption(table, crash)
    await assert_ledgers_add_up(table.url)
    await retention.sweep(table.app, lambda _: True)
    left = await everything(table.url)
    assert (left["characters"], left["ledger"]) == ([], [])
