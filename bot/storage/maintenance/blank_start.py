"""Noticing that a database was lost: it is blank, and there are backups of another."""

from sqlalchemy import Connection, inspect, select

from bot.settings import Settings
from bot.storage.connections.urls import describe, parse_url
from bot.storage.maintenance import backup_files
from bot.storage.queries import identity
from bot.storage.tables import characters


def warning(connection: Connection | None, settings: Settings) -> str | None:
    """What to tell the host, if anything. There is no connection where the file is missing."""
    database_id = None
    if connection is not None and inspect(connection).has_table(characters.name):
        if connection.execute(select(characters.c.id).limit(1)).first():
            return None
        database_id = identity.read(connection)

    url = parse_url(settings.database_url)
    backups = []
    for folder in {backup_files.default_folder(settings), backup_files.home_file(url).parent}:
        try:
            backups += backup_files.backups_in(folder, url)
        except OSError:
            continue  # a folder that cannot be read must not stop the bot
    others = [backup.path for backup in backups if not database_id or backup.database_id != database_id]
    if not others:
        return None
    newest = max(others, key=lambda path: path.name)
    return (
        f"THE DATABASE IS BLANK: {describe(url)} holds no characters, but there are backups of an earlier "
        f"one. If it was lost, stop the bot and run: charsmith db restore {newest}\n"
        "If you meant to start again, move those backups elsewhere."
    )
