"""How connections to SQLite and to PostgreSQL are set up, and how each begins a transaction."""

from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, event, text
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

LOCK_WAIT_SECONDS = 10
_CONNECT_SECONDS = 10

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
        json_serializer=lambda value: to_json(value).decode(),
        json_deserializer=from_json,
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
    )
    script = "".join(f"PRAGMA {pragma};" for pragma in pragmas)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.run_async(lambda driver: driver.executescript(script))

    return engine


def postgres_engine(url: URL, connections: int = 1, **options: Any) -> AsyncEngine:
    """An engine that replaces connections which the server has dropped."""
    return create_async_engine(
        url,
        pool_size=connections,
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args={"timeout": _CONNECT_SECONDS},
        **options,
    )


def begin(connection: Connection, *, writes: bool) -> None:
    """Begin a transaction that waits at most LOCK_WAIT_SECONDS for a lock."""
    connection.begin()
    if connection.dialect.name == "postgresql":
        connection.execute(_POSTGRES_LIMITS, {"lock_wait": f"{LOCK_WAIT_SECONDS}s"})
    elif writes:
        # The lock is taken before the first read, so that no read-then-write change is lost.
        run_script(connection, "BEGIN IMMEDIATE")
    else:
        run_script(connection, "BEGIN")


def run_script(sqlite: Connection, script: str) -> None:
    """Run SQL outside a transaction, in one trip to aiosqlite's thread. A cursor would take three."""
    adapter: Any = sqlite.connection.dbapi_connection
    adapter.run_async(lambda driver: driver.executescript(script))
