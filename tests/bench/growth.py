"""Whether more characters, a larger server or longer ledgers make anything slower."""

from functools import partial
from random import Random
from statistics import median

from tests.bench import databases, scenes
from tests.bench.population import CHARACTERS_EACH, LARGE, PARTY, PARTY_SIZE, World
from tests.bench.report import ratio
from tests.bench.wire import real_bot

_WARM_UP = 10
_PURCHASES_EACH = 5
_SMALL_TABLE = 8
# Each command that lists a server's characters or ledger, with its options.
_LISTS = {
    "`/xp undo`": ("xp undo", {}),
    "`/roster`": ("roster", {}),
    "The picker of `/xp give`": ("xp give", {"amount": "5"}),
    "The picker of `/party add`": ("party add", {"party": PARTY}),
}


async def with_characters(folder, size):
    few, many = [await World(folder / f"{n}.db", n, size.large_server).build() for n in size.characters]
    async with real_bot(few.url) as few_wire, real_bot(many.url) as many_wire:
        for name, action in (("`/sheet`", _sheet), ("`/party show`", _party), ("Autocomplete", _typing)):
            for place, large in (("small servers", False), ("the large server", True)):
                sides = [
                    partial(_anywhere, action, wire, world, large)
                    for wire, world in ((many_wire, many), (few_wire, few))
                ]
                yield ratio(
                    f"{name} on {place}, {many.characters:,} characters against {few.characters:,}",
                    *await _medians(sides, size.samples),
                    1.2,
                )


async def _anywhere(action, wire, world, large, sample):
    rng = Random(sample)
    server = LARGE if large else 1 + int(rng.random() * (world.servers - 1))
    return await action(wire, world, server, rng.randrange(world.size(server)), sample % 2)


async def _sheet(wire, world, server, seat, as_gm):
    named = {"character": world.name(server, seat)} if as_gm else {}
    return await scenes.sheet(wire, world.player(server, seat, as_gm), **named)


async def _party(wire, world, server, seat, _):
    return await scenes.party(wire, world.player(server, seat, gm=True), PARTY, PARTY_SIZE)


async def _typing(wire, world, server, seat, _):
    """As a GM, whose search covers the whole server."""
    return await scenes.suggestions(wire, world.player(server, seat, gm=True), world.name(server, seat)[:4])


async def with_one_server(folder, size):
    worlds = []
    for characters in (size.large_server, _SMALL_TABLE):
        worlds.append(await World(folder / f"server-{characters}.db", characters, characters).build())
        worlds[-1].add_ledgers(size.entries[0])
    gm = worlds[0].player(LARGE, 0, gm=True)

    def act(wire, command, options, _):
        return scenes.listing(wire, gm, command, **options)

    for engine in databases.AVAILABLE:
        async with (
            databases.holding(engine, worlds[0]) as large_url,
            databases.holding(engine, worlds[1]) as small_url,
            real_bot(large_url) as large,
            real_bot(small_url) as small,
        ):
            for name, (command, options) in _LISTS.items():
                sides = [partial(act, wire, command, options) for wire in (large, small)]
                measure = f"{name}, {size.large_server:,} characters against {_SMALL_TABLE}, {engine}"
                yield ratio(measure, *await _medians(sides, size.samples // 3), 3)


async def with_entries(folder, size):
    samples, (few, many) = size.samples // 3, size.entries
    # Enough buyers that the short ledgers stay short.
    buyers = (samples + _WARM_UP) // _PURCHASES_EACH
    seats, worlds = buyers * CHARACTERS_EACH, []
    for entries in (many, few):
        worlds.append(await World(folder / f"ledger-{entries}.db", seats, seats).build())
        worlds[-1].add_ledgers(entries)

    def act(action, wire, sample):
        return action(wire, worlds[0].player(LARGE, sample * CHARACTERS_EACH % seats))

    async with real_bot(worlds[0].url) as long, real_bot(worlds[1].url) as short:
        for name, action in (("`/sheet`", scenes.sheet), ("A purchase", scenes.purchase)):
            times = await _medians([partial(act, action, wire) for wire in (long, short)], samples)
            yield ratio(f"{name} with {many:,} ledger entries against {few:,}", *times, 1.5)


async def _medians(sides, samples):
    """The sides take turns, and swap who goes first, so that a busy machine slows both alike."""
    times = {side: [] for side in sides}
    for sample in range(_WARM_UP + samples):
        for side in Random(sample).sample(sides, len(sides)):
            times[side].append((await side(sample)).seconds)
    return [median(each[_WARM_UP:]) for each in times.values()]
