"""Where backups are kept, what they are called, and which of them may be deleted."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL

from bot.settings import Settings, data_folder
from bot.storage.connections.urls import parse_url, sqlite_path
from bot.storage.queries import identity


@dataclass(frozen=True)
class Backup:
    path: Path
    database_id: str | None


@dataclass(frozen=True)
class Pruning:
    deleted: list[Path]
    spared: list[Path]  # each is the last backup of another database


def home_file(url: URL) -> Path:
    """The file that a database's backups are named after and kept beside. PostgreSQL's is only a name."""
    if path := sqlite_path(url):
        return path
    name = re.sub(r"[^\w-]", "_", url.database or "charsmith")
    return data_folder() / f"{name}.dump"


def default_folder(settings: Settings) -> Path:
    """Where `db backup` writes unless it is told otherwise."""
    if settings.backup_folder:
        return settings.backup_folder.expanduser()
    return home_file(parse_url(settings.database_url)).parent / "backups"


def backup_name(url: URL, database_id: str | None) -> str:
    """The name for a routine backup taken now."""
    parts = [home_file(url).stem, _now()]
    if database_id:
        parts.append(database_id)
    return "-".join(parts) + _extension(url)


def safety_copy(url: URL, occasion: str) -> Path:
    """Where to keep the database before a migration or a restore. Pruning leaves such files alone."""
    home = home_file(url)
    return home.with_name(f"{home.stem}-{occasion}-{_now()}{_extension(url)}")


def backups_in(folder: Path, url: URL) -> list[Backup]:
    """The routine backups of every database that has had this URL, newest first."""
    stem, extension = re.escape(home_file(url).stem), re.escape(_extension(url))
    pattern = re.compile(rf"{stem}-\d{{8}}-\d{{6}}-\d{{3}}(?:-({identity.PATTERN}))?{extension}")
    backups = []
    for path in sorted(folder.glob("*"), reverse=True):
        if match := pattern.fullmatch(path.name):
            backups.append(Backup(path, match[1]))
    return backups


def prune(url: URL, newest: Path, keep: int) -> Pruning:
    """Delete all but `keep` of the backups beside `newest`, but never the last one of any database."""
    backups = backups_in(newest.parent, url)
    backups.sort(key=lambda backup: backup.path != newest)  # it comes first, whatever the clock said
    pruning = Pruning(deleted=[], spared=[])
    seen = {backup.database_id for backup in backups[:keep]}
    for backup in backups[keep:]:
        if backup.database_id in seen:
            backup.path.unlink()
            pruning.deleted.append(backup.path)
        else:
            seen.add(backup.database_id)
            pruning.spared.append(backup.path)
    return pruning


def _now() -> str:
    """Sorts by time: UTC, to the millisecond."""
    now = datetime.now(UTC)
    return f"{now:%Y%m%d-%H%M%S}-{now.microsecond // 1000:03}"


def _extension(url: URL) -> str:
    return ".db" if sqlite_path(url) else ".dump"
