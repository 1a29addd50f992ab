"""What the reply to damage offers at 0 Hit Points."""

from tests.cogs.fifth.test_class_features import left, seat
from tests.cogs.playing import LoadedDice


async def test_the_blow_that_fells_a_character_offers_the_death_save(table):
    tav = await seat(table, "cleric", 3)  # 24 Hit Points
    assert "Death Save" not in (await tav.run("damage", amount=23)).buttons
    felled = await tav.run("damage", amount=1)
    table.app.rng = LoadedDice(12)
    await felled.press("Death Save")
    assert await left(table, "Death Save Successes") == [1]
    await tav.run("heal", amount=1)
    assert "no longer has that action" in (await felled.press("Death Save")).text
    assert "Death Save" not in (await tav.run("damage", amount=25)).buttons  # killed outright
