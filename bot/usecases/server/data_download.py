"""The files in a /privacy download. They are made one at a time, since together they may be very large."""

from collections.abc import AsyncIterator
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from pydantic_core import to_json

from bot.application.request import Request, reads
from bot.files.downloads import file_name
from bot.records.stored import Character
from bot.storage.queries import characters, parties, personal_data, roll_counts, servers, tickets
from bot.storage.queries.remnants import ENTRIES_PER_BATCH
from bot.storage.queries.tickets import TicketKind
from bot.usecases.characters import export
from bot.usecases.runner import Run
from core_rules.rulebook.add_ons import AddOn

Document = dict[str, Any]
# Each file's path in the archive, with its content.
Files = AsyncIterator[tuple[str, bytes]]
_NOT_ACTIONS = {TicketKind.ROLL, TicketKind.NOTICE, TicketKind.GM}


async def own_files(run: Run) -> Files:
    """Everything that the server holds about the actor."""
    about, character_ids = await run(_about_person)
    async for file in _character_files(run, character_ids, about):
        yield file
    deeds, last_row = await run(_entries_for_others, 0)
    about["entries_made_for_others"] = deeds
    yield "you.json", _json(about)
    number = 1
    while len(deeds) == ENTRIES_PER_BATCH:
        deeds, last_row = await run(_entries_for_others, last_row)
        number += 1
        yield f"you-continued-{number}.json", _json({"entries_made_for_others": deeds})


async def server_files(run: Run) -> Files:
    """Everything that the server holds, for an admin."""
    about, character_ids = await run(_about_server)
    async for file in _character_files(run, character_ids, about):
        yield file
    yield "server.json", _json(about)
    for game_id in about["settings"]["uploads"]:
        if source := await run(_game_source, game_id):
            yield f"games/{game_id}.toml", source.encode()
    for game_id in about["settings"]["add_ons"]:
        for add_on in await run(_add_ons, game_id):
            yield f"add-ons/{game_id}/{add_on.id}.toml", add_on.source.encode()


async def _character_files(run: Run, character_ids: list[int], about: Document) -> Files:
    """Each character's file. What a file has no place for is listed in `about`."""
    memberships = await run(_memberships)
    about["characters"] = []
    for character_id in character_ids:
        started = await run(_start_file, character_id)
        if started is None:
            continue
        path = f"characters/{character_id}-{file_name(started.character.name, 'json')}"
        listing = _listing(started.character, memberships.get(character_id, []))
        about["characters"].append({"file": path, **listing})
        whole = await export.finish(run, started)
        yield path, whole.data
        if started.portrait:
            yield f"portraits/{character_id}-{file_name(started.character.name, 'webp')}", started.portrait
        if short := await export.shortened(run, started, whole):
            yield f"{path.removesuffix('.json')}-to-import.json", short.data


@reads
def _about_person(request: Request) -> tuple[Document, list[int]]:
    store, me = request.store, request.actor.user_id
    about = {
        "server_id": _id(request.actor.server_id),
        "user_id": _id(me),
        # NPCs are the campaign's, and secret from somebody who is no longer its GM.
        "npcs_made": len(personal_data.character_ids(store, me, npcs=True)),
        "unconfirmed_actions": tickets.held_by(store, me, set(TicketKind) - _NOT_ACTIONS),
        "secret_rolls": tickets.held_by(store, me, [TicketKind.ROLL]),
        "notices": [each["text"] for each in tickets.held_by(store, me, [TicketKind.NOTICE])],
        "times_rolled_at_creation": roll_counts.of_player(store, me),
        "remembered_as_gm": bool(tickets.held_by(store, me, [TicketKind.GM])),
    }
    return about, personal_data.character_ids(store, me, npcs=False)


@reads
def _about_server(request: Request) -> tuple[Document, list[int]]:
    request.require_admin()
    settings = asdict(request.server)
    for key in settings:
        if key.endswith("_id"):
            settings[key] = _id(settings[key])
    about = {
        "server_id": _id(request.actor.server_id),
        "settings": settings,
        "parties": [each.name for each in parties.visible(request.store, None)],
        "times_rolled_at_creation": roll_counts.of_server(request.store),
    }
    return about, personal_data.character_ids(request.store, None)


@reads
def _memberships(request: Request) -> dict[int, list[str]]:
    return parties.names_by_character(request.store)


@reads
def _start_file(request: Request, character_id: int) -> export.Started | None:
    """None for a character that has been erased, or handed to somebody else, since the download began."""
    character = characters.get(request.store, character_id)
    if character is None or not character.name:
        return None
    if character.owner_id != request.actor.user_id and not request.actor.manages_server:
        return None
    return export.start(request, character)


@reads
def _game_source(request: Request, game_id: str) -> str | None:
    if digest := request.server.uploads.get(game_id):
        return servers.version_source(request.store, digest)
    return None


@reads
def _add_ons(request: Request, game_id: str) -> list[AddOn]:
    return request.games.add_ons(game_id)


@reads
def _entries_for_others(request: Request, after: int) -> tuple[list[Document], int]:
    """What they did to other people's characters, without those characters' names or balances."""
    deeds = []
    for row in personal_data.entries_for_others(request.store, request.actor.user_id, after):
        at = row.made_at and datetime.fromtimestamp(row.made_at, UTC).isoformat()
        facts = {key: getattr(row, key) for key in ("kind", "xp", "stat", "points", "reason")}
        facts |= {key: getattr(row, key) for key in ("pool", "pool_points", "written") if getattr(row, key)}
        deeds.append(facts | {"by": row.by_name, "at": at})
        after = row.id
    return deeds, after


def _listing(character: Character, party_names: list[str]) -> Document:
    return {
        "name": character.name,
        "player": character.owner_name,
        "player_id": _id(character.owner_id),
        "status": character.status,
        "active": character.in_use,
        "parties": party_names,
        "channel_id": _id(character.channel_id),
        "thread_id": _id(character.thread_id),
        "panel_id": _id(character.panel_id),
        "finished_at": character.finished_at,
        "deleted_at": character.deleted_at,
        "import_notes": character.import_notes,
        "last_rolls": {key: last.roll for key, last in character.last_rolls.items()},
        "wizard": character.draft,
        "update": character.open_update,
    }


def _id(discord_id: int | None) -> str | None:
    """As text, since JavaScript rounds large numbers."""
    return str(discord_id) if discord_id else None


def _json(document: Document) -> bytes:
    return to_json(document, indent=1)
