"""A seeded walk of hits, rests, conditions and undos. The totals are always those of what was not undone."""

import json
from random import Random

import pytest

from tests.cogs.play.test_counters import small_character
from tests.cogs.playing import stored
from tests.engines import both_engines
from tests.sweeps import IN_FULL

BOXES = {"max": 5, "track": "wounds", "damage": "fills"}
COUNTERS = [
    {"name": "Life", "max": 8, "min": -3, "damage": "lowers", "spills_into": "cuts", "on_rest": {"night": 3}},
    {"name": "Ward", "absorbs": "life", "stacks": False, "on_rest": "night"},
    BOXES | {"name": "Cuts", "on_rest": {"night": 1}},
    BOXES | {"name": "Burns"},
]


def by_the_rules(deeds):
    life, ward, cuts, burns, weary = 8, 0, 0, 0, 0
    for deed, amount in deeds:
        if deed == "damage":
            to_ward = min(amount, ward)
            to_life = min(amount - to_ward, life + 3)
            ward, life, cuts = (
                ward - to_ward,
                life - to_life,
                min(cuts + amount - to_ward - to_life, 5 - burns),
            )
        elif deed == "heal":
            life = min(life + amount, 8)
        elif deed == "ward":
            ward = max(ward, amount)
        elif deed == "burn":
            burns = min(burns + amount, 5 - cuts)
        elif deed == "tire":
            weary += 1
        else:
            life, ward, cuts, weary = min(life + 3, 8), 0, max(cuts - 1, 0), max(weary - 1, 0)
    return [life, ward, cuts, burns, weary]


async def totals(table, name):
    sheet = (await stored(table, name)).sheet
    return [*(counter.current for counter in sheet.counters), sheet.progress.conditions.get("weary", 0)]


@pytest.mark.parametrize("seed", [1, 2, 3, 4] if IN_FULL else [1])
@both_engines
async def test_any_run_of_undos_leaves_what_the_rest_would_and_an_export_keeps_it(table, seed):
    conditions = [{"name": "Weary", "max": 99, "on_rest": {"night": 1}}]
    await small_character(table, *COUNTERS, conditions=conditions, rests=[{"name": "Night"}])
    rng, alice, done = Random(seed), table.alice, []
    for _ in range(70):
        amount = rng.randint(1, 9)
        commands = {
            "damage": ("damage", {"amount": amount}),
            "heal": ("heal", {"amount": amount}),
            "ward": ("counter", {"name": "ward", "change": f"+{amount}"}),
            "burn": ("damage", {"amount": amount, "tracker": "burns"}),
            "tire": ("condition", {"name": "weary"}),
            "rest": ("rest", {}),
        }
        deed = rng.choice([*commands, "damage", "undo", "undo", "undo"])
        if deed != "undo":
            done.append((deed, amount, await alice.run(commands[deed][0], **commands[deed][1])))
        elif undoable := [each for each in done if "Undo" in each[2].buttons]:
            done.remove(chosen := rng.choice(undoable))
            await chosen[2].press("Undo")
        assert await totals(table, "Mira") == by_the_rules([each[:2] for each in done])
    await table.gm.import_file(json.loads(await alice.export()), name="Twin")
    assert await totals(table, "Twin") == await totals(table, "Mira")
