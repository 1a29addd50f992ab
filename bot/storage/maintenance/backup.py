"""Backups of a SQLite database, and pruning the old ones."""

import re
from pathlib import Path

from bot.errors import HostError
from bot.storage.sqlite_files import DATED, dated_name, failures_explained, require_charsmith, snapshot


def default_folder(database: Path) -> Path:
    return database.parent / "backups"


def back_up(database: Path, target: Path) -> None:
    """Never overwrites, and never copies a blank database, which pruning would keep in a good one's place."""
    with failures_explained(f"Could not back up {database}"):
        require_charsmith(database)
        if target.exists():
            raise HostError(f"{target} exists already. Name a new file, or a folder.")
    snapshot(database, target)


def back_up_into(database: Path, folder: Path) -> Path:
    target = folder / dated_name(database.stem)
    back_up(database, target)
    return target


def prune(database: Path, newest: Path, keep: int) -> list[Path]:
    """Delete all but `keep` of the dated backups beside `newest`. That one stays, whatever the clock said."""
    pattern = re.compile(re.escape(database.stem) + DATED)
    with failures_explained(f"Could not prune {newest.parent}"):
        others = [each for each in newest.parent.iterdir() if pattern.fullmatch(each.name) and each != newest]
        surplus = sorted(others, reverse=True)[keep - 1 :]
        for each in surplus:
            each.unlink()
    return surplus
