"""Refunding all of a character's purchases. There may be tens of thousands, so the database does the work."""

from dataclasses import dataclass

import sqlalchemy as sa

from bot.records import Character, Posting
from bot.storage.ledger import STANDS, entry_of
from bot.storage.store import Store
from bot.storage.tables import ledger
from core_rules.model.ledger import Entry, Kind

c = ledger.c


@dataclass(frozen=True)
class Spending:
    """The purchases that have not been undone, /xp spend included."""

    purchases: int
    xp: int


def spending(store: Store, character_id: int) -> Spending:
    query = sa.select(sa.func.count(), sa.func.sum(c.xp)).where(_refundable(store, character_id))
    count, total = store.execute(query).one()
    return Spending(count, -int(total or 0))


def newest(store: Store, character_id: int, most: int) -> list[Entry]:
    """The latest purchases that a refund would reverse."""
    query = sa.select(ledger).where(_refundable(store, character_id)).order_by(c.number.desc())
    return [entry_of(row) for row in store.execute(query.limit(most))]


def reverse_all(store: Store, character: Character, template: Posting) -> None:
    """Append an undo for each purchase, newest first. The template gives their reason, time and author."""
    entry = template.entry
    shared = {
        c.batch: template.batch,
        c.kind: entry.kind,
        c.reason: entry.reason,
        c.made_at: entry.at and int(entry.at.timestamp()),
        c.by_id: entry.by_id,
        c.by_name: entry.by,
        c.own: entry.own,
    }
    newest_first = c.number.desc()
    so_far = (None, 0)
    values = {
        c.server_id: c.server_id,
        c.character_id: c.character_id,
        c.number: character.entries + sa.func.count().over(order_by=newest_first, rows=so_far),
        c.xp: -c.xp,
        c.balance: character.progress.xp - sa.func.sum(c.xp).over(order_by=newest_first, rows=so_far),
        c.stat: c.stat,
        c.points: -c.points,
        c.pool: c.pool,
        c.pool_points: -c.pool_points,
        c.written: c.written,
        c.reverses: c.number,
        **{column: sa.literal(value, column.type) for column, value in shared.items()},
    }
    undos = sa.select(*values.values()).where(_refundable(store, character.id)).order_by(newest_first)
    store.execute(sa.insert(ledger).from_select(list(values), undos))


def _refundable(store: Store, character_id: int) -> sa.ColumnElement[bool]:
    # "+ 0" keeps SQLite from walking the whole server's ledger.
    theirs = (c.server_id + 0 == store.server_id) & (c.character_id == character_id)
    return theirs & c.kind.in_([Kind.PURCHASE, Kind.SPEND]) & STANDS
