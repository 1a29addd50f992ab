"""Putting a backup in the place of a SQLite database."""

from pathlib import Path

from sqlalchemy.exc import DBAPIError

from bot.errors import HostError
from bot.storage import id_counters
from bot.storage.migrate import stored_revision
from bot.storage.sqlite_files import (
    dated_name,
    failures_explained,
    held_alone,
    opened,
    require_charsmith,
    snapshot,
)

# Buttons posted since the backup hold ids that it has not seen, and the lost database cannot say which.
ID_GAP = 1_000_000
# A log left beside the restored file would be replayed into it.
_SUFFIXES = ("", "-wal", "-shm", "-journal")


def restore(backup: Path, database: Path) -> Path | None:
    """Gives the file in which the replaced database is kept, if there was one."""
    database = database.resolve()
    staged = database.with_name(f"{database.name}.restoring")
    with failures_explained(f"Could not restore {backup}"):
        require_charsmith(backup)
        if database.exists() and database.samefile(backup):
            raise HostError(f"{backup} is the database itself. Name a backup.")
        snapshot(backup, staged)
        try:
            _make_ready(staged, database)
            kept = _set_aside(database)
            staged.replace(database)
        finally:
            staged.unlink(missing_ok=True)
    return kept


def _make_ready(staged: Path, database: Path) -> None:
    with opened(staged) as connection:
        stored_revision(connection)
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise HostError("That backup is damaged: it has rows without their parent. Nothing was changed.")
        id_counters.advance(
            connection, {name: n + ID_GAP for name, n in id_counters.read(connection).items()}
        )
        id_counters.advance(connection, _last_ids_once_stopped(database))
        connection.commit()


def _last_ids_once_stopped(database: Path) -> dict[str, int]:
    try:
        with held_alone(database) as connection:
            return id_counters.read(connection)
    except DBAPIError:
        return {}  # it is missing or damaged, which is when a restore is needed most


def _set_aside(database: Path) -> Path | None:
    kept = database.with_name(dated_name(f"{database.stem}-replaced"))
    for suffix in _SUFFIXES:
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept if kept.exists() else None
