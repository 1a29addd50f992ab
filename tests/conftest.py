import asyncio
import gc
import importlib
import logging
import multiprocessing
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import pytest
import simcord
from hypothesis import HealthCheck, settings

from bot.fairness import pacing, worker
from bot.gateway.client import Charsmith
from bot.storage.connections import engines
from bot.storage.connections.urls import parse_url, sqlite_path
from bot.storage.maintenance.migrate import migrate, revisions
from tests.engines import ENGINES, STORAGE_FOLDERS, empty_postgres_database
from tests.sweeps import IN_FULL
from tests.table import Table, new_bot

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Many tests start processes, which would each compile the source again.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

_settle = simcord.Env._settle_internal


async def _settle_quickly(env, **options):
    """After each action SimCord looks every 50 ms to see if the bot is done, and has no setting for that."""
    await _settle(env, **options | {"idle": 0.001})


simcord.Env._settle_internal = _settle_quickly


class _CompiledOnce(dict):
    """SQLAlchemy's key for a compiled statement begins with the dialect, of which each engine has its own."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_sqlite_engine, _compiled = engines.sqlite_engine, _CompiledOnce()


def _sqlite_engine_with_shared_statements(*args, **options):
    """Every test has new engines, which would each compile the same SQL again."""
    engine = _sqlite_engine(*args, **options)
    engine.update_execution_options(compiled_cache=_compiled)
    return engine


engines.sqlite_engine = _sqlite_engine_with_shared_statements


def pytest_collection_finish():
    """Left alone, the garbage collector takes a fifth of the time, mostly to walk the imported modules."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_generate_tests(metafunc):
    """In the storage folders a test runs on each engine, unless it names its own."""
    test = metafunc.definition
    names_its_own = any("database_url" in mark.args[0] for mark in test.iter_markers("parametrize"))
    if (
        "database_url" in metafunc.fixturenames
        and test.nodeid.startswith(STORAGE_FOLDERS)
        and not names_its_own
    ):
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


@pytest.fixture(scope="session")
def lasting_child():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
        yield child


@pytest.fixture
def _one_child_for_large_games(lasting_child, monkeypatch):
    """The bot starts a process for each job on a large game, in half a second. Only a full run waits."""

    async def in_the_lasting_child(job):
        return await asyncio.to_thread(lasting_child.submit(job).result)

    if not IN_FULL:
        monkeypatch.setattr(worker, "in_a_child", in_the_lasting_child)


_revisions_read_once = cache(revisions)


async def _load_from_the_imported_module(bot, name):
    """discord.py would run a cog's module again for every bot. The tests of a real process still do."""
    await importlib.import_module(name).setup(bot)


@pytest.fixture
async def table(database_url, migrated_file, _one_child_for_large_games, caplog, monkeypatch):
    """The real bot on a simulated server and a real database. An error in its log fails the test."""
    # SimCord never ends a sleep while another click waits its turn, so a rest is one turn of the loop.
    monkeypatch.setattr(pacing, "_LONGEST_REST_SECONDS", 0)
    monkeypatch.setattr(Charsmith, "load_extension", _load_from_the_imported_module)
    monkeypatch.setattr("bot.storage.maintenance.migrate.revisions", _revisions_read_once)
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
