"""Consistent copies of a SQLite database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import HostError


def snapshot(source: Path, target: Path) -> None:
    """Copy a database that may be in use. The target appears only once the copy is verified."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        if partial.exists():
            partial.unlink()
        raise HostError(f"Could not copy {source} to {target}: {error}.") from error
