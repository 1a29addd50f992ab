"""A PostgreSQL database as a file, through PostgreSQL's own programs."""

import asyncio
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from bot.errors import HostError
from bot.storage.connections.sqlite_files import written_whole
from bot.storage.connections.urls import describe

_PROGRAMS = ("pg_dump", "pg_restore", "psql")
_CONNECT_SECONDS = 10
_PSQL = ("--no-psqlrc", "--no-password", "--quiet", "--set=ON_ERROR_STOP=1", "--tuples-only", "--no-align")


class ProgramsMissing(HostError):
    """PostgreSQL's client programs are not installed, or are too old for the server."""


async def require_programs(server_version: int) -> None:
    """pg_dump refuses a server of a later major version than its own."""
    remedy = f"Install postgresql-client-{server_version} or later: see https://www.postgresql.org/download"
    missing = [program for program in _PROGRAMS if shutil.which(program) is None]
    if missing:
        raise ProgramsMissing(f"Backups of PostgreSQL need {', '.join(missing)} on the PATH. {remedy}")
    version = re.search(r"\d+", await run("pg_dump", "--version", failure="Could not run pg_dump"))
    if version and int(version[0]) < server_version:
        raise ProgramsMissing(
            f"Backups of PostgreSQL {server_version} need a newer pg_dump than {version[0]}. {remedy}"
        )


async def dump(url: URL, target: Path, *, verify: bool = True) -> None:
    """Copy a database that may be in use. The target appears only once a trial restore has worked."""
    failure = f"Could not copy {describe(url)} to {target}"
    with written_whole(target, failure) as partial:
        await run("pg_dump", "--no-password", "--format=custom", "--file", partial, url=url, failure=failure)
        if verify:
            await load(partial, url, target.parent, f"{failure}: a trial restore failed", trial=True)


async def load(
    backup: Path, url: URL, scratch: Path, failure: str, *, before: str = "", after: str = "", trial: bool
) -> None:
    """Unpack a whole dump in `scratch`, then run it between `before` and `after` in one transaction.

    A trial fills temporary tables and rolls back, so it needs no second database and locks no real table.
    """

    async def ask(query: str) -> list[str]:
        return (await run("psql", *_PSQL, "--command", query, url=url, failure=failure)).splitlines()

    schema, quoted_schema = await ask("VALUES (current_schema()::text), (quote_ident(current_schema()))")
    known_settings = await ask("SELECT lower(name) FROM pg_settings")
    options = ["--no-owner", "--no-privileges", f"--schema={schema}"]
    options += ["--no-tablespaces", "--no-publications"] if trial else ["--clean", "--if-exists"]

    def write_script(unpacked: Path, script: Path) -> None:
        with unpacked.open("rb") as source, script.open("wb") as target:
            target.write(f"BEGIN;\n{before}\n".encode())
            target.writelines(_fitted_to_server(source, known_settings, quoted_schema if trial else None))
            target.write(f"{after}\n{'ROLLBACK' if trial else 'COMMIT'};\n".encode())

    with TemporaryDirectory(prefix="restoring-", dir=scratch) as folder:
        unpacked, script = Path(folder, "unpacked"), Path(folder, "script")
        await run("pg_restore", *options, "--file", unpacked, backup, failure=failure)
        await asyncio.to_thread(write_script, unpacked, script)
        await run("psql", *_PSQL, "--file", script, url=url, failure=failure)


def _fitted_to_server(
    script: Iterable[bytes], known_settings: list[str], schema_to_move: str | None
) -> Iterator[bytes]:
    """A dump's statements, with one schema's objects moved to the temporary one. Rows stay as they are."""
    in_rows = False
    for line in script:
        if in_rows:
            in_rows = line.rstrip(b"\r\n") != rb"\."
            yield line
            continue
        in_rows = line.startswith(b"COPY ")
        # A client that is newer than the server starts by switching off features that the server lacks.
        setting = re.match(rb"SET (\w+) = ", line)
        if setting and setting[1].decode() not in known_settings:
            continue
        if schema_to_move:
            line = re.sub(rb"(?<!\w)" + re.escape(f"{schema_to_move}.".encode()), b"pg_temp.", line)
        yield line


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
