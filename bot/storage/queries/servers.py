"""A server's settings and the versions of games that it keeps."""

from dataclasses import asdict, fields

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, select, update

from bot.files.file_reading import Version
from bot.records.stored import Server
from bot.storage.store import Store, insert_into
from bot.storage.tables import characters, game_versions, servers
from core_rules.engine.game import Game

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
    new = insert_into(store.connection, game_versions).values(
        server_id=store.server_id, digest=game.digest, definition=game.as_json, source=source
    )
    if source is None:
        store.execute(new.on_conflict_do_nothing())
    else:
        store.execute(
            new.on_conflict_do_update(index_elements=["server_id", "digest"], set_={"source": source})
        )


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
    return _version(store, digest, "definition")


def version_source(store: Store, digest: str) -> str:
    """The file of an installed upload, as it was sent."""
    return _version(store, digest, "source")


def _version(store: Store, digest: str, column: str) -> str:
    query = select(game_versions.c[column]).where(
        game_versions.c.server_id == store.server_id, game_versions.c.digest == digest
    )
    return str(store.execute(query).scalar_one())
