"""Connections and transactions.

A transaction is one plain function. On SQLite it runs whole in a worker thread, because an async driver
makes a trip to its thread for every call, and a trip costs more than an indexed query. On PostgreSQL it runs
in a greenlet that suspends at each query. Either way the event loop stays free.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Protocol, TypeVar

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, create_engine, event, text
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.util import greenlet_spawn

from bot.errors import StorageError
from bot.storage.urls import parse_url, sqlite_path

T = TypeVar("T")

LOCK_WAIT_SECONDS = 10
# Work that has queued for longer is given up: its sender would no longer expect it to happen.
QUEUE_WAIT_SECONDS = 60

_READERS = 4
_SMALL_CACHE = "cache_size=-512"  # in KB; the system caches the file too
_DURABLE = ["journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"]


class Runner(Protocol):
    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]: ...


def _in_threads(count: int) -> Runner:
    threads = ThreadPoolExecutor(count, thread_name_prefix="sqlite")

    def run(work: Callable[[], T]) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(threads, work)

    return run


def sqlite_engine(url: URL, begin: str, pragmas: list[str], connections: int = 1) -> Engine:
    engine = create_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_reset_on_return=None,
        hide_parameters=True,
        json_serializer=lambda value: to_json(value).decode(),
        json_deserializer=from_json,
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.executescript("".join(f"PRAGMA {pragma};" for pragma in pragmas))

    # The driver would begin only at the first write, and so lose simultaneous read-then-write changes.
    def begin_now(dbapi_connection: Any) -> None:
        dbapi_connection.driver_connection.execute(begin)

    engine.dialect.do_begin = begin_now  # type: ignore[method-assign]
    return engine


def postgres_engine(url: URL) -> AsyncEngine:
    limits = {"lock_timeout": f"{LOCK_WAIT_SECONDS}s", "idle_in_transaction_session_timeout": "120s"}
    return create_async_engine(
        url, pool_pre_ping=True, hide_parameters=True, connect_args={"server_settings": limits, "timeout": 10}
    )


class Database:
    """Writes to one server never overlap: SQLite has one writer, and PostgreSQL locks the server's row."""

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        if sqlite_path(self.url):
            self.writer = sqlite_engine(self.url, "BEGIN IMMEDIATE", [*_DURABLE, _SMALL_CACHE])
            self.reader = sqlite_engine(self.url, "BEGIN", ["query_only=ON", _SMALL_CACHE], _READERS)
            self._run_write, self._run_read = _in_threads(1), _in_threads(_READERS)
        else:
            self.writer = postgres_engine(self.url).sync_engine
            self.reader = self.writer.execution_options(isolation_level="REPEATABLE READ")
            self._run_write = self._run_read = greenlet_spawn

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._run_read(partial(_transact, self.reader, work, time.monotonic()))

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Returns once the work is durable. If it raises, nothing was written."""
        return await self._run_write(partial(_transact, self.writer, work, time.monotonic()))

    async def ping(self) -> None:
        await self.read(lambda connection: connection.execute(text("SELECT 1 FROM servers LIMIT 1")).close())

    async def close(self) -> None:
        await self._run_read(self.reader.dispose)
        await self._run_write(self.writer.dispose)


def _transact(engine: Engine, work: Callable[[Connection], T], asked_at: float) -> T:
    if time.monotonic() - asked_at > QUEUE_WAIT_SECONDS:
        raise StorageError("the database has been locked, or too slow, for a long time")
    try:
        with engine.connect() as connection:
            try:
                with connection.begin():
                    return work(connection)
            except DBAPIError:
                connection.invalidate()  # a failed commit can leave its transaction open
                raise
    except (IntegrityError, ProgrammingError):
        raise
    except (DBAPIError, PoolTimeout, OSError) as error:
        raise StorageError(str(getattr(error, "orig", error))) from error
