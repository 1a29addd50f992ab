"""What the wizard's tests share."""

import re

from bot.records.stored import Actor
from bot.usecases.characters import sheets
from tests.game_strategies import to_toml
from tests.whole_characters import install_recipe

MOST_CONTROLS = 9
TRAITS = ["Aptitude", "Charisma", "Dexterity", "Perception", "Fortitude", "Strength"]
ATTRIBUTES = [
    *("Strength", "Endurance", "Dexterity", "Reflexes", "Intelligence"),
    *("Perception", "Willpower", "Wisdom", "Charisma", "Manipulation"),
]


def traits(panel):
    return [int(panel.stat(name)) for name in TRAITS]


def attributes(panel):
    return " ".join(panel.stat(name) for name in ATTRIBUTES)


def left(panel):
    """The points left, as the panel has them; negative when over budget."""
    pattern = r"(?:^|points: )(\d+) (?:AP |points? )?(left|over budget)"
    number, way = re.search(pattern, panel.text, re.MULTILINE).groups()
    return int(number) if way == "left" else -int(number)


def round_trips(table):
    """Every interaction that the bot has answered."""
    return sum(table.app.metrics.interactions.values())


def controls_of(panel):
    """Every button and menu, greyed out or not."""
    return [part for part in panel.parts if "custom_id" in part]


def menus_of(panel, route):
    return [part for part in controls_of(panel) if part["custom_id"].split(":")[1] == route]


def on_offer(panel):
    """What the menus of a list offer to take."""
    return [each["label"] for menu in menus_of(panel, "take") for each in menu["options"]]


def hints(panel):
    """Each menu option's description, by its label. Of two menus that have it, the upper counts."""
    options = [each for part in panel.parts for each in part.get("options", [])]
    return {each["label"]: each.get("description") for each in reversed(options)}


async def build_of(person):
    (character,) = await stored(person)
    return character.build


async def recipe_draft(table, recipe, *picks, person=None, **options):
    """A new draft of a recipe, after these picks."""
    await install_recipe(table, recipe)
    panel = await (person or table.alice).newchar("Mira", recipe, **options)
    for label in picks:
        await panel.pick(label)
    return panel


async def go_to(panel, step):
    """Open a step by way of the review, which is reached by Next."""
    while "Finish" not in panel.buttons:
        await panel.go_on()
    return await panel.pick(step)


def actor(person):
    return Actor(person.table.guild.id, person.id, person.actor.name)


async def use(person, use_case, *arguments):
    return (await person.table.app.run(actor(person), use_case, *arguments))[0]


async def stored(person):
    return [each.character for each in await use(person, sheets.list_own)]


async def blank(person, name="Mira"):
    """A Rainwall draft on its Traits page."""
    return await (await person.newchar(name)).pick("No Archetype")


async def scores_only(person):
    """A fifth edition draft with no class, on its Abilities page."""
    return await (await person.newchar("Mira", "5e")).pick("Scores only")


async def nudge(panel, stat, sign):
    """Take a stat in hand and press its + or −."""
    await panel.pick(stat)
    return await panel.press(f"{sign} 1")


def skills_game(names, game_id="skilled", before=(), **step):
    """A game whose last step, Skills, buys these."""
    skills = {"kind": "point_buy", "name": "Skills", "stats": list(names), "min": 0, **step}
    return to_toml({"id": game_id, "name": "Skilled", "steps": [*before, skills]})


async def ranked(person, rank, name="Swordsman"):
    """An Aptitude & Scale draft on its Attributes page."""
    return await (await person.newchar(name, "aptitude-scale")).pick(f"Rank {rank}")
