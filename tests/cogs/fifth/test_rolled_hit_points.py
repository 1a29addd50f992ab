"""The add-on that has fifth edition's Hit Points rolled."""

from tests.cogs.characters.updating import finished
from tests.cogs.playing import give, stored
from tests.cogs.sheets.whole import soldier


async def test_a_roll_takes_the_place_of_the_fixed_value_for_good(table):
    assert "Rolled Hit Points…" in (await table.gm.run("ruleset house", game="5e", find="hit points")).buttons
    assert "Rolled Hit Points…" not in (await table.gm.run("ruleset house", game="fate")).buttons
    first_page = await table.gm.run("ruleset house", game="5e")
    assert "Starting level" in first_page.options
    summary = await first_page.press("Rolled Hit Points…")
    assert "Installed the add-on Rolled Hit Points" in (await summary.press("Confirm")).text
    await table.alice.import_file(soldier())
    award = await give(table, "Tav", 300)
    # A dwarf Fighter with Constitution 14 has 13 at first, and each level adds 3 to its die.
    assert "Hit Points 13 → 22" in award.text and "to decide: Hit Points of level 2" in award.text

    panel = table.alice.follow(await award.seen_by(table.alice).press("Level up"))
    await finished(await panel.press("Roll"))
    rolled = (await stored(table, "Tav")).character.build.rolls["hit_points_of_level_2"]
    (die,) = [result.total for result in rolled.results.values()]
    assert 1 <= die <= 10
    assert (await stored(table, "Tav")).sheet.values["hit_points"] == 16 + die
    assert f"Hit Points {16 + die} → {25 + die}" in (await give(table, "Tav", 600)).text
