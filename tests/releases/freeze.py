"""Freeze what the present code stores, writes and posts: python -m tests.releases.freeze 2.0

The release's folder must hold the game.toml to play. Run this until the release is made, and never after.
"""

import asyncio
import json
import sys
import tempfile
from random import Random

import simcord

import core_rules
from cogs.kit.routes import Route
from core_rules.character.state import CharacterState
from core_rules.creation.random_builds import random_build
from core_rules.files.character_file import character_document, write_character
from core_rules.play.sheet import Sheet
from tests.cogs.characters.updating import finished, update
from tests.cogs.playing import give, house_rule
from tests.cogs.upgrades.shopping import adjust, basket_of, join, write_in
from tests.releases import frozen
from tests.table import Table, new_bot
from tests.whole_characters import RECIPES, write

PILOT = {
    "format": 2,
    "ruleset": "pilots",
    "choices": {"frame": "scout"},
    "scores": {"hull": 2, "agility": 1, "ace": 1, "missile": 3},
}


async def play(table, game):
    """One of everything that is stored. Gives buttons that were posted and not pressed, by what they do."""
    gm, alice, bob, buttons = table.gm, table.alice, table.bob, {}
    await gm.install(game)
    await join(table, PILOT | {"name": "Kit", "notes": "Owes the quartermaster"})
    await bob.import_file(PILOT | {"name": "Rook"})
    await (await gm.run("party create", name="Lance")).pick("Kit", "Rook")
    await give(table, "Kit", 40)
    await (await basket_of(alice, "Ace", "Top Gun", "Hull")).press("Confirm")
    await (await write_in(alice, "Trick", name="Barrel roll", link=["agility"])).press("Confirm")
    await adjust(table, "Kit", "New entry in Talents", 1, name="Old hand", link="hull")
    await alice.run("item add", name="Credits", quantity="120", note="In a sock")
    await alice.run("item remove", name="Missile")
    await alice.run("counter", name="Heat", change="2")
    await house_rule(table, "Price: Skill", "2 * new_score", game="pilots")

    await (await gm.run("setup")).press_raw(Route.SETUP_APPROVAL(True))
    await finished(await write(await update(bob), callsign="Magpie"))
    await bob.run("character use", character="Rook")
    draft = await (await alice.newchar("Wren", "pilots")).pick("Bulwark")
    await draft.type_scores("1 0 2")

    damage = await alice.run("damage", amount=3)
    buttons["undo the damage"] = damage.custom_id("Undo")
    basket = await basket_of(alice, "Agility", "Brawler")
    buttons["buy Agility and Brawler"] = basket.custom_id("Confirm")
    review = await (await gm.run("roster")).press("Review")
    buttons["approve the update"] = review.custom_id("Approve")
    question = await (await gm.run("xp undo", character="Kit")).pick("Adjusted Old hand")
    buttons["undo the grant"] = question.custom_id("Confirm")
    buttons["lower Hull in the draft"] = await draft.id_of("− 1")
    return buttons


def as_json(value):
    return (json.dumps(value, indent=1, ensure_ascii=False) + "\n").encode()


async def campaign_files(game, url):
    env = simcord.Env(new_bot(url), settle_timeout=30)
    await env.start()
    try:
        table = Table(env, url)
        await env.settle()
        buttons = await play(table, game)
        return {
            "buttons.json": as_json(buttons),
            "character.json": await table.alice.export(character="Kit"),
            "database.sql": frozen.dump(table).encode(),
            "surface.json": as_json(frozen.surface(env.bot)),
        }
    finally:
        await env.shutdown()
        await env.bot.app.close()


def recipe_files():
    """Each recipe, which together use nearly every key, with a character and the numbers that it has."""
    files = {}
    for path in sorted(RECIPES.glob("*.toml")):
        game = core_rules.read_game(path.read_bytes())
        export = write_character(
            character_document("Ash", Sheet(game, CharacterState(random_build(game, Random(0)))), [])
        )
        report = core_rules.check_character(export)
        character = {key: value for key, value in json.loads(export).items() if key != "game"}
        numbers = {"scores": report.scores, "derived": report.derived, "xp": report.xp}
        files[f"recipes/{path.name}"] = path.read_bytes()
        files[f"recipes/{path.stem}.json"] = as_json({"character": character, "numbers": numbers})
    return files


def freeze(release):
    game = (release / "game.toml").read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        files = asyncio.run(campaign_files(game, f"sqlite:///{folder}/charsmith.db"))
    (release / "recipes").mkdir(exist_ok=True)
    for name, data in (files | recipe_files()).items():
        (release / name).write_bytes(data)


if __name__ == "__main__":
    freeze(frozen.FOLDER / sys.argv[1])
