"""What is in the database, read over a connection that is not the bot's."""

import sqlite3
from collections import defaultdict
from contextlib import asynccontextmanager, closing

import asyncpg

from bot.storage.tables import metadata


def is_sqlite(url):
    return url.startswith("sqlite")


@asynccontextmanager
async def outsider(url):
    """Gives a function that runs SQL and returns its rows."""
    if is_sqlite(url):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"), isolation_level=None)) as connection:

            async def run(sql):
                return connection.execute(sql).fetchall()

            yield run
    else:
        connection = await asyncpg.connect(url)

        async def run(sql):
            return [tuple(row) for row in await connection.fetch(sql)]

        try:
            yield run
        finally:
            await connection.close()


async def rows(url, sql):
    async with outsider(url) as run:
        return await run(sql)


async def value(url, sql):
    ((found,),) = await rows(url, sql)
    return found


async def everything(url):
    async with outsider(url) as run:
        return {name: await run(f"SELECT * FROM {name} ORDER BY 1, 2") for name in metadata.tables}


async def assert_ledgers_add_up(url):
    async with outsider(url) as run:
        entries = await run("SELECT character_id, number, xp, balance FROM ledger ORDER BY 1, 2")
        characters = await run("SELECT id, entries, xp FROM characters")
    totals = defaultdict(lambda: (0, 0))
    for character_id, number, xp, balance in entries:
        count, total = totals[character_id]
        assert (number, balance) == (count + 1, total + xp)
        totals[character_id] = (number, balance)
    for character_id, count, xp in characters:
        assert totals.pop(character_id, (0, 0)) == (count, xp)
    assert not totals
