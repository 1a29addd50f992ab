"""The few queries that look across servers."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.storage.queries.tickets import speaks_of
from bot.storage.store import insert_into
from bot.storage.tables import characters, ledger, meta, roll_counts, servers, tickets


def recall(connection: sa.Connection, key: str) -> str | None:
    return connection.execute(sa.select(meta.c.value).where(meta.c.key == key)).scalar()


def remember(connection: sa.Connection, key: str, value: str) -> None:
    new = insert_into(connection, meta).values(key=key, value=value)
    connection.execute(new.on_conflict_do_update(index_elements=["key"], set_={"value": value}))


def removal_times(connection: sa.Connection, only: int | None = None) -> dict[int, int | None]:
    """When the bot was removed from each server, or None where it has not been."""
    query = sa.select(servers.c.id, servers.c.removed_at)
    rows = connection.execute(query if only is None else query.where(servers.c.id == only))
    return {row.id: row.removed_at for row in rows}


def mark_removed(connection: sa.Connection, server_ids: Collection[int], at: int | None) -> None:
    if server_ids:
        change = sa.update(servers).where(servers.c.id == sa.bindparam("server")).values(removed_at=at)
        connection.execute(change, [{"server": each} for each in sorted(server_ids)])


def servers_knowing(connection: sa.Connection, user_id: int) -> list[int]:
    query = sa.union(
        sa.select(characters.c.server_id).where(characters.c.owner_id == user_id),
        sa.select(ledger.c.server_id).where(ledger.c.by_id == user_id),
        sa.select(roll_counts.c.server_id).where(roll_counts.c.user_id == user_id),
        sa.select(tickets.c.server_id).where(tickets.c.user_id == user_id),
        sa.select(tickets.c.server_id).where(speaks_of(user_id)),
    )
    return sorted(connection.execute(query).scalars())
