"""Taking turns at the database, and being cancelled there."""

import asyncio
from functools import partial

import pytest

from bot.application.request import UseCase
from bot.fairness.fair_queue import FairQueue
from bot.storage.queries import characters, instance
from tests.engines import sqlite_only
from tests.faults.stored import outsider, rows
from tests.hosting import ALICE, running, start_draft


async def test_a_long_queue_of_writes_delays_another_server_by_a_few_at_most(database_url):
    served = []
    async with running(database_url) as app:

        def write(server_id):
            return app.database.write(lambda _: served.append(server_id), server_id)

        await asyncio.gather(write(1), write(2))  # so that neither has to wait for a new connection
        served.clear()
        await asyncio.gather(*(write(server_id) for server_id in [1] * 40 + [2]))
    assert len(served) == 41
    assert served.index(2) <= 3


@sqlite_only
async def test_servers_take_turns_at_the_one_writer_and_each_keeps_its_order(database_url):
    served = []
    async with running(database_url) as app:

        def write(name):
            return app.database.write(lambda _: served.append(name), ord(name[0]))

        await asyncio.gather(*map(write, ["a1", "a2", "a3", "b1", "b2", "c1"]))
    assert served == ["a1", "b1", "c1", "a2", "b2", "a3"]


async def test_a_write_cancelled_at_any_step_is_whole_or_absent_and_frees_the_writer(database_url):
    def both(connection, key):
        instance.remember(connection, f"test {key} first", "")
        instance.remember(connection, f"test {key} second", "")

    async with running(database_url) as app:
        for steps in range(30):
            task = asyncio.create_task(app.database.write(partial(both, key=steps)))
            for _ in range(steps):
                await asyncio.sleep(0)
            for _ in range(3):
                task.cancel()
                await asyncio.sleep(0)
            await asyncio.wait_for(app.database.write(lambda _: None), 30)
            saved = await rows(database_url, f"SELECT key FROM meta WHERE key LIKE 'test {steps} %'")
            assert len(saved) in (0, 2)


@sqlite_only
async def test_a_write_cancelled_in_the_queue_never_runs(database_url):
    served = []
    async with running(database_url) as app, outsider(database_url) as run:
        await run("BEGIN IMMEDIATE")
        blocked = asyncio.create_task(app.database.write(lambda _: served.append("blocked")))
        queued = asyncio.create_task(app.database.write(lambda _: served.append("queued")))
        await asyncio.sleep(0.01)
        blocked.cancel()
        queued.cancel()
        await run("ROLLBACK")
        await app.database.write(lambda _: served.append("next"))
    assert served == ["blocked", "next"]


async def test_a_place_granted_as_its_waiter_is_cancelled_goes_to_the_next():
    queue = FairQueue(1, places_per_server=1)
    await queue.acquire(1)
    second, third = asyncio.create_task(queue.acquire(2)), asyncio.create_task(queue.acquire(3))
    await asyncio.sleep(0)
    queue.release(1)
    second.cancel()
    await asyncio.wait_for(third, 5)
    with pytest.raises(asyncio.CancelledError):
        await second


async def test_a_character_read_after_the_lock_has_what_the_writer_before_saved(database_url):
    def add_a_mark(request, character_id):
        character = characters.get(request.store, character_id)
        return characters.update(request.store, character, notes=character.notes + "x").notes

    marking = UseCase(add_a_mark, writes=True)
    async with running(database_url) as one, running(database_url) as other:
        mira = await start_draft(one, "Mira")
        outcomes = await asyncio.gather(*(app.run(ALICE, marking, mira) for app in [one, other] * 15))
    assert sorted(len(notes) for notes, _ in outcomes) == list(range(1, 31))
