"""A database serves one Discord application, until the host hands it over."""

from contextlib import asynccontextmanager

import pytest
import simcord

from bot.errors import HostError
from tests.faults.stored import rows
from tests.hosting import SERVER, charsmith, contents, execute, populate
from tests.table import new_bot

FIRST, SECOND = 111, 222
DAY = 24 * 60 * 60


@pytest.fixture
async def url(database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    await populate(database_url)
    await start(database_url, FIRST, on=[SERVER])
    return database_url


@asynccontextmanager
async def bot_of(url, application_id, on=(), day=0):
    """An application's bot, which is on some servers and has had its first sweep."""
    env = simcord.Env(new_bot(url), settle_timeout=30)
    env.backend.application_id = application_id
    env.bot.app.clock = lambda: 1_800_000_000 + day * DAY
    for server_id in on:
        env.create_guild(id=server_id)
    try:
        await env.start()
        await env.settle()
        yield
    finally:
        await env.shutdown()
        await env.bot.app.close()


async def start(*arguments, **options):
    async with bot_of(*arguments, **options):
        pass


async def hand_over(application_id):
    result = await charsmith("db", "hand-over", application_id, "--yes")
    assert result.exit_code == 0, result.output
    return result.output


async def has_mira(url):
    return bool(await rows(url, "SELECT id FROM characters WHERE name = 'Mira'"))


@pytest.mark.parametrize("from_an_earlier_release", [False, True])
async def test_another_application_is_refused_and_changes_nothing(url, from_an_earlier_release):
    if from_an_earlier_release:
        await execute(url, "DELETE FROM meta WHERE key = 'application_id'")
    before = await contents(url)
    for day in (0, 31):
        with pytest.raises(HostError, match=f"belongs to the Discord application {FIRST}"):
            await start(url, SECOND, day=day)
    assert await contents(url) == before
    await start(url, FIRST, on=[SERVER])


async def test_where_two_have_used_an_earlier_releases_database_the_host_chooses(url):
    await execute(url, f"UPDATE meta SET key = 'commands:{SECOND}' WHERE key = 'application_id'")
    await execute(url, "UPDATE servers SET removed_at = 1")
    for application_id in (FIRST, SECOND):
        with pytest.raises(HostError, match=f"{FIRST} and {SECOND}"):
            await start(url, application_id)
    await hand_over(FIRST)
    await start(url, FIRST)
    assert await has_mira(url)


@pytest.mark.parametrize("invited", [False, True])
async def test_after_a_handover_a_server_has_thirty_days_to_invite_the_new_bot(url, invited):
    await start(url, FIRST, day=-60)  # a grace period that began under the first must not count
    said = await hand_over(SECOND)
    assert "1 server" in said and "30 days" in said
    with pytest.raises(HostError, match=f"belongs to the Discord application {SECOND}"):
        await start(url, FIRST, on=[SERVER])

    await start(url, SECOND)
    assert "already belongs" in await hand_over(SECOND)
    await start(url, SECOND, day=30)
    assert await has_mira(url)
    await start(url, SECOND, on=[SERVER] if invited else [], day=31)
    assert await has_mira(url) == invited

    assert (await charsmith("db", "restore", said.split("kept in ")[1].strip())).exit_code == 0
    await start(url, FIRST, on=[SERVER], day=31)
    assert await has_mira(url)


async def test_handing_it_back_loses_nothing(url):
    await hand_over(SECOND)
    await start(url, SECOND)
    await hand_over(FIRST)
    await start(url, FIRST, on=[SERVER], day=90)
    assert await has_mira(url)


async def test_a_handover_needs_a_yes_a_stopped_bot_and_a_database(url, monkeypatch, tmp_path):
    before = await contents(url)
    assert (await charsmith("db", "hand-over", SECOND)).exit_code == 1
    async with bot_of(url, FIRST, on=[SERVER]):
        assert "Stop the bot" in (await charsmith("db", "hand-over", SECOND, "--yes")).output
    assert await contents(url) == before

    monkeypatch.setenv("DATABASE_URL", "sqlite:///typo.db")
    assert "no database" in (await charsmith("db", "hand-over", SECOND, "--yes")).output
    assert not (tmp_path / "typo.db").exists()
