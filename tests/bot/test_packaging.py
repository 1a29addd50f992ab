import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tests.table import MEDIC

ROOT = Path(__file__).parents[2]
OUTSIDE_THE_CHECKOUT = """
import asyncio, os, bot, cogs, core_rules
from bot.application.app import App
from bot.cli import app

assert all(each.__file__.startswith(os.getcwd()) for each in (bot, cogs, core_rules))
for command in ("check mira.json", "print mira.json", "ruleset export"):
    assert not app(command.split(), standalone_mode=False)

async def start(application):
    await application.start()
    await application.database.ping()
    await application.close()

asyncio.run(start(App(bot.Settings())))
"""


def test_a_wheel_holds_every_file_and_works_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed >= {
        *(f"core_rules/games/{game}.toml" for game in ("rainwall", "aptitude-scale", "fate", "5e/game")),
        *(path.relative_to(ROOT).as_posix() for path in (ROOT / "core_rules" / "games").rglob("*.toml")),
        "core_rules/starter.toml",
        "core_rules/add_ons/rolled-hit-points.toml",
        *(f"bot/pictures/{name}.typ" for name in ("sheet", "style", "blocks")),
        "bot/storage/migrations/env.py",
        "bot/storage/migrations/versions/0001_first_schema.py",
    }
    assert {name.partition("/")[0] for name in packed} == {"bot", "cogs", "core_rules"}
    assert "charsmith = bot.cli:app" in next(tmp_path.glob("site/*/entry_points.txt")).read_text()

    mira = {"format": 1, "name": "Mira", "ruleset": "rainwall", "choices": {"archetype": "medic"}}
    (tmp_path / "mira.json").write_text(json.dumps(mira | {"scores": MEDIC}))
    installed = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([sys.executable, "-c", OUTSIDE_THE_CHECKOUT], env=installed, check=True)
    assert next(tmp_path.glob("*.pdf")).read_bytes().startswith(b"%PDF")
