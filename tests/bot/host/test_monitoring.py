import asyncio
import socket

import aiohttp
import pytest
import simcord
from prometheus_client.parser import text_string_to_metric_families

from bot import Settings, create_bot
from bot.errors import HostError, StorageError
from tests.table import Table


async def get(bot, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{bot.monitor.port}{path}") as response:
        return response.status, await (response.json() if path == "/health" else response.text())


async def samples(bot):
    families = text_string_to_metric_families((await get(bot, "/metrics"))[1])
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


async def test_there_is_no_port_unless_one_is_set(table):
    assert table.env.bot.monitor.port is None


async def test_health_and_metrics_follow_the_bot(database_url, monkeypatch):
    bot = create_bot(Settings(database_url=database_url, http_port=0, shard_count=2))
    async with simcord.run(bot) as env:
        try:
            table = Table(env, database_url)
            await env.settle()
            assert await get(bot, "/health") == (200, {"gateway": True, "database": True})
            assert (await get(bot, "/"))[0] == 404

            await table.alice.run("help")
            await table.alice.run("help")
            await table.alice.run("party create", name="Not a GM")
            found = await samples(bot)
            assert found["charsmith_interactions_total", "application_command", "ok"] == 2
            assert found["charsmith_interactions_total", "application_command", "refused"] == 1
            assert found["charsmith_interaction_seconds_bucket", "+Inf"] == 3
            assert found["charsmith_servers",] == found["charsmith_database_up",] == 1

            await bot.get_shard(1).disconnect()
            assert await get(bot, "/health") == (503, {"gateway": False, "database": True})
            assert (await samples(bot))["charsmith_gateway_up",] == 0
            await bot.get_shard(1).connect()

            async def fails():
                raise StorageError("disk I/O error")

            monkeypatch.setattr(bot.app.database, "ping", fails)
            assert await get(bot, "/health") == (503, {"gateway": True, "database": False})
            assert (await samples(bot))["charsmith_database_up",] == 0
        finally:
            port = bot.monitor.port
            await bot.close()
    socket.create_server(("127.0.0.1", port)).close()


async def test_a_database_that_hangs_is_reported_as_down(monkeypatch):
    """Not on SimCord, whose clock stands still."""
    async with create_bot(Settings(http_port=0)) as bot:
        monkeypatch.setattr("bot.application.monitoring.PING_SECONDS", 0.01)
        monkeypatch.setattr(bot.app.database, "ping", asyncio.Event().wait)
        await bot.monitor.start()
        assert await get(bot, "/health") == (503, {"gateway": False, "database": False})


async def test_the_histogram_counts_each_time_in_its_bucket_and_all_above():
    bot = create_bot(Settings(http_port=0))
    for seconds in (0.01, 0.3, 60):
        bot.app.metrics.observe("component", "ok", seconds)
    (histogram,) = (each for each in bot.monitor.collect() if each.type == "histogram")
    found = {each.labels.get("le", each.name.rpartition("_")[2]): each.value for each in histogram.samples}
    assert [found[bound] for bound in ("0.01", "0.25", "0.5", "10.0", "+Inf", "count")] == [1, 1, 2, 2, 3, 3]
    assert found["sum"] == pytest.approx(60.31)


async def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot = create_bot(Settings(http_port=taken.getsockname()[1]))
        with pytest.raises(HostError, match="CHARSMITH_HTTP_PORT"):
            await bot.monitor.start()
