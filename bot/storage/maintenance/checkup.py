"""Examining a database without creating, migrating or changing it."""

import os
from pathlib import Path

from sqlalchemy import URL, Connection, text

from bot.errors import HostError
from bot.settings import Settings
from bot.storage.connections import engines
from bot.storage.connections.sqlite_files import failures_explained, has_charsmith_tables, opened
from bot.storage.connections.urls import describe, parse_url, sqlite_path
from bot.storage.maintenance import blank_start, postgres_dumps
from bot.storage.maintenance.migrate import revisions, stored_revision
from bot.storage.queries import ownership

_MAY_WRITE = text(
    "SELECT current_setting('transaction_read_only') = 'off' AND coalesce("
    "has_table_privilege(to_regclass('servers'), 'INSERT'), "
    "has_schema_privilege(current_schema(), 'CREATE'))"
)


async def examine(url: URL) -> str:
    """How the database stands. Raises HostError, with the remedy, if the bot could not use it."""
    path = sqlite_path(url)
    stored = _examine_file(path) if path else await _examine_server(url)
    newest = revisions()[0]
    if stored is None:
        return f"{describe(url)} will be set up at the first start."
    if stored != newest:
        return f"{describe(url)} will be migrated from schema {stored} to {newest} at the next start."
    return f"{describe(url)} is at schema {newest}."


async def backup_warnings(settings: Settings) -> list[str]:
    """What the host should know about backups, of a database that `examine` has accepted."""
    url = parse_url(settings.database_url)
    path = sqlite_path(url)
    warnings: list[str | None] = []
    with failures_explained(f"Could not open {describe(url)}"):
        if path is None:
            async with engines.postgres_connection(url) as server:
                warnings.append(await server.run_sync(blank_start.warning, settings))
                try:
                    await postgres_dumps.require_programs(engines.major_version(server))
                except postgres_dumps.ProgramsMissing as missing:
                    warnings.append(str(missing))
        elif path.exists():
            with opened(path) as connection:
                warnings.append(blank_start.warning(connection, settings))
        else:
            warnings.append(blank_start.warning(None, settings))
    return [warning for warning in warnings if warning]


async def require_owner(url: URL, application_id: int) -> None:
    """Raises HostError if a database that `examine` has accepted would refuse this application."""

    def look(connection: Connection) -> None:
        if has_charsmith_tables(connection):
            ownership.require_owner(connection, application_id)

    path = sqlite_path(url)
    with failures_explained(f"Could not open {describe(url)}"):
        if path is None:
            async with engines.postgres_connection(url) as server:
                await server.run_sync(look)
        elif path.exists():
            with opened(path) as connection:
                look(connection)


def nearest_folder(path: Path) -> Path:
    """The folder that holds a file, or in which the file's folder would be made."""
    return next(folder for folder in path.absolute().parents if os.path.lexists(folder))


def _examine_file(path: Path) -> str | None:
    folder = nearest_folder(path)
    if not (os.access(folder, os.W_OK | os.X_OK) and folder.is_dir()):
        raise HostError(f"This user cannot make files in {folder}. Fix its owner, or change DATABASE_URL.")
    if not path.exists():
        return None
    if not (path.is_file() and os.access(path, os.R_OK | os.W_OK)):
        raise HostError(f"{path} is not a file that this user can write. Fix its owner, or DATABASE_URL.")
    try:
        with failures_explained(f"{path} cannot be read"), opened(path) as connection:
            verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
        if verdict != "ok":
            raise HostError(f"{path} is damaged.")
    except HostError as error:
        raise HostError(f"{error} Put a backup in its place with: charsmith db restore FILE") from None
    with opened(path) as connection:
        return stored_revision(connection)


async def _examine_server(url: URL) -> str | None:
    def look(connection: Connection) -> str | None:
        if not connection.execute(_MAY_WRITE).scalar():
            raise HostError(f"This role may not write to {describe(url)}. Make it the database's owner.")
        return stored_revision(connection)

    remedy = "Check that PostgreSQL is running, and the host, database, user and password in DATABASE_URL"
    with failures_explained(f"{remedy}. Could not open {describe(url)}"):
        async with engines.postgres_connection(url) as connection:
            return await connection.run_sync(look)
