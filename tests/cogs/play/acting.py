"""What the tests of actions share: two characters of Swords and spells, and ways to act."""

from tests.cogs.playing import stored
from tests.cogs.rolls.rolling import roll
from tests.whole_characters import install_recipe

GAME = "swords-and-spells"


def reaver(name="Mira", **keys):
    """Might 3 and Grace 2, so 22 Health."""
    scores = {"might": 3, "grace": 2, "spirit": 1}
    return {
        "format": 2,
        "name": name,
        "ruleset": GAME,
        "choices": {"calling": "reaver"},
        "scores": scores,
    } | keys


def kindler(name="Vex", **keys):
    """Spirit 3 and Might 1, so 18 Health."""
    return reaver(name, choices={"calling": "kindler"}, scores={"might": 1, "grace": 2, "spirit": 3}) | keys


async def seat(table, **miras):
    await install_recipe(table, GAME)
    await table.alice.import_file(reaver(**miras))
    await table.bob.import_file(kindler())
    return table.alice, table.bob


async def use(person, action, *faces, **options):
    return await roll(person, faces, "use", action=action, **options)


async def pick_action(sheet, name):
    """The sheet's menu of things to read about has some of the same names."""
    for menu in (
        part for part in sheet.parts if part.get("placeholder", "").startswith(("Use ", "Actions, "))
    ):
        for option in menu["options"]:
            if option["label"] == name:
                return await sheet.select(menu["custom_id"], [option["value"]])
    raise AssertionError(f"no {name} among {sheet.options}")


async def has(table, name):
    """Counters, items and conditions, by name."""
    sheet = (await stored(table, name)).sheet
    held = {each.name: each.current for each in sheet.counters} | dict(sheet.progress.conditions)
    return held | {item.name: item.quantity for item in sheet.belongings}
