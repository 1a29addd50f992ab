"""Fifth edition: what it adds to the start, and a level 20 Wizard against the like in Rainwall."""

import asyncio
import sys
from collections import defaultdict
from itertools import cycle
from statistics import median

from bot.usecases.wizard import moves, start_finish, suggestions
from bot.usecases.wizard.state import token_of
from cogs.kit.routes import Route
from core_rules.creation import judging
from tests.bench import payloads, scenes
from tests.bench.payloads import Player
from tests.bench.report import Result, ms, ratio
from tests.bench.scenes import Drafter
from tests.bench.wire import real_bot

SERVER = payloads.server_id(1)
_BLANK = payloads.message(SERVER + 1, {"flags": payloads.COMPONENTS_V2})
_START = """
import time
from bot.games.building import prepare_bundled_games
began = time.process_time()
prepare_bundled_games()
print(time.process_time() - began)
"""


async def at_level_20(folder, size):
    seconds = median([await _start() for _ in range(3)])
    yield Result(
        "CPU time to read and compile the bundled games", "at most 0.5 s", ms(seconds), seconds <= 0.5
    )
    async with real_bot(f"sqlite:///{folder}/fifth.db") as wire:
        wire.join(SERVER)
        wizard, medic = Player(SERVER, 1, gm=True), Player(SERVER, 2)
        await scenes.premade(wire, medic, "Mira")
        character_id = await _new_wizard(wire, wizard)
        await _finish_level_up(wire, wizard, character_id, await _level_up(wire, wizard, character_id, 19))
        panel = await _level_up(wire, wizard, character_id, 20)
        ours, theirs = await _clicks(wire, wizard, character_id, panel, size.samples // 3)
        yield ratio(
            "A level 20 Wizard's click in Level up, median, against Rainwall's click", ours, theirs, 3
        )
        await _finish_level_up(wire, wizard, character_id, panel)
        async for result in _in_play(wire, wizard, medic, size.samples // 3):
            yield result


async def _start():
    child = await asyncio.create_subprocess_exec(sys.executable, "-c", _START, stdout=asyncio.subprocess.PIPE)
    return float((await child.communicate())[0])


async def _new_wizard(wire, player):
    opened = await scenes.run(wire, player, start_finish.start, "Ilse", "5e", False, None)
    character_id = opened.wizard.character.id
    await scenes.run(wire, player, moves.choose, character_id, token_of("5e", "class"), "wizard")
    await scenes.run(wire, player, suggestions.suggest_rest, character_id)
    await scenes.run(wire, player, start_finish.finish, character_id)
    return character_id


async def _level_up(wire, player, character_id, level):
    await wire.send(player.command("xp milestone", character="Ilse", level=level))
    answer = await wire.send(player.click(_BLANK, Route.LEVEL_UP(character_id)))
    assert "Level up" in answer.text, answer.text
    return answer.message


async def _finish_level_up(wire, player, character_id, panel):
    """With all that is suggested, in the steps and then in the shop, a basket at a time."""
    answer = await wire.send(player.click(panel, Route.SUGGEST_REST(character_id)))
    answer = await wire.send(player.press(answer.message, "Finish"))
    while "## Upgrade" in answer.text:
        answer = await wire.send(player.click(answer.message, _id_of(answer.message, Route.BASKET_SUGGEST)))
        answer = await wire.send(player.click(answer.message, _id_of(answer.message, Route.BASKET_BUY)))


def _control(panel, route):
    parts = payloads.walk(panel["components"])
    return next(part for part in parts if part.get("custom_id", "").startswith(f"{route()}:"))


def _id_of(panel, route):
    return _control(panel, route)["custom_id"]


async def _clicks(wire, player, character_id, panel, count):
    """Each click writes another spell into the book, and is then undone."""
    opened = await wire.send(player.click(panel, Route.GO_TO(character_id, token_of("5e", "spellbook"))))
    panel, menu = opened.message, _control(opened.message, Route.TAKE)
    kept = [each["value"] for each in menu["options"] if each["default"]]
    spells = cycle(each["value"] for each in menu["options"] if not each["default"])
    ours, theirs = [], []
    while len(ours) < count:
        drafter = await Drafter.start(wire, Player(SERVER, int(payloads.new_id())))
        theirs += [(await drafter.click(wire)).seconds for _ in range(Drafter.CLICKS)]
        for _ in range(Drafter.CLICKS):
            answer = await wire.send(player.select(panel, menu["custom_id"], [*kept, next(spells)]))
            assert "1 spell left" in answer.text, answer.text
            ours.append(answer.seconds)
            await wire.send(player.press(answer.message, "Undo"))
    return median(ours), median(theirs)


async def _in_play(wire, wizard, medic, count):
    answers = defaultdict(list)

    async def send(name, event, expected):
        judging._recent.clear()  # as on a busy bot, where other characters have come in between
        answer = await wire.send(event)
        assert expected in str(answer.data), answer.data
        answers[name].append(answer)

    for _ in range(count):
        await send("their sheet", medic.command("sheet"), "Life Points")
        await send("sheet", wizard.command("sheet"), "Hit Points")
        await send("their roll", medic.command("roll", stat="strength", skill=5), "Strength")
        await send("attack", wizard.command("use", action="Dagger"), "uses **Dagger**")
        await send("spell", wizard.command("use", action="Fireball"), "uses **Fireball**")
        await send("their typing", medic.typing("roll", "stat", "s"), "Strength")
        await send("typing", wizard.typing("use", "action", "fi"), "Fireball")
        await wire.send(wizard.command("rest", name="Long Rest"))
    seconds = {name: median(each.seconds for each in found) for name, found in answers.items()}
    for measure, ours, theirs in [
        ("That Wizard's `/sheet`, median, against a Medic's", "sheet", "their sheet"),
        ("`/use Dagger`, median, against a stat's roll", "attack", "their roll"),
        ("`/use Fireball`, median, against a stat's roll", "spell", "their roll"),
        ("Autocomplete for a spell, median, against that for `/roll`", "typing", "their typing"),
    ]:
        yield ratio(measure, seconds[ours], seconds[theirs], 3)
    attack, spell = (max(each.requests for each in answers[name]) for name in ("attack", "spell"))
    measure = "Discord requests for an attack with its damage, and for a spell"
    yield Result(measure, "1 each", f"{attack} and {spell}", attack == spell == 1)
