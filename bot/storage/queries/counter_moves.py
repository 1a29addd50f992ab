"""The moves of counters that an Undo may have to play again. Using a ticket deletes its moves."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from bot.storage.store import Store
from bot.storage.tables import counter_moves, tickets
from core_rules.character.belongings import Item
from core_rules.play.counters import Move

c = counter_moves.c


class StoredMoves(NamedTuple):
    """What one reply did to one character. Tickets are numbered in the order that they were issued."""

    ticket_id: int
    character_id: int
    moves: list[Move]
    used: list[Item]


def append(store: Store, rows: Sequence[StoredMoves]) -> None:
    """Keep the moves that a ticket stands for."""
    store.connection.execute(sa.insert(counter_moves), [each._asdict() for each in rows])


def since(store: Store, ticket: int, most: int) -> list[StoredMoves]:
    """A ticket's moves and all later ones of the same characters, oldest first."""
    first = counter_moves.alias("first")
    query = (
        sa.select(counter_moves)
        .select_from(first.join(tickets).join(counter_moves, c.character_id == first.c.character_id))
        .where(tickets.c.server_id == store.server_id, first.c.ticket_id == ticket, c.ticket_id >= ticket)
        .order_by(c.ticket_id)
        .limit(most)
    )
    return [StoredMoves(*row) for row in store.execute(query)]


def restate(store: Store, rows: Sequence[StoredMoves]) -> None:
    """Save how these moves go, now that an earlier one is undone."""
    if not rows:
        return
    update = sa.update(counter_moves).where(
        c.ticket_id == sa.bindparam("ticket"), c.character_id == sa.bindparam("character")
    )
    values = [
        {"ticket": each.ticket_id, "character": each.character_id, "moves": each.moves} for each in rows
    ]
    store.connection.execute(update, values)
