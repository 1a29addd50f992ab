"""The moves of counters that an Undo may have to play again. Using a ticket deletes its moves."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from bot.storage.store import Store
from bot.storage.tables import counter_moves, tickets
from core_rules.engine.counters import Tally
from core_rules.play.counters import Move, MoveKind

c = counter_moves.c


@dataclass(frozen=True)
class StoredMove:
    """A move with its place. Tickets are numbered in the order that their moves were made."""

    ticket: int
    character_id: int
    counter: str
    move: Move


def append(store: Store, moves: Sequence[StoredMove]) -> None:
    """Keep the moves that a ticket stands for."""
    rows = []
    for each in moves:
        place = {"ticket_id": each.ticket, "character_id": each.character_id, "counter": each.counter}
        rows.append(place | _columns(each.move))
    store.connection.execute(sa.insert(counter_moves), rows)


def since(store: Store, ticket: int, most: int) -> list[StoredMove]:
    """A ticket's moves and every later move of the same counters, oldest first."""
    first = counter_moves.alias("first")
    same_counter = (c.character_id == first.c.character_id) & (c.counter == first.c.counter)
    query = (
        sa.select(counter_moves)
        .select_from(first.join(tickets).join(counter_moves, same_counter))
        .where(tickets.c.server_id == store.server_id, first.c.ticket_id == ticket, c.ticket_id >= ticket)
        .order_by(c.ticket_id)
        .limit(most)
    )
    found = []
    for row in store.execute(query):
        move = Move(MoveKind(row.kind), row.amount, row.maximum, Tally(row.tally_before, row.is_damage))
        found.append(StoredMove(row.ticket_id, row.character_id, row.counter, move))
    return found


def restate(store: Store, moves: Sequence[StoredMove]) -> None:
    """Save where these moves start from, now that an earlier one is undone."""
    if not moves:
        return
    update = sa.update(counter_moves).where(
        c.ticket_id == sa.bindparam("ticket"),
        c.character_id == sa.bindparam("character"),
        c.counter == sa.bindparam("key"),
    )
    rows = []
    for each in moves:
        place = {"ticket": each.ticket, "character": each.character_id, "key": each.counter}
        rows.append(place | {"tally_before": each.move.before.number})
    store.connection.execute(update, rows)


def _columns(move: Move) -> dict[str, object]:
    return {
        "kind": move.kind,
        "amount": move.amount,
        "maximum": move.maximum,
        "tally_before": move.before.number,
        "is_damage": move.before.is_damage,
    }
