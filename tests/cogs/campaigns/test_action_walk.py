"""A seeded walk through actions. What a character lacks is the cost of those that were not undone."""

import json
from collections import Counter
from random import Random

import pytest

from tests.cogs.play.acting import has, seat
from tests.sweeps import IN_FULL

COSTS = {
    "Mira": [("Bow", "", "Arrow"), ("Fury", "", "Furies"), ("Healing Draught", "", "Healing Draught")],
    "Vex": [
        ("Mend", "1", "Lesser slots"),
        ("Cinder Burst", "2", "Greater slots"),
        ("Healing Draught", "", "Healing Draught"),
    ],
}


@pytest.mark.parametrize("seed", [1, 2, 3] if IN_FULL else [1])
async def test_costs_are_conserved_and_survive_an_export(table, seed):
    rng, players = Random(seed), dict(zip(COSTS, await seat(table), strict=True))
    held = {name: Counter(await has(table, name)) for name in players}
    standing = []
    for _ in range(30):
        if standing and rng.random() < 0.35:
            name, cost, reply = standing.pop(rng.randrange(len(standing)))
            await reply.press("Undo")
            held[name][cost] += 1
        else:
            name = rng.choice(list(players))
            action, pay, cost = rng.choice(COSTS[name])
            reply = await players[name].run("use", action=action, **({"pay": pay} if pay else {}))
            assert reply.private == (not held[name][cost])
            if held[name][cost]:
                standing.append((name, cost, reply))
                held[name][cost] -= 1
        held["Mira"]["furious"] = int(any(cost == "Furies" for _, cost, _ in standing))
        assert Counter(await has(table, name)) == held[name]
    for name, player in players.items():
        await table.gm.import_file(json.loads(await player.export()), name=f"Other {name}")
        assert Counter(await has(table, f"Other {name}")) == held[name]
