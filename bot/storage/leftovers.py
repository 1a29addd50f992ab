"""Copies that outlast what was deleted."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from bot.storage.tables import characters, tickets
from bot.storage.tickets import TicketKind
from bot.storage.urls import sqlite_path

log = logging.getLogger(__name__)

# Writes wait while this does, so it gives up soon; the daily sweep tries again.
_WAIT_SECONDS = 1


def drop_orphaned_edits(connection: sa.Connection, server_id: int | None = None) -> None:
    """A GM's refused edit holds a character's name and notes, and must not outlive the character."""
    subject = sa.cast(tickets.c.payload["character"].as_string(), sa.BigInteger)
    orphans = sa.delete(tickets).where(
        tickets.c.kind == TicketKind.EDIT, ~sa.exists().where(characters.c.id == subject)
    )
    connection.execute(orphans if server_id is None else orphans.where(tickets.c.server_id == server_id))


async def clear(url: sa.URL) -> None:
    """SQLite overwrites what is deleted, but its write-ahead log keeps older pages until it is emptied."""
    if path := sqlite_path(url):
        try:
            await asyncio.to_thread(_empty_log, path)
        except sqlite3.Error as error:
            log.warning("Could not empty the write-ahead log: %s", error)


def _empty_log(path: Path) -> None:
    with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
