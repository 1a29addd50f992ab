"""Copying a SQLite database into PostgreSQL."""

from collections.abc import Callable
from pathlib import Path

import sqlalchemy as sa

from bot.errors import HostError
from bot.storage.connections.engines import postgres_engine
from bot.storage.connections.sqlite_files import failures_explained, held_alone, require_charsmith
from bot.storage.connections.urls import describe, sqlite_url
from bot.storage.maintenance import id_counters
from bot.storage.maintenance.migrate import migrate
from bot.storage.tables import meta, metadata, portraits

Progress = Callable[[str, int, int], None]
"""Told a table's name, how many of its rows are copied, and how many it has."""

BATCH_ROWS = 5000
_BATCH_PORTRAITS = 100


async def copy_to_postgres(source: Path, target: sa.URL, progress: Progress) -> dict[str, int]:
    """Copy every row or none. Gives each table's verified count."""
    engine = postgres_engine(target)
    try:
        with failures_explained(f"Could not copy {source} to {describe(target)}"):
            require_charsmith(source)
            async with engine.begin() as connection:
                await connection.run_sync(_require_empty)
            with held_alone(source):
                pass  # an older bot that is still running must not have its schema changed under it
            await migrate(sqlite_url(source))
            # Whatever a running bot wrote after the copy began would be left behind.
            with held_alone(source) as original:
                await migrate(target)
                async with engine.begin() as connection:
                    return await connection.run_sync(_copy_tables, original, progress)
    finally:
        await engine.dispose()


def _require_empty(connection: sa.Connection) -> None:
    """A bot that was only started on it has left nothing but its schema and its own notes."""
    for name in sorted(set(sa.inspect(connection).get_table_names()) - {"alembic_version", meta.name}):
        if name not in metadata.tables or _count(connection, metadata.tables[name]):
            raise HostError(f"The target is not empty: see its table {name}. Copy into a new database.")


def _copy_tables(copy: sa.Connection, original: sa.Connection, progress: Progress) -> dict[str, int]:
    quote = copy.dialect.identifier_preparer.format_table
    copy.exec_driver_sql(f"LOCK TABLE {', '.join(map(quote, metadata.sorted_tables))} IN EXCLUSIVE MODE")
    _require_empty(copy)
    copy.execute(sa.delete(meta))
    counts = {table.name: _copy_table(table, original, copy, progress) for table in metadata.sorted_tables}
    id_counters.advance(copy, id_counters.read(original))
    copy.exec_driver_sql(f"ANALYZE {', '.join(map(quote, metadata.sorted_tables))}")
    return counts


def _copy_table(table: sa.Table, original: sa.Connection, copy: sa.Connection, progress: Progress) -> int:
    done, total = 0, _count(original, table)
    progress(table.name, done, total)
    batch = _BATCH_PORTRAITS if table is portraits else BATCH_ROWS
    for rows in original.execute(sa.select(table)).mappings().partitions(batch):
        copy.execute(sa.insert(table), [dict(row) for row in rows])
        done += len(rows)
        progress(table.name, done, total)
    if (arrived := _count(copy, table)) != total:
        raise HostError(f"{table.name} has {total:,} rows but {arrived:,} arrived, so the copy was undone.")
    return total


def _count(connection: sa.Connection, table: sa.Table) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()
