"""Putting a backup in the place of a SQLite database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bot.errors import HostError
from bot.storage.connections.sqlite_files import (
    driver_of,
    failures_explained,
    held_alone,
    is_damage,
    opened,
    require_charsmith,
    snapshot,
    written_whole,
)
from bot.storage.connections.urls import sqlite_url
from bot.storage.maintenance import backup_files, id_counters
from bot.storage.maintenance.migrate import stored_revision

# A log left beside the restored file would be replayed into it.
_SUFFIXES = ("", "-wal", "-shm", "-journal")


def restore(backup: Path, database: Path) -> Path | None:
    """Gives the file in which the replaced database is kept, if there was one."""
    database = database.resolve()
    staged = database.with_name(f"{database.name}.restoring")
    kept = backup_files.safety_copy(sqlite_url(database), "replaced")
    with failures_explained(f"Could not restore {backup}"):
        require_charsmith(backup)
        if database.exists() and database.samefile(backup):
            raise HostError(f"{backup} is the database itself. Name a backup.")
        snapshot(backup, staged)
        try:
            with opened(staged) as restored:
                _check(restored)
                _put_in_place(restored, database, kept)
        finally:
            staged.unlink(missing_ok=True)
    return kept if kept.exists() else None


def _check(restored: Connection) -> None:
    stored_revision(restored)
    if restored.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise HostError("That backup is damaged: it has rows without their parent. Nothing was changed.")


def _put_in_place(restored: Connection, database: Path, kept: Path) -> None:
    """Writes into the file, under one lock. A rename would leave a starting bot with the old file."""
    if not _can_be_opened(database):
        for suffix in _SUFFIXES:
            if (part := Path(f"{database}{suffix}")).exists():
                part.replace(f"{kept}{suffix}")
        database.touch(mode=0o600)
    with held_alone(database) as current:
        last_ids = id_counters.read(current)
        for table, last in id_counters.read(restored).items():
            last_ids[table] = max(last + id_counters.GAP_AFTER_RESTORE, last_ids.get(table, 0))
        id_counters.advance(restored, last_ids)
        restored.commit()
        if current.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar():
            _keep(current, kept)
        driver_of(restored).backup(driver_of(current))


def _can_be_opened(database: Path) -> bool:
    """Whether the file is there and sound enough to be locked. Refuses one that is in use."""
    if not database.exists():
        return False
    try:
        with held_alone(database) as connection:
            id_counters.read(connection)
    except DBAPIError as error:
        if is_damage(error.orig):
            return False
        raise
    return True


def _keep(current: Connection, kept: Path) -> None:
    """The copy is not verified: damage may be the reason for the restore."""
    failure = f"Could not keep the present database in {kept}"
    with written_whole(kept, failure) as partial, closing(sqlite3.connect(partial)) as copy:
        driver_of(current).backup(copy)
