"""Whatever game is accepted, every screen fits Discord's limits and a character can be finished."""

from itertools import count

import pytest

from core_rules import limits, read_game
from tests.game_strategies import game_file
from tests.sweeps import sample
from tests.table import Form

GAMES = [
    (1, "small", True),
    (2, "small", False),
    (3, "small", True),
    (4, "small", False),
    (5, "medium", True),
    (6, "medium", False),
    (7, "limits", True),
    (0, "largest", True),
]
# Each of these doubles in length, by escaping or in UTF-16.
AWKWARD = "*🐉_"


def longest(length, start=""):
    return (start + AWKWARD * length)[:length]


async def every_page(panel):
    while panel.buttons.get("›"):
        panel = await panel.press("›")
    return panel


def menu_of(panel, route):
    return next((p for p in panel.parts if "options" in p and p["custom_id"].split(":")[1] == route), None)


async def pick_from(panel, route, index=-1):
    menu = menu_of(panel, route)
    return menu and await panel.select(menu["custom_id"], [menu["options"][index]["value"]])


async def build(person, name, game_id, thorough):
    panel = await person.newchar(name, game_id)
    if "Finish" in panel.buttons:  # reopened
        await panel.press("Start over")
    for _ in range(limits.STEPS):
        if "Finish" in panel.buttons:
            break
        if thorough:
            await every_page(panel)
        if menu_of(panel, "choose"):
            await pick_from(panel, "choose", 0)
            continue
        if thorough:
            await panel.type_scores(" ".join(f"{longest(60, letter)}x 1" for letter in "qwz" * 15))
            if await pick_from(panel, "shortcut") and "Next" not in panel.buttons:
                await (await every_page(panel)).press("Back")
        await panel.press("Random")
        await panel.press("Next")
    await every_page(panel)
    assert panel.buttons["Finish"], panel.text
    assert "Finished" in (await panel.press("Finish")).text


async def tour(table, source, game):
    gm, player = table.gm, table.join(longest(32))
    await table.keep_a_log()
    await gm.install(source)
    await gm.run("ruleset list")
    await gm.run("setup")
    await every_page(await gm.run("ruleset house", game=game.id))
    names = [longest(limits.CHARACTER_NAME, str(number)) for number in range(3)]
    for number, name in enumerate(names):
        await build(player, name, game.id, thorough=number == 0)
    form = await player.run("character edit")
    await form.submit(description=longest(limits.DESCRIPTION), notes=longest(limits.NOTES))

    await (await gm.run("party create", name=names[0])).pick(*(name[0] for name in names))
    reason = longest(limits.REASON)
    await gm.run("xp give", amount="1000m", party=names[0], reason=reason)
    for _ in range(6):
        await player.run("xp spend", amount="1", reason=reason)
    shop = await every_page(await player.run("upgrade"))
    preview = await pick_from(shop, "preview", 0)
    if preview and preview.buttons["Confirm"]:
        await preview.press("Confirm")
    for command in ("roll", "character adjust"):
        if stats := await gm.suggestions(command, "stat", character=names[-1]):
            extra = {"skill": 1, "difficulty": 1} if command == "roll" else {"amount": 1, "reason": reason}
            await gm.run(command, character=names[-1], stat=next(iter(stats.values())), **extra)
    await player.run("damage", amount=3)
    await gm.run("heal", amount=1, party=names[0])
    for command in ("sheet", "xp log", "character list"):
        await every_page(await player.run(command))
    await player.run("sheet", public=True)
    for command in ("party show", "roster"):
        await every_page(await gm.run(command))
    await (await pick_from(await gm.run("xp undo"), "ask_undo", 0)).press("Confirm")

    rules = await player.run("rules")
    topics = menu_of(rules, "open_topic")["custom_id"]
    for index in count():
        before = rules.text
        await every_page(await rules.press_raw(topics, [str(index if index < 20 else index * index)]))
        if index > 20 and rules.text == before:
            break

    # The wizard at its fullest: changed rules and a long refusal at once.
    question = await gm.run("character reopen", character=names[-1])
    await question.press("Confirm")
    house = await gm.run("ruleset house", game=game.id)
    if isinstance(form := await pick_from(house, "house_rule", 0), Form):
        await form.submit(value="7")
    await build(player, names[-1], game.id, thorough=True)
    await (await gm.run("ruleset remove", game=game.id)).press("Confirm")
    await every_page(await player.run("sheet"))


@pytest.mark.parametrize(("seed", "size", "awkward"), sample(GAMES, 2))
async def test_every_screen_of_an_accepted_game_fits_and_a_character_can_be_finished(
    table, seed, size, awkward
):
    source = game_file(seed, size, awkward)
    await tour(table, source, read_game(source))
    # A screen that Discord would refuse is an error, even though the user is told about it.
    assert not [key for key in table.app.metrics.interactions if key[1] == "error"]
