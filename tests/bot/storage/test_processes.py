"""Real processes on one database. Each takes a step when it is sent a line, so that they take it together."""

import asyncio
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.hosting import contents, execute, give, populate, running

PRELUDE = f"""
import asyncio, logging, sys
sys.path.insert(0, {str(Path(__file__).parents[3])!r})
from bot.usecases.xp import upgrades
from tests.hosting import ALICE, running

async def step(report):
    print(report, flush=True)
    return (await asyncio.to_thread(sys.stdin.readline)).strip()
"""
STARTER = """
class Migrations(logging.Handler):
    count = 0
    def emit(self, record):
        self.count += "Migrated" in record.getMessage()

async def main():
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("bot").addHandler(migrations := Migrations())
    while url := await step(migrations.count):
        async with running(url) as app:
            await app.database.ping()
"""
BUYER = """
async def main():
    url, character = sys.argv[1], int(sys.argv[2])
    async with running(url) as app:
        outcome = "ready"
        while stat := await step(outcome):
            preview, _ = await app.run(ALICE, upgrades.preview, character, stat)
            await step(preview.basket.offers[0].price)
            result, _ = await app.run(ALICE, upgrades.buy, character, stat, preview.terms)
            outcome = type(result).__name__
"""


@asynccontextmanager
async def two_processes(script, *arguments):
    async def reports():
        return [(await each.stdout.readline()).decode().strip() for each in pair]

    async def step(*lines):
        for each, line in zip(pair, lines, strict=True):
            each.stdin.write(f"{line}\n".encode())
        return await reports()

    command = [sys.executable, "-c", f"{PRELUDE}{script}asyncio.run(main())", *arguments]
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    pair = [await asyncio.create_subprocess_exec(*command, **pipes) for _ in range(2)]
    try:
        async with asyncio.timeout(120):
            await reports()
            yield step
    finally:
        for each in pair:
            with suppress(ProcessLookupError):
                each.kill()
            await each.wait()


async def test_two_that_start_together_migrate_once(database_url, tmp_path):
    async with two_processes(STARTER) as step:
        for attempt in range(1, 9):
            assert sum(map(int, await step(database_url, database_url))) == attempt
            if database_url.startswith("sqlite"):
                (tmp_path / "charsmith.db").unlink()
            else:
                await execute(database_url, "DROP SCHEMA public CASCADE")
                await execute(database_url, "CREATE SCHEMA public")
    assert list(tmp_path.glob("*-before-*")) == []


async def test_two_that_spend_the_same_xp_buy_once(database_url):
    mira = await populate(database_url)
    rounds = [("strength", "strength"), ("charisma", "perception"), ("dexterity", "fortitude")]
    async with running(database_url) as app, two_processes(BUYER, database_url, str(mira)) as step:
        for bought, stats in enumerate(rounds, 1):
            await give(app, 60_000)
            prices = await step(*stats)
            outcomes = await step("go", "go")
            assert sorted(outcomes) == ["Preview", "Purchase"]
            stored = await contents(database_url)
            purchases = [entry for entry in stored["ledger"] if entry.xp < 0]
            assert len(purchases) == bought
            assert purchases[-1].xp == -int(prices[outcomes.index("Purchase")])
            assert stored["characters"][0].xp == 60_000 * (bought + 1) + sum(each.xp for each in purchases)
