"""Databases with a campaign in them, and the command line, for the tests of hosting."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import sqlalchemy as sa
from typer.testing import CliRunner

from bot import Settings
from bot.application.app import App
from bot.cli import app as cli
from bot.records.stored import Actor
from bot.storage.connections.database import Database
from bot.storage.tables import metadata
from bot.usecases.parties import membership, parties
from bot.usecases.wizard import moves, start_finish
from bot.usecases.wizard.state import token_of
from bot.usecases.xp import awards

SERVER = 2**62 + 1
GM, ALICE = Actor(SERVER, 2**62 + 2, "gm", manages_server=True), Actor(SERVER, 2**62 + 3, "alïce 🎲")


@asynccontextmanager
async def running(url):
    app = App(Settings(database_url=url))
    try:
        await app.start()
        yield app
    finally:
        await app.close()


async def start_draft(app, name):
    opened, _ = await app.run(ALICE, start_finish.start, name, "rainwall", False, None)
    return opened.wizard.character.id


async def give(app, amount):
    await app.run(GM, awards.give, str(amount), "Mira", None, "")


async def populate(url):
    """Mira, a Medic in a party with 60,000 XP; a draft; and an award that waits for its Confirm."""
    async with running(url) as app:
        mira = await start_draft(app, "Mira")
        await app.run(ALICE, moves.choose, mira, token_of("rainwall", "archetype"), "medic")
        await app.run(ALICE, start_finish.finish, mira)
        await start_draft(app, "雨の壁")
        await app.run(GM, parties.create, "Night Shift")
        await app.run(GM, membership.add, "Night Shift", [mira])
        await give(app, 60_000)
        await app.run(GM, awards.give, "5", None, None, "")
    return mira


async def transact(url, work):
    database = Database(url)
    try:
        return await database.write(work)
    finally:
        await database.close()


async def execute(url, statement):
    await transact(url, lambda connection: connection.exec_driver_sql(statement).close())


async def contents(url):
    def rows(connection, table):
        return connection.execute(sa.select(table).order_by(*table.primary_key)).all()

    return await transact(url, lambda c: {name: rows(c, table) for name, table in metadata.tables.items()})


def query(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def files(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.is_file()}


def damage(path):
    """Overwrite the ledger's first page, leaving the header and the schema readable."""
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'ledger'")
    [(size,)] = query(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


async def charsmith(*arguments):
    """Run a command that does not need a process of its own. An exception fails the test."""
    return await asyncio.to_thread(CliRunner().invoke, cli, list(map(str, arguments)), catch_exceptions=False)
