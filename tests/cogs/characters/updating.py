"""What the tests of /character update share: a small game in several versions."""

import json

from tests.core_rules.samples import catalogue, point_buy, whole_file

STATS = point_buy("Stats", ["Might", "Grace", "Wits"], budget=9, ceiling=6)
TALENTS = catalogue("Talents", "Brave", "Quick", "Sly", budget=1)
SOLD = [{"name": "Stat", "stats": ["stats"], "price": 10}]
HEALTH = {"derived": [{"name": "Health", "formula": "10 + might"}], "trackers": [{"stat": "health"}]}


def version(*steps, **keys):
    return whole_file(*steps or [STATS], **{"upgrades": SOLD} | HEALTH | keys)


async def veteran(table, source=None, scores="4 3 2"):
    """Alice's Mira, with Might 4, Grace 3 and Wits 2. She has 100 XP."""
    await table.gm.install(source or version())
    panel = await (await table.alice.newchar("Mira", "whole")).type_scores(scores)
    await finished(panel)
    await table.gm.run("xp give", character="Mira", amount="100")


async def update(person, **options):
    return person.follow(await person.run("character update", **options))


async def reviewed(panel):
    """The panel on its last page."""
    while "Finish" not in panel.buttons:
        await panel.go_on()
    return panel


async def finished(panel):
    return await (await reviewed(panel)).press("Finish")


async def sheet_of(table):
    return await table.gm.run("sheet", character="Mira")


async def exported(table):
    return json.loads(await table.gm.export(character="Mira"))
