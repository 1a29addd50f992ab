"""What the benchmark's figures rest on, checked without a clock."""

import sqlite3
import sys
from contextlib import closing

import pytest

from bot.usecases.access import reference
from tests.bench import counts, scenes
from tests.bench.__main__ import PARTS, run
from tests.bench.population import LARGE, PARTY, PARTY_SIZE, World
from tests.bench.report import Size
from tests.bench.scenes import Drafter
from tests.bench.wire import real_bot
from tests.sweeps import only_in_full


@pytest.fixture
async def world(tmp_path):
    return await counts.small_world(tmp_path)


@pytest.fixture
async def wire(world):
    async with real_bot(world.url) as wire:
        yield wire


def plan(world, statements):
    """The steps that SQLite takes to run these statements."""
    with closing(sqlite3.connect(world.path)) as db:
        return {row[3] for sql, given in statements for row in db.execute(f"EXPLAIN QUERY PLAN {sql}", given)}


async def test_a_result_takes_one_discord_request(world, wire):
    requests = await counts.discord_requests(wire, world.player(LARGE, 0))
    assert requests == {"a wizard click": 1, "`/sheet`": 1, "`/roll`": 1, "a Confirm": 1}


async def test_a_party_of_100_takes_no_more_statements_than_one_of_5(world, wire):
    few, many = await counts.party_statements(wire, world.player(LARGE, 0, gm=True))
    assert few == many > 0


async def test_the_roster_reads_one_page_through_indexes(world, wire):
    with counts.statements(wire) as seen:
        answer = await wire.send(world.player(LARGE, 0, gm=True).command("roster"))
    assert "In a party (100)" in answer.text
    assert all("LIMIT" in sql for sql, _ in seen if "characters.scores" in sql)
    assert not [step for step in plan(world, seen) if step.startswith("SCAN characters")]


async def test_reopening_3000_purchases_takes_no_more_statements_than_10(tmp_path):
    costs = []
    for purchases in (10, 3000):
        world = await World(tmp_path / f"{purchases}.db", 2, 2).build()
        world.add_ledgers(1 + purchases)
        with closing(sqlite3.connect(world.path)) as db, db:
            db.execute("UPDATE ledger SET kind = 'spend', xp = -1 WHERE number > 1")
        gm = world.player(LARGE, 0, gm=True)
        async with real_bot(world.url) as wire:
            question = await wire.send(gm.command("character reopen", character=world.name(LARGE, 0)))
            assert f"{purchases:,} XP in all" in question.text
            with counts.statements(wire) as seen:
                await wire.send(gm.press(question.message, "Confirm"))
        with closing(sqlite3.connect(world.path)) as db:
            assert db.execute("SELECT sum(xp) FROM ledger WHERE kind = 'undo'").fetchone() == (purchases,)
        # A statement that is run for many rows has a set of parameters for each.
        costs.append([len(parameters) for _, parameters in seen])
    assert costs[0] == costs[1]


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

    whole_server = "SEARCH characters USING INDEX characters_by_name (server_id=?)"
    assert not [step for step in plan(world, direct + searches) if step.startswith("SCAN")]
    assert whole_server in plan(world, searches) - plan(world, direct)


@pytest.mark.skipif(sys.platform != "linux", reason="The benchmark reads /proc")
@only_in_full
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
