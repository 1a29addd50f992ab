"""What the benchmark's figures rest on, checked without a clock."""

import sqlite3
import sys
from contextlib import closing

import pytest

from bot.usecases.access import reference
from tests.bench import counts, scenes
from tests.bench.__main__ import PARTS, run
from tests.bench.population import LARGE, PARTY, PARTY_SIZE
from tests.bench.report import Size
from tests.bench.scenes import Drafter
from tests.bench.wire import real_bot


@pytest.fixture
async def world(tmp_path):
    return await counts.small_world(tmp_path)


@pytest.fixture
async def wire(world):
    async with real_bot(world.url) as wire:
        yield wire


async def test_a_result_takes_one_discord_request(world, wire):
    requests = await counts.discord_requests(wire, world.player(LARGE, 0))
    assert requests == {"a wizard click": 1, "`/sheet`": 1, "`/roll`": 1, "a Confirm": 1}


async def test_a_party_of_100_takes_no_more_statements_than_one_of_5(world, wire):
    few, many = await counts.party_statements(wire, world.player(LARGE, 0, gm=True))
    assert few == many > 0


async def test_discord_py_keeps_no_view_or_modal(world, wire):
    player = world.player(LARGE, 0)
    await counts.discord_requests(wire, player)
    await (await Drafter.start(wire, world.player(LARGE, 2))).dismiss_form(wire)
    store = wire.client._connection._view_store
    assert not (store._views or store._synced_message_views or store._modals)


async def test_hot_queries_go_straight_to_their_rows(world, wire):
    player, gm = world.player(LARGE, 0), world.player(LARGE, 0, gm=True)
    drafter = await Drafter.start(wire, player)
    other = await scenes.premade(wire, world.player(LARGE, 2), "Mira")
    with counts.statements(wire) as direct:
        await drafter.click(wire)
        await scenes.sheet(wire, player)
        await scenes.sheet(wire, gm, character="Mira")
        await scenes.sheet(wire, gm, character=reference(other))
        await scenes.roll(wire, player)
        await scenes.purchase(wire, player)
        await scenes.party(wire, gm, PARTY, PARTY_SIZE)
        await scenes.suggestions(wire, player, world.name(LARGE, 0)[:2])
    with counts.statements(wire) as searches:
        await scenes.suggestions(wire, gm, "mir")

    with closing(sqlite3.connect(world.path)) as db:

        def steps(statements):
            return {
                row[3] for sql, given in statements for row in db.execute(f"EXPLAIN QUERY PLAN {sql}", given)
            }

        whole_server = "SEARCH characters USING INDEX characters_by_name (server_id=?)"
        assert not [step for step in steps(direct + searches) if step.startswith("SCAN")]
        assert whole_server in steps(searches) - steps(direct)


@pytest.mark.skipif(sys.platform != "linux", reason="The benchmark reads /proc")
async def test_the_benchmark_runs(tmp_path, capsys):
    tiny = Size(
        samples=3,
        warm_up_writes=1,
        characters=(60, 100),
        large_server=20,
        entries=(1, 5),
        burst=3,
        servers=2,
        memory_clicks=4,
        drawings=1,
    )
    results = await run(PARTS, tmp_path, tiny)
    printed = capsys.readouterr().out
    assert len(results) >= len(PARTS) and all(str(result) in printed for result in results)
    assert " 0 lost" in printed
