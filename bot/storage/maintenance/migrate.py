"""Creating the schema and bringing it up to date."""

import asyncio
import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, inspect, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import HostError
from bot.storage.connections import engines, sqlite_files
from bot.storage.connections.sqlite_files import reason
from bot.storage.connections.urls import describe, sqlite_path
from bot.storage.maintenance import backup_files, id_counters, postgres_dumps

log = logging.getLogger(__name__)

SCRIPTS = Path(__file__).parents[1] / "migrations"
MIGRATION_LOCK = int.from_bytes(b"charsmit")


async def migrate(url: URL, scripts: Path = SCRIPTS, *, back_up: bool = True) -> bool:
    """Apply what is missing, in one transaction and after a backup. Says whether anything was."""
    path = sqlite_path(url)
    # With foreign keys on, a table that batch mode rebuilds would take its child rows with it.
    engine = engines.sqlite_engine(url, ["foreign_keys=OFF"]) if path else engines.postgres_engine(url)
    try:
        if path:
            _prepare(path, scripts)
        async with engine.connect() as connection:
            upgraded = await _upgrade_if_behind(connection, url, scripts, back_up)
        if path:
            await asyncio.to_thread(_switch_to_wal, path)
        return upgraded
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise HostError(
            f"Cannot open the database at {describe(url)}: {reason(error)}. "
            "Check DATABASE_URL, or run: charsmith doctor"
        ) from error
    finally:
        await engine.dispose()


def revisions(scripts: Path = SCRIPTS) -> list[str]:
    """Every schema version that this release knows, newest first."""
    return [script.revision for script in ScriptDirectory(str(scripts)).walk_revisions()]


def stored_revision(connection: Connection, scripts: Path = SCRIPTS) -> str | None:
    """The database's schema version. Refuses one that this release does not know."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None:
        require_known(current, scripts)
    return current


def require_known(revision: str, scripts: Path = SCRIPTS) -> None:
    """Refuses the schema of a later release."""
    if revision not in revisions(scripts):
        raise HostError(
            f"This database was written by a newer Charsmith (schema {revision}; this one knows up to "
            f"{revisions(scripts)[0]}). It has not been touched. Upgrade Charsmith, or restore a backup."
        )


def _prepare(path: Path, scripts: Path) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    # Opened here first, because aiosqlite leaves a thread behind when it cannot open a file.
    with sqlite_files.opened(path, "ro") as connection:
        if Path(f"{path}-wal").exists():
            # A connection that may write would fold a crashed newer release's log into its file on closing.
            stored_revision(connection, scripts)


def _switch_to_wal(path: Path) -> None:
    """SQLite does not wait for a lock here, so of two processes that start together one must try again."""
    deadline = time.monotonic() + engines.LOCK_WAIT_SECONDS
    with closing(sqlite3.connect(path)) as connection:
        while True:
            try:
                connection.execute("PRAGMA journal_mode=WAL")
                return
            except sqlite3.OperationalError as error:
                if not sqlite_files.is_busy(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)


async def _upgrade_if_behind(connection: AsyncConnection, url: URL, scripts: Path, back_up: bool) -> bool:
    await connection.run_sync(_begin_alone)
    newest = revisions(scripts)[0]
    if await connection.run_sync(stored_revision, scripts) == newest:
        return False
    tables = await connection.run_sync(lambda each: inspect(each).get_table_names())
    if tables and back_up:
        await _back_up(connection, url, newest)
    await connection.run_sync(_upgrade, scripts)
    await connection.commit()
    log.info("Migrated the database to schema %s", newest)
    return True


def _begin_alone(connection: Connection) -> None:
    """Of two processes that start together, the second waits here and then finds nothing to do."""
    if connection.dialect.name == "sqlite":
        engines.begin(connection, writes=True)
    else:
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": MIGRATION_LOCK})


async def _back_up(connection: AsyncConnection, url: URL, newest: str) -> None:
    backup = backup_files.safety_copy(url, f"before-{newest}")
    try:
        if path := sqlite_path(url):
            await asyncio.to_thread(sqlite_files.snapshot, path, backup)
        else:
            await postgres_dumps.require_programs(engines.major_version(connection))
            await postgres_dumps.dump(url, backup)
    except HostError as error:
        raise HostError(
            f"The database needs a migration, but could not be backed up first, so nothing was changed.\n"
            f"{error}\nIf you have a backup of your own, run: charsmith db migrate --without-backup"
        ) from error
    log.info("Backed up the database to %s", backup)


def _upgrade(connection: Connection, scripts: Path) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    if connection.dialect.name == "postgresql":
        command.upgrade(config, "head")
        return
    last_ids = id_counters.read(connection)
    command.upgrade(config, "head")
    id_counters.advance(connection, last_ids)  # a rebuilt table would count on from its highest surviving id
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise HostError("A migration would have left rows without their parent, so it was rolled back.")
