"""Downloading and erasing a person's data, or a server's."""

from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from bot.app import App
from bot.records import Actor, Character
from bot.request import Request, reads, writes
from bot.storage import characters, instance, ledger, leftovers, parties, servers, tickets
from bot.storage.characters import Among
from bot.usecases.characters import import_export
from core_rules.model.ledger import Entry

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


async def erase_everywhere(app: App, user_id: int) -> list[int]:
    """For a host who is asked to erase somebody. Gives the count of characters erased on each server."""
    known = await app.database.read(partial(instance.servers_knowing, user_id=user_id))
    erased = [(await app.run(Actor(server_id, user_id), erase_own))[0] for server_id in known]
    await clear_residue(app)
    return erased


async def clear_residue(app: App) -> None:
    """Follows an erasure, once it has committed."""
    await app.database.empty_log()


@reads
def own_data(request: Request) -> Bundle:
    store, me = request.store, request.actor.user_id
    owned = characters.among(store, Among(owner_id=me))
    own = [each for each in owned if not each.npc]
    own_ids = {each.id for each in own}
    # What they did to other people's characters, without those characters' names or balances.
    made = [p.entry for p in ledger.made_by(store, me) if p.character_id not in own_ids]
    about = {
        "user_id": str(me),
        # NPCs are the campaign's, and secret from somebody who is no longer its GM.
        "npcs_made": len(owned) - len(own),
        "entries_made_for_others": [_deed(entry) for entry in made],
        "unconfirmed_actions": tickets.held_by(store, me),
    }
    return _bundle(request, own, "you.json", about)


@reads
def server_data(request: Request) -> Bundle:
    request.require_admin()
    store = request.store
    settings = asdict(request.server)
    about = {
        "settings": settings | {key: _id(value) for key, value in settings.items() if key.endswith("_id")},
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
    leftovers.drop_orphaned_edits(store.connection, store.server_id)
    servers.drop_unused_versions(store, request.server)
    return erased


@reads
def may_erase_server(request: Request) -> int:
    request.require_admin()
    return len(characters.among(request.store, Among()))


@writes
def erase_server(request: Request) -> None:
    request.require_admin()
    servers.erase(request.store)


def _id(discord_id: int | None) -> str | None:
    """As text, since JavaScript rounds large numbers."""
    return str(discord_id) if discord_id else None


def _deed(entry: Entry) -> dict[str, Any]:
    facts = {key: getattr(entry, key) for key in ("kind", "xp", "stat", "points", "reason", "by")}
    return facts | {"at": entry.at and entry.at.isoformat()}


def _bundle(request: Request, found: list[Character], index_name: str, about: dict[str, Any]) -> Bundle:
    memberships = parties.names_by_character(request.store)
    index = [
        {
            "file": f"characters/{each.id}.json",
            "name": each.name,
            "player": each.owner_name,
            "player_id": _id(each.owner_id),
            "status": each.status,
            "active": each.in_use,
            "parties": memberships.get(each.id, []),
            "channel_id": _id(each.channel_id),
            "thread_id": _id(each.thread_id),
            "panel_id": _id(each.panel_id),
            "finished_at": each.finished_at,
            "deleted_at": each.deleted_at,
            "import_notes": each.import_notes,
            "wizard": each.draft and asdict(each.draft),
        }
        for each in found
    ]
    sheets = {f"characters/{each.id}.json": import_export.document(request, each) for each in found}
    return {index_name: {"server_id": str(request.actor.server_id), **about, "characters": index}, **sheets}
