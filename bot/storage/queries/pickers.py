"""Stretches of the lists that a GM picks characters from. Each stops reading once its page is full."""

import sqlalchemy as sa

from bot.records.stored import Character, Status
from bot.storage.queries.characters import fetch
from bot.storage.store import Store
from bot.storage.tables import characters, party_members

c, member = characters.c, party_members.c


def in_play(store: Store, skip: int, most: int) -> list[Character]:
    """Players' characters that are in play."""
    return _stretch(store, skip, most, c.server_id == store.server_id, c.status == Status.ACTIVE, ~c.npc)


def outside_party(store: Store, party_id: int, skip: int, most: int) -> list[Character]:
    """Finished characters that are not in a party."""
    finished = c.status.not_in([Status.DRAFT, Status.DELETED])
    is_member = sa.exists().where(member.party_id == party_id, member.character_id == c.id)
    return _stretch(store, skip, most, c.server_id == store.server_id, finished, ~is_member)


def inside_party(store: Store, party_id: int, skip: int, most: int) -> list[Character]:
    """A party's members, the deleted included."""
    members = sa.select(member.character_id).where(member.party_id == party_id)
    # "+ 0" keeps SQLite from walking the whole server in name order to find them.
    return _stretch(store, skip, most, c.server_id + 0 == store.server_id, c.id.in_(members))


def _stretch(store: Store, skip: int, most: int, *conditions: sa.ColumnElement[bool]) -> list[Character]:
    query = sa.select(characters).where(*conditions).order_by(c.name_key, c.id)
    return fetch(store, query.offset(skip).limit(most))
