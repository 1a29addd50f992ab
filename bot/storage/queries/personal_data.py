"""What one person stores, the entries that name them, and the note that they asked to be erased."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from bot.storage.queries.remnants import ENTRIES_PER_BATCH, IS_REMNANT
from bot.storage.store import Store, insert_into, total_bytes
from bot.storage.tables import characters, erasures, ledger
from bot.storage.typed_columns import TypedJson

_EVERY_SERVER = 0


@dataclass(frozen=True)
class Usage:
    """Deleted characters count until they are swept away."""

    characters: int
    entries: int


def usage(store: Store, owner_id: int) -> Usage:
    """How much somebody's characters hold on this server."""
    query = sa.select(characters.c.entries).where(_owned(store, owner_id))
    ledger_lengths = store.execute(query).scalars().all()
    return Usage(len(ledger_lengths), sum(ledger_lengths))


def sheet_bytes(store: Store, owner_id: int) -> int:
    """The size of somebody's characters and, of their ledgers, the decisions. It reads every one."""
    c = characters.c
    columns = [c.notes, *(each for each in c if isinstance(each.type, (sa.JSON, TypedJson)))]
    theirs = sa.select(characters).where(_owned(store, owner_id))
    entries = sa.select(ledger).where(ledger.c.character_id.in_(theirs.with_only_columns(c.id)))
    return total_bytes(store, theirs, columns) + total_bytes(store, entries, [ledger.c.decided])


def versions_used(store: Store, owner_id: int) -> set[str]:
    """The digests of the versions that somebody's characters keep stored."""
    query = sa.select(characters.c.game_digest, characters.c.last_rules_digest).where(_owned(store, owner_id))
    return {digest for row in store.execute(query.distinct()) for digest in row if digest}


def character_ids(store: Store, owner_id: int | None, *, npcs: bool | None = None) -> list[int]:
    """Somebody's characters or the server's, by name. `npcs` keeps only NPCs, or only the others."""
    query = sa.select(characters.c.id).where(characters.c.server_id == store.server_id, ~IS_REMNANT)
    if owner_id is not None:
        query = query.where(characters.c.owner_id == owner_id)
    if npcs is not None:
        query = query.where(characters.c.npc == npcs)
    return list(store.execute(query.order_by(characters.c.name_key, characters.c.id)).scalars())


def entries_for_others(store: Store, user_id: int, after: int) -> list[sa.Row[*tuple[Any, ...]]]:
    """A batch of what somebody wrote in ledgers not their own, oldest first, from beyond the row `after`."""
    c = ledger.c
    own = sa.select(characters.c.id).where(_owned(store, user_id), ~characters.c.npc)
    deed = (c.kind, c.xp, c.stat, c.points, c.pool, c.pool_points, c.written, c.reason)
    query = sa.select(c.id, *deed, c.by_name, c.made_at).where(
        _made_by(store, user_id), c.id > after, c.character_id.not_in(own)
    )
    return list(store.execute(query.order_by(c.id).limit(ENTRIES_PER_BATCH)))


def anonymise_batch(store: Store, user_id: int) -> bool:
    """Take somebody's id and name out of some of the entries that they made. True once none is left."""
    some = sa.select(ledger.c.id).where(_made_by(store, user_id)).limit(ENTRIES_PER_BATCH)
    change = sa.update(ledger).where(ledger.c.id.in_(some)).values(by_id=None, by_name=None)
    return store.execute(change).rowcount < ENTRIES_PER_BATCH


def note_erasure(connection: sa.Connection, server_id: int | None, user_id: int, at: int) -> None:
    """Remember an erasure from one server, or with None from all, without keeping the person's id."""
    mark = _mark(server_id or _EVERY_SERVER, user_id)
    new = insert_into(connection, erasures).values(mark=mark, erased_at=at)
    connection.execute(new.on_conflict_do_update(index_elements=["mark"], set_={"erased_at": at}))


def erasure_times(store: Store, user_ids: Collection[int]) -> dict[int, int]:
    """For those who were erased from this server or from all, when that last happened."""
    people = {_mark(scope, each): each for each in user_ids for scope in (store.server_id, _EVERY_SERVER)}
    if not people:
        return {}
    query = sa.select(erasures).where(erasures.c.mark.in_(people)).order_by(erasures.c.erased_at)
    return {people[row.mark]: row.erased_at for row in store.execute(query)}


def _mark(server_id: int, user_id: int) -> str:
    return hashlib.sha256(f"{server_id}:{user_id}".encode()).hexdigest()


def _owned(store: Store, owner_id: int) -> sa.ColumnElement[bool]:
    return (characters.c.owner_id == owner_id) & (characters.c.server_id == store.server_id)


def _made_by(store: Store, user_id: int) -> sa.ColumnElement[bool]:
    return (ledger.c.by_id == user_id) & (ledger.c.server_id == store.server_id)
