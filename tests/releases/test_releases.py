"""What each release stored and posted still works. Never edit a release's folder; add a new one."""

import json
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from discord import app_commands

import core_rules
from bot.storage import id_counters
from bot.storage.migrate import SCRIPTS
from tests.engines import sqlite_only
from tests.faults.stored import is_sqlite
from tests.hosting import transact

FIRST = Path(__file__).with_name("1.0")
RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))


def read(path):
    return path.read_text(encoding="utf-8")


def surface(bot):
    """Each route's argument types, and each command's options with whether they are required."""
    routes = bot.get_cog("Routing").table
    commands = [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    return {
        "python": core_rules.__all__,
        "routes": {
            name: [
                f"{p.annotation.__name__}{'' if p.default is p.empty else '?'}" for p in handler.parameters
            ]
            for name, handler in routes.items()
        },
        "commands": {c.qualified_name: {p.name: p.required for p in c.parameters} for c in commands},
    }


@sqlite_only
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_released_names_routes_and_commands_only_gain_optional_parts(table, release):
    then, now = json.loads(read(release / "surface.json")), surface(table.env.bot)
    assert set(then["python"]) <= set(now["python"])
    for name, arguments in then["routes"].items():
        assert now["routes"][name][: len(arguments)] == arguments
        assert all(each.endswith("?") for each in now["routes"][name][len(arguments) :])
    for name, options in then["commands"].items():
        assert options.keys() <= now["commands"][name].keys()
        assert all(options.get(option) for option, required in now["commands"][name].items() if required)


async def open_first_database(table, tmp_path):
    gm, alice = table.gm, table.alice
    script = read(FIRST / "database.sql")
    for name, owner in {"SERVER": table.guild, "CHANNEL": table.channel, "GM": gm, "ALICE": alice}.items():
        script = script.replace(f"${name}", str(owner.id))
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript(script)
    old = f"sqlite:///{tmp_path / 'old.db'}"
    if is_sqlite(table.url):
        table.url = old
    else:
        await transact(table.url, partial(replace_with_first_schema, source=old))
    await table.restart()


def replace_with_first_schema(postgres, source):
    """Make PostgreSQL hold what the first release would have written there."""
    for statement in ("DROP SCHEMA public CASCADE", "CREATE SCHEMA public"):
        postgres.exec_driver_sql(statement)
    config = Config(attributes={"connection": postgres})
    config.set_main_option("script_location", str(SCRIPTS))
    command.upgrade(config, "0001")
    schema = sa.MetaData()
    schema.reflect(postgres, only=lambda name, _: name != "alembic_version")
    with sa.create_engine(source, poolclass=sa.NullPool).connect() as sqlite:
        for each in schema.sorted_tables:
            for row in sqlite.execute(sa.select(each)).mappings():
                postgres.execute(sa.insert(each), dict(row))
        id_counters.advance(postgres, id_counters.read(sqlite))


async def test_a_character_of_the_first_release_is_updated(table, tmp_path):
    await open_first_database(table, tmp_path)
    panel = table.alice.follow(await table.alice.run("character update", character="Mira"))
    assert "Step 1 of 4: Skills" in panel.text
    await (await (await panel.press("Random")).press("Review")).press("Finish")
    sheet = await table.alice.run("sheet", character="Mira")
    assert (sheet.stat("Strength"), sheet.stat("Speed")) == ("5", "12")
    assert all(text in sheet.text for text in ("Skills", "19/23", "5,000 in hand · 30,000 earned"))
    assert core_rules.check_character(await table.alice.export(character="Mira")).legal


async def test_the_first_releases_database_opens_whole_and_its_buttons_work(table, tmp_path):
    gm, alice = table.gm, table.alice
    await open_first_database(table, tmp_path)

    # A Medic who was given 30,000 XP, bought Strength, was adjusted, and took 4 damage.
    sheet = await alice.run("sheet", character="Mira")
    assert (sheet.stat("Strength"), sheet.stat("Speed")) == ("5", "12")
    assert "19/23" in sheet.text
    assert "5,000 in hand · 30,000 earned" in sheet.text
    assert "Owes the ferryman" in sheet.text
    assert "The bridge" in (await alice.run("xp log", character="Mira")).text
    assert "Mira" in (await gm.run("party show", party="Night Shift")).text
    assert (await alice.run("sheet", character="Wren")).stat("Grace") == "2"
    assert "Lantern Road" in (await gm.run("ruleset list")).text
    assert (await alice.newchar("Swordsman", None)).stat("Dexterity") == "7/4"

    buttons = json.loads(read(FIRST / "buttons.json"))
    mine, gms = await alice.run("help"), await gm.run("help")
    assert (await mine.press_raw(buttons["raise an Aptitude"])).stat("Strength") == "4/3"
    assert "4,100 XP left" in (await mine.press_raw(buttons["buy at the house price of 900"])).text
    assert "19 → 23" in (await mine.press_raw(buttons["undo the damage"])).text
    await gms.press_raw(buttons["award 100"])
    await gms.press_raw(buttons["undo the adjustment"])
    sheet = await alice.run("sheet", character="Mira")
    assert sheet.stat("Speed") == "11"
    assert "4,200 in hand" in sheet.text


@sqlite_only
async def test_the_first_releases_files_still_load(table):
    assert core_rules.read_game((FIRST / "game.toml").read_bytes()).id == "lantern-road"
    export = (FIRST / "character.json").read_bytes()
    report = core_rules.check_character(export)
    assert (report.legal, report.xp, report.scores["strength"]) == (True, 5000, 5)
    await table.gm.import_file(export)
    assert "19/23" in (await table.gm.run("sheet")).text
