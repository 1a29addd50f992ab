"""What paid for gear that is gone stays spent, through updates, reopening and files."""

import pytest

from core_rules import check_character
from tests.cogs.characters.updating import finished, reviewed, update
from tests.cogs.drafting import go_to
from tests.cogs.play.test_belongings import carried
from tests.cogs.play.test_gear import camp, campers, updated, xp
from tests.cogs.playing import give, stored, undo_latest
from tests.cogs.sheets.whole import file_of
from tests.cogs.upgrades.shopping import adjust, left
from tests.core_rules.samples import catalogue, whole_file
from tests.engines import both_engines
from tests.whole_characters import tick

SHOP = [{"name": "Shop", "stats": ["gear", "perks"], "price": 5}]
NO_MEDKITS = whole_file(
    catalogue("Gear", "Rope", gear=True, max=9, budget=3, must_spend_all=False),
    catalogue("Perks", "Scout", budget=0),
    upgrades=SHOP,
)


def depot(*entries, size=6):
    """Each entry costs 2 Supply, at creation or later."""
    return whole_file(
        catalogue("Gear", *({"name": name, "cost": 2} for name in entries), gear=True, max=9, pool="supply"),
        pools=[{"name": "Supply", "size": size, "lasting": True, "must_spend_all": False}],
        upgrades=[{"name": "Shop", "stats": ["gear"], "price": 2, "pool": "supply"}],
    )


async def supplied(table, bought, used):
    await table.gm.install(depot("Medkit", "Rope", "Lamp", "Tent"))
    await table.alice.import_file(file_of("whole", "Mira"))
    for _ in range(bought):
        await table.alice.buy("Medkit")
    await table.alice.run("item remove", name="Medkit", quantity=str(used))


async def reopened(table):
    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    return await table.alice.newchar("Mira", None)


@both_engines
async def test_reopening_leaves_what_an_update_did_not_refund(table):
    await campers(table)
    for stat in ("Medkit", "Medkit", "Rope"):
        await table.alice.buy(stat)
    await table.alice.run("item remove", name="Medkit")
    await table.alice.run("xp spend", amount="3", reason="A bribe")
    await updated(table, NO_MEDKITS)
    assert await xp(table) == 37
    await finished(await reopened(table))
    assert await xp(table) == 45


async def test_a_rebuild_cannot_spend_the_pool_points_that_used_gear_holds(table):
    await supplied(table, bought=1, used=1)
    panel = await go_to(await reopened(table), "Gear")
    review = await reviewed(await tick(panel, "Rope", "Lamp", "Tent"))
    assert "not refunded: Supply: 2 more is spent than has been earned." in review.text
    assert not review.buttons["Finish"]
    review = await reviewed(await tick(await go_to(panel, "Gear"), untick=["Tent"]))
    assert "2 left" not in review.text and "unspent" not in review.text
    await review.press("Finish")
    assert (await stored(table, "Mira")).character.status == "active"
    assert await left(table, "Mira") == {"Supply": 0}


async def test_a_pool_that_new_rules_overdraw_does_not_trap_a_rebuild(table):
    await supplied(table, bought=2, used=2)
    await table.gm.install(depot("Medkit", size=2))
    await finished(await reopened(table))
    assert (await stored(table, "Mira")).character.status == "active"


async def test_a_rebuild_follows_a_pool_to_its_new_id(table):
    await supplied(table, bought=2, used=2)
    await adjust(table, "Mira", "Supply", 1)
    await table.gm.install(depot("Medkit").replace(b"upply", b"tores"))
    await finished(await reopened(table))
    await table.gm.import_file(await table.alice.export(), name="Copy")
    assert [await left(table, name) for name in ("Mira", "Copy")] == [{"Stores": 3}] * 2


@both_engines
async def test_an_update_gives_a_pool_nothing_back_for_gear_that_is_gone(table):
    await supplied(table, bought=3, used=2)
    await table.gm.install(depot("Rope"))
    review = await reviewed(await update(table.alice))
    assert "Of that, 4 points of Supply stays spent: Medkit × 2, used up or given away." in review.text
    assert "Supply left: 0 → 2" in review.text
    await review.press("Finish")
    await table.gm.import_file(await table.alice.export(), name="Copy")
    await finished(await reopened(table))
    assert [await left(table, name) for name in ("Mira", "Copy")] == [{"Supply": 2}] * 2


@pytest.mark.parametrize("source", [NO_MEDKITS, camp().replace(b"Medic", b"Scout")], ids=["both", "perk"])
@pytest.mark.parametrize(("used", "in_hand"), [(False, 50), (True, 45)])
async def test_an_update_refunds_no_kit_whose_gear_is_gone(table, source, used, in_hand):
    await campers(table)
    await table.alice.buy("Medic")
    if used:
        await table.alice.run("item remove", name="Medkit")
    await updated(table, source)
    assert await xp(table) == in_hand


@pytest.mark.parametrize(("step", "upgrade"), [({}, {}), ({"max": 9}, {"max": 1})], ids=["step", "upgrade"])
async def test_a_cap_counts_only_the_gear_that_is_left(table, step, upgrade):
    gear = catalogue("Gear", "Medkit", gear=True, budget=1, **step)
    shop = {"name": "Shop", "stats": ["gear"], "price": 5} | upgrade
    await table.gm.install(whole_file(gear, upgrades=[shop]))
    await table.alice.import_file(file_of("whole", "Mira", scores={"medkit": 1}))
    await give(table, "Mira", 50)
    for _ in range(2):
        assert not (await table.alice.run("upgrade", stat="Medkit")).buttons["Confirm"]
        await table.alice.run("item remove", name="Medkit")
        await (await (await table.alice.run("upgrade")).pick("Medkit")).press("Confirm")
    assert (await xp(table), await carried(table)) == (40, {"Medkit": 1})

    await table.alice.run("item add", name="Medkit")
    assert check_character(await table.alice.export()).legal
    await undo_latest(table, "Mira")
    await finished(await reopened(table))
    assert (await xp(table), await carried(table)) == (50, {})
