"""The review and the shop name each thing once, and as a player would."""

from tests.cogs.fifth.origins import soldier
from tests.cogs.fifth.test_feats import MONK


async def test_the_review_names_a_feat_and_a_mastery_once(table):
    panel = await table.alice.newchar("Bran", "5e")
    for label in ("Fighter", "Sage", "Dwarf"):
        await panel.pick(label)
    text = (await panel.press("Suggested for the rest")).text
    assert "Feats\nMagic Initiate (Wizard)\n" in text
    assert "Class features\nWeapon Mastery · Second Wind\n" in text
    assert "Flail (Sap)" in text and text.count("Sap") == 1


async def test_a_level_names_a_new_mastery_once(table):
    award = await soldier(table, level=4)
    panel = await table.alice.follow(await award.press("Level up")).press("Suggested for the rest")
    assert "Flail (Sap)" in panel.text
    assert "New features: Improved Critical · Remarkable Athlete\n" in panel.text


async def test_a_feat_that_can_be_taken_again_is_first_sold_by_its_name(table):
    shop = await (await soldier(table, level=4, **MONK)).press("Level up")
    assert "Magic Initiate · 2 points" in shop.text and "Strength 17 → 18" in shop.text
    assert "Magic Initiate" in shop.options
    preview = await shop.pick("Magic Initiate")
    assert preview.text.startswith("Magic Initiate\n")
    assert "bought Magic Initiate for 2 Ability points" in (await preview.press("Confirm")).text


async def test_a_basket_says_what_each_purchase_does(table):
    shop = await (await soldier(table, level=4, **MONK)).press("Level up")
    basket = await shop.pick("Strength +1", "Constitution +1")
    assert "Strength +1 · 1 Ability point\nMuscle: " in basket.text
    assert "Constitution +1 · 1 Ability point\nToughness: " in basket.text
    assert "\n>" not in basket.markdown


async def test_a_long_preview_names_the_goods_beside_confirm(table):
    shop = await (await soldier(table, level=4, **MONK)).press("Level up")
    basket = await shop.pick("Dexterity +2")
    assert basket.text.endswith("Confirm buys Dexterity +2.")


async def test_a_long_sheet_is_named_beside_approve(table):
    await (await table.gm.run("setup")).press_raw("cs1:setup_approval:1")
    await soldier(table)
    sheet = await table.gm.run("sheet", character="Mira")
    assert "Approve" in sheet.buttons and "Mira (alice) waits for approval." in sheet.text
