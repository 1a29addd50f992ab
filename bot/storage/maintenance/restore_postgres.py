"""Putting a dump in the place of a PostgreSQL database."""

import asyncio
import os
import re
from pathlib import Path

from sqlalchemy import URL, Connection, inspect, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import HostError
from bot.storage.connections import engines
from bot.storage.connections.sqlite_files import failures_explained, has_charsmith_tables
from bot.storage.connections.urls import describe
from bot.storage.maintenance import backup_files, id_counters, postgres_dumps
from bot.storage.maintenance.migrate import MIGRATION_LOCK, require_known
from bot.storage.tables import metadata

# PgBouncer keeps a connection open after its client has left, and marks it with DISCARD ALL.
_OTHER_SESSIONS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user "
    "AND backend_type = 'client backend' AND pid <> pg_backend_pid() AND query <> 'DISCARD ALL'"
)
# pg_restore's own --clean would leave the tables that migrations have added since the backup.
_BEFORE = r"""
SET lock_timeout = '10s';
SET client_min_messages = warning;
CREATE TEMPORARY TABLE ids_before AS
    SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = current_schema();
SELECT format('DROP TABLE IF EXISTS %I.%I CASCADE', schemaname, tablename)
    FROM pg_tables WHERE schemaname = current_schema() \gexec
"""
_AFTER = f"""
RESET search_path;
SELECT setval(counter, greatest(nextval(counter) + {id_counters.GAP_AFTER_RESTORE}, ids_before.last_value))
    FROM pg_sequences LEFT JOIN ids_before USING (sequencename),
        format('%I.%I', schemaname, sequencename) AS counter
    WHERE schemaname = current_schema();
"""


async def restore(backup: Path, url: URL) -> Path | None:
    """Replaces everything or nothing. Gives the file in which the replaced database is kept, if any."""
    kept = backup_files.safety_copy(url, "replaced")
    with failures_explained(f"Could not restore {backup}"):
        kept.parent.mkdir(parents=True, exist_ok=True)
        async with engines.postgres_connection(url) as connection:
            await postgres_dumps.require_programs(engines.major_version(connection))
            schema = (await connection.execute(text("SELECT current_schema()"))).scalar_one()
            await _check(backup, schema)
            await keep_the_bot_out(connection, url)
            if await connection.run_sync(_has_tables_of_ours, url):
                await postgres_dumps.dump(url, kept, verify=False)  # damage may be why it is being replaced
            failure = f"Could not restore {backup}, and nothing was changed"
            await postgres_dumps.load(
                backup, url, kept.parent, failure, before=_BEFORE, after=_AFTER, trial=False
            )
    return kept if kept.exists() else None


async def _check(backup: Path, schema: str) -> None:
    failure = f"Could not read {backup}"
    await postgres_dumps.run("pg_restore", "--file", os.devnull, backup, failure=failure)
    options = ("--data-only", f"--schema={schema}", "--table=alembic_version", "--file=-")
    script = await postgres_dumps.run("pg_restore", *options, backup, failure=failure)
    revision = re.search(r"^COPY .* FROM stdin;\n(\w+)$", script, re.MULTILINE)
    contents = await postgres_dumps.run("pg_restore", "--list", backup, failure=failure)
    if revision is None or f" TABLE {schema} ledger " not in contents:
        raise HostError(f"{backup} is not a Charsmith database.")
    require_known(revision[1])


async def keep_the_bot_out(connection: AsyncConnection, url: URL) -> None:
    """Refuses if the bot runs. One that starts now waits at its migration until this connection closes."""
    await connection.execute(text("SELECT pg_advisory_lock(:key)"), {"key": MIGRATION_LOCK})
    for _ in range(10):
        if not await connection.scalar(_OTHER_SESSIONS):
            return
        await asyncio.sleep(0.05)  # a session is listed for a moment after it has closed
    raise HostError(f"{describe(url)} is in use. Stop the bot first; nothing was changed.")


def _has_tables_of_ours(connection: Connection, url: URL) -> bool:
    """Refuses somebody else's database."""
    tables = set(inspect(connection).get_table_names())
    if tables - {"alembic_version", *metadata.tables} and not has_charsmith_tables(connection):
        raise HostError(f"{describe(url)} is neither empty nor a Charsmith database. Check DATABASE_URL.")
    return bool(tables)
