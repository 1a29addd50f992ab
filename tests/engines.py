"""Tests that use a database run on SQLite.

Those in STORAGE_FOLDERS or marked `both_engines` also run on the server that TEST_POSTGRES_URL names.
"""

import os
import uuid
from contextlib import asynccontextmanager

import asyncpg
import pytest

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")
ENGINES = ["sqlite", "postgresql"] if POSTGRES_URL else ["sqlite"]
STORAGE_FOLDERS = ("tests/bot/", "tests/faults/", "tests/releases/")

both_engines = pytest.mark.parametrize("database_url", ENGINES, indirect=True)
sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
needs_postgres = pytest.mark.skipif(not POSTGRES_URL, reason="TEST_POSTGRES_URL names no PostgreSQL server")


def names_its_engines(test):
    return any("database_url" in mark.args[0] for mark in test.iter_markers("parametrize"))


def is_about_storage(test):
    return test.nodeid.startswith(STORAGE_FOLDERS) or names_its_engines(test)


@asynccontextmanager
async def empty_postgres_database():
    name = f"test_{uuid.uuid4().hex}"
    admin = await asyncpg.connect(POSTGRES_URL)
    try:
        await admin.execute(f"CREATE DATABASE {name}")
        yield f"{POSTGRES_URL.rpartition('/')[0]}/{name}"
    finally:
        await admin.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        await admin.close()
