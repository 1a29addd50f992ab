"""Buying off a flaw, in the recipe One pool."""

from pathlib import Path

from tests.cogs.characters.levelling import checked, moved
from tests.cogs.playing import stored, undo_latest
from tests.cogs.sheets.whole import file_of

RECIPE = Path(__file__).parents[3] / "docs" / "recipes" / "one-pool.toml"


async def test_a_flaw_that_gave_10_points_costs_10_xp_to_lose(table):
    await table.gm.install(RECIPE.read_bytes())
    await table.alice.import_file(file_of("one-pool", "Mira", scores={"agility": 17, "honest": 1}))
    assert (await stored(table, "Mira")).sheet.progress.xp == 150 - 140 + 10

    shop = await table.alice.run("upgrade")
    assert not [label for label in shop.options if "One Eye" in label]
    receipt = await (await shop.pick("Buy off Honest")).press("Confirm")
    assert "bought Freedom from Honest for 10 points" in receipt.text
    assert (await stored(table, "Mira")).sheet.progress.xp == 10
    assert "Honest" not in (await table.alice.run("sheet")).text
    again = await table.alice.run("upgrade", stat="Honest")
    assert "none to buy off" in again.text and "→" not in again.text and not again.buttons["Confirm"]
    assert (await checked(table)).legal
    await moved(table)

    await undo_latest(table, "Mira")
    sheet = (await stored(table, "Mira")).sheet
    assert (sheet.values["honest"], sheet.progress.xp) == (1, 20)
