"""Forgetting what is no longer needed: removed servers, deleted characters, old tickets and unused games."""

import logging
from collections.abc import Callable
from functools import partial

from bot.app import App
from bot.records import GRACE_SECONDS, Actor
from bot.request import Request, writes
from bot.storage import instance, leftovers, servers, tickets

log = logging.getLogger(__name__)


async def note_removal(app: App, server_id: int) -> None:
    await app.database.write(partial(instance.mark_removed, server_ids=[server_id], at=int(app.clock())))


async def note_return(app: App, server_id: int) -> None:
    await app.database.write(partial(instance.mark_removed, server_ids=[server_id], at=None))


async def sweep(app: App, is_present: Callable[[int], bool | None]) -> None:
    """`is_present` says whether the bot is on a server, or None where this process cannot know."""
    now = int(app.clock())
    removed = await app.database.read(instance.removal_times)
    gone = [key for key, at in removed.items() if at is None and is_present(key) is False]
    back = [key for key, at in removed.items() if at is not None and is_present(key)]
    for server_ids, at in ((gone, now), (back, None)):
        await app.database.write(partial(instance.mark_removed, server_ids=server_ids, at=at))
    for key, at in removed.items():
        if at is not None and now - at > GRACE_SECONDS and is_present(key) is False:
            await app.run(Actor(key, 0), _purge_server)
    await app.database.write(partial(instance.purge_deleted_characters, before=now - GRACE_SECONDS))
    await app.database.write(leftovers.drop_orphaned_edits)
    await app.database.write(partial(tickets.expire, now=now))
    for server_id in await app.database.read(servers.with_unused_versions):
        await app.run(Actor(server_id, 0), _drop_unused_versions)
    await app.database.empty_log()


@writes
def _drop_unused_versions(request: Request) -> None:
    servers.drop_unused_versions(request.store, request.server)


@writes
def _purge_server(request: Request) -> None:
    store = request.store
    # Read again under the lock: the bot may have been invited back since the sweep began.
    at = instance.removal_times(store.connection, store.server_id)[store.server_id]
    if at is not None and request.now - at > GRACE_SECONDS:
        servers.erase(store)
        log.info("Erased server %s, whose grace period is over", store.server_id)
