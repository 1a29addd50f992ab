"""Freeze what the present code stores, writes and posts: python -m tests.releases.freeze 3.0

The release's folder must hold the game.toml to play. Run this until the release is made, and never after.
"""

import asyncio
import json
import sys
import tempfile
from dataclasses import asdict
from importlib.resources import files
from random import Random

import simcord

import core_rules
from cogs.kit.routes import Route
from core_rules.character.state import CharacterState
from core_rules.creation.random_builds import random_build
from core_rules.files.character_file import character_document, write_character
from core_rules.play.sheet import Sheet
from tests.cogs.characters.test_portraits import picture
from tests.cogs.characters.updating import finished, update
from tests.cogs.playing import give, house_rule
from tests.cogs.upgrades.shopping import adjust, basket_of, join, write_in
from tests.cogs.xp.test_several_classes import giving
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


async def play_fifth(table, buttons):
    """An evening of fifth edition with an add-on: levels, spells, gear, conditions and a portrait."""
    gm, alice, bob = table.gm, table.alice, table.bob
    await (await gm.run("setup")).press_raw(Route.SETUP_APPROVAL(False))
    await gm.install((RECIPES / "add-ons" / "saltmarch.toml").read_bytes())
    ring = {"name": "Lucky ring", "amount": "1", "numbers": ["initiative"]}
    await alice.import_file(demo_character("wick"))
    await bob.import_file(demo_character("hedda") | {"own_things": {"bonuses": [ring]}})
    for _ in ("Hedda", "Wick"):
        await (await (await gm.run("roster")).press("Review")).press("Approve")
    await alice.run("character use", character="Wick Fennimore")
    await bob.run("character use", character="Hedda Flint")

    await alice.run("character portrait", picture=("wick.png", picture(size=(60, 60))))
    await give(table, "Hedda Flint", 7500)
    await finished(await giving(table, "rogue 1", person=bob))
    await (await bob.run("item buy", name="Shield")).press("Confirm")
    await bob.run("item equip", name="Shield")
    await bob.run("condition", name="Poisoned")
    buttons["undo Hedda's damage"] = (await bob.run("damage", amount=9)).custom_id("Undo")
    await alice.run("rest", name="Long Rest")
    cast = await alice.run("use", action="Web", pay="3")
    assert "Level 3 slots 2 → 1" in cast.text, cast.text


def demo_character(name):
    return json.loads(files("bot.demo").joinpath("characters", f"{name}.json").read_bytes())


def as_json(value):
    return (json.dumps(value, indent=1, ensure_ascii=False) + "\n").encode()


async def campaign_files(game, url):
    env = simcord.Env(new_bot(url), settle_timeout=30)
    await env.start()
    try:
        table = Table(env, url)
        await env.settle()
        buttons = await play(table, game)
        await play_fifth(table, buttons)
        wizard = await table.alice.export(character="Wick Fennimore")
        return {
            "buttons.json": as_json(buttons),
            "character.json": await table.alice.export(character="Kit"),
            "wizard.json": wizard,
            "wizard-numbers.json": as_json(asdict(core_rules.check_character(wizard))),
            "database.sql": frozen.dump(table).encode(),
            "surface.json": as_json(frozen.surface(env.bot)),
        }
    finally:
        await env.shutdown()
        await env.bot.app.close()


def recipe_files():
    """Each recipe, which together use nearly every key, with a character and the numbers that it has."""
    found = {}
    for path in sorted(RECIPES.glob("*.toml")):
        game = core_rules.read_game(path.read_bytes())
        export = write_character(
            character_document("Ash", Sheet(game, CharacterState(random_build(game, Random(0)))), [])
        )
        report = core_rules.check_character(export)
        character = {key: value for key, value in json.loads(export).items() if key != "game"}
        numbers = {"scores": report.scores, "derived": report.derived, "xp": report.xp}
        found[f"recipes/{path.name}"] = path.read_bytes()
        found[f"recipes/{path.stem}.json"] = as_json({"character": character, "numbers": numbers})
    return found


def freeze(release):
    game = (release / "game.toml").read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        found = asyncio.run(campaign_files(game, f"sqlite:///{folder}/charsmith.db"))
    (release / "recipes").mkdir(exist_ok=True)
    for name, data in (found | recipe_files()).items():
        (release / name).write_bytes(data)


if __name__ == "__main__":
    freeze(frozen.FOLDER / sys.argv[1])
