"""`charsmith db`."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import host_errors_end_it
from bot.errors import HostError
from bot.settings import load_settings
from core_rules.text.phrases import counted

if TYPE_CHECKING:
    from bot.storage.connections.database import Database

app = typer.Typer(
    help="Back up, restore, migrate and move the database, or erase a person from it.", no_args_is_help=True
)


@app.command()
def backup(
    target: Annotated[
        Path | None,
        typer.Argument(help="A folder, or a new file such as copy.db. Default: the backup folder."),
    ] = None,
    keep: Annotated[
        int | None, typer.Option(min=1, help="Then delete all but this many of the folder's dated backups.")
    ] = None,
) -> None:
    """Take a verified copy of the database. The bot may be running."""
    from bot.storage.connections.sqlite_files import failures_explained
    from bot.storage.connections.urls import describe, parse_url
    from bot.storage.maintenance.backup import back_up
    from bot.storage.maintenance.backup_files import default_folder, prune

    with host_errors_end_it():
        settings = load_settings()
        url = parse_url(settings.database_url)
        if target is None:
            target, into_folder = default_folder(settings), True
        else:
            target = target.expanduser()
            into_folder = target.is_dir() or not target.suffix
        if keep and not into_folder:
            raise HostError("--keep prunes a folder of backups. Name a folder, not a file.")
        file = asyncio.run(back_up(url, target, into_folder=into_folder))
        typer.echo(f"Backed up {describe(url)} to {file} ({file.stat().st_size:,} bytes, verified).")
        if not keep:
            return
        with failures_explained(f"Could not prune {target}"):
            pruning = prune(url, file, keep)
    for old in pruning.deleted:
        typer.echo(f"Deleted {old}")
    for old in pruning.spared:
        typer.echo(f"Kept {old}: it may be the last backup of another database. Restore or delete it.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Put a backup in the database's place, keeping what it replaces. Stop the bot first."""
    from bot.storage.connections.urls import describe, parse_url, sqlite_path
    from bot.storage.maintenance import restore_postgres, restore_sqlite

    with host_errors_end_it():
        url = parse_url(load_settings().database_url)
        if path := sqlite_path(url):
            kept = restore_sqlite.restore(file.expanduser(), path)
        else:
            kept = asyncio.run(restore_postgres.restore(file.expanduser(), url))
    typer.echo(f"Restored {file} to {describe(url)}.")
    if kept:
        typer.echo(f"What it replaced is kept in {kept}")


@app.command()
def migrate(
    without_backup: Annotated[
        bool, typer.Option("--without-backup", help="Take no backup first: you have one of your own.")
    ] = False,
) -> None:
    """Bring the database to this release's schema, as a start does. Stop the bot first."""
    from bot.storage.connections.urls import describe, parse_url
    from bot.storage.maintenance import migrate as migrations

    with host_errors_end_it():
        url = parse_url(load_settings().database_url)
        changed = asyncio.run(migrations.migrate(url, back_up=not without_backup))
    typer.echo(f"{describe(url)} is {'now' if changed else 'already'} at schema {migrations.revisions()[0]}.")


@app.command()
def copy(
    target: Annotated[str, typer.Argument(help="An empty database: postgresql://user@host/database")],
    source: Annotated[Path | None, typer.Option(help="The SQLite file. Default: DATABASE_URL's.")] = None,
) -> None:
    """Copy the SQLite database into PostgreSQL, and verify the counts. Stop the bot first."""
    from bot.storage.connections.urls import describe, parse_url, sqlite_path
    from bot.storage.maintenance.copy import copy_to_postgres

    def show(table: str, done: int, total: int) -> None:
        if done or not total:
            typer.echo(f"{table}: {done:,} of {total:,}")

    with host_errors_end_it():
        source = source.expanduser() if source else _sqlite_file()
        url = parse_url(target)
        if sqlite_path(url):
            raise HostError("The target must be PostgreSQL. To copy to a file, use: charsmith db backup")
        counts = asyncio.run(copy_to_postgres(source, url, show))
    typer.echo(f"Copied {sum(counts.values()):,} rows to {describe(url)}, and every table's count matches.")
    typer.echo("Set DATABASE_URL to it and start the bot.")


@app.command()
def hand_over(
    application_id: Annotated[int, typer.Argument(min=1, help="The id that the refused bot printed.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Give the database to another Discord application, after a backup. Stop the bot first."""
    from bot.records.stored import GRACE_SECONDS
    from bot.storage.connections.urls import describe, parse_url
    from bot.storage.maintenance import handover

    with host_errors_end_it():
        url = parse_url(load_settings().database_url)
        owners, servers = asyncio.run(handover.owners_and_server_count(url))
        if owners == [application_id]:
            typer.echo(f"{describe(url)} already belongs to application {application_id}.")
            return
        typer.echo(
            f"{describe(url)} holds {counted(servers, 'server')}. Each keeps its data if it has the bot of "
            f"application {application_id} within {GRACE_SECONDS // 86_400} days of that bot's next start. "
            "The others are then ERASED."
        )
        if not yes:
            typer.confirm("Hand it over?", abort=True)
        kept = asyncio.run(handover.hand_over(url, application_id))
    typer.echo(f"It now belongs to application {application_id}. A backup from before is kept in {kept}")


@app.command()
def erase(
    user_id: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="The person's Discord id.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase one person on every server, as /privacy does for them. The bot may be running."""
    from bot.application.app import App
    from bot.usecases.server.privacy import erase_everywhere

    async def run(bot: App) -> list[int]:
        try:
            await _require_current(bot.database)
            return await erase_everywhere(bot, user_id)
        finally:
            await bot.close()

    if not yes:
        typer.confirm(f"Erase the characters and name of user {user_id}? It cannot be undone.", abort=True)
    with host_errors_end_it():
        erased = asyncio.run(run(App(load_settings(), beside_the_bot=True)))
    typer.echo(f"Erased {counted(sum(erased), 'character')} on {counted(len(erased), 'server')}.")


async def _require_current(database: "Database") -> None:
    """Creating one would pass a wrong DATABASE_URL off as success; migrating could break a running bot."""
    from bot.storage.connections.sqlite_files import failures_explained, require_charsmith
    from bot.storage.connections.urls import describe, sqlite_path
    from bot.storage.maintenance.migrate import revisions, stored_revision

    if path := sqlite_path(database.url):
        with failures_explained(f"Could not open {path}"):
            require_charsmith(path)
    if await database.read(stored_revision) != revisions()[0]:
        raise HostError(
            f"This release has not run on {describe(database.url)}, so nothing was changed. "
            "Check DATABASE_URL, or restart the bot first."
        )


def _sqlite_file() -> Path:
    from bot.storage.connections.urls import parse_url, sqlite_path

    path = sqlite_path(parse_url(load_settings().database_url))
    if path is None:
        raise HostError("DATABASE_URL names PostgreSQL already. Name the file to copy with --source.")
    return path
