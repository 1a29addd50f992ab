"""Connections and transactions."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import Any, TypeVar

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, event, text
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.util import greenlet_spawn

from bot.errors import StorageError
from bot.storage.one_trip import OneTripCursor
from bot.storage.urls import parse_url, sqlite_path

T = TypeVar("T")

LOCK_WAIT_SECONDS = 10


def sqlite_engine(url: URL, begin: str, pragmas: list[str], connections: int = 1) -> AsyncEngine:
    engine = create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_reset_on_return=None,
        hide_parameters=True,
        json_serializer=lambda value: to_json(value).decode(),
        json_deserializer=from_json,
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        script = "".join(f"PRAGMA {pragma};" for pragma in pragmas)
        connection.run_async(lambda driver: driver.executescript(script))
        connection.driver_connection.cursor = partial(OneTripCursor, connection.driver_connection)

    # The driver would begin only at the first write, and so lose simultaneous read-then-write changes.
    def begin_now(dbapi_connection: Any) -> None:
        dbapi_connection.run_async(lambda driver: driver.execute_fetchall(begin))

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
        self._turn: AbstractAsyncContextManager[None]
        if sqlite_path(self.url):
            durable = ["synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"]
            self.writer = sqlite_engine(self.url, "BEGIN IMMEDIATE", ["journal_mode=WAL", *durable])
            self.reader = sqlite_engine(self.url, "BEGIN", ["query_only=ON"], connections=4)
            self._turn = asyncio.Lock()
        else:
            self.writer = postgres_engine(self.url)
            self.reader = self.writer.execution_options(isolation_level="REPEATABLE READ")
            self._turn = nullcontext()

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await _transact(self.reader, work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Returns once the work is durable. If it raises, nothing was written."""
        async with self._turn:
            return await _transact(self.writer, work)

    async def ping(self) -> None:
        await self.read(lambda connection: connection.execute(text("SELECT 1 FROM servers LIMIT 1")))

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()


async def _transact(engine: AsyncEngine, work: Callable[[Connection], T]) -> T:
    def whole() -> T:
        with engine.sync_engine.connect() as connection:
            try:
                with connection.begin():
                    return work(connection)
            except DBAPIError:
                connection.invalidate()  # a failed commit can leave its transaction open
                raise

    try:
        return await greenlet_spawn(whole)
    except (IntegrityError, ProgrammingError):
        raise
    except (DBAPIError, PoolTimeout, OSError) as error:
        raise StorageError(str(getattr(error, "orig", error))) from error
