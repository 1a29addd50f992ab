"""A random id that tells a database from a blank one that was started in its place.

Backups carry it in their names. It stays the same through a restore, and a copy to PostgreSQL.
"""

import secrets

from sqlalchemy import Connection

from bot.storage.queries import instance
from bot.storage.store import insert_into
from bot.storage.tables import meta

PATTERN = "[0-9a-f]{8}"
_KEY = "database_id"


def read(connection: Connection) -> str | None:
    """None if the database has only ever been used by 1.0."""
    return instance.recall(connection, _KEY)


def establish(connection: Connection) -> None:
    """Give the database an id, unless it has one."""
    new = insert_into(connection, meta).values(key=_KEY, value=secrets.token_hex(4))
    connection.execute(new.on_conflict_do_nothing())
