"""Taking a verified backup of a database that may be in use."""

import asyncio
from pathlib import Path

from sqlalchemy import URL, Connection

from bot.errors import HostError
from bot.storage.connections import engines, sqlite_files
from bot.storage.connections.sqlite_files import failures_explained, has_charsmith_tables
from bot.storage.connections.urls import describe, sqlite_path
from bot.storage.maintenance import backup_files, postgres_dumps
from bot.storage.queries import identity


async def back_up(url: URL, target: Path, *, into_folder: bool) -> Path:
    """Gives the file that it wrote. Never overwrites, and never copies what is not Charsmith's database."""
    with failures_explained(f"Could not back up {describe(url)}"):
        path = sqlite_path(url)
        database_id = _check_file(path) if path else await _check_server(url)
        if into_folder:
            target = target / backup_files.backup_name(url, database_id)
        if target.exists():
            raise HostError(f"{target} exists already. Name a new file, or a folder.")
        if path:
            await asyncio.to_thread(sqlite_files.snapshot, path, target)
        else:
            await postgres_dumps.dump(url, target)
    return target


def _check_file(path: Path) -> str | None:
    sqlite_files.require_charsmith(path)
    with sqlite_files.opened(path) as connection:
        return identity.read(connection)


async def _check_server(url: URL) -> str | None:
    def check(connection: Connection) -> str | None:
        if not has_charsmith_tables(connection):
            raise HostError(f"{describe(url)} is not a Charsmith database.")
        return identity.read(connection)

    async with engines.postgres_connection(url) as connection:
        await postgres_dumps.require_programs(engines.major_version(connection))
        return await connection.run_sync(check)
