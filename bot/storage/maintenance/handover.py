"""Giving a database to another Discord application."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection

from bot.errors import HostError
from bot.storage.connections import engines
from bot.storage.connections.sqlite_files import (
    failures_explained,
    has_charsmith_tables,
    held_alone,
    require_charsmith,
)
from bot.storage.connections.urls import describe, sqlite_path
from bot.storage.maintenance import backup_files
from bot.storage.maintenance.backup import back_up
from bot.storage.maintenance.migrate import stored_revision
from bot.storage.maintenance.restore_postgres import keep_the_bot_out
from bot.storage.queries import instance, ownership

T = TypeVar("T")


async def owners_and_server_count(url: URL) -> tuple[list[int], int]:
    """What the host is shown before a handover."""

    def look(connection: Connection) -> tuple[list[int], int]:
        if not has_charsmith_tables(connection):
            raise HostError(f"{describe(url)} is not a Charsmith database.")
        stored_revision(connection)  # refuses a later release's
        return ownership.owners(connection), len(instance.removal_times(connection))

    return await _with_the_bot_stopped(url, look)


async def hand_over(url: URL, application_id: int) -> Path:
    """Gives the backup that it took first."""
    backup = await back_up(url, backup_files.safety_copy(url, "before-handover"), into_folder=False)
    await _with_the_bot_stopped(url, partial(ownership.transfer, application_id=application_id))
    return backup


async def _with_the_bot_stopped(url: URL, work: Callable[[Connection], T]) -> T:
    """Run `work` in a transaction. A former owner that kept running would erase the new one's servers."""
    with failures_explained(f"Could not hand over {describe(url)}"):
        if path := sqlite_path(url):
            require_charsmith(path)
            with held_alone(path) as file, file.begin():
                return work(file)
        async with engines.postgres_connection(url) as server:
            await keep_the_bot_out(server, url)
            await server.exec_driver_sql("BEGIN")
            result = await server.run_sync(work)
            await server.exec_driver_sql("COMMIT")
            return result
