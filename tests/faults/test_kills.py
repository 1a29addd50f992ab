"""SIGKILL at seeded moments. TEST_KILLS=100 with -s makes the full run and prints its tally."""

import asyncio
import json
import os
import signal
import sys
from collections import Counter
from pathlib import Path
from random import Random

from bot import Settings
from bot.application.app import App
from bot.records.stored import Actor
from bot.usecases.xp import upgrades
from tests.faults.stored import assert_ledgers_add_up, is_sqlite, rows, value
from tests.faults.victim import AWARD, GRANT, PLAYERS, STAT

KILLS = int(os.environ.get("TEST_KILLS", "5"))
PRICE, POINTS = 1000, 5  # Life Points, at a Medic's discount


async def kill_a_worker(parent, server_id, delay):
    """What it finished, and what it had only begun, if anything."""

    async def hear():
        return (await asyncio.wait_for(parent.stdout.readline(), 120)).decode().split()

    parent.stdin.write(b"%d\n" % server_id)
    (pid,) = await hear()
    assert await hear() == ["ready"]
    await asyncio.sleep(delay)
    os.kill(int(pid), signal.SIGKILL)
    said = []
    while (words := await hear())[0] != "ended":
        said.append(words)
    assert int(words[1]) == -signal.SIGKILL
    unfinished = said[-1][1:] if said and said[-1][0] == "begin" else None
    return [words[1:] for words in said if words[0] == "done"], unfinished


async def stored(url, server_id):
    """The characters that each award reached, and each character's number of purchases."""
    entries = await rows(url, f"SELECT kind, reason, character_id FROM ledger WHERE server_id = {server_id}")
    reached = Counter(reason for kind, reason, _ in entries if kind == "award" and reason != "grant")
    return reached, Counter(character_id for kind, _, character_id in entries if kind == "purchase")


def expected(deeds):
    reached = Counter({deed[1]: len(PLAYERS) for deed in deeds if deed[0] == "award"})
    return reached, Counter(int(deed[2]) for deed in deeds if deed[0] == "purchase")


async def confirm_again(url, server_id, purchases):
    app = App(Settings(database_url=url))
    try:
        for _, user_id, character_id, terms in purchases:
            player = Actor(server_id, int(user_id), "player")
            await app.run(player, upgrades.buy, int(character_id), STAT, terms)
    finally:
        await app.close()


async def check(url, server_id, finished, unfinished):
    """Says what became of the unfinished deed."""
    begun = [*finished, unfinished] if unfinished else finished
    found = await stored(url, server_id)
    assert found in (expected(finished), expected(begun))

    purchases = [deed for deed in begun if deed[0] == "purchase"]
    await confirm_again(url, server_id, purchases[-2:])
    reached, bought = await stored(url, server_id)
    assert (reached, bought) == (found[0], expected(purchases)[1])

    party = await rows(url, f"SELECT id, xp, bought FROM characters WHERE server_id = {server_id}")
    assert len(party) == len(PLAYERS)
    for character_id, xp, points in party:
        assert xp == GRANT + AWARD * len(reached) - PRICE * bought[character_id]
        assert json.loads(points).get(STAT, 0) == POINTS * bought[character_id]
    if unfinished is None:
        return "between two writes"
    return f"{unfinished[0]} {'absent' if found == expected(finished) else 'whole'}"


async def test_a_kill_loses_nothing_acknowledged_and_applies_nothing_twice(database_url):
    rng, tally, pipe = Random(6), Counter(), asyncio.subprocess.PIPE
    parent = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.faults.victim", database_url),
        stdin=pipe,
        stdout=pipe,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
    )
    try:
        for server_id in range(1, KILLS + 1):
            finished, unfinished = await kill_a_worker(parent, server_id, rng.uniform(0, 0.25))
            tally["acknowledged"] += len(finished)
            tally[await check(database_url, server_id, finished, unfinished)] += 1
    finally:
        parent.stdin.close()
        await parent.wait()
    await assert_ledgers_add_up(database_url)
    if is_sqlite(database_url):
        assert await value(database_url, "PRAGMA integrity_check") == "ok"
    print(f"\n{KILLS} kills on {database_url.partition(':')[0]}: {dict(tally)}")
