"""/use and its autocomplete, against the like for a stat's roll in Rainwall."""

import json
from functools import partial
from statistics import median

from bot.usecases.characters.import_file import import_file
from tests.bench import payloads, scenes
from tests.bench.payloads import Player
from tests.bench.report import Result, ratio
from tests.bench.wire import real_bot
from tests.whole_characters import RECIPES

SERVER = payloads.server_id(1)
ARCHER = {
    "format": 2,
    "name": "Ash",
    "ruleset": "swords-and-spells",
    "choices": {"calling": "reaver"},
    "scores": {"might": 3, "grace": 2, "spirit": 1},
    "conditions": ["Favoured"],
}


async def against_a_roll(folder, size):
    async with real_bot(f"sqlite:///{folder}/actions.db") as wire:
        wire.join(SERVER)
        archer, medic = Player(SERVER, 1, gm=True), Player(SERVER, 2)
        await scenes.install(wire, archer, RECIPES / "swords-and-spells.toml")
        as_archer = partial(scenes.run, wire, archer)
        await import_file(as_archer, wire.client.app.worker, json.dumps(ARCHER).encode(), None, None)
        await wire.send(archer.command("item add", name="Arrow", quantity=str(size.samples)))
        await scenes.premade(wire, medic, "Mira")
        uses, rolls, actions, stats = [], [], [], []
        for _ in range(size.samples):
            rolls.append(await scenes.roll(wire, medic))
            uses.append(await wire.send(archer.command("use", action="Bow")))
            assert "Used Arrow" in uses[-1].text, uses[-1].text
            stats.append(await wire.send(medic.typing("roll", "stat", "s")))
            actions.append(await wire.send(archer.typing("use", "action", "l")))
            assert stats[-1].data["choices"] and actions[-1].data["choices"]
    yield ratio(
        "`/use` with a check, damage and a cost, median, against a stat's roll", _of(uses), _of(rolls), 3
    )
    yield ratio("Autocomplete for `/use`, median, against that for `/roll`", _of(actions), _of(stats), 3)
    requests = max(answer.requests for answer in uses)
    yield Result("Discord requests for `/use`", "1", str(requests), requests == 1)


def _of(answers):
    return median(answer.seconds for answer in answers)
