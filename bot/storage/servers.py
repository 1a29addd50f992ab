"""A server's settings and the versions of games that it keeps."""

from dataclasses import asdict, fields

from sqlalchemy import bindparam, delete, select, update

from bot.records import Server
from bot.storage.store import Store, insert_into
from bot.storage.tables import characters, game_versions, servers
from core_rules.game.definition import Game

_SELECT = select(*(servers.c[each.name] for each in fields(Server))).where(
    servers.c.id == bindparam("server")
)
_LOCK = _SELECT.with_for_update()


def load(store: Store) -> Server:
    row = store.execute(_SELECT, server=store.server_id).first()
    return Server(*row) if row else Server()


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
    store.execute(delete(characters).where(characters.c.server_id == store.server_id))
    store.execute(delete(servers).where(servers.c.id == store.server_id))


def keep_version(store: Store, game: Game, source: str | None = None) -> None:
    new = insert_into(store.connection, game_versions).values(
        server_id=store.server_id, digest=game.digest, definition=game.definition, source=source
    )
    if source is None:
        store.execute(new.on_conflict_do_nothing())
    else:
        store.execute(
            new.on_conflict_do_update(index_elements=["server_id", "digest"], set_={"source": source})
        )


def version_definition(store: Store, digest: str) -> str:
    return _version(store, digest, "definition")


def version_source(store: Store, digest: str) -> str:
    return _version(store, digest, "source")


def _version(store: Store, digest: str, column: str) -> str:
    query = select(game_versions.c[column]).where(
        game_versions.c.server_id == store.server_id, game_versions.c.digest == digest
    )
    return str(store.execute(query).scalar_one())
