"""The databases to measure: SQLite, and PostgreSQL where TEST_POSTGRES_URL names a server."""

import uuid
from contextlib import asynccontextmanager

from bot.storage.connections.urls import parse_url
from bot.storage.maintenance.copy import copy_to_postgres
from tests.engines import POSTGRES_URL, empty_postgres_database

SQLITE, POSTGRESQL = "SQLite", "PostgreSQL"
AVAILABLE = [SQLITE, POSTGRESQL] if POSTGRES_URL else [SQLITE]


@asynccontextmanager
async def empty(engine, folder):
    """The URL of a new database."""
    if engine == SQLITE:
        yield f"sqlite:///{folder}/{uuid.uuid4().hex}.db"
    else:
        async with empty_postgres_database() as url:
            yield url


@asynccontextmanager
async def holding(engine, world):
    """The URL of a database with a `World`'s contents."""
    if engine == SQLITE:
        yield world.url
    else:
        async with empty_postgres_database() as url:
            await copy_to_postgres(world.path, parse_url(url), lambda *_: None)
            yield url
