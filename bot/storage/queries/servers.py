"""A server's settings and the versions of games and the add-ons that it keeps."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, fields, replace

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, insert, select, update

from bot.files.file_reading import Version
from bot.records.stored import Server
from bot.storage.queries import deltas
from bot.storage.store import Store, insert_into
from bot.storage.tables import add_ons, bundled_versions, characters, game_versions, servers
from core_rules.engine.game import Game
from core_rules.files.game_file import bundled_games
from core_rules.rulebook.add_ons import AddOn

_SETTINGS = [each.name for each in fields(Server)]
_SELECT = select(*(servers.c[name] for name in _SETTINGS)).where(servers.c.id == bindparam("server"))
_LOCK = _SELECT.with_for_update()


def load(store: Store) -> Server:
    """The settings, or the defaults for a server that has stored nothing."""
    row = store.execute(_SELECT, server=store.server_id).first()
    if row is None:
        return Server()
    return Server(*row)


def lock(store: Store) -> Server:
    """The settings, with the server's row held until the transaction ends."""
    row = store.execute(_LOCK, server=store.server_id).first()
    if row is None:
        new = insert_into(store.connection, servers).values(id=store.server_id, **asdict(Server()))
        store.execute(new.on_conflict_do_nothing())
        row = store.execute(_LOCK, server=store.server_id).one()
    return Server(*row)


def save(store: Store, server: Server) -> None:
    store.execute(update(servers).where(servers.c.id == store.server_id).values(asdict(server)))


def erase(store: Store) -> None:
    """Delete everything that is stored for the server."""
    store.execute(delete(characters).where(characters.c.server_id == store.server_id))
    store.execute(delete(servers).where(servers.c.id == store.server_id))


def keep_version(store: Store, game: Game | Version, source: str | None = None) -> None:
    """Store a version that a character or an upload is about to name. `source` is an upload's file."""
    if store.execute(select(game_versions.c.digest).where(_is_version(store, game.digest))).first() is None:
        row = {"server_id": store.server_id, "digest": game.digest, **_stored_form(store, game)}
        store.execute(insert(game_versions).values(row))
    if source is not None:
        store.execute(update(game_versions).where(_is_version(store, game.digest)).values(source=source))


def _stored_form(store: Store, game: Game | Version) -> dict[str, str]:
    """All servers share one copy of a bundled game. Each keeps only what is its own, such as a house rule."""
    bundled = bundled_games().get(game.id)
    if bundled is None:
        return {"definition": game.as_json}
    key = _hash(bundled.as_json)
    if store.execute(select(bundled_versions.c.hash).where(bundled_versions.c.hash == key)).first() is None:
        new = insert_into(store.connection, bundled_versions).values(hash=key, definition=bundled.as_json)
        store.execute(new.on_conflict_do_nothing())
    return {"bundled": key, "definition": deltas.between(bundled.as_json, game.as_json)}


def drop_unused_versions(store: Store, server: Server) -> None:
    """Delete the versions that no character or upload names, and the files of uploads since replaced."""
    not_installed = (
        game_versions.c.server_id == store.server_id,
        game_versions.c.digest.not_in(list(server.uploads.values())),
    )
    store.execute(delete(game_versions).where(*not_installed, ~_has_characters()))
    with_source = update(game_versions).where(*not_installed, game_versions.c.source.is_not(None))
    store.execute(with_source.values(source=None))


def with_unused_versions(connection: Connection) -> list[int]:
    """The ids of the servers on which `drop_unused_versions` has something to do."""
    query = (
        select(game_versions.c.server_id, game_versions.c.digest, servers.c.uploads)
        .join(servers)
        .where(game_versions.c.source.is_not(None) | ~_has_characters())
    )
    rows = connection.execute(query)
    return sorted({row.server_id for row in rows if row.digest not in row.uploads.values()})


def _has_characters() -> ColumnElement[bool]:
    """Deleted characters count, since they can be restored."""
    digest = game_versions.c.digest
    return exists().where(
        characters.c.server_id == game_versions.c.server_id,
        (characters.c.game_digest == digest) | (characters.c.last_rules_digest == digest),
    )


def version_definition(store: Store, digest: str) -> str:
    """A version's whole model, as JSON."""
    with_bundled = game_versions.outerjoin(
        bundled_versions, game_versions.c.bundled == bundled_versions.c.hash
    )
    query = select(game_versions.c.definition, bundled_versions.c.definition).select_from(with_bundled)
    own, bundled = store.execute(query.where(_is_version(store, digest))).one()
    return str(own) if bundled is None else deltas.applied(bundled, own)


def version_source(store: Store, digest: str) -> str:
    """The file of an installed upload, as it was sent."""
    return str(store.execute(select(game_versions.c.source).where(_is_version(store, digest))).scalar_one())


def _is_version(store: Store, digest: str) -> ColumnElement[bool]:
    return (game_versions.c.server_id == store.server_id) & (game_versions.c.digest == digest)


def add_on(store: Store, digest: str) -> AddOn:
    query = select(add_ons.c.definition).where(
        add_ons.c.server_id == store.server_id, add_ons.c.digest == digest
    )
    return AddOn.model_validate_json(store.execute(query).scalar_one())


def with_add_ons(store: Store, server: Server, game_id: str, kept: Sequence[AddOn]) -> Server:
    """Store these in place of a game's add-ons. Gives the settings that name them, which must be saved."""
    ours = add_ons.c.server_id == store.server_id
    store.execute(delete(add_ons).where(ours, add_ons.c.digest.in_(server.add_ons.get(game_id, []))))
    digests = {key: each for key, each in server.add_ons.items() if key != game_id}
    for each in kept:
        definition = each.model_dump_json()
        digest = _hash(definition)
        store.execute(insert(add_ons).values(server_id=store.server_id, digest=digest, definition=definition))
        digests.setdefault(game_id, []).append(digest)
    return replace(server, add_ons=digests)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
