"""Refunding all of a character's purchases. There may be tens of thousands, so the database does the work."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from bot.records.stored import Character, Posting
from bot.storage.queries.ledger import STANDS, entry_of
from bot.storage.store import Store
from bot.storage.tables import ledger
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.wording.sheets import NOT_REFUNDED

c = ledger.c
_FOR_USED_GEAR = (c.kind == Kind.SPEND) & c.reason.endswith(NOT_REFUNDED.format(item=""))

Kept = Mapping[str, int]
"""The purchases that a refund leaves standing: by key, the ledger number of the newest of them."""


@dataclass(frozen=True)
class Spending:
    """The purchases that have not been undone, /xp spend included."""

    purchases: int
    xp: int


def spending(store: Store, character_id: int, kept: Kept) -> Spending:
    query = sa.select(sa.func.count(), sa.func.sum(c.xp)).where(_refundable(store, character_id, kept))
    count, total = store.execute(query).one()
    return Spending(count, -int(total or 0))


def newest(store: Store, character_id: int, kept: Kept, most: int) -> list[LedgerEntry]:
    """The latest purchases that a refund would reverse."""
    query = sa.select(ledger).where(_refundable(store, character_id, kept)).order_by(c.number.desc())
    return [entry_of(row) for row in store.execute(query.limit(most))]


def oldest(store: Store, character_id: int, key: str, points: int) -> list[LedgerEntry]:
    """The first purchases of a number that together raised it by these points."""
    query = sa.select(ledger).where(_refundable(store, character_id, {}), c.stat == key).order_by(c.number)
    found = []
    for row in store.execute(query.limit(points)):
        if points > 0:
            found.append(entry_of(row))
            points -= found[-1].points
    return found


def kept_in_pools(store: Store, character_id: int) -> dict[str, int]:
    """By pool, the points that updates left spent on gear which was gone."""
    query = sa.select(c.pool, sa.func.sum(c.pool_points)).group_by(c.pool)
    query = query.where(_theirs(store, character_id), _FOR_USED_GEAR, c.pool.is_not(None), STANDS)
    return {pool: int(points) for pool, points in store.execute(query)}


def standing_totals(store: Store, character_id: int) -> list[LedgerEntry]:
    """The purchases and adjustments that stand, added up for each number and way of paying."""
    alike = (c.stat, c.kind, c.pool)
    query = sa.select(*alike, sa.func.sum(c.xp), sa.func.sum(c.points), sa.func.sum(c.pool_points))
    query = query.where(_theirs(store, character_id), c.stat.is_not(None), STANDS).group_by(*alike)
    totals = []
    for stat, kind, pool, xp, points, pool_points in store.execute(query.order_by(*alike)):
        totals.append(
            LedgerEntry(Kind(kind), int(xp), stat, int(points), pool=pool, pool_points=int(pool_points))
        )
    return totals


def reverse_all(
    store: Store,
    character: Character,
    template: Posting,
    keys: Collection[str] | None = None,
    kept: Kept | None = None,
) -> int:
    """Append an undo for each purchase, newest first, and give the ledger's new length.

    The template gives their reason, time and author. With `keys`, only the purchases of those numbers are
    undone, and their adjustments too.
    """
    which = _refundable(store, character.id, kept or {})
    if keys is not None:
        which = _theirs(store, character.id) & c.stat.in_(keys) & STANDS
    entry = template.entry
    shared = {
        c.batch: template.batch,
        c.kind: entry.kind,
        c.reason: entry.reason,
        c.made_at: entry.at and int(entry.at.timestamp()),
        c.by_id: entry.by_id,
        c.by_name: entry.by,
        c.own: entry.gm_for_self,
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
    undos = sa.select(*values.values()).where(which).order_by(newest_first)
    store.execute(sa.insert(ledger).from_select(list(values), undos))
    return int(
        store.execute(sa.select(sa.func.max(c.number)).where(c.character_id == character.id)).scalar_one()
    )


def _refundable(store: Store, character_id: int, kept: Kept) -> sa.ColumnElement[bool]:
    which = _theirs(store, character_id) & c.kind.in_([Kind.PURCHASE, Kind.SPEND, Kind.SWAP]) & STANDS
    which &= ~_FOR_USED_GEAR
    if kept:
        which &= c.number > sa.case(dict(kept), value=c.stat, else_=0)
    return which


def _theirs(store: Store, character_id: int) -> sa.ColumnElement[bool]:
    # "+ 0" keeps SQLite from walking the whole server's ledger.
    return (c.server_id + 0 == store.server_id) & (c.character_id == character_id)
