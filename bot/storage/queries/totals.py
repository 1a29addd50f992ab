"""Characters' running totals: XP, what was bought and adjusted, and damage."""

from collections.abc import Sequence

import sqlalchemy as sa

from bot.records.stored import Character, Status
from bot.storage.queries.characters import fetch, field_values
from bot.storage.store import Store
from bot.storage.tables import characters

c = characters.c
_SAVE = sa.update(characters).where(c.id == sa.bindparam("character"), c.server_id == sa.bindparam("server"))


def save(store: Store, changed: Sequence[Character]) -> None:
    """Write the totals of any number of characters, in one statement."""
    rows = []
    for each in changed:
        place = {"character": each.id, "server": store.server_id}
        rows.append(place | field_values(each.progress) | {"entries": each.entries})
    if rows:
        store.connection.execute(_SAVE, rows)


def hurt_and_upgraded(store: Store, game_id: str, most: int) -> list[Character]:
    """A game's characters in play that have both taken damage and bought something."""
    query = sa.select(characters).where(
        c.server_id == store.server_id,
        c.game_id == game_id,
        c.status == Status.ACTIVE,
        sa.cast(c.damage, sa.Text) != "{}",
        sa.cast(c.bought, sa.Text) != "{}",
    )
    return fetch(store, query.order_by(c.name_key, c.id).limit(most))
