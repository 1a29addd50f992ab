"""Portraits. A character's own row says whether it has one, so that most requests never look here."""

import hashlib

import sqlalchemy as sa

from bot.files.portraits import Pictures
from bot.records.stored import Character
from bot.storage import tables
from bot.storage.queries import characters
from bot.storage.store import Store
from bot.storage.tables import portraits

c = portraits.c


def picture(store: Store, character: Character) -> bytes | None:
    return _read(store, character, c.picture)


def thumbnail(store: Store, character: Character) -> bytes | None:
    return _read(store, character, c.thumbnail)


def put(store: Store, character: Character, pictures: Pictures | None) -> Character:
    """Replace a character's portrait, or with None remove it."""
    store.execute(sa.delete(portraits).where(_of(store, character)))
    if pictures is None:
        return characters.update(store, character, portrait="")
    whole, small = pictures
    owners = {"server_id": store.server_id, "character_id": character.id}
    store.execute(sa.insert(portraits), **owners, picture=whole, thumbnail=small)
    return characters.update(store, character, portrait=hashlib.sha256(whole).hexdigest()[:12])


def bytes_of_owner(store: Store, owner_id: int) -> int:
    """The size of the portraits of somebody's characters."""
    size = sa.func.sum(sa.func.length(c.picture) + sa.func.length(c.thumbnail))
    owned = (tables.characters.c.owner_id == owner_id) & (tables.characters.c.server_id == store.server_id)
    return store.execute(sa.select(size).join_from(portraits, tables.characters).where(owned)).scalar() or 0


def _read(store: Store, character: Character, column: sa.ColumnElement[bytes]) -> bytes | None:
    if not character.portrait:
        return None
    found: bytes | None = store.execute(sa.select(column).where(_of(store, character))).scalar()
    return found


def _of(store: Store, character: Character) -> sa.ColumnElement[bool]:
    return (c.character_id == character.id) & (c.server_id == store.server_id)
