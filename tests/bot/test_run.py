import re
import signal
from pathlib import Path

import aiohttp
import pytest

from bot.host.service import login_pause
from tests.hosting import charsmith, execute, populate
from tests.loopback_discord import APPLICATION_ID, TOKEN, loopback_discord
from tests.loopback_discord.world import INVITED_WITH
from tests.sweeps import only_in_full, sample


@pytest.fixture
async def discord(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    async with loopback_discord() as server:
        yield server


async def failure(discord):
    async with discord.charsmith("run") as bot:
        assert await bot.ends() == 1
    assert "Traceback" not in bot.output
    assert "Unclosed" not in bot.output
    return bot.output


@pytest.mark.parametrize(
    ("stop", "level"), sample([(signal.SIGTERM, "DEBUG"), (signal.SIGINT, "WARNING")], 1)
)
async def test_a_first_start_shows_the_invite_link_and_stops_cleanly(
    discord, monkeypatch, tmp_path, stop, level
):
    monkeypatch.setenv("CHARSMITH_LOG_LEVEL", level)
    async with discord.charsmith("run") as bot:
        await bot.says("no server yet")
        assert await bot.ends(stop) == 0
        assert await discord.close_codes.get() == 1000
    assert re.search(rf"client_id={APPLICATION_ID}\S*&permissions={INVITED_WITH}\b", bot.output)
    assert [line for line in bot.output.splitlines() if not re.search("INFO|DEBUG|no server", line)] == []
    assert TOKEN not in bot.output
    assert [each["intents"] for each in discord.identified] == [1 << 0 | 1 << 9]
    # SQLite removes its log when the last connection is closed properly.
    assert [each.name for each in (tmp_path / "data/charsmith").iterdir()] == ["charsmith.db"]


@only_in_full
async def test_a_gateway_outage_is_retried_and_shows_in_the_health_check(discord, monkeypatch):
    monkeypatch.setenv("CHARSMITH_HTTP_PORT", "0")
    discord.gateway_outage = True
    async with discord.charsmith("run") as bot, aiohttp.ClientSession() as session:
        await bot.says("Retrying")
        url = f"http://127.0.0.1:{re.search(r'127.0.0.1 port ([0-9]+)', bot.output)[1]}/health"
        assert await (await session.get(url)).json() == {"gateway": False, "database": True}
        discord.gateway_outage = False
        await bot.says("Invite link")
        assert (await session.get(url)).status == 200
        assert await bot.ends(signal.SIGTERM) == 0
    assert "Traceback" not in bot.output


async def test_a_missing_token_gets_the_steps_and_creates_nothing(tmp_path):
    result = await charsmith("run")
    assert result.exit_code == 1
    assert "Reset Token" in result.output
    assert list(tmp_path.iterdir()) == []


async def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("CHARSMITH_HTTP_PORT", "eighty")
    result = await charsmith("run")
    assert result.exit_code == 1
    assert "CHARSMITH_HTTP_PORT" in result.output


async def test_a_rejected_token_gets_the_steps(discord, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "an.old.token")
    output = await failure(discord)
    assert "rejected" in output
    assert "Reset Token" in output
    assert "an.old.token" not in output
    assert discord.requests == [("GET", "/users/@me")]


@only_in_full
async def test_too_few_shards_gets_the_setting_to_raise(discord):
    discord.refuses_with = 4011
    assert "Raise CHARSMITH_SHARD_COUNT" in await failure(discord)


@only_in_full
async def test_an_unreachable_discord_gets_the_steps(discord):
    await next(iter(discord.runner.sites)).stop()
    output = await failure(discord)
    assert "port 443" in output
    assert "cdn.discordapp.com" in output


@only_in_full
async def test_a_newer_database_is_reported_before_discord_is_asked(discord, monkeypatch):
    url = f"sqlite:///{Path('newer.db')}"
    await populate(url)
    await execute(url, "UPDATE alembic_version SET version_num = '9999'")
    monkeypatch.setenv("DATABASE_URL", url)
    assert "Upgrade Charsmith" in await failure(discord)
    assert discord.requests == []


@only_in_full
async def test_a_second_application_is_refused_before_it_syncs_or_connects(discord):
    async with discord.charsmith("run") as bot:
        await bot.says("no server yet")
        assert await bot.ends(signal.SIGTERM) == 0
    discord.application["id"] = "777"
    discord.requests.clear()
    output = await failure(discord)
    assert f"belongs to the Discord application {APPLICATION_ID}" in output
    assert "charsmith db hand-over 777" in output
    assert {method for method, _ in discord.requests} == {"GET"}
    assert len(discord.identified) == 1


async def test_a_crash_is_logged_without_the_token(discord):
    crash = "async def login(self, token): raise RuntimeError(token)\ndiscord.Client.login = login"
    async with discord.charsmith("run", prelude=crash) as bot:
        assert await bot.ends() == 1
    assert "RuntimeError: [hidden]" in bot.output
    assert TOKEN not in bot.output


@only_in_full
async def test_a_restart_loop_waits_before_its_next_login_and_can_be_stopped(discord):
    discord.logins_left = 10
    async with discord.charsmith("run") as bot:
        await bot.says("connecting in 360 s")
        assert await bot.ends(signal.SIGTERM) == 0
    assert discord.identified == []


@pytest.mark.parametrize("shards", [1, 4, 64])
def test_a_day_of_crashing_at_once_never_uses_the_last_login(shards):
    remaining, left_of_day = 1000, 86_400
    assert login_pause(1000, remaining, left_of_day, shards) == 0
    while (left_of_day := left_of_day - 1 - login_pause(1000, remaining, left_of_day, shards)) > 0:
        remaining -= shards
        assert remaining > 0
