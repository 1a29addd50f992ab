"""A character that the GM starts at a later level is led to spend what its levels brought."""

import pytest

from tests.cogs.playing import stored


# A Fighter has 2 points at levels 4, 6, 8, 12, 14, 16 and 19.
@pytest.mark.parametrize(
    ("calling", "level", "points"), [("Fighter", 4, 2), ("Fighter", 19, 14), ("Wizard", 20, 10)]
)
async def test_finish_opens_the_shop_and_one_suggested_basket_spends_it_all(table, calling, level, points):
    settings = await table.gm.run("ruleset house", game="5e", find="Starting level")
    await (await settings.pick("Starting level")).submit(value=str(level))
    panel = await (await table.alice.newchar("Mira", "5e")).pick(calling)
    review = await panel.press("Suggested for the rest")
    assert "Press Finish, and then spend your Ability points" in review.text
    assert "Go to Fighting styles" not in review.buttons
    finished = await review.press("Finish")
    (shop,) = finished.followups
    assert "Now spend the points of its levels" in finished.text and "Not spent yet" not in finished.text
    assert shop.private and f"Ability points {points} left" in shop.text
    await (await shop.press("Suggested")).press("Confirm")
    assert not any(each.left for each in (await stored(table, "Mira")).sheet.pools.values())
