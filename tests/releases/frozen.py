"""Writing down what a release stores and offers, and opening that again."""

import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from discord import app_commands

import core_rules
from bot.storage.maintenance import id_counters
from bot.storage.maintenance.migrate import SCRIPTS
from tests.faults.stored import is_sqlite
from tests.hosting import transact

FOLDER = Path(__file__).parent


def read(path):
    return path.read_text(encoding="utf-8")


def surface(bot):
    """The package's names, and each command's options with whether they are required."""
    commands = [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    return {
        "python": core_rules.__all__,
        "commands": {c.qualified_name: {p.name: p.required for p in c.parameters} for c in commands},
    }


def _placeholders(table):
    places = {"$SERVER": table.guild.id, "$CHANNEL": table.channel.id}
    return places | {"$GM": table.gm.id, "$ALICE": table.alice.id, "$BOB": table.bob.id}


def dump(table):
    """A table's SQLite database as SQL, with a placeholder for each id that differs between runs."""
    with closing(sqlite3.connect(table.url.removeprefix("sqlite:///"))) as database:
        script = "\n".join(database.iterdump()) + "\n"
    for placeholder, number in _placeholders(table).items():
        script = script.replace(str(number), placeholder)
    return script


def load(table, release, path):
    """Write a release's database to a SQLite file, as this table's. Gives its URL."""
    script = read(release / "database.sql")
    for placeholder, number in _placeholders(table).items():
        script = script.replace(placeholder, str(number))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
        # Deleted long ago, a character would be swept away as the bot starts.
        database.execute("UPDATE characters SET deleted_at = ? WHERE deleted_at > 0", [int(time.time())])
        # The simulated Discord would give the same ids to new threads and messages.
        database.execute("UPDATE characters SET thread_id = thread_id / 2, panel_id = panel_id / 2")
        database.commit()
    return f"sqlite:///{path}"


async def open_database(table, release, tmp_path):
    """Restart the bot on a release's database."""
    old = load(table, release, tmp_path / "old.db")
    if is_sqlite(table.url):
        table.url = old
    else:
        await transact(table.url, partial(_replace_with, source=old))
    await table.restart()


def _replace_with(postgres, source):
    """Make PostgreSQL hold what the release would have written there."""
    for statement in ("DROP SCHEMA public CASCADE", "CREATE SCHEMA public"):
        postgres.exec_driver_sql(statement)
    config = Config(attributes={"connection": postgres})
    config.set_main_option("script_location", str(SCRIPTS))
    with sa.create_engine(source, poolclass=sa.NullPool).connect() as sqlite:
        command.upgrade(
            config, sqlite.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one()
        )
        schema = sa.MetaData()
        schema.reflect(postgres, only=lambda name, _: name != "alembic_version")
        for each in schema.sorted_tables:
            for row in sqlite.execute(sa.select(each)).mappings():
                # A None would be written to a JSON column as JSON's null.
                values = {key: value for key, value in row.items() if value is not None}
                postgres.execute(sa.insert(each), values)
        id_counters.advance(postgres, id_counters.read(sqlite))
