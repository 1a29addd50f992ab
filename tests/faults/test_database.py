"""The database is really locked, full, read-only or gone, and then comes back."""

import asyncio
import resource
from contextlib import asynccontextmanager
from types import SimpleNamespace

import aiohttp
import pytest

from bot.application.monitoring import Monitor
from bot.errors import StorageError
from bot.storage.connections import database, engines
from tests.engines import POSTGRES_URL
from tests.faults.stored import assert_ledgers_add_up, everything, is_sqlite, outsider, rows, value
from tests.faults.watching import logged_error_ids, shown_error_ids
from tests.hosting import give, populate, running


@pytest.fixture(autouse=True)
def _short_patience(monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 0.2)


@asynccontextmanager
async def locked(table):
    async with outsider(table.url) as run:
        for sql in (
            ["BEGIN IMMEDIATE"] if is_sqlite(table.url) else ["BEGIN", "LOCK servers IN EXCLUSIVE MODE"]
        ):
            await run(sql)
        yield


@asynccontextmanager
async def full(table):
    """No file of this process can take another byte."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


async def set_on_the_writer(table, pragma):
    await table.app.database.write(lambda connection: connection.exec_driver_sql(f"PRAGMA {pragma}").close())


@asynccontextmanager
async def altered(table, change, back):
    """Changes the test's own PostgreSQL database, and drops the connections to it as a restart would."""
    name = table.url.rpartition("/")[2]

    async def alter(how):
        await rows(POSTGRES_URL, f"ALTER DATABASE {name} {how}")
        sessions = f"pg_stat_activity WHERE datname = '{name}' AND backend_type = 'client backend'"
        await rows(POSTGRES_URL, f"SELECT pg_terminate_backend(pid, 5000) FROM {sessions}")

    await alter(change)
    try:
        yield
    finally:
        await alter(back)


@asynccontextmanager
async def read_only(table):
    if is_sqlite(table.url):
        await set_on_the_writer(table, "query_only=ON")  # a file's mode would not stop root
        yield
    else:
        async with altered(table, "SET default_transaction_read_only = on", "RESET ALL"):
            yield


def unreachable(table):
    return altered(table, "ALLOW_CONNECTIONS false", "ALLOW_CONNECTIONS true")


@pytest.mark.parametrize(
    ("database_url", "fault"),
    [
        *(("sqlite", fault) for fault in (locked, full, read_only)),
        *(("postgresql", fault) for fault in (locked, read_only, unreachable) if POSTGRES_URL),
    ],
    indirect=["database_url"],
)
async def test_nothing_is_written_by_half_and_the_same_button_works_afterwards(table, caplog, fault):
    table.expects_errors = True
    gm, alice = table.gm, table.alice
    await alice.premade("Mira")
    await table.bob.premade("Rook")
    await (await gm.run("party create", name="Crew")).pick("Mira", "Rook")
    await gm.run("xp give", amount="25k", party="Crew")
    log, preview = await table.keep_a_log(), await alice.run("upgrade", stat="Strength")
    before = await everything(table.url)

    for act in (lambda: gm.run("xp give", amount="5", party="Crew"), lambda: preview.press("Confirm")):
        caplog.clear()
        async with fault(table):
            reply = await act()
            sheet = await alice.run("sheet")
        told = reply.followups[0] if reply.followups else reply
        assert told.private
        assert "database is not taking requests" in told.text
        assert ("may have been saved" in told.text) == (fault is full)  # only that one fails at the commit
        assert shown_error_ids(told.text) == logged_error_ids(caplog)[:1] != []
        assert ("Nothing was changed" if fault is unreachable else "25,000 in hand") in sheet.text
    assert await everything(table.url) == before
    assert log() == []

    await preview.press("Confirm")
    await gm.run("xp give", amount="5", party="Crew")
    assert await rows(table.url, "SELECT xp FROM characters ORDER BY name") == [(5,), (25_005,)]
    await assert_ledgers_add_up(table.url)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_database_that_fills_during_a_party_award_pays_everyone_or_nobody(table, caplog):
    table.expects_errors = True
    await table.alice.premade("Mira")
    await table.bob.premade("Rook")
    await set_on_the_writer(table, f"max_page_count={await value(table.url, 'PRAGMA page_count')}")

    async def give():
        return await table.gm.run("xp give", amount="1", character="Mira, Rook", reason="x" * 100)

    paid = 0
    while not (await give()).private:
        paid += 1
        assert paid < 40
    assert "database or disk is full" in caplog.text
    assert await rows(table.url, "SELECT xp FROM characters") == [(paid,), (paid,)]
    assert f"now {paid + 1} XP" in (await give()).text
    await assert_ledgers_add_up(table.url)


async def test_a_write_that_has_queued_too_long_is_given_up_and_not_made_late(database_url, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 10)
    monkeypatch.setattr(database, "QUEUE_WAIT_SECONDS", 0.05)
    await populate(database_url)
    async with running(database_url) as app:
        async with locked(SimpleNamespace(url=database_url)):
            first = asyncio.create_task(give(app, 1))
            await asyncio.sleep(0)
            with pytest.raises(StorageError, match="for a long time"):
                await give(app, 20)
        await first
    assert await value(database_url, "SELECT max(xp) FROM characters") == 60_001


@pytest.mark.parametrize(
    ("database_url", "fault"),
    [
        *(("sqlite", fault) for fault in (locked, full)),
        *(("postgresql", fault) for fault in (locked, read_only, unreachable) if POSTGRES_URL),
    ],
    indirect=["database_url"],
)
async def test_health_fails_while_writes_do_and_recovers_by_itself(database_url, fault):
    async def health():
        async with aiohttp.request("GET", f"http://127.0.0.1:{monitor.port}/health") as response:
            return response.status

    async with running(database_url) as app:
        app.settings.http_port = 0
        monitor = Monitor(app, SimpleNamespace(connected=True))
        await monitor.start()
        try:
            before = await everything(database_url)
            assert await health() == 200
            async with fault(SimpleNamespace(url=database_url)):
                assert await health() == 503
            assert await health() == 200
            assert await everything(database_url) == before
        finally:
            await monitor.stop()
