"""The costs that are counted rather than timed."""

from contextlib import contextmanager

from sqlalchemy import event

from tests.bench import scenes
from tests.bench.population import LARGE, World
from tests.bench.report import Result
from tests.bench.scenes import Drafter
from tests.bench.wire import real_bot

PARTY_SIZES = (5, 100)


async def small_world(folder):
    world = await World(folder / "counts.db", 200, 100).build()
    world.add_ledgers(10)
    for members in PARTY_SIZES:
        world.add_party(f"Party of {members}", members)
    return world


@contextmanager
def statements(wire):
    """Collects the SQL that the bot runs, each statement with its parameters."""
    seen, database = [], wire.client.app.database

    def note(connection, cursor, statement, parameters, *_):
        seen.append((statement, parameters))

    engines = [database.reader.sync_engine, database.writer.sync_engine]
    for engine in engines:
        event.listen(engine, "before_cursor_execute", note)
    try:
        yield seen
    finally:
        for engine in engines:
            event.remove(engine, "before_cursor_execute", note)


async def discord_requests(wire, player):
    drafter = await Drafter.start(wire, player)
    return {
        "a wizard click": (await drafter.click(wire)).requests,
        "`/sheet`": (await scenes.sheet(wire, player)).requests,
        "`/roll`": (await scenes.roll(wire, player)).requests,
        "a Confirm": (await scenes.purchase(wire, player)).requests,
    }


async def party_statements(wire, gm):
    await scenes.sheet(wire, gm)  # the first use of a game reads it from the database
    counts = []
    for members in PARTY_SIZES:
        with statements(wire) as seen:
            await scenes.party(wire, gm, f"Party of {members}", members)
        counts.append(len(seen))
    return counts


async def counted(folder, size):
    world = await small_world(folder)
    async with real_bot(world.url) as wire:
        requests = await discord_requests(wire, world.player(LARGE, 0))
        few, many = await party_statements(wire, world.player(LARGE, 0, gm=True))
    measured = ", ".join(map(str, requests.values()))
    yield Result(
        f"Discord requests for {', '.join(requests)}", "1 each", measured, set(requests.values()) == {1}
    )
    yield Result(
        "SQL statements for `/party show`, 5 members and 100", "the same", f"{few} and {many}", few == many
    )
