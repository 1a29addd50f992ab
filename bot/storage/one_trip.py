"""A cursor for aiosqlite that runs a statement in one trip to the connection's thread.

aiosqlite's own makes four (open, execute, fetch, close), and each costs more than an indexed query.
"""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, Self

import aiosqlite


class OneTripCursor:
    """As much of aiosqlite.Cursor as SQLAlchemy's buffered results use."""

    description: Any = None
    rowcount = -1
    lastrowid: int | None = None

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Sequence[Any] = ()) -> None:
        await self._run(sqlite3.Cursor.execute, sql, parameters)

    async def executemany(self, sql: str, parameters: Sequence[Sequence[Any]]) -> None:
        await self._run(sqlite3.Cursor.executemany, sql, parameters)

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """The real cursor was closed on the same trip."""

    async def _run(self, method: Callable[..., object], sql: str, parameters: Sequence[Any]) -> None:
        def whole() -> None:
            cursor = self._connection._conn.cursor()
            try:
                method(cursor, sql, parameters)
                self._rows = cursor.fetchall()
                self.description = cursor.description
                self.rowcount, self.lastrowid = cursor.rowcount, cursor.lastrowid
            finally:
                cursor.close()

        await self._connection._execute(whole)  # type: ignore[no-untyped-call]
