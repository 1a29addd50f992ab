"""Transactions.

A transaction is one plain function of a connection. On both databases SQLAlchemy's `run_sync` runs it on the
event loop and suspends it at each query, so whatever it computes between two queries holds up the whole bot.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.errors import StorageError, UnconfirmedCommit
from bot.fairness.fair_queue import FairQueue
from bot.storage.connections import engines
from bot.storage.connections.sqlite_files import reason
from bot.storage.connections.urls import parse_url, sqlite_path
from bot.storage.queries import instance

log = logging.getLogger(__name__)

T = TypeVar("T")
Work = Callable[[Connection], T]

# Work that has queued for longer is given up: its sender would no longer expect it to happen.
QUEUE_WAIT_SECONDS = 60

_READERS = 4
_READERS_PER_SERVER = 2
_POSTGRES_WRITERS = 6
_CLOSE_WAIT_SECONDS = 1
_SMALL_CACHE = "cache_size=-512"  # in KB; the system caches the file too
_DURABLE = ["journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"]
_FAILURES = (DBAPIError, sqlite3.Error, OSError)


class Database:
    """Writes to one server never overlap: SQLite has one writer, and PostgreSQL locks the server's row."""

    def __init__(self, url: str, *, beside_the_bot: bool = False) -> None:
        """`beside_the_bot` is for a command that writes while the bot may run. It must not checkpoint."""
        self.url = parse_url(url)
        if sqlite_path(self.url):
            writers = 1
            pragmas = [*_DURABLE, _SMALL_CACHE]
            if beside_the_bot:
                pragmas.append("wal_autocheckpoint=0")
            self.writer = engines.sqlite_engine(self.url, pragmas)
            self.reader = engines.sqlite_engine(self.url, ["query_only=ON", _SMALL_CACHE], _READERS)
        else:
            writers = _POSTGRES_WRITERS
            self.writer = engines.postgres_pool(self.url, writers, "READ COMMITTED")
            self.reader = engines.postgres_pool(self.url, _READERS, "REPEATABLE READ")
        self._writes = FairQueue(writers, places_per_server=1)
        self._reads = FairQueue(_READERS, _READERS_PER_SERVER)
        self._running: set[asyncio.Task[Any]] = set()

    async def read(self, work: Work[T], server_id: int | None = None) -> T:
        """Run work on one snapshot of the database. `server_id` says whose turn it takes."""
        return await self._run(self.reader, self._reads, server_id, partial(_transact, work, writes=False))

    async def write(self, work: Work[T], server_id: int | None = None) -> T:
        """Returns once the work is durable. After any error but UnconfirmedCommit, nothing was written."""
        return await self._run(self.writer, self._writes, server_id, partial(_transact, work, writes=True))

    async def ping(self) -> None:
        """Raises StorageError unless the database answers a read and takes a write."""
        await self.read(lambda connection: connection.execute(text("SELECT 1 FROM servers LIMIT 1")).close())
        await self.write(_write_nothing)

    async def empty_log(self) -> None:
        """SQLite overwrites what is deleted, but its write-ahead log keeps older pages until emptied."""
        if not sqlite_path(self.url):
            return
        try:
            await self._run(self.writer, self._writes, None, _checkpoint)
        except StorageError as error:
            log.warning("Could not empty the write-ahead log: %s", error)

    async def close(self) -> None:
        """Let running transactions end, and disconnect."""
        if self._running:
            await asyncio.wait(self._running, timeout=_CLOSE_WAIT_SECONDS)
        if sqlite_path(self.url):
            await self.reader.dispose()
            await self.writer.dispose()  # last, because the last connection checkpoints as it closes
            return
        with suppress(TimeoutError):  # a silent server never says goodbye
            async with asyncio.timeout(_CLOSE_WAIT_SECONDS):
                await asyncio.gather(self.reader.dispose(), self.writer.dispose())

    async def _run(self, engine: AsyncEngine, queue: FairQueue, server_id: int | None, work: Work[T]) -> T:
        """Cancelling drops work that is still queued. What has begun runs to its end, in its own task."""
        try:
            async with asyncio.timeout(QUEUE_WAIT_SECONDS):
                await queue.acquire(server_id)
        except TimeoutError:
            raise StorageError("the database has been locked, or too slow, for a long time") from None

        def finish(task: asyncio.Task[T]) -> None:
            self._running.discard(task)
            queue.release(server_id)
            if not task.cancelled():
                task.exception()  # or asyncio would log a failure whose caller has been cancelled

        task = asyncio.create_task(_on_a_connection(engine, work))
        self._running.add(task)
        task.add_done_callback(finish)
        return await asyncio.shield(task)


async def _on_a_connection(engine: AsyncEngine, work: Work[T]) -> T:
    try:
        connection = await engine.connect()
        try:
            return await connection.run_sync(work)
        except (IntegrityError, ProgrammingError):
            raise
        except (*_FAILURES, StorageError, asyncio.CancelledError):
            await connection.invalidate()  # a failed commit can leave its transaction open
            raise
        finally:
            await connection.close()  # rolls back what was not committed
    except (IntegrityError, ProgrammingError):
        raise
    except _FAILURES as error:
        raise StorageError(reason(error)) from error


def _transact(work: Work[T], connection: Connection, *, writes: bool) -> T:
    engines.begin(connection, writes=writes)
    result = work(connection)
    try:
        connection.commit()
    except _FAILURES as error:
        if writes:
            raise UnconfirmedCommit(reason(error)) from error
        raise
    return result


def _write_nothing(connection: Connection) -> None:
    """Needs the lock that every write takes, and a commit to the disk, but leaves nothing behind."""
    connection.execute(text("DELETE FROM servers WHERE 1 = 0"))
    instance.remember(connection, "health", "")
    connection.execute(text("DELETE FROM meta WHERE key = 'health'"))


def _checkpoint(writer: Connection) -> None:
    """Only the writer may do this: before 3.51.3, SQLite can corrupt a file if two connections race here."""
    # Writes wait while this does, so it gives up soon; the daily sweep tries again.
    usual_wait = int(engines.LOCK_WAIT_SECONDS * 1000)
    for pragma in ("busy_timeout=250", "wal_checkpoint(TRUNCATE)", f"busy_timeout={usual_wait}"):
        writer.exec_driver_sql(f"PRAGMA {pragma}").close()
