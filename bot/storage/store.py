"""A transaction's view of one server."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    CursorResult,
    Executable,
    LargeBinary,
    Table,
    Text,
    cast,
    func,
)
from sqlalchemy.dialects import postgresql, sqlite


@dataclass(frozen=True)
class Store:
    """Every query that takes a store is confined to its server."""

    connection: Connection
    server_id: int

    def execute(self, statement: Executable, **parameters: Any) -> CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, parameters)


def insert_into(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def bytes_in(store: Store, column: ColumnElement[Any]) -> ColumnElement[int]:
    """The stored size of a column of text or JSON."""
    if store.connection.dialect.name == "sqlite":  # which has had octet_length only since 3.43
        return func.length(cast(column, LargeBinary))
    return func.octet_length(cast(column, Text))
