"""A database that 1.0 wrote, with a character in every state. characters.json is what 1.0 made of them."""

import json
import sqlite3
from contextlib import closing

import sqlalchemy as sa

import core_rules
from bot.storage.connections.urls import sqlite_url
from bot.storage.maintenance.migrate import migrate
from tests.cogs.playing import stored, undo_latest
from tests.engines import sqlite_only
from tests.faults.stored import assert_ledgers_add_up
from tests.releases.frozen import FOLDER, load, open_database, read

CAMPAIGN = FOLDER / "1.0-campaign"
# A migration works each name's key out again, and marks a player's only character as their active one.
# test_drafts.py covers what becomes of a draft, and test_shared_games.py of a game's definition.
REWRITTEN = {"name_key", "in_use", "draft", "definition"}


def rows_of(path, columns):
    with closing(sqlite3.connect(path)) as database:
        return {
            name: database.execute(f"SELECT {', '.join(names)} FROM {name} ORDER BY 1, 2").fetchall()
            for name, names in columns.items()
        }


@sqlite_only
async def test_the_migrations_change_nothing_that_it_stored(table, tmp_path):
    path = tmp_path / "old.db"
    schema = sa.MetaData()
    schema.reflect(sa.create_engine(load(table, CAMPAIGN, path), poolclass=sa.NullPool))
    columns = {each.name: sorted(set(each.c.keys()) - REWRITTEN) for each in schema.sorted_tables}
    del columns["alembic_version"]
    before = rows_of(path, columns)
    assert all(before.values())
    assert await migrate(sqlite_url(path))
    assert rows_of(path, columns) == before


async def test_each_character_is_as_it_was_and_play_goes_on(table, tmp_path):
    gm, bob = table.gm, table.bob
    await open_database(table, CAMPAIGN, tmp_path)
    for name, then in json.loads(read(CAMPAIGN / "characters.json")).items():
        export = await gm.export(character=name)
        report, file = core_rules.check_character(export), json.loads(export)
        ledger = [[entry["kind"], entry.get("xp", 0)] for entry in file.get("ledger", [])]
        numbers = {"scores": report.scores, "derived": report.derived, "xp": report.xp}
        assert numbers | {"damage": file.get("damage", {}), "ledger": ledger} == then

    await bob.run("character restore", character="Gone")
    await (await bob.newchar("Мира", None)).press("Finish")
    await (await (await gm.run("roster")).press("Review")).press("Approve")
    await undo_latest(table, "zoe o'neil")
    for name, xp in {"Gone": 0, "Мира": 60_100, "Guest": 700, "Zoë": 60_000}.items():
        character = (await stored(table, name)).character
        assert (character.status, character.progress.xp) == ("active", xp)
    await assert_ledgers_add_up(table.url)
