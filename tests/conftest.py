import asyncio
import gc
import logging
import os
import shutil
import sys

import pytest
import simcord
from hypothesis import HealthCheck, settings

from bot.storage.connections.urls import parse_url, sqlite_path
from bot.storage.maintenance.migrate import migrate
from tests import savings
from tests.engines import ENGINES, empty_postgres_database, is_about_storage, names_its_engines
from tests.table import Table, new_bot

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Many tests start processes, which would each compile the source again.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

savings.in_every_test()
# Left alone, the garbage collector takes a fifth of the time, mostly to walk the imported modules.
gc.set_threshold(500_000)


def pytest_collection_finish():
    gc.freeze()


def pytest_runtest_logstart():
    """Between two tests nearly all that is new is garbage, so it is walked only once."""
    gc.collect(0)


def pytest_generate_tests(metafunc):
    """In the storage folders a test runs on each engine, unless it names its own."""
    test = metafunc.definition
    if "database_url" in metafunc.fixturenames and is_about_storage(test) and not names_its_engines(test):
        metafunc.parametrize("database_url", ENGINES, indirect=True)


@pytest.fixture(autouse=True)
def _away_from_the_hosts_settings(monkeypatch, tmp_path):
    """No test may pick up a developer's .env, token or data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    for name in list(os.environ):
        if name in ("DISCORD_TOKEN", "DATABASE_URL") or name.startswith("CHARSMITH_"):
            monkeypatch.delenv(name)


@pytest.fixture
async def database_url(request, tmp_path):
    if getattr(request, "param", "sqlite") == "sqlite":
        yield f"sqlite:///{tmp_path / 'charsmith.db'}"
    else:
        async with empty_postgres_database() as url:
            yield url


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """An empty SQLite database. Copying it is far quicker than running every migration again."""
    path = tmp_path_factory.mktemp("migrated") / "charsmith.db"
    asyncio.run(migrate(parse_url(f"sqlite:///{path}")))
    return path


@pytest.fixture
async def table(request, database_url, migrated_file, caplog, monkeypatch):
    """The real bot on a simulated server and a real database. An error in its log fails the test."""
    savings.at_a_table(monkeypatch)
    if not is_about_storage(request.node):
        savings.where_storage_is_not_the_subject(monkeypatch)
    path = sqlite_path(parse_url(database_url))
    if path and not path.exists():
        shutil.copy(migrated_file, path)
    env = simcord.Env(new_bot(database_url), settle_timeout=30)
    await env.start()
    try:
        table = Table(env, database_url)
        await env.settle()
        yield table
    finally:
        await env.shutdown()
        await env.bot.app.close()
    env.raise_errors()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert table.expects_errors or not errors, logging.Formatter().format(errors[0])
