"""Counters whose rules or maximum change while they are in use."""

import json

import pytest

from tests.cogs.characters.updating import finished, update, version, veteran
from tests.cogs.playing import give, stored, undo_latest
from tests.cogs.upgrades.shopping import adjust

LEVELLED = {"derived": [{"name": "Health", "formula": "12 + might + xp_earned / 200 * 9"}]}
TRACKER = version(**LEVELLED)


def counter(**keys):
    health = {"name": "Health", "max": "health", "down": True} | keys
    return version(**LEVELLED, trackers=[], counters=[health])


FILLS = counter(damage="fills")


async def health(table, name="Mira"):
    (counter,) = (await stored(table, name)).sheet.counters
    return counter.text + " down" * counter.down


@pytest.mark.parametrize("damage", [0, 3])
@pytest.mark.parametrize("first", [TRACKER, FILLS], ids=["tracker", "fills"])
async def test_harm_stays_harm_when_a_counter_changes_direction(table, first, damage):
    shown = {TRACKER: f"{16 - damage}/16", FILLS: f"{damage}/16"}
    (second,) = shown.keys() - {first}
    await veteran(table, first)
    if damage:
        await table.alice.run("damage", amount=damage)
    for source in (second, first):
        await table.gm.install(source)
        assert await health(table) == shown[source]
        await finished(await update(table.alice))
        assert await health(table) == shown[source]


async def test_harm_taken_under_rules_that_the_character_never_moved_to_is_kept(table):
    await veteran(table, TRACKER)
    await table.gm.install(FILLS)
    reply = await table.alice.run("damage", amount=3)
    await table.gm.install(TRACKER)
    assert "counted the other way" in (await reply.press("Undo")).text
    assert await health(table) == "13/16"


@pytest.mark.parametrize("is_rebuilt", [False, True])
async def test_a_counter_that_starts_part_full_changes_direction_too(table, is_rebuilt):
    await veteran(table, counter(damage="lowers", start=10))
    await table.alice.run("damage", amount=3)
    await table.gm.install(FILLS)
    if is_rebuilt:
        await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
        await finished(await table.alice.newchar("Mira", None))
    assert await health(table) == "9/16"
    await table.alice.run("heal", amount=9)
    assert await health(table) == "0/16"


@pytest.mark.parametrize(
    ("source", "down", "healed"),
    [(TRACKER, "0/{} down", "2/26"), (FILLS, "{0}/{0} down", "24/26")],
    ids=["tracker", "fills"],
)
async def test_a_higher_maximum_lifts_nobody_who_was_put_down(table, source, down, healed):
    await veteran(table, source)
    scratch = await table.alice.run("damage", amount=2)
    await table.alice.run("damage", amount=30)
    await give(table, "Mira", 100)
    assert await health(table) == down.format(25)
    await scratch.press("Undo")
    assert await health(table) == down.format(25)

    file = json.loads(await table.alice.export())
    assert (file["damage"] or file["counters"]) == {"health": 25}
    await table.gm.import_file(file | {"name": "Twin"})
    for name in ("Mira", "Twin"):
        await adjust(table, name, "Might", 1)
        assert await health(table, name) == down.format(26)
    await table.alice.run("heal", amount=2)
    assert await health(table) == healed


async def test_whoever_only_a_lower_maximum_put_down_is_said_to_be_up_again(table):
    await veteran(table, TRACKER)
    await table.alice.run("damage", amount=15)
    await adjust(table, "Mira", "Might", -1)
    assert "This lifts Mira, who was down: Health 9/24" in (await give(table, "Mira", 100)).text
    await undo_latest(table, "Mira")
    assert await health(table) == "0/15 down"
