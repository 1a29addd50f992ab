"""The ledger. Rows are only ever added, except that an erased person's name is taken out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from bot.records.stored import Posting, Status
from bot.storage.store import Store
from bot.storage.tables import characters, ledger
from core_rules import limits
from core_rules.character.ledger import Kind, LedgerEntry

c = ledger.c
_reversal = ledger.alias("reversal")


def _stands(row: sa.FromClause) -> sa.ColumnElement[bool]:
    """An entry stands if it can be undone and has not been."""
    is_reversed = sa.exists().where(
        _reversal.c.character_id == row.c.character_id, _reversal.c.reverses == row.c.number
    )
    return row.c.kind.not_in([Kind.CREATION, Kind.UNDO]) & ~is_reversed


STANDS = _stands(ledger)
_INSERT = sa.insert(ledger)


@dataclass(frozen=True)
class Occasion:
    """What an award was for and where it was announced, as far as that is known."""

    party: str | None = None
    """The party's name at the time."""
    channel_id: int | None = None


NO_OCCASION = Occasion()


def append(store: Store, new: Sequence[Posting], occasion: Occasion = NO_OCCASION) -> None:
    """Add entries, in one statement."""
    if new:
        store.connection.execute(_INSERT, [_columns(store, posting) | vars(occasion) for posting in new])


def entries(store: Store, character_id: int, first: int = 1, last: int | None = None) -> list[LedgerEntry]:
    """A character's entries by number, oldest first."""
    return [posting.entry for posting in postings(store, character_id, first, last)]


def postings(store: Store, character_id: int, first: int = 1, last: int | None = None) -> list[Posting]:
    """As `entries`, each with the batch that it was made in."""
    query = _select(store, c.character_id == character_id, c.number >= first)
    if last is not None:
        query = query.where(c.number <= last)
    return _postings(store, query.order_by(c.number))


def refunded_numbers(store: Store, character_id: int, last: int) -> list[int]:
    """The numbers of each purchase that was undone by entry `last`, and of its undo, in order."""
    undoes_it = (_reversal.c.character_id == c.character_id) & (_reversal.c.reverses == c.number)
    query = sa.select(c.number, _reversal.c.number).join_from(ledger, _reversal, undoes_it)
    query = query.where(
        c.server_id + 0 == store.server_id,  # "+ 0" keeps SQLite from walking the whole server's ledger
        c.character_id == character_id,
        c.kind.in_([Kind.PURCHASE, Kind.SPEND]),
        _reversal.c.number <= last,
    )
    return sorted(number for pair in store.execute(query) for number in pair)


def standing(store: Store, character_id: int) -> list[LedgerEntry]:
    """The entries that can be undone and have not been, oldest first."""
    query = _select(store, c.character_id == character_id, STANDS).order_by(c.number)
    return [entry_of(row) for row in store.execute(query)]


def newest_standing(store: Store, character_id: int, most: int) -> list[Posting]:
    """The last few of a character's standing entries, newest first."""
    query = _select(store, c.character_id == character_id, STANDS).order_by(c.number.desc())
    return _postings(store, query.limit(most))


def standing_in(store: Store, batch: str) -> list[Posting]:
    """The entries of one action, unless it has been undone."""
    return _postings(store, _select(store, c.batch == batch, STANDS).order_by(c.id))


def standing_actions(store: Store, character_id: int | None, skip: int, most: int) -> list[Posting]:
    """One entry of each action that can still be undone, newest first.

    An action that touched only deleted characters is left out. An update may have undone part of a basket.
    """
    query = _select(store, STANDS, _is_undeleted(c.character_id))
    later = ledger.alias("later")
    if character_id is None:
        # Taking each batch's last row, rather than grouping, lets the search stop once the page is full.
        has_later_row = sa.exists().where(
            later.c.server_id == c.server_id,
            later.c.batch == c.batch,
            later.c.id > c.id,
            _stands(later),
            _is_undeleted(later.c.character_id),
        )
        query = query.where(~has_later_row).order_by(c.id.desc())
    else:
        # A basket's entries follow each other, and the last that stands is listed.
        basket_goes_on = sa.exists().where(
            later.c.character_id == c.character_id,
            later.c.number.between(c.number + 1, c.number + limits.BASKET),
            later.c.batch == c.batch,
            _stands(later),
        )
        query = query.where(c.character_id == character_id, ~basket_goes_on).order_by(c.number.desc())
    return _postings(store, query.offset(skip).limit(most))


@dataclass
class Recipients:
    """Whom one action was for."""

    occasion: Occasion
    names: dict[int, str]
    """By character id."""
    entries: int
    """How many it made: more than there are names, if it was a basket."""
    amounts: set[int]
    """The XP of those entries. A milestone's can differ."""


def recipients(store: Store, batches: Collection[str]) -> dict[str, Recipients]:
    """Whom each of these actions was for, by batch."""
    query = (
        sa.select(c.id, c.batch, c.party, c.channel_id, c.character_id, characters.c.name, c.xp)
        .join_from(ledger, characters)
        .where(c.server_id == store.server_id, c.batch.in_(batches))
    )
    found: dict[str, Recipients] = {}
    # Sorted here, since ORDER BY would tempt the database to walk the server's whole ledger by age.
    for _, batch, party, channel_id, character_id, name, xp in sorted(map(tuple, store.execute(query))):
        if batch not in found:
            found[batch] = Recipients(Occasion(party, channel_id), {}, 0, set())
        found[batch].names[character_id] = name
        found[batch].entries += 1
        found[batch].amounts.add(xp)
    return found


def creation_xp(store: Store, character_id: int, since: int = 0) -> dict[str, int]:
    """The XP that a character has been credited for its builds, by reason, after the entry `since`."""
    query = sa.select(c.reason, sa.func.sum(c.xp)).where(
        c.server_id == store.server_id, c.character_id == character_id, c.kind == Kind.CREATION
    )
    return {reason: int(xp) for reason, xp in store.execute(query.where(c.number > since).group_by(c.reason))}


def rename_keys(store: Store, character_id: int, new_ids: Mapping[str, str]) -> None:
    """Make a character's entries follow pools and own entries to their new ids. No amount changes."""
    theirs = sa.update(ledger).where(c.server_id == store.server_id, c.character_id == character_id)
    for old_id, new_id in new_ids.items():
        store.execute(theirs.where(c.pool == old_id).values({c.pool: new_id}))
        store.execute(theirs.where(c.stat == old_id).values({c.stat: new_id, c.written: sa.null()}))


def _is_undeleted(character_id: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
    status = sa.select(characters.c.status).where(characters.c.id == character_id)
    return status.scalar_subquery() != Status.DELETED


def _select(store: Store, *conditions: sa.ColumnElement[bool]) -> sa.Select[*tuple[Any, ...]]:
    return sa.select(ledger).where(c.server_id == store.server_id, *conditions)


def _postings(store: Store, query: sa.Executable) -> list[Posting]:
    return [Posting(row.character_id, row.batch, entry_of(row)) for row in store.execute(query)]


def entry_of(row: sa.Row[*tuple[Any, ...]]) -> LedgerEntry:
    """The entry in a whole row of the ledger."""
    return LedgerEntry(
        kind=Kind(row.kind),
        xp=row.xp,
        stat=row.stat,
        points=row.points,
        reason=row.reason,
        at=None if row.made_at is None else datetime.fromtimestamp(row.made_at, UTC),
        by=row.by_name,
        by_id=row.by_id,
        gm_for_self=row.own,
        id=row.number,
        reverses=row.reverses,
        balance=row.balance,
        for_player=row.for_player,
        pool=row.pool,
        pool_points=row.pool_points,
        written=row.written,
        decided=row.decided,
    )


def _columns(store: Store, posting: Posting) -> dict[str, Any]:
    values = dict(vars(posting.entry))
    at = values.pop("at")
    values["own"] = values.pop("gm_for_self")
    renamed = {"number": values.pop("id"), "by_name": values.pop("by"), "made_at": at and int(at.timestamp())}
    place = {"server_id": store.server_id, "character_id": posting.character_id, "batch": posting.batch}
    return values | renamed | place
