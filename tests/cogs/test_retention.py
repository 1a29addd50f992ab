from unittest.mock import AsyncMock

import pytest
import simcord
from simcord.backend import serializers

from bot import Settings, create_bot
from bot.errors import StorageError
from bot.records.stored import Actor
from bot.usecases.parties import parties
from bot.usecases.server import retention
from tests.faults.stored import everything, rows, value

DAY = 24 * 60 * 60


class Calendar:
    def __init__(self, env):
        self.env, self.now = env, 1_700_000_000
        env.bot.app.clock = lambda: self.now

    async def wait(self, days):
        """The days pass, and the daily sweep comes round."""
        self.now += days * DAY
        await self.env.advance_time(DAY)


@pytest.fixture
async def calendar(table):
    calendar = Calendar(table.env)
    await table.alice.premade("Mira")
    await table.gm.run("xp give", amount="100", character="Mira")
    return calendar


async def tell(table, event, **fields):
    backend = table.env.backend
    whole = serializers.guild_create_payload(backend, backend.guilds[table.guild.id])
    payload = {
        k: v for k, v in whole.items() if k == "id" or (event == "GUILD_CREATE" and k != "unavailable")
    }
    backend.emit(event, payload | fields)
    await table.env.settle()


async def reconnect(env, still_on):
    """A new session for shard 0. Its READY names each server that the bot is on, in an outage or not."""
    user = serializers.user_payload(env.backend.bot_user)
    guilds = [{"id": str(guild.id), "unavailable": True} for guild in still_on]
    env.backend.emit("READY", {"shard": [0, env.bot.shard_count], "user": user, "guilds": guilds})
    await env.settle()


def removed_at(table):
    return value(table.url, f"SELECT removed_at FROM servers WHERE id = {table.guild.id}")


async def names(table):
    return [name for (name,) in await rows(table.url, "SELECT name FROM characters ORDER BY name")]


async def test_a_return_loses_nothing_and_a_second_removal_has_its_own_thirty_days(table, calendar):
    await (await table.another_server()).bob.premade("Rook")
    before = await everything(table.url)
    await tell(table, "GUILD_DELETE")
    await calendar.wait(29)
    await tell(table, "GUILD_CREATE")
    assert await everything(table.url) == before
    assert "100 in hand" in (await table.alice.run("sheet")).text

    await tell(table, "GUILD_DELETE")
    await calendar.wait(30)
    assert await names(table) == ["Mira", "Rook"]
    await calendar.wait(1)
    assert await names(table) == ["Rook"]
    assert str(table.guild.id) not in repr(await everything(table.url))


async def test_a_removal_while_the_bot_was_down_is_dated_from_its_next_start(table, calendar):
    del table.env.backend.guilds[table.guild.id]
    await table.restart()
    await table.env.settle()
    calendar = Calendar(table.env)
    calendar.now = await removed_at(table)
    await calendar.wait(30)
    assert await names(table) == ["Mira"]
    await calendar.wait(1)
    assert await names(table) == []


async def test_a_removal_while_a_shard_reconnects_is_dated_from_the_next_sweep(table, calendar):
    other = await table.another_server()
    await other.bob.premade("Rook")
    await reconnect(table.env, still_on=[other.guild])
    await calendar.wait(1)
    assert await removed_at(table) == calendar.now
    await calendar.wait(31)
    assert await names(table) == ["Rook"]


async def test_a_return_that_was_missed_saves_the_server_however_late(table, calendar):
    await tell(table, "GUILD_DELETE")  # dated years before the restarted bot's clock
    await table.restart()
    await calendar.wait(0)
    assert await removed_at(table) is None
    assert await names(table) == ["Mira"]


async def test_a_server_with_only_the_commands_is_kept_for_as_long_as_it_is_used(table, calendar):
    await tell(table, "GUILD_DELETE")
    for days_between_sessions in (1, 1, 7, 29, 29):
        for _ in range(days_between_sessions):
            await calendar.wait(1)
        assert "100 in hand" in (await table.alice.run("sheet")).text

    await calendar.wait(1)
    await calendar.wait(1)
    await calendar.wait(30)
    assert await names(table) == ["Mira"]
    await calendar.wait(1)
    assert await names(table) == []


async def test_use_without_the_bot_is_written_once_between_sweeps_and_outlasts_a_restart(
    table, calendar, monkeypatch
):
    await tell(table, "GUILD_DELETE")
    await calendar.wait(29)
    noted = AsyncMock(wraps=retention.note_return)
    monkeypatch.setattr(retention, "note_return", noted)
    for _ in range(3):
        await table.alice.run("sheet")
    assert noted.await_count == 1

    del table.env.backend.guilds[table.guild.id]
    await table.restart()  # its clock is years on
    await table.env.settle()
    assert await names(table) == ["Mira"]


async def test_a_server_with_only_the_commands_is_told_how_to_add_the_bot(table):
    assert not (await table.gm.run("setup")).followups
    await tell(table, "GUILD_DELETE")
    panel = await table.alice.newchar("Mira")
    assert panel.private
    assert "An admin can add it in /setup" in panel.text

    (advice,) = (await table.gm.run("setup")).followups
    assert advice.private
    (link,) = [part["url"] for part in advice.parts if "url" in part]
    assert "scope=bot" in link


async def test_no_outage_starts_the_clock(table, calendar):
    await table.env.bot.get_shard(0).reconnect()
    await tell(table, "GUILD_DELETE", unavailable=True)
    await calendar.wait(40)
    assert await removed_at(table) is None

    # Down since before the bot connected: Discord names the server in READY, and sends no more.
    bot = table.env.bot
    await tell(table, "GUILD_CREATE", unavailable=False)
    bot._connection._remove_guild(bot.get_guild(table.guild.id))
    await bot.get_shard(0).disconnect()
    await calendar.wait(40)
    assert await removed_at(table) is None

    bot.get_shard(0)._parent.ws.open = True
    await reconnect(table.env, still_on=[table.guild])
    await calendar.wait(40)
    assert bot.get_cog("Housekeeping").is_present(table.guild.id)
    assert await removed_at(table) is None
    assert await names(table) == ["Mira"]


async def test_a_process_judges_only_the_servers_of_its_own_shards(database_url):
    bot = create_bot(Settings(database_url=database_url, shard_count=2, shard_ids=[1]))
    ours, theirs, theirs_long_gone = 1 << 22, 2 << 22, 4 << 22
    async with simcord.run(bot, settle_timeout=30) as env:
        try:
            calendar = Calendar(env)
            for server_id in (ours, theirs, theirs_long_gone):
                await bot.app.run(Actor(server_id, 1, manages_server=True), parties.create, "Crew")
            await retention.note_removal(bot.app, theirs_long_gone)
            began = calendar.now
            await calendar.wait(1)
            await calendar.wait(31)
        finally:
            await bot.app.close()
    found = await rows(database_url, "SELECT id, removed_at FROM servers ORDER BY id")
    assert found == [(theirs, None), (theirs_long_gone, began)]


async def test_a_shard_that_reconnects_says_nothing_of_another_shards_servers(database_url):
    bot = create_bot(Settings(database_url=database_url, shard_count=2))
    async with simcord.run(bot, settle_timeout=30) as env:
        try:
            calendar = Calendar(env)
            left, elsewhere = (env.create_guild(shard_id=shard) for shard in (0, 1))
            await env.settle()
            for guild in (left, elsewhere):
                await bot.app.run(Actor(guild.id, 1, manages_server=True), parties.create, "Crew")
            await reconnect(env, still_on=[])
            await calendar.wait(1)
        finally:
            await bot.app.close()
    found = await rows(database_url, "SELECT id, removed_at FROM servers")
    assert dict(found) == {left.id: calendar.now, elsewhere.id: None}


async def test_a_deleted_character_is_purged_after_thirty_days_even_if_a_sweep_fails(table, calendar):
    table.expects_errors = True
    await table.bob.premade("Rook")
    await table.bob.run("character retire", character="Rook")
    await (await table.gm.run("character edit", character="Mira")).submit(name=" ", notes="refused")
    await (await table.alice.run("character delete", character="Mira")).press("Confirm")
    await calendar.wait(30)
    assert await names(table) == ["Mira", "Rook"]

    for error in (StorageError("locked"), RuntimeError("a bug")):

        async def fail(*_, error=error):
            raise error

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(retention, "sweep", fail)
            await calendar.wait(1)
    await calendar.wait(1)
    assert await names(table) == ["Rook"]
    assert await rows(table.url, "SELECT * FROM ledger") == []
    assert await rows(table.url, "SELECT * FROM tickets") == []
