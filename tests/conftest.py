import logging
import os

import pytest
import simcord
from hypothesis import HealthCheck, settings

from tests.engines import ENGINES, empty_postgres_database
from tests.table import Table, new_bot

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_settle = simcord.Env._settle_internal


async def _settle_quickly(env, **options):
    """After each action SimCord looks every 50 ms to see if the bot is done, and has no setting for that."""
    await _settle(env, **options | {"idle": 0.001})


simcord.Env._settle_internal = _settle_quickly


@pytest.fixture(autouse=True)
def _away_from_the_hosts_settings(monkeypatch, tmp_path):
    """No test may pick up a developer's .env, token or data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    for name in list(os.environ):
        if name in ("DISCORD_TOKEN", "DATABASE_URL") or name.startswith("CHARSMITH_"):
            monkeypatch.delenv(name)


@pytest.fixture(params=ENGINES)
async def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'charsmith.db'}"
    else:
        async with empty_postgres_database() as url:
            yield url


@pytest.fixture
async def table(database_url, caplog):
    """The real bot on a simulated server and a real database. An error in its log fails the test."""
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
