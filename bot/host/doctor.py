"""The checks behind `charsmith doctor`. None of them changes anything."""

import os
import shutil
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from pathlib import Path

from dotenv import dotenv_values

from bot.errors import HostError
from bot.gateway.client import Application, look_up_application
from bot.pictures import missing_fonts
from bot.settings import ENV_FILE, Settings, load_settings, variable_of
from bot.storage.connections.urls import parse_url, sqlite_path
from bot.storage.maintenance.checkup import backup_warnings, examine, nearest_folder, require_owner

_MB = 1_000_000
_SPARE_BYTES = 100 * _MB


class Grade(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "warning"
    PROBLEM = "PROBLEM"


@dataclass(frozen=True)
class Finding:
    topic: str
    grade: Grade
    text: str


async def findings(*, online: bool) -> AsyncIterator[Finding]:
    try:
        settings = load_settings()
    except HostError as error:
        yield Finding("settings", Grade.PROBLEM, str(error))
        yield _fonts()
        yield Finding("the rest", Grade.SKIPPED, "The database, disk and token checks need the settings.")
        return
    for finding in [*_doubtful_settings(settings)] or [Finding("settings", Grade.OK, "All are valid.")]:
        yield finding
    database_works = False
    async for finding in _storage(settings):
        if finding.topic == "database":
            database_works = finding.grade is Grade.OK
        yield finding
    yield _fonts()
    yield await _token(settings, online, database_works)


def _doubtful_settings(settings: Settings) -> Iterator[Finding]:
    in_file = dotenv_values(ENV_FILE, encoding="utf-8-sig")
    known = [variable_of(field) for field in Settings.model_fields]
    for name in sorted({name.upper() for name in (*os.environ, *in_file)} - set(known)):
        if name.startswith("CHARSMITH_"):
            hint = "".join(f" Did you mean {each}?" for each in get_close_matches(name, known, n=1))
            yield Finding("settings", Grade.WARNING, f"{name} is not a setting.{hint}")
    if in_file and os.name == "posix" and ENV_FILE.stat().st_mode & 0o004:
        yield Finding("settings", Grade.WARNING, "Every user here can read .env. Run: chmod o-rwx .env")


async def _storage(settings: Settings) -> AsyncIterator[Finding]:
    path = None
    try:
        url = parse_url(settings.database_url)
        path = sqlite_path(url)
        yield Finding("database", Grade.OK, await examine(url))
        for warning in await backup_warnings(settings):
            yield Finding("backups", Grade.WARNING, warning)
    except HostError as error:
        yield Finding("database", Grade.PROBLEM, str(error))
    yield _disk(path) if path else Finding("disk", Grade.SKIPPED, "There is no SQLite file to keep here.")


def _disk(database: Path) -> Finding:
    """A migration needs room for a backup and for a rebuilt table."""
    folder = nearest_folder(database)
    size = database.stat().st_size if os.access(database, os.R_OK) else 0
    free, needed = shutil.disk_usage(folder).free, _SPARE_BYTES + 2 * size
    text = f"{free // _MB:,} MB free in {folder}."
    if free >= needed:
        return Finding("disk", Grade.OK, text)
    remedy = f"Keep {needed // _MB:,} MB free: delete old backups, or point DATABASE_URL at a larger disk."
    return Finding("disk", Grade.PROBLEM, f"{text} {remedy}")


def _fonts() -> Finding:
    if packages := missing_fonts():
        gap = "Cards will show boxes for emoji or for some scripts, such as Chinese, Thai or Hindi."
        remedy = f"On Debian or Ubuntu: apt-get install {' '.join(packages)}"
        return Finding("fonts", Grade.WARNING, f"{gap} {remedy}")
    return Finding("fonts", Grade.OK, "Emoji and all common scripts can be drawn.")


async def _token(settings: Settings, online: bool, database_works: bool) -> Finding:
    try:
        token = settings.require_token()
        if not online:
            return Finding("token", Grade.SKIPPED, "It is set, but Discord was not asked about it.")
        application = await look_up_application(token)
        if database_works:
            await require_owner(parse_url(settings.database_url), application.id)
    except HostError as error:
        return Finding("token", Grade.PROBLEM, str(error))
    remedies = []
    if application.has_endpoint_url:
        remedies.append("Under General Information, clear Interactions Endpoint URL, or no command arrives.")
    if application.needs_code_grant:
        remedies.append("Under Bot, turn off Requires OAuth2 Code Grant, or the invite link fails.")
    advice = _install_advice(application)
    grade = Grade.OK
    if remedies:
        grade = Grade.PROBLEM
    elif advice:
        grade = Grade.WARNING
    text = f"It belongs to {application.name}. Invite link: {application.invite_link}"
    return Finding("token", grade, "\n".join([text, *remedies, *advice]))


def _install_advice(application: Application) -> list[str]:
    if application.installs_without_bot:
        fault = "Add App installs the commands without the bot, so /newchar opens no thread."
    elif application.installs_without_permissions:
        fault = "Add App does not ask for all the permissions that the bot needs."
    else:
        return []
    remedy = (
        "Under Installation, Default Install Settings, give Guild Install the scope bot, with View Channels, "
        "Send Messages, Create Private Threads, Send Messages in Threads and Attach Files."
    )
    return [fault, remedy]
