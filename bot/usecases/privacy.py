"""Downloading and erasing a person's data, or a server's."""

from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from bot.app import App
from bot.records import Actor, Character
from bot.request import Request, reads, writes
from bot.storage import characters, instance, ledger, parties, servers, tickets
from bot.storage.characters import Among
from bot.usecases import files

# File names in a download, each with the document or text that goes in it.
Bundle = dict[str, dict[str, Any] | str]


@dataclass(frozen=True)
class Holdings:
    characters: int
    is_admin: bool


@reads
def holdings(request: Request) -> Holdings:
    own = characters.names(request.store, Among(owner_id=request.actor.user_id, npcs=False))
    return Holdings(len(own), request.actor.manages_server)


async def appearances(app: App, actor: Actor, everywhere: bool) -> list[Actor]:
    """The person on this server, or on each that holds data of theirs, with no rights beyond their own."""
    if not everywhere:
        return [actor]
    known = await app.database.read(partial(instance.servers_knowing, user_id=actor.user_id))
    return [Actor(server_id, actor.user_id) for server_id in known or [actor.server_id]]


@reads
def own_data(request: Request) -> Bundle:
    store, me = request.store, request.actor.user_id
    own = characters.among(store, Among(owner_id=me, npcs=False))
    own_ids = {each.id for each in own}
    # What they did to other people's characters, without those characters' names or balances.
    made = [p.entry for p in ledger.made_by(store, me) if p.character_id not in own_ids]
    about = {
        "user_id": str(me),
        "entries_made_for_others": [
            {"kind": e.kind, "xp": e.xp, "reason": e.reason, "at": e.at and e.at.isoformat(), "by": e.by}
            for e in made
        ],
        "unconfirmed_actions": tickets.held_by(store, me),
    }
    return _bundle(request, own, "you.json", about)


@reads
def server_data(request: Request) -> Bundle:
    request.require_admin()
    store = request.store
    about = {
        "settings": asdict(request.server),
        "parties": [each.name for each in parties.visible(store, None)],
    }
    games = {
        f"games/{key}.toml": servers.version_source(store, d) for key, d in request.server.uploads.items()
    }
    return {**_bundle(request, characters.among(store, Among()), "server.json", about), **games}


@writes
def erase_own(request: Request) -> int:
    """Other players' ledgers keep every entry that this person made, without their name."""
    store, me = request.store, request.actor.user_id
    erased = characters.erase_owner(store, me)
    ledger.anonymise(store, me)
    tickets.erase_holder(store, me)
    return erased


@reads
def may_erase_server(request: Request) -> int:
    request.require_admin()
    return len(characters.among(request.store, Among()))


@writes
def erase_server(request: Request) -> None:
    request.require_admin()
    servers.erase(request.store)


def _bundle(request: Request, found: list[Character], index_name: str, about: dict[str, Any]) -> Bundle:
    memberships = parties.names_by_character(request.store)
    index = [
        {
            "file": f"characters/{each.id}.json",
            "name": each.name,
            "player": each.owner_name,
            "player_id": str(each.owner_id),
            "status": each.status,
            "active": each.in_use,
            "parties": memberships.get(each.id, []),
            "channel_id": each.channel_id and str(each.channel_id),
            "thread_id": each.thread_id and str(each.thread_id),
            "finished_at": each.finished_at,
            "deleted_at": each.deleted_at,
            "wizard": each.draft and asdict(each.draft),
        }
        for each in found
    ]
    sheets = {f"characters/{each.id}.json": files.document(request, each) for each in found}
    return {index_name: {"server_id": str(request.actor.server_id), **about, "characters": index}, **sheets}
