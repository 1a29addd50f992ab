"""Characters and drafts."""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import Any

import sqlalchemy as sa

from bot.records.draft_record import draft_from_json, draft_to_json, update_from_json, update_to_json
from bot.records.stored import Character, Status, label_of
from bot.storage.store import Store, total_bytes
from bot.storage.tables import characters, party_members
from core_rules.character.build import Build
from core_rules.character.ledger import Progress
from core_rules.text.cleaning import name_key
from core_rules.text.name_lists import COMMAS, SEMICOLONS

c = characters.c
_THIS_ONE = (c.id == sa.bindparam("character")) & (c.server_id == sa.bindparam("server"))
_GET = sa.select(characters).where(_THIS_ONE)
_UPDATE = sa.update(characters).where(_THIS_ONE)

_PARTS = {"build": Build, "progress": Progress}  # each of their fields has a column

SHARED = (Status.ACTIVE, Status.RETIRED)


@dataclass(frozen=True)
class Among:
    """A set of a server's characters."""

    statuses: Collection[Status] = tuple(Status)
    owner_id: int | None = None
    npcs: bool = True
    shared_or_owned_by: int | None = None
    npc_or_owned_by: int | None = None
    ids: Collection[int] | None = None
    party_id: int | None = None
    outside_party_id: int | None = None
    companions_of: int | None = None
    """A player's own characters, and those in a party with one of them. An NPC is nobody's own."""


def get(store: Store, character_id: int) -> Character | None:
    row = store.execute(_GET, character=character_id, server=store.server_id).first()
    if row is None:
        return None
    return _from_columns(row._asdict())


def among(store: Store, group: Among, skip: int | None = None, most: int | None = None) -> list[Character]:
    """The set's characters in order of name, or a stretch of them."""
    return fetch(store, _select(store, group).offset(skip).limit(most))


def named(store: Store, group: Among, name: str) -> list[Character]:
    """Those whose name is a spelling of this one."""
    return fetch(store, _select(store, group).where(c.name_key == name_key(name)))


def starting(store: Store, group: Among, typed: str, most: int) -> list[Character]:
    """Those whose name starts with the text."""
    prefix = c.name_key.startswith(name_key(typed), autoescape=True)
    return fetch(store, _select(store, group).where(prefix).limit(most))


def containing(store: Store, group: Among, typed: str, most: int) -> list[Character]:
    """Those whose name has the text in it."""
    part = c.name_key.contains(name_key(typed), autoescape=True)
    return fetch(store, _select(store, group).where(part).limit(most))


def names(store: Store, group: Among, most: int = 5000) -> list[str]:
    return list(store.execute(_select(store, group).with_only_columns(c.name).limit(most)).scalars())


def written_bytes(store: Store, group: Among) -> int:
    """The size of the set's texts, own entries and belongings together."""
    return total_bytes(store, _select(store, group), (c.texts, c.own, c.written, c.inventory))


def compound_names(store: Store, group: Among) -> list[str]:
    """Each name and label that a list of names could mistake for two."""
    marks = [column.contains(mark) for column in (c.name, c.owner_name) for mark in COMMAS + SEMICOLONS]
    query = _select(store, group).with_only_columns(c.name, c.owner_name, c.npc).where(sa.or_(*marks))
    found = []
    for name, owner_name, npc in store.execute(query.order_by(None)):
        found += [name, label_of(name, owner_name, npc)]
    return found


def insert(store: Store, character: Character) -> Character:
    values = _columns(character, vars(character).keys() - {"id"})
    new = sa.insert(characters).returning(c.id)
    return replace(character, id=store.execute(new, server_id=store.server_id, **values).scalar_one())


def update(store: Store, character: Character, **changes: Any) -> Character:
    """Write only the fields that are named, and give the character with them."""
    changed = replace(character, **changes)
    store.execute(_UPDATE, character=character.id, server=store.server_id, **_columns(changed, changes))
    return changed


def remove(store: Store, character: Character) -> None:
    store.execute(sa.delete(characters).where(_THIS_ONE), character=character.id, server=store.server_id)


def put_in_use(store: Store, character: Character) -> Character:
    """Make it its player's one active character."""
    store.execute(
        sa.update(characters).where(_owned(store, character.owner_id), c.in_use).values(in_use=False)
    )
    return update(store, character, in_use=True)


def rename_owner(store: Store, owner_id: int, name: str) -> None:
    """Give all of a player's characters their present nickname."""
    stale = sa.update(characters).where(_owned(store, owner_id), c.owner_name != name)
    store.execute(stale.values(owner_name=name))


def note_last_rules(store: Store, game_id: str, digest: str) -> None:
    """Record the version that a game's characters play by if the server loses that game."""
    of_the_game = sa.update(characters).where(c.server_id == store.server_id, c.game_id == game_id)
    store.execute(of_the_game.values(last_rules_digest=digest))


def _owned(store: Store, owner_id: int) -> sa.ColumnElement[bool]:
    return (c.owner_id == owner_id) & (c.server_id == store.server_id)


def _select(store: Store, group: Among) -> sa.Select[*tuple[Any, ...]]:
    # SQLite would walk the whole server in name order to find a few known rows. "+ 0" hides that index.
    server_id = c.server_id if group.ids is None and group.party_id is None else c.server_id + 0
    query = sa.select(characters).where(server_id == store.server_id, c.status.in_(group.statuses))
    if group.owner_id is not None:
        query = query.where(c.owner_id == group.owner_id)
    if not group.npcs:
        query = query.where(~c.npc)
    if group.shared_or_owned_by is not None:
        query = query.where((c.owner_id == group.shared_or_owned_by) | c.status.in_(SHARED))
    if group.npc_or_owned_by is not None:
        query = query.where((c.owner_id == group.npc_or_owned_by) | c.npc)
    if group.ids is not None:
        query = query.where(c.id.in_(group.ids))
    if group.party_id is not None:
        query = query.join(party_members).where(party_members.c.party_id == group.party_id)
    if group.outside_party_id is not None:
        member = party_members.c
        is_member = sa.exists().where(member.party_id == group.outside_party_id, member.character_id == c.id)
        query = query.where(~is_member)
    if group.companions_of is not None:
        query = query.where(c.id.in_(_companions(store, group.companions_of)))
    return query.order_by(c.name_key, c.id)


def _companions(store: Store, owner_id: int) -> sa.CompoundSelect[int]:
    owned, member = characters.alias("owned").c, party_members.c
    theirs = sa.select(owned.id).where(
        owned.owner_id == owner_id, owned.server_id == store.server_id, ~owned.npc
    )
    their_parties = sa.select(member.party_id).where(member.character_id.in_(theirs)).correlate(None)
    return sa.union(
        theirs, sa.select(member.character_id).where(member.party_id.in_(their_parties)).correlate(None)
    )


def fetch(store: Store, query: sa.Executable) -> list[Character]:
    """The characters in a query of whole rows."""
    return [_from_columns(row._asdict()) for row in store.execute(query)]


def _from_columns(values: dict[str, Any]) -> Character:
    """The character in a whole row. This uses up `values`."""
    del values["server_id"], values["name_key"]
    for part, kind in _PARTS.items():
        values[part] = kind(**{field.name: values.pop(field.name) for field in fields(kind)})
    values["status"] = Status(values["status"])
    values["restore_to"] = values["restore_to"] and Status(values["restore_to"])
    values["draft"] = values["draft"] and draft_from_json(values["draft"])
    values["open_update"] = values["open_update"] and update_from_json(values["open_update"])
    return Character(**values)


def field_values(part: Build | Progress) -> dict[str, Any]:
    """The values of the columns that hold a build or progress."""
    return {field.name: getattr(part, field.name) for field in fields(part)}


def _columns(character: Character, names: Collection[str]) -> dict[str, Any]:
    values = {name: getattr(character, name) for name in names}
    for part in _PARTS.keys() & names:
        values |= field_values(values.pop(part))
    if values.get("draft"):
        values["draft"] = draft_to_json(values["draft"])
    if values.get("open_update"):
        values["open_update"] = update_to_json(values["open_update"])
    if "name" in values:
        values["name_key"] = name_key(character.name)
    return values
