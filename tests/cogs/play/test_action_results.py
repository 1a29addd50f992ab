"""Applying an action's damage or healing, and how many characters it reaches."""

import pytest

from tests.cogs.play.acting import has, reaver, seat, use
from tests.cogs.rolls.rolling import roll
from tests.cogs.telling import posted
from tests.core_rules.samples import small_game


async def test_anyone_applies_a_result_to_their_own_character_once(table):
    alice, bob = await seat(table)
    await alice.run("damage", amount=15)
    cast = await use(bob, "Mend", 4)
    healed = await cast.seen_by(alice).press("Heal 7")
    assert "Health 7 → 14" in healed.text and not healed.private
    assert "already" in (await cast.seen_by(alice).press("Heal 7")).text
    assert "Undo that first" in (await cast.press("Undo")).text
    assert (await has(table, "Vex"))["Lesser slots"] == 2
    await healed.press("Undo")
    for _ in range(2):
        cast.seen_by(alice).send_raw(cast.custom_id("Heal 7"))
    await table.env.settle()
    assert (await has(table, "Mira"))["Health"] == 14
    assert (await cast.press("Apply to…")).options == ["Vex"]


async def test_a_gm_applies_it_to_anyone_and_npcs_stay_secret(table):
    alice, bob = await seat(table)
    await table.gm.import_file(reaver("Ogre", npc=True))
    burst = await use(bob, "Cinder Burst", 5, 6)
    seen = len(posted(alice))
    picker = await burst.seen_by(table.gm).press("Take 11 damage")  # a GM with no character is asked
    assert picker.private and picker.options == ["Mira", "Ogre", "Vex"]
    await picker.pick("Ogre")
    blow = await use(table.gm, "Bow", 15, 5, character="Ogre")
    assert blow.private and len(posted(alice)) == seen
    refused = await burst.seen_by(alice).press_raw(blow.custom_id("Take 7 damage"))
    assert "Only a GM" in refused.text and "Ogre" not in refused.text
    await (await picker.press("Half")).pick("Mira")
    assert "already" in (await picker.pick("Mira")).text
    await blow.press("Show the table")
    shown = posted(alice)[-1]
    assert "7 damage" in shown.text and "Arrow" not in shown.text and "Undo" not in shown.buttons
    await shown.press("Take 7 damage")
    assert [(await has(table, name))["Health"] for name in ("Ogre", "Mira")] == [11, 22 - 5 - 7]


async def test_healing_that_did_nothing_has_not_been_had(table):
    alice, bob = await seat(table)
    await alice.run("damage", amount=3)
    healed = await alice.run("heal", amount=3)
    mend = await use(bob, "Mend", 4)
    assert "already full" in (await mend.seen_by(alice).press("Heal 7")).text
    await healed.press("Undo")
    assert (await has(table, "Mira"))["Health"] == 19
    await mend.press("Undo")
    assert (await has(table, "Vex"))["Lesser slots"] == 3


async def test_one_potion_heals_one_character_until_that_is_undone(table):
    alice, bob = await seat(table)
    for person in (alice, bob):
        await person.run("damage", amount=10)
    assert "Heal 5" not in (await roll(bob, [1, 2], stat="Healing Draught")).buttons
    draught = await use(bob, "Healing Draught", 1, 2)
    drunk = await draught.press("Heal 5")
    assert "is for 1 character" in (await draught.seen_by(alice).press("Heal 5")).text
    picker = await draught.seen_by(table.gm).press("Apply to…")
    assert "is for 1 character" in (await picker.pick("Mira")).text
    await drunk.press("Undo")
    await draught.seen_by(alice).press("Heal 5")
    assert [(await has(table, name))["Health"] for name in ("Mira", "Vex")] == [17, 8]


@pytest.mark.parametrize(
    ("keys", "reached"),
    [
        ({"effect": "healing"}, 1),
        ({"effect": "damage"}, 3),
        ({"effect": "damage", "cost": "flask"}, 1),
        ({"effect": "damage", "cost": "flask", "targets": "any"}, 3),
        ({"effect": "healing", "targets": "grace"}, 2),
    ],
)
async def test_an_action_reaches_as_many_as_it_says(table, keys, reached):
    health = {"name": "Health", "max": 20, "start": 10, "damage": "lowers"}
    actions = [{"name": "Splash", "result": "3"} | keys]
    await table.gm.install(
        small_game(format=2, counters=[health], items=[{"name": "Flask"}], actions=actions)
    )
    names = ("Ann", "Ben", "Cal")
    for name in names:
        await table.alice.import_file(
            {"format": 2, "name": name, "ruleset": "small", "scores": {"might": 4, "grace": 2}}
        )
    await table.alice.run("item add", name="Flask", character="Ann")
    picker = await (await use(table.alice, "Splash", character="Ann")).press("Apply to…")
    for name in names:
        await picker.pick(name)
    assert sum([(await has(table, name))["Health"] != 10 for name in names]) == reached
