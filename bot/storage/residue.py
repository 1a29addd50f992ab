"""SQLite overwrites what is deleted, but its write-ahead log keeps older copies until it is emptied."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from bot.storage.urls import sqlite_path

log = logging.getLogger(__name__)

# Writes wait while this does, so it gives up soon; the daily sweep tries again.
_WAIT_SECONDS = 1


async def clear(url: URL) -> None:
    if path := sqlite_path(url):
        try:
            await asyncio.to_thread(_empty_log, path)
        except sqlite3.Error as error:
            log.warning("Could not empty the write-ahead log: %s", error)


def _empty_log(path: Path) -> None:
    with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
