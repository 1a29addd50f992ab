"""A server's characters in the roster's groups, read one page at a time."""

from collections import Counter
from collections.abc import Collection
from enum import Enum, auto

import sqlalchemy as sa

from bot.records.stored import Character, Status
from bot.storage.queries.characters import fetch
from bot.storage.store import Store
from bot.storage.tables import characters, parties, party_members

c, member = characters.c, party_members.c


class Group(Enum):
    """In the roster's order: those who need a GM come first."""

    WAITING = auto()
    UPDATED = auto()
    """Their update waits. They are in play meanwhile, and so in one of the later groups too."""
    BUILDING = auto()
    IN_NO_PARTY = auto()
    IN_A_PARTY = auto()
    NPCS = auto()
    RETIRED = auto()


_PLAYED = (c.status == Status.ACTIVE) & (c.npc == sa.false())
_HAS_A_PARTY = sa.exists().where(member.character_id == c.id)
_BELONGS = {
    Group.WAITING: c.status == Status.PENDING,
    Group.UPDATED: (c.update_waits == sa.true()) & (c.status == Status.ACTIVE),
    Group.BUILDING: c.status == Status.DRAFT,
    Group.IN_NO_PARTY: _PLAYED & ~_HAS_A_PARTY,
    Group.IN_A_PARTY: _PLAYED & _HAS_A_PARTY,
    Group.NPCS: (c.status == Status.ACTIVE) & (c.npc == sa.true()),
    Group.RETIRED: c.status == Status.RETIRED,
}
_HERE = c.server_id == sa.bindparam("server")
# Counting from the parties' side costs nothing for the many characters who are in none.
_PARTY_MEMBERS = (
    sa.select(member.character_id).join(parties).where(parties.c.server_id == sa.bindparam("server"))
)
_COUNT = sa.select(sa.func.count()).select_from(characters)
_COUNTED_ALONE = (Group.WAITING, Group.UPDATED, Group.BUILDING, Group.NPCS, Group.RETIRED)
_SIZES = sa.select(
    _COUNT.where(_HERE, _PLAYED).scalar_subquery(),
    _COUNT.where(c.id.in_(_PARTY_MEMBERS), _PLAYED).scalar_subquery(),
    *(_COUNT.where(_HERE, _BELONGS[group]).scalar_subquery() for group in _COUNTED_ALONE),
)


def sizes(store: Store) -> Counter[Group]:
    """How many characters each group has."""
    played, in_a_party, *others = store.execute(_SIZES, server=store.server_id).one()
    result = Counter(dict(zip(_COUNTED_ALONE, others, strict=True)))
    result[Group.IN_A_PARTY] = in_a_party
    result[Group.IN_NO_PARTY] = played - in_a_party
    return result


def members(store: Store, group: Group, skip: int, most: int) -> list[Character]:
    """A stretch of a group in order of name, with NPCs last."""
    query = sa.select(characters).where(c.server_id == store.server_id, _BELONGS[group])
    return fetch(store, query.order_by(c.npc, c.name_key, c.id).offset(skip).limit(most))


def party_names(store: Store, character_ids: Collection[int]) -> dict[int, list[str]]:
    """The names of the parties that each of these characters is in."""
    query = (
        sa.select(member.character_id, parties.c.name)
        .join(parties)
        .where(member.character_id.in_(character_ids), parties.c.server_id == store.server_id)
        .order_by(parties.c.name_key)
    )
    result: dict[int, list[str]] = {}
    for character_id, name in store.execute(query):
        result.setdefault(character_id, []).append(name)
    return result
