import signal

import pytest

from tests.loopback_discord import TOKEN, loopback_discord
from tests.table import Table


@pytest.fixture
async def discord(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    async with loopback_discord() as server:
        yield server


@pytest.fixture
async def table(discord, database_url, monkeypatch):
    """A server on the loopback Discord, with `charsmith run` as `table.bot`. It must stop cleanly."""
    monkeypatch.setenv("DATABASE_URL", database_url)
    table = Table(discord.world, database_url)
    async with discord.charsmith("run") as table.bot:
        await table.bot.says("Ready on 1 servers")
        yield table
        if table.bot.process.returncode is None:
            await table.bot.ends(signal.SIGTERM)
    print(table.bot.output)  # shown if the test failed
    assert table.bot.process.returncode == 0
    assert table.expects_errors or "ERROR" not in table.bot.output
