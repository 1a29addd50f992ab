"""A seeded walk through levels, swaps and single undos. Whatever is refused, the character must add up."""

import json
from random import Random

import pytest

from core_rules import check_character
from tests.cogs.characters.levelling import game
from tests.cogs.playing import give, stored
from tests.cogs.sheets.whole import file_of
from tests.cogs.upgrades.shopping import basket_of
from tests.core_rules.samples import point_buy
from tests.sweeps import IN_FULL

STATS = ["Might", "Grace", "Wits"]
PRICE = 5
GAME = game(
    stats=point_buy("Stats", STATS, budget=6, ceiling=99),
    upgrades=[{"name": "Training", "stats": ["stats"], "price": PRICE}],
    swaps=[{"name": "Retraining", "stats": ["stats"], "at": "level", "times": 2}],
)


async def pick_any(panel, rng):
    menu = next(part for part in panel.parts if "options" in part)
    return await panel.select(menu["custom_id"], [rng.choice(menu["options"][:4])["value"]])


async def milestone(table, rng):
    before = (await stored(table, "Mira")).sheet.values["level"]
    await table.gm.run("xp milestone", character="Mira")
    assert (await stored(table, "Mira")).character.progress.earned == before * 100


async def award(table, rng):
    await give(table, "Mira", rng.randint(1, 80))


async def buy(table, rng):
    if (await stored(table, "Mira")).character.progress.xp >= 3 * PRICE:
        await (await basket_of(table.alice, *rng.choices(STATS, k=3))).press("Confirm")


async def swap(table, rng):
    sheet = await table.alice.run("sheet")
    if "Swap" in sheet.buttons and (panel := await pick_any(await sheet.press("Swap"), rng)).options:
        before = (await stored(table, "Mira")).sheet.scores
        await (await pick_any(panel, rng)).press("Confirm")
        after = (await stored(table, "Mira")).sheet.scores
        assert after != before and sorted(after.values()) == sorted(before.values())


async def undo(table, rng):
    panel = await table.gm.run("xp undo")
    if panel.options:
        panel = await pick_any(panel, rng)
    if panel.options and rng.random() < 0.7:
        panel = await pick_any(panel, rng)
    if "Confirm" in panel.buttons:
        await panel.press("Confirm")


async def reopen(table, rng):
    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    await (await table.alice.newchar("Mira", None)).press("Finish")
    assert (await stored(table, "Mira")).character.progress.bought == {}


@pytest.mark.parametrize("seed", range(6) if IN_FULL else [1])
async def test_every_point_is_paid_for_once_and_the_export_stays_legal(table, seed):
    rng = Random(seed)
    await table.gm.install(GAME)
    await table.alice.import_file(file_of("whole", "Mira", scores={"might": 3, "grace": 2, "wits": 1}))
    moves = [milestone, award, reopen, buy, buy, swap, swap, undo, undo, undo]
    for move in [each for _ in range(4) for each in rng.sample(moves, len(moves))]:
        print(move.__name__)  # shown if the walk fails
        await move(table, rng)
        found = await stored(table, "Mira")
        progress = found.character.progress
        assert sum(found.sheet.scores.values()) == 6 + (progress.earned - progress.xp) // PRICE
        assert all(points > 0 for points in progress.bought.values())
        assert sorted(found.character.build.scores.values()) == [1, 2, 3]
        exported = await table.alice.export()
        assert check_character(exported).legal and not json.loads(exported).get("excused")
