"""A PostgreSQL database as a file, through PostgreSQL's own programs."""

import asyncio
import os
import re
import shutil
from pathlib import Path

from sqlalchemy import URL

from bot.errors import HostError
from bot.storage.sqlite_files import written_whole
from bot.storage.urls import describe

_PROGRAMS = ("pg_dump", "pg_restore", "psql")
_CONNECT_SECONDS = 10


class ProgramsMissing(HostError):
    """PostgreSQL's client programs are not installed, or are too old for the server."""


async def require_programs(server_version: int) -> None:
    """pg_dump refuses a server of a later major version than its own."""
    remedy = f"On Debian or Ubuntu: apt-get install postgresql-client-{server_version}"
    missing = [program for program in _PROGRAMS if shutil.which(program) is None]
    if missing:
        raise ProgramsMissing(f"Backups of PostgreSQL need {', '.join(missing)} on the PATH. {remedy}")
    version = re.search(r"\d+", await run("pg_dump", "--version", failure="Could not run pg_dump"))
    if version and int(version[0]) < server_version:
        raise ProgramsMissing(
            f"Backups of PostgreSQL {server_version} need a newer pg_dump than {version[0]}. {remedy}"
        )


async def dump(url: URL, target: Path) -> None:
    """Copy a database that may be in use. The target appears only once it has been read back."""
    failure = f"Could not copy {describe(url)} to {target}"
    with written_whole(target, failure) as partial:
        await run("pg_dump", "--no-password", "--format=custom", "--file", partial, url=url, failure=failure)
        await run("pg_restore", "--file", os.devnull, partial, failure=failure)


async def run(program: str, *arguments: str | Path, failure: str, url: URL | None = None) -> str:
    """Gives the program's output. If it fails, raises a HostError that starts with `failure`."""
    environment = dict(os.environ)
    if url:
        environment |= _connection_variables(url)
    # A relative path could start with a dash, and be taken for an option.
    words = [str(each.absolute()) if isinstance(each, Path) else each for each in arguments]
    pipe, nothing = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
    process = await asyncio.create_subprocess_exec(
        program, *words, stdin=nothing, stdout=pipe, stderr=pipe, env=environment
    )
    try:
        output, errors = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        raise HostError(f"{failure}: {errors.decode(errors='replace').strip() or f'{program} failed'}")
    return output.decode(errors="replace")


def _connection_variables(url: URL) -> dict[str, str]:
    """Every user of a machine can read a command line, but not a process's environment."""
    values = {
        "PGHOST": url.query.get("host", url.host),
        "PGPORT": url.port,
        "PGUSER": url.query.get("user", url.username),
        "PGPASSWORD": url.query.get("password", url.password),
        "PGDATABASE": url.database,
        "PGSSLMODE": url.query.get("ssl"),
        "PGCONNECT_TIMEOUT": _CONNECT_SECONDS,
    }
    return {name: str(value) for name, value in values.items() if value}
