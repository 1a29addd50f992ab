"""Characters that are only partly stored: an import that is not complete, or an erasure that is not.

A long ledger is written and deleted a batch at a time, so that other servers' writes come in between.
Meanwhile its character is a remnant: nameless, and deleted too long ago to restore. No command shows one, and
the sweep clears whatever a crash leaves.
"""

from typing import Any

import sqlalchemy as sa

from bot.records.stored import NOBODY, Status
from bot.storage.queries import servers
from bot.storage.store import Store
from bot.storage.tables import characters, ledger, party_members

c = characters.c

ENTRIES_PER_BATCH = 1_000
IS_REMNANT = c.name == ""
MARKS: dict[str, Any] = {"name": "", "status": Status.DELETED, "deleted_at": 0, "in_use": False}
"""What makes a `Character` a remnant."""

_CHARACTERS_PER_BATCH = 200
# A remnant that has an owner is still being imported.
_TO_CLEAR = IS_REMNANT & (c.owner_id == NOBODY)


def make_of_owner(store: Store, owner_id: int) -> int:
    """Turn somebody's characters into remnants, and count them. NPCs stay with the campaign, unowned."""
    owned = (c.server_id == store.server_id) & (c.owner_id == owner_id)
    store.execute(sa.update(characters).where(owned, c.npc).values(owner_id=NOBODY, owner_name=""))
    return _make(store, owned)


def make_of_expired(store: Store, deleted_before: int) -> int:
    """Turn the characters that can no longer be restored into remnants, and count them."""
    return _make(store, (c.server_id == store.server_id) & (c.deleted_at < deleted_before))


def abandon(store: Store, character_id: int) -> None:
    """Give up an import that is not complete, so that `clear_batch` takes it."""
    _make(store, (c.server_id == store.server_id) & (c.id == character_id) & IS_REMNANT)


def servers_with_expired(connection: sa.Connection, deleted_before: int) -> list[int]:
    """The ids of the servers that hold remnants, or characters that can no longer be restored."""
    query = sa.select(c.server_id).where(c.deleted_at < deleted_before).distinct()
    return sorted(connection.execute(query).scalars())


def clear_batch(store: Store) -> bool:
    """Delete some of the remnants that nobody is still importing. True once none is left."""
    query = sa.select(c.id, c.entries).where(c.server_id == store.server_id, _TO_CLEAR)
    found = store.execute(query.limit(_CHARACTERS_PER_BATCH)).all()
    room, whole = ENTRIES_PER_BATCH, []
    for remnant in found:
        if remnant.entries > room:
            _shorten_ledger(store, remnant.id, remnant.entries - room)
            break
        whole.append(remnant.id)
        room -= remnant.entries
    store.execute(sa.delete(characters).where(c.id.in_(whole)))
    return len(whole) == len(found) < _CHARACTERS_PER_BATCH


def erase_server_batch(store: Store) -> bool:
    """Turn all of a server's characters into remnants, and delete some. True once the server is gone."""
    _make(store, (c.server_id == store.server_id) & ~_TO_CLEAR)
    finished = clear_batch(store)
    if finished:
        servers.erase(store)
    return finished


def _make(store: Store, which: sa.ColumnElement[bool]) -> int:
    count: int = store.execute(sa.select(sa.func.count()).where(which, ~IS_REMNANT)).scalar_one()
    members = party_members.c.character_id.in_(sa.select(c.id).where(which))
    store.execute(sa.delete(party_members).where(members))
    blank: dict[str, Any] = {"owner_name": "", "name_key": "", "description": "", "notes": "", "draft": None}
    blank |= {"open_update": None, "update_waits": False}
    store.execute(sa.update(characters).where(which).values(owner_id=NOBODY, **MARKS, **blank))
    return count


def _shorten_ledger(store: Store, character_id: int, keep: int) -> None:
    """Delete from the end, and keep the totals true to what is left."""
    of_it = ledger.c.character_id == character_id
    store.execute(sa.delete(ledger).where(of_it, ledger.c.number > keep))
    balance = sa.select(ledger.c.balance).where(of_it, ledger.c.number == keep).scalar_subquery()
    totals = {"entries": keep, "xp": sa.func.coalesce(balance, 0)}
    store.execute(sa.update(characters).where(c.id == character_id).values(totals))
