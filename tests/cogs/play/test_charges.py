"""A wand's charges go where the wand goes."""

from tests.cogs.playing import stored
from tests.core_rules.samples import small_game

WAND = {"name": "Wand", "equip": True, "gives": "sparks", "actions": {"cost": "sparks"}}
COUNTERS = [{"name": "Sparks", "max": 3}, {"name": "Luck", "max": 3}]


async def seat(table):
    await table.gm.install(small_game(format=2, items=[WAND], counters=COUNTERS))
    for person, name in ((table.alice, "Mira"), (table.bob, "Rook")):
        await person.import_file(
            {"format": 2, "name": name, "ruleset": "small", "scores": {"might": 4, "grace": 2}}
        )
    await find_a_wand(table.alice)
    return table.alice, table.bob


async def find_a_wand(person):
    await person.run("item add", name="Wand")
    await person.run("item equip", name="Wand")


async def hand_over(giver, taker, name):
    reply = await (await giver.run("item give", name="Wand", to=name)).press("Confirm")
    await taker.run("item equip", name="Wand")
    return reply


async def counters(table, name):
    return {each.name: each.current for each in (await stored(table, name)).sheet.counters}


async def test_no_handover_refills_a_wand(table):
    alice, bob = await seat(table)
    first = await alice.run("use", action="Wand")
    await alice.run("counter", name="Luck", change="-1")
    await alice.run("item unequip", name="Wand")
    assert "Wand (Sparks 2/3)" in (await hand_over(alice, bob, "Rook")).text
    assert await counters(table, "Rook") == {"Sparks": 2, "Luck": 3}
    await bob.run("use", action="Wand")
    await hand_over(bob, alice, "Mira")
    await first.press("Undo")
    assert await counters(table, "Mira") == {"Sparks": 1, "Luck": 2}
    await find_a_wand(bob)
    assert (await counters(table, "Rook"))["Sparks"] == 3


async def test_two_wands_share_the_lower_count(table):
    alice, bob = await seat(table)
    await find_a_wand(bob)
    await bob.run("use", action="Wand")
    await hand_over(alice, bob, "Rook")
    await hand_over(bob, alice, "Mira")
    assert [(await counters(table, name))["Sparks"] for name in ("Mira", "Rook")] == [2, 2]
