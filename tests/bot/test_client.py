import asyncio
import logging

import pytest
import simcord

from bot import Settings, create_bot
from bot.gateway.client import EXTENSIONS
from tests.engines import sqlite_only
from tests.hosting import contents
from tests.table import Table


async def test_commands_are_synced_only_when_they_differ(table, caplog, monkeypatch):
    async def syncs_on_restart():
        caplog.clear()
        with caplog.at_level(logging.INFO, "bot.gateway.client"):
            await table.restart()
        return "Synced" in caplog.text

    async def registered():
        return {each.name for each in await table.env.bot.tree.fetch_commands()}

    assert "newchar" in await registered()
    assert not await syncs_on_restart()

    table.env.bot.tree.clear_commands(guild=None)
    await table.env.bot.tree.sync()
    assert await syncs_on_restart()
    assert "newchar" in await registered()

    monkeypatch.setattr("bot.gateway.client.EXTENSIONS", [each for each in EXTENSIONS if each != "cogs.help"])
    assert await syncs_on_restart()
    assert "help" not in await registered()
    assert not await syncs_on_restart()


@pytest.mark.parametrize(("ids", "served"), [("", [0, 1, 2, 3]), ("1,3", [1, 3])])
async def test_a_process_serves_the_shards_that_it_is_given(monkeypatch, ids, served):
    monkeypatch.setenv("CHARSMITH_SHARD_COUNT", "4")
    monkeypatch.setenv("CHARSMITH_SHARD_IDS", ids)
    bot = create_bot()
    async with simcord.run(bot) as env:
        try:
            guilds = [env.create_guild(shard_id=shard) for shard in range(4)]
            channel = guilds[3].create_text_channel("general")
            alice = guilds[3].add_member(env.create_user("alice"))
            await env.settle()
            assert sorted(bot.shards) == sorted(guild.shard_id for guild in bot.guilds) == served
            assert bot.connected
            assert (await alice.slash(channel, "help")).acknowledged
        finally:
            await bot.close()


@sqlite_only
async def test_closing_lets_a_click_that_is_under_way_finish(database_url, monkeypatch):
    bot = create_bot(Settings(database_url=database_url))
    async with simcord.run(bot) as env:
        table = Table(env, database_url)
        await env.settle()
        review = await (await table.alice.newchar("Mira")).pick("Medic")
        began, closing, run = asyncio.Event(), asyncio.Event(), bot.app.run

        async def run_once_closing(*arguments):
            began.set()
            await closing.wait()
            return await run(*arguments)

        monkeypatch.setattr(bot.app, "run", run_once_closing)
        click = review.send_raw(review.custom_id("Finish"))
        await began.wait()
        closing.set()
        await bot.close()
        assert click.acknowledged
    assert [each.status for each in (await contents(database_url))["characters"]] == ["active"]
