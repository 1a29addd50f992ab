"""What the tests of later levels share: a small game, and one step of each kind to open at level 3."""

from core_rules import check_character
from tests.cogs.characters.updating import finished, sheet_of
from tests.cogs.playing import give, stored
from tests.cogs.sheets.whole import file_of
from tests.core_rules.samples import catalogue, choice, point_buy, whole_file
from tests.whole_characters import tick

STATS = point_buy("Stats", ["Might", "Grace"], budget=4, ceiling=9)
LEVEL = {"name": "Level", "formula": "1 + xp_earned / 100"}
SOLD = [{"name": "Training", "stats": ["level", "stats"], "price": 1}]
PATH = choice("Path", {"name": "Champion", "adds": {"might": 1}}, "Sage", when="level >= 3")
SCALED = {
    "kind": "scaled",
    "name": "Powers",
    "groups": [{"name": "Mind", "stats": ["Sight", "Voice"]}],
    "scales": [{"min": 1, "max": 4}, {"min": 2, "max": 6, "cost": 2}],
    "start_aptitude": 2,
    "start_scale": 2,
    "budget": 2,
}


def typing(text):
    return lambda panel: panel.type_scores(text)


def writing(button, **fields):
    async def write(panel):
        await (await panel.press(button)).submit(**fields)

    return write


# Each step, how a player answers it, what the sheet then shows, and what the ledger calls that.
KINDS = {
    "choice": (PATH, lambda panel: panel.pick("Champion"), "Champion", "Path: Champion"),
    "point buy": (
        point_buy("Arts", ["Fire", "Frost"], budget=5, start=2),
        typing("fire 4 frost 1"),
        "4 Fire",
        "Fire +2 and Frost -1",
    ),
    "array": (
        point_buy("Arts", ["Fire", "Frost"], min=-1, start=0, arrays=[[2, -1]]),
        typing("fire 2 frost -1"),
        "2 Fire",
        "Fire +2 and Frost -1",
    ),
    "list": (
        catalogue("Feats", "Alert", "Tough", budget=1),
        lambda panel: tick(panel, "Tough"),
        "Tough",
        "Tough",
    ),
    "free list": (catalogue("Feats", "Alert", "Tough"), lambda panel: tick(panel, "Tough"), "Tough", "Tough"),
    "own": (
        catalogue("Stunts", own="Stunt", budget=1),
        writing("Write your own", name="Storm sense", note="+2 at sea"),
        "+2 at sea",
        "Storm sense",
    ),
    "text": (
        {"kind": "text", "name": "Vows", "fields": [{"name": "Oath", "required": True}]},
        writing("Write", oath="Never again"),
        "Never again",
        "Oath",
    ),
    "scaled": (
        SCALED,
        typing("sight 4/1 voice 4/2"),
        "4/1",
        "Sight Aptitude +2, Sight Scale -1 and Voice Aptitude +2",
    ),
}


def game(*steps, stats=STATS, **keys):
    return whole_file(stats, *steps, **{"derived": [LEVEL], "upgrades": SOLD} | keys)


async def novice(table, *steps, xp=0, **keys):
    """Alice's Mira, with Might 2 and Grace 2."""
    await table.gm.install(game(*steps, **keys))
    reply = await table.alice.import_file(file_of("whole", "Mira", scores={"might": 2, "grace": 2}))
    assert "Mira" in (await sheet_of(table)).text, reply.text
    if xp:
        await give(table, "Mira", xp)


async def offers(table):
    """The sheet's ways into an update, as its player sees them."""
    buttons = (await table.alice.run("sheet")).buttons
    return [
        label for label in buttons if label.startswith(("Level up", "Add ", "Spend ", "Resume", "Update"))
    ]


async def opened(table):
    (label,) = await offers(table)
    return table.alice.follow(await (await table.alice.run("sheet")).press(label))


async def decide(table, answer):
    panel = await opened(table)
    await answer(panel)
    done = await finished(panel)
    assert (await stored(table, "Mira")).character.open_update is None, done.text


async def checked(table):
    """What `charsmith check` says of Mira's export."""
    return check_character(await table.alice.export())


async def moved(table):
    """Another server, with Mira imported by its GM."""
    other = await table.another_server()
    reply = await other.gm.import_file(await table.alice.export())
    assert (await stored(other, "Mira")).sheet.values == (await stored(table, "Mira")).sheet.values, (
        reply.text
    )
    return other
