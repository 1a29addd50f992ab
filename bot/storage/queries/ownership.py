"""Which Discord application a database belongs to.

To any other application, every server in it would look as if it had removed the bot, and in time be erased.
"""

import sqlalchemy as sa

from bot.errors import HostError
from bot.storage.queries import instance
from bot.storage.store import insert_into
from bot.storage.tables import meta, servers

COMMANDS_KEY = "commands:"
"""With an application's id after it, the key of the digest of the commands that it last synced."""
_OWNER_KEY = "application_id"


def owners(connection: sa.Connection) -> list[int]:
    """The owner. Until one is recorded, every application that has synced its commands from this database."""
    if owner := instance.recall(connection, _OWNER_KEY):
        return [int(owner)]
    keys = connection.scalars(sa.select(meta.c.key).where(meta.c.key.startswith(COMMANDS_KEY)))
    return sorted(int(key.removeprefix(COMMANDS_KEY)) for key in keys)


def require_owner(connection: sa.Connection, application_id: int) -> None:
    """Refuses an application unless the database is its alone, or nobody's yet."""
    found = owners(connection)
    if found in ([], [application_id]):
        return
    if len(found) == 1:
        fault = f"This database belongs to the Discord application {found[0]}"
    else:
        fault = f"This database has been used by the Discord applications {' and '.join(map(str, found))}"
    raise HostError(
        f"{fault}, and DISCORD_TOKEN is that of {application_id}. "
        "A bot erases the servers that it is not on, so two cannot share a database.\n"
        "  - If it is the wrong token, correct DISCORD_TOKEN.\n"
        "  - For a second bot, give it a database of its own, such as DATABASE_URL=sqlite:///test.db\n"
        f"  - If this bot is to be the only one from now on, run: charsmith db hand-over {application_id}"
    )


def claim(connection: sa.Connection, application_id: int) -> None:
    """Record the application as the owner, or refuse it."""
    require_owner(connection, application_id)
    new = insert_into(connection, meta).values(key=_OWNER_KEY, value=str(application_id))
    connection.execute(new.on_conflict_do_nothing())
    require_owner(connection, application_id)  # another may have started at the same moment


def transfer(connection: sa.Connection, application_id: int) -> None:
    """Make an application the owner. Removals are forgotten, since they were of another's bot."""
    instance.remember(connection, _OWNER_KEY, str(application_id))
    connection.execute(sa.update(servers).values(removed_at=None))
