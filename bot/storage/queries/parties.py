"""Parties and who is in them."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.records.stored import Party, Status
from bot.storage.store import Store, insert_into
from bot.storage.tables import characters, parties, party_members
from core_rules.text.cleaning import name_key

c, member = parties.c, party_members.c


def visible(store: Store, player_id: int | None) -> list[Party]:
    """All parties or, given a player, those that they have a character in, counted without NPCs."""
    members = (
        sa.select(sa.func.count())
        .select_from(party_members.join(characters))
        .where(member.party_id == c.id, characters.c.status != Status.DELETED)
    )
    conditions = [c.server_id == store.server_id]
    if player_id is not None:
        members = members.where(~characters.c.npc)
        conditions.append(members.where(characters.c.owner_id == player_id).scalar_subquery() > 0)
    query = sa.select(c.id, c.name, members.scalar_subquery()).where(*conditions).order_by(c.name_key)
    return [Party(*row) for row in store.connection.execute(query)]


def names_by_character(store: Store) -> dict[int, list[str]]:
    query = sa.select(member.character_id, c.name).join(parties).where(c.server_id == store.server_id)
    result: dict[int, list[str]] = {}
    for character_id, name in store.connection.execute(query.order_by(c.name_key)):
        result.setdefault(character_id, []).append(name)
    return result


def insert(store: Store, name: str) -> Party:
    new = sa.insert(parties).values(server_id=store.server_id, name=name, name_key=name_key(name))
    return Party(store.execute(new.returning(c.id)).scalar_one(), name)


def rename(store: Store, party: Party, name: str) -> None:
    store.execute(sa.update(parties).where(_is(store, party)).values(name=name, name_key=name_key(name)))


def remove(store: Store, party: Party) -> None:
    store.execute(sa.delete(parties).where(_is(store, party)))


def add_members(store: Store, party: Party, character_ids: Collection[int]) -> None:
    if character_ids:
        rows = [{"party_id": party.id, "character_id": each} for each in character_ids]
        store.connection.execute(insert_into(store.connection, party_members).on_conflict_do_nothing(), rows)


def remove_members(store: Store, party: Party, character_ids: Collection[int]) -> None:
    store.execute(
        sa.delete(party_members).where(member.party_id == party.id, member.character_id.in_(character_ids))
    )


def _is(store: Store, party: Party) -> sa.ColumnElement[bool]:
    return (c.id == party.id) & (c.server_id == store.server_id)
