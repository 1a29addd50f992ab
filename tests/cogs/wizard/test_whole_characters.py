"""Each recipe and bundled game, played from /newchar by the controls alone."""

import pytest

from tests.cogs.drafting import round_trips, stored
from tests.whole_characters import BUILDS, install_recipe, whole


@pytest.mark.parametrize(
    ("game", "title", "most"),
    [("fate", "Fate", 20), ("5e", "Fifth Edition", 22), ("rainwall", "Rainwall", 30)],
)
async def test_a_whole_character_of_a_bundled_game_is_quick(table, game, title, most):
    panel = await table.alice.newchar("Mira", game=None)
    before = round_trips(table)
    await BUILDS[game](await panel.pick(title))
    assert "⚠️" not in panel.text
    await panel.press("Finish")
    assert "Finished" in panel.text and round_trips(table) - before <= most


@pytest.mark.parametrize(
    ("recipe", "most", "stat", "price"),
    [
        ("arrays-and-clans", 35, "Shroud", 15),
        ("priorities-and-freebies", 50, "Strength", 16),
        ("linked-skills", 50, "Shooting", 2),
        ("one-pool", 50, "Knife", 4),
        ("priority-table", 50, "Body", 45),
        ("percentile", 50, "Spot", 1),
        ("playbooks", 50, "Stalk", 6),
    ],
)
async def test_a_recipe_is_played_from_newchar_to_a_purchase(table, recipe, most, stat, price):
    await install_recipe(table, recipe)
    before = round_trips(table)
    panel = await whole(table.alice, recipe)
    assert "Finished" in panel.text and round_trips(table) - before <= most

    await table.gm.run("xp give", amount="100", character="Mira")
    (finished,) = await stored(table.alice)
    await table.alice.buy(stat)
    (upgraded,) = await stored(table.alice)
    assert upgraded.progress.bought == {stat.lower(): 1}
    assert finished.progress.xp - upgraded.progress.xp == price
