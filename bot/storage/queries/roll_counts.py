"""How many times each player has rolled for a new character. A step is named by its `roll_key`."""

import sqlalchemy as sa

from bot.storage.store import Store, insert_into
from bot.storage.tables import roll_counts

c = roll_counts.c


def add_one(store: Store, user_id: int, step: str) -> None:
    new = insert_into(store.connection, roll_counts).values(
        server_id=store.server_id, user_id=user_id, step=step, times=1
    )
    store.execute(
        new.on_conflict_do_update(index_elements=list(roll_counts.primary_key), set_={"times": c.times + 1})
    )


def of_player(store: Store, user_id: int) -> dict[str, int]:
    query = sa.select(c.step, c.times).where(c.server_id == store.server_id, c.user_id == user_id)
    return {row.step: row.times for row in store.execute(query)}


def of_server(store: Store) -> dict[int, dict[str, int]]:
    counts: dict[int, dict[str, int]] = {}
    for row in store.execute(sa.select(roll_counts).where(c.server_id == store.server_id)):
        counts.setdefault(row.user_id, {})[row.step] = row.times
    return counts


def erase(store: Store, user_id: int) -> None:
    store.execute(sa.delete(roll_counts).where(c.server_id == store.server_id, c.user_id == user_id))
