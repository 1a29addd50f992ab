"""The ledger. Rows are only ever added, except that an erased person's name is taken out."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from bot.records import Posting, Status
from bot.storage.store import Store
from bot.storage.tables import characters, ledger
from core_rules.model.ledger import Entry, Kind

c = ledger.c
_reversal = ledger.alias("reversal")
STANDS = c.kind.not_in([Kind.CREATION, Kind.UNDO]) & ~sa.exists().where(
    _reversal.c.character_id == c.character_id, _reversal.c.reverses == c.number
)
_INSERT = sa.insert(ledger)


def append(store: Store, postings: Sequence[Posting]) -> None:
    if postings:
        store.connection.execute(_INSERT, [_columns(store, posting) for posting in postings])


def entries(store: Store, character_id: int, first: int = 1, last: int | None = None) -> list[Entry]:
    """A character's entries by number, oldest first."""
    span = c.number >= first if last is None else c.number.between(first, last)
    return [posting.entry for posting in _fetch(store, c.character_id == character_id, span, order=c.number)]


def standing(store: Store, character_id: int) -> list[Entry]:
    """The entries that can be undone and have not been, oldest first."""
    return [
        posting.entry for posting in _fetch(store, c.character_id == character_id, STANDS, order=c.number)
    ]


def standing_in(store: Store, batches: Collection[str]) -> list[Posting]:
    return _fetch(store, c.batch.in_(batches), STANDS)


def standing_batches(store: Store, character_id: int | None, skip: int, most: int) -> list[str]:
    """The actions that can still be undone, newest first."""
    query = (
        sa.select(c.batch)
        .join(characters)
        .where(c.server_id == store.server_id, characters.c.status != Status.DELETED, STANDS)
        .group_by(c.batch)
        .order_by(sa.func.max(c.id).desc())
    )
    if character_id is not None:
        query = query.where(c.character_id == character_id)
    return list(store.execute(query.offset(skip).limit(most)).scalars())


def creation_xp(store: Store, character_id: int) -> int:
    query = sa.select(c.xp).where(
        c.server_id == store.server_id, c.character_id == character_id, c.kind == Kind.CREATION
    )
    return sum(store.execute(query).scalars())


def _fetch(store: Store, *conditions: sa.ColumnElement[bool], order: sa.Column[Any] = c.id) -> list[Posting]:
    query = sa.select(ledger).where(c.server_id == store.server_id, *conditions).order_by(order)
    return [Posting(row.character_id, row.batch, _entry(row)) for row in store.execute(query)]


def _entry(row: sa.Row[*tuple[Any, ...]]) -> Entry:
    at = None if row.made_at is None else datetime.fromtimestamp(row.made_at, UTC)
    return Entry(
        Kind(row.kind),
        row.xp,
        row.stat,
        row.points,
        row.reason,
        at,
        row.by_name,
        row.by_id,
        row.own,
        row.number,
        row.reverses,
        row.balance,
        row.for_player,
    )


def _columns(store: Store, posting: Posting) -> dict[str, Any]:
    values = dict(vars(posting.entry))
    at = values.pop("at")
    renamed = {"number": values.pop("id"), "by_name": values.pop("by"), "made_at": at and int(at.timestamp())}
    place = {"server_id": store.server_id, "character_id": posting.character_id, "batch": posting.batch}
    return values | renamed | place
