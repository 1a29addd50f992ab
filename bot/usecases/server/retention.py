"""Forgetting what is no longer needed: removed servers, deleted characters, old tickets and unused games."""

import logging
from collections.abc import Callable
from functools import partial

from bot.application.app import App
from bot.application.request import Request, writes
from bot.records.stored import GRACE_SECONDS, Actor
from bot.storage.queries import instance, leftovers, remnants, servers, tickets
from bot.usecases.runner import run_as, until_finished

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
            await until_finished(run_as(app, Actor(key, 0)), _purge_server_batch)
    expired = partial(remnants.servers_with_expired, deleted_before=now - GRACE_SECONDS)
    for server_id in await app.database.read(expired):
        await until_finished(run_as(app, Actor(server_id, 0)), _purge_expired_batch)
    await app.database.write(leftovers.drop_orphaned_tickets)
    await app.database.write(partial(tickets.expire, now=now))
    for server_id in await app.database.read(servers.with_unused_versions):
        await app.run(Actor(server_id, 0), _drop_unused_versions)
    await app.database.empty_log()


@writes
def _drop_unused_versions(request: Request) -> None:
    servers.drop_unused_versions(request.store, request.server)


@writes
def _purge_expired_batch(request: Request) -> bool:
    remnants.make_of_expired(request.store, deleted_before=request.now - GRACE_SECONDS)
    return remnants.clear_batch(request.store)


@writes
def _purge_server_batch(request: Request) -> bool:
    store = request.store
    # Read again under the lock: the bot may have been invited back since the sweep began.
    at = instance.removal_times(store.connection, store.server_id)[store.server_id]
    if at is None or request.now - at <= GRACE_SECONDS:
        return True
    finished = remnants.erase_server_batch(store)
    if finished:
        log.info("Erased server %s, whose grace period is over", store.server_id)
    return finished
