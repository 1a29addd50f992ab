"""A fight in fifth edition, through the bot. Mira has Strength 17, Dexterity 14 and 12 Hit Points."""

import pytest

from tests.cogs.fifth.origins import numbers, soldier, uses
from tests.cogs.playing import LoadedDice, stored


async def rolled(table, *faces, command="use", **options):
    """Every die that is given must be thrown, and no other."""
    table.app.rng = dice = LoadedDice(*faces)
    reply = await table.alice.run(command, **options)
    assert dice.faces == [], reply.text
    return reply


async def wear(table, *names):
    for name in names:
        reply = await (await table.alice.run("item add", name=name)).press("Equip")
    return reply


async def marks(table):
    return [await uses(table, name) for name in ("Death Save Successes", "Death Save Failures")]


async def death_save(table, face):
    return await rolled(table, face, action="death save")


async def down(table):
    await soldier(table)
    await table.alice.run("damage", amount="12")


async def test_a_fighter_arms_attacks_and_drinks(table):
    await soldier(table, scores={"defense": 1}, background="own", fighter_equipment="heavy_kit")
    await wear(table, "Shield")
    await (await table.alice.run("item buy", name="longsword")).press("Confirm")
    explained = (await (await table.alice.run("sheet")).press("Explain")).text
    assert "19 = 16 Chain Mail + " in explained
    assert "2 Shield" in explained and "1 Defense" in explained

    hit = await rolled(table, 12, 5, action="Longsword", difficulty=15)
    assert "= 17" in hit.text and "8 damage" in hit.text
    critical = await rolled(table, 20, 5, 6, action="Longsword", difficulty=30)
    assert "2d8 + 3" in critical.text and "14 damage" in critical.text
    assert "Fumble" in (await rolled(table, 1, action="Longsword", difficulty=2)).text
    assert "Chain Mail: disadvantage" in (await rolled(table, 9, 4, command="roll", stat="Stealth")).text

    await table.alice.run("damage", amount="9")
    await table.alice.run("item add", name="healing potion")
    await (await rolled(table, 1, 3, action="Potion of Healing")).press("Heal 6")
    assert await uses(table, "Hit Points") == "9/12"
    assert (await stored(table, "Mira")).sheet.inventory.get("Potion of Healing") is None


async def test_arrows_come_in_bundles_and_are_used_up(table):
    await soldier(table, fighter_equipment="gold")
    await table.alice.run("item add", name="Longbow")
    assert "It takes 1 Arrow (0 left)" in (await table.alice.run("use", action="Longbow")).text
    offer = await table.alice.run("item buy", name="arrows", quantity="30")
    assert "Buy Arrow × 40 for 2 gp?" in offer.text
    await offer.press("Confirm")
    await rolled(table, 2, action="Longbow", difficulty=15)
    assert await numbers(table, "arrow", "gp") == [39, 203]


async def test_a_pack_is_bought_as_its_contents(table):
    await soldier(table, fighter_equipment="gold")
    offer = await table.alice.run("item buy", name="Explorer's Pack")
    assert "Torch × 10" in offer.text
    await offer.press("Confirm")
    assert await numbers(table, "explorers_pack", "torch", "weight_carried", "gp") == [0, 10, 55, 195]


async def test_optional_dice_are_doubled_shown_apart_and_applied_on_request(table):
    await soldier(table, background="own", **{"class": "rogue"})
    await table.alice.run("item add", name="Dagger")
    await table.alice.run("item add", name="Club")
    assert "Sneak Attack" not in (await rolled(table, 10, 1, action="Club")).text
    stab = await rolled(table, 20, 1, 1, 2, 2, action="Dagger")
    assert "5 damage" in stab.text and "With Sneak Attack: +4, which makes 9" in stab.text
    whom = await (await stab.press("Apply to…")).press("Sneak Attack +4")
    assert "9 damage from Dagger + Sneak Attack" in whom.text
    await whom.pick("Mira")
    assert await uses(table, "Hit Points") == "1/10"


async def test_one_suit_and_three_attunements(table):
    await soldier(table)
    await wear(table, "Leather Armor", "Plate Armor")
    await wear(table, "Ring of Protection", "Cloak of Protection", "Luckstone")
    assert "Attunement" in (await wear(table, "Amulet of Health")).text
    assert await numbers(table, "armor_class", "constitution", "wisdom_save") == [20, 14, 3]
    await table.alice.run("damage", amount="12")
    assert "Success" in (await death_save(table, 7)).text


async def test_a_condition_fails_saves_stops_speed_and_is_in_the_rules(table):
    await soldier(table)
    await table.alice.run("condition", name="Paralyzed")
    save = await rolled(table, 20, command="roll", stat="Strength Save")
    assert "Failure" in save.text and "Paralyzed: it always fails" in save.text
    assert "Failure" not in (await rolled(table, 20, command="roll", stat="Wisdom Save")).text
    assert "0 = 30 − 30 Paralyzed" in (await (await table.alice.run("sheet")).press("Explain")).text
    assert "You are on the ground" in (await table.alice.run("rules", topic="prone")).text


@pytest.mark.parametrize(
    ("faces", "expected", "hit_points"),
    [
        ((10, 9), ["1/3", "1/3"], "0/12"),
        ((1,), ["0/3", "2/3"], "0/12"),
        ((9, 1), ["0/3", "3/3 (Dead)"], "0/12"),
        ((10, 11, 19), ["3/3 (Stable)", "0/3"], "0/12"),
        ((10, 1, 20), ["0/3", "0/3"], "1/12"),
    ],
)
async def test_death_saves(table, faces, expected, hit_points):
    await down(table)
    for face in faces:
        await death_save(table, face)
    assert (await marks(table), await uses(table, "Hit Points")) == (expected, hit_points)
    is_dying = hit_points == "0/12" and "(" not in "".join(expected)
    assert ("Death Save" in await table.alice.suggestions("use", "action")) == is_dying


async def test_damage_at_0_marks_a_failure_and_healing_clears_them_until_undone(table):
    await down(table)
    assert await numbers(table, "unconscious", "speed") == [1, 0]
    await death_save(table, 15)
    assert "Death Save Failures 0 → 1" in (await table.alice.run("damage", amount="3")).text
    assert "Death Saves failed 1/3" in (await table.alice.run("sheet")).text
    healed = await table.alice.run("heal", amount="4")
    assert (await marks(table), await numbers(table, "unconscious", "speed")) == (["0/3", "0/3"], [0, 30])
    assert "Death Save" not in (await table.alice.run("sheet")).text
    await healed.press("Undo")
    assert await marks(table) == ["1/3", "1/3"]


async def test_a_critical_hit_is_two_failures_and_ends_being_stable(table):
    await soldier(table)
    critical_hit = await rolled(table, 20, action="Unarmed Strike")
    await table.alice.run("damage", amount="12")
    await death_save(table, 2)
    assert "Stable" in (await table.alice.run("counter", name="Death Save Successes", change="3")).text
    await critical_hit.press("Take 4 damage")
    assert await marks(table) == ["0/3", "2/3"]


@pytest.mark.parametrize(("damage", "failures"), [("23", "0/3"), ("24", "3/3 (Dead)")])
async def test_massive_damage_kills(table, damage, failures):
    await soldier(table)
    await table.alice.run("damage", amount=damage)
    assert await uses(table, "Death Save Failures") == failures


@pytest.mark.parametrize(("species", "after_a_rest"), [("human", "1/1"), ("orc", "0/1")])
async def test_heroic_inspiration_is_spent_and_a_human_wakes_with_it(table, species, after_a_rest):
    await soldier(table, species)
    await table.gm.run("counter", name="Heroic Inspiration", change="+1", character="Mira")
    assert "1 → 0" in (await table.alice.run("use", action="Heroic Inspiration")).text
    await (await table.alice.run("rest")).press("Long Rest")
    assert await uses(table, "Heroic Inspiration") == after_a_rest
