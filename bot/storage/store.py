"""A transaction's view of one server."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    CursorResult,
    Executable,
    LargeBinary,
    Select,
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


def total_bytes(store: Store, rows: Select[*tuple[Any, ...]], columns: Iterable[ColumnElement[Any]]) -> int:
    """The stored size of some columns of text or JSON, over all the rows of a query."""
    sizes = [func.sum(_bytes_in(store, column)) for column in columns]
    totals = store.execute(rows.with_only_columns(*sizes).order_by(None)).one()
    return sum(total or 0 for total in totals)


def _bytes_in(store: Store, column: ColumnElement[Any]) -> ColumnElement[int]:
    if store.connection.dialect.name == "sqlite":  # which has had octet_length only since 3.43
        return func.length(cast(column, LargeBinary))
    return func.octet_length(cast(column, Text))
