"""How connections to SQLite and to PostgreSQL are set up, and how each begins a transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, event, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

LOCK_WAIT_SECONDS = 10
# A PostgreSQL connection that says nothing for this long is dropped.
SILENCE_SECONDS = 20
_CONNECT_SECONDS = 10
# Firewalls forget a connection that has been idle for some minutes, without telling either end.
_RENEW_SECONDS = 240

# Quicker than the standard library's, and it stores other scripts at their size and not as escapes.
_JSON: dict[str, Any] = {
    "json_serializer": lambda value: to_json(value).decode(),
    "json_deserializer": from_json,
}

# Set for each transaction, because PgBouncer refuses a connection that brings settings of its own.
_POSTGRES_LIMITS = text(
    "SELECT set_config('lock_timeout', :lock_wait, true), "
    "set_config('idle_in_transaction_session_timeout', '120s', true)"
)


def sqlite_engine(url: URL, pragmas: list[str], connections: int = 1) -> AsyncEngine:
    """An engine whose connections have these pragmas. The driver begins no transaction; `begin` does."""
    engine = create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_reset_on_return=None,
        hide_parameters=True,
        **_JSON,
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
    )
    script = "".join(f"PRAGMA {pragma};" for pragma in pragmas)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.run_async(lambda driver: driver.executescript(script))

    return engine


def postgres_pool(url: URL, connections: int, isolation_level: str) -> AsyncEngine:
    """The running bot's engine. It replaces connections that were dropped or have gone silent."""
    return create_async_engine(
        url,
        pool_size=connections,
        pool_pre_ping=True,
        pool_recycle=_RENEW_SECONDS,
        isolation_level=isolation_level,
        hide_parameters=True,
        **_JSON,
        connect_args={"timeout": _CONNECT_SECONDS, "command_timeout": SILENCE_SECONDS},
    )


def postgres_engine(url: URL) -> AsyncEngine:
    """An engine for maintenance, where a statement may take as long as it needs."""
    return create_async_engine(url, hide_parameters=True, **_JSON, connect_args={"timeout": _CONNECT_SECONDS})


@asynccontextmanager
async def postgres_connection(url: URL) -> AsyncIterator[AsyncConnection]:
    """One connection for maintenance. It is in no transaction, so it keeps no table locked."""
    engine = postgres_engine(url)
    try:
        async with engine.connect() as connection:
            yield await connection.execution_options(isolation_level="AUTOCOMMIT")
    finally:
        await engine.dispose()


def major_version(connection: AsyncConnection) -> int:
    """The server's, such as 15."""
    assert connection.dialect.server_version_info
    return int(connection.dialect.server_version_info[0])


def begin(connection: Connection, *, writes: bool) -> None:
    """Begin a transaction that waits at most LOCK_WAIT_SECONDS for a lock."""
    connection.begin()
    if connection.dialect.name == "postgresql":
        connection.execute(_POSTGRES_LIMITS, {"lock_wait": f"{LOCK_WAIT_SECONDS}s"})
    elif writes:
        # The lock is taken before the first read, so that no read-then-write change is lost.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("BEGIN")
