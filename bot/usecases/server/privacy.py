"""Erasing a person's data, or a server's.

Each erasure is one use case, repeated until it has finished. The first round takes every character out of
sight, and for most people it is the only one.
"""

from dataclasses import dataclass
from functools import partial

from bot.application.app import App
from bot.application.request import Request, reads, writes
from bot.records.stored import Actor
from bot.storage.queries import instance, leftovers, personal_data, remnants, roll_counts, servers, tickets
from bot.usecases.runner import Run, run_as, until_finished


@dataclass(frozen=True)
class Holdings:
    characters: int
    is_admin: bool


@reads
def holdings(request: Request) -> Holdings:
    """What the /privacy screen shows."""
    own = personal_data.character_ids(request.store, request.actor.user_id, npcs=False)
    return Holdings(len(own), request.actor.manages_server)


async def appearances(app: App, actor: Actor, everywhere: bool) -> list[Actor]:
    """The person on this server, or on each that holds data of theirs, with no rights beyond their own."""
    if not everywhere:
        return [actor]
    known = await app.database.read(partial(instance.servers_knowing, user_id=actor.user_id))
    return [Actor(server_id, actor.user_id) for server_id in known or [actor.server_id]]


async def erase_own(run: Run, everywhere: bool) -> int:
    """Erase the actor from one server, and count their characters. `everywhere` says what they asked for."""
    erased, finished = 0, False
    while not finished:
        count, finished = await run(_erase_own_batch, everywhere)
        erased += count
    return erased


async def erase_everywhere(app: App, user_id: int) -> list[int]:
    """For a host who is asked to erase somebody. Gives the count of characters erased on each server.

    SQLite's log is left for the bot to empty at its next sweep. If no bot runs, closing empties it.
    """
    erased = []
    for server_id in await app.database.read(partial(instance.servers_knowing, user_id=user_id)):
        erased.append(await erase_own(run_as(app, Actor(server_id, user_id)), everywhere=True))
    if not erased:  # their id may still be in somebody's export
        now = int(app.clock())
        await app.database.write(partial(personal_data.note_erasure, server_id=None, user_id=user_id, at=now))
    return erased


@reads
def may_erase_server(request: Request) -> int:
    """How many characters an admin is about to erase."""
    request.require_admin()
    return len(personal_data.character_ids(request.store, None))


async def erase_server(run: Run) -> None:
    """Erase everything on an admin's server."""
    await until_finished(run, _erase_server_batch)


@writes
def _erase_own_batch(request: Request, everywhere: bool) -> tuple[int, bool]:
    """Other players' ledgers keep every entry that this person made, without their name."""
    store, me = request.store, request.actor.user_id
    personal_data.note_erasure(store.connection, None if everywhere else store.server_id, me, request.now)
    erased = remnants.make_of_owner(store, me)
    tickets.erase_holder(store, me)
    roll_counts.erase(store, me)
    finished = remnants.clear_batch(store) and personal_data.anonymise_batch(store, me)
    if finished:
        leftovers.drop_orphaned_tickets(store.connection, store.server_id)
        servers.drop_unused_versions(store, request.server)
    return erased, finished


@writes
def _erase_server_batch(request: Request) -> bool:
    request.require_admin()
    return remnants.erase_server_batch(request.store)
