"""A SQLite database as a file: opening, locking and copying it outside the bot's own connections."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal, cast

from sqlalchemy import Connection, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from bot.errors import HostError


def reason(error: BaseException) -> str:
    """The driver's own words, without the statement."""
    return str(getattr(error, "orig", error)).rstrip(".") or "no answer"


def is_busy(error: BaseException | None) -> bool:
    """Whether another connection held a lock."""
    return isinstance(error, sqlite3.Error) and error.sqlite_errorname.startswith("SQLITE_BUSY")


def is_damage(error: BaseException | None) -> bool:
    """Whether SQLite found the file corrupt, or no database at all."""
    return isinstance(error, sqlite3.Error) and error.sqlite_errorname.startswith(
        ("SQLITE_CORRUPT", "SQLITE_NOTADB")
    )


def driver_of(connection: Connection) -> sqlite3.Connection:
    """The sqlite3 connection under one that `opened` or `held_alone` gave."""
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True)


@contextmanager
def opened(path: Path, mode: Literal["ro", "rw"] = "rw") -> Iterator[Connection]:
    """Never creates the file."""
    engine = create_engine("sqlite://", creator=lambda: _connect(path, mode), poolclass=NullPool)
    with engine.connect() as connection:
        yield connection


@contextmanager
def held_alone(path: Path) -> Iterator[Connection]:
    """Keeps every other connection out. In WAL mode even an idle one counts, so this finds a running bot."""
    with opened(path) as connection:
        try:
            connection.exec_driver_sql("PRAGMA busy_timeout=500")
            connection.exec_driver_sql("PRAGMA locking_mode=EXCLUSIVE")
            connection.exec_driver_sql("BEGIN EXCLUSIVE")
            connection.commit()  # in this locking mode, the lock stays until the connection closes
        except DBAPIError as error:
            if is_busy(error.orig):
                raise HostError(f"{path} is in use. Stop the bot first; nothing was changed.") from None
            raise
        yield connection


def has_charsmith_tables(connection: Connection) -> bool:
    return {"alembic_version", "characters", "ledger"} <= set(inspect(connection).get_table_names())


def require_charsmith(path: Path) -> None:
    """Refuses a missing file, and some other program's database."""
    if not path.is_file():
        raise HostError(f"There is no database at {path}.")
    with opened(path) as connection:
        if not has_charsmith_tables(connection):
            raise HostError(f"{path} is not a Charsmith database.")


def snapshot(source: Path, target: Path) -> None:
    """Copy a database that may be in use. The target appears only once the copy is verified."""
    with written_whole(target, f"Could not copy {source} to {target}") as partial:
        with closing(_connect(source, "rw")) as original, closing(_connect(partial, "rw")) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")


@contextmanager
def written_whole(target: Path, failure: str) -> Iterator[Path]:
    """Gives an empty private file, which takes the target's name only if the block succeeds."""
    partial = target.with_name(f"{target.name}.partial")
    with failures_explained(failure):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            yield partial
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def failures_explained(what: str) -> Iterator[None]:
    """Turn a failure of the database or the disk into a HostError that starts with `what`."""
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise HostError(f"{what}: {reason(error)}.") from error
