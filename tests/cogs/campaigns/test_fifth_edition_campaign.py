"""Ten evenings of fifth edition, from level 1 to level 6."""

import re

from tests.cast import undo
from tests.cogs.campaigns.evenings import (
    PARTY,
    award,
    belongings,
    counter,
    form_party,
    from_sheet,
    hand_over,
    party_roll,
    play,
    roll,
    roll_from_sheet,
    sheet,
)
from tests.cogs.rolls.rolling import rogue
from tests.cogs.upgrades.shopping import basket_of, values, write_in
from tests.engines import both_engines
from tests.whole_characters import whole


@both_engines
async def test_ten_evenings(table):
    evenings = [
        the_crew_meets,
        an_ambush,
        treasure,
        a_trap,
        level_4_is_reached,
        points_are_spent_across_a_restart,
        a_mistaken_award,
        rook_goes_down,
        level_6_is_reached,
        the_finale,
    ]
    await play(table, evenings)


async def the_crew_meets(table):
    """Mira is a Fighter, 17 13 15 10 12 8, and Rook a Rogue, 15 16 14 12 10 8. Both have Alert."""
    await whole(table.alice, "5e")
    await table.bob.import_file(rogue("Rook"))
    await form_party(table)
    assert "[10] + 5 Athletics = 15" in await roll_from_sheet(table.alice, "Athletics", [10])
    assert "Level" not in await award(table, 150)


async def an_ambush(table):
    order = await party_roll(table, "Initiative", [12, 10])
    assert order.index("15 · Rook") < order.index("15 · Mira")  # +5 before +3
    assert "Hit Points 12 → 4 of 12" in (await table.alice.run("damage", amount=8)).text
    assert (await award(table, 150)).count("Level 1 → 2") == 2
    assert "12/20" in await sheet(table.alice)


async def treasure(table):
    assert "Mira: Hit Points 12 → 20" in await counter(table.gm, "Hit Points", "reset", party=PARTY)
    await table.gm.run("item add", name="Gold", quantity="250", character="Mira")
    await table.gm.run("item add", name="Potion of healing", quantity="2", character="Mira")
    await hand_over(table.alice, "Gold", 125, "Rook")
    assert "Level 2 → 3" in await award(table, 600)


async def a_trap(table):
    saves = await party_roll(table, "dex save", [10, 10], difficulty=13)
    assert "15 · Rook · Success" in saves
    assert "11 · Mira · Failure" in saves
    await table.alice.run("damage", amount=11)
    potions = await (await from_sheet(table.alice, "Items")).pick("Potion")
    assert "Mira has 1." in (await potions.press("−1")).text
    assert "17 → 24 of 28" in (await table.alice.run("heal", amount=7)).text
    await award(table, 900)


async def level_4_is_reached(table):
    awarded = await award(table, 900)
    assert re.search("Level 3 → 4 · Hit Points 28 → 36 · .* · Ability points: 2 to spend", awarded)


async def points_are_spent_across_a_restart(table):
    preview = await basket_of(table.alice, "Strength", "Constitution")
    await table.restart()
    await preview.press("Confirm")
    assert await values(table, "Mira", "strength", "constitution", "hit_points") == [18, 16, 40]
    await (await basket_of(table.bob, "Dexterity", "Dexterity")).press("Confirm")
    assert "[15] + 8 Stealth = 23" in await roll(table.bob, "Stealth", [2, 15], advantage="advantage")
    await award(table, 1900)


async def a_mistaken_award(table):
    assert "Level 4 → 7" in await award(table, 19_000)
    await undo(table.gm, "+19,000")
    assert "Level 4 → 5" in await award(table, 1900)
    assert "[10] + 7 Strength Save = 17" in await roll(table.alice, "str save", [10])


async def rook_goes_down(table):
    assert "38 → 0 of 38 · down" in (await table.gm.run("damage", amount=41, character="Rook")).text
    await hand_over(table.alice, "Potion", 1, "Rook")
    await table.gm.run("item remove", name="Potion", character="Rook")
    assert "0 → 6 of 38 · back up" in (await table.bob.run("heal", amount=6)).text
    await award(table, 3500)


async def level_6_is_reached(table):
    awarded = await award(table, 4000)
    assert re.search("Level 5 → 6 · Hit Points 49 → 58 · .*Ability points: 2 to spend", awarded)
    assert re.search("Level 5 → 6 · Hit Points 38 → 45 · .*Expertise: 2 to spend", awarded)
    await (await write_in(table.alice, "Feat", name="Shield Wall")).press("Confirm")
    await (await basket_of(table.bob, "Insight", "Acrobatics")).press("Confirm")


async def the_finale(table):
    assert "[10] + 10 Acrobatics = 20" in await roll(table.bob, "Acrobatics", [10])
    await counter(table.gm, "Hit Points", "reset", party=PARTY)
    assert [await belongings(table, name) for name in ("Mira", "Rook")] == [{"gp": 125}, {"gp": 125}]
    assert "45/45" in await sheet(table.bob)
    shown = await sheet(table.alice)
    for part in ("58/58", "Shield Wall", "14,000"):
        assert part in shown
