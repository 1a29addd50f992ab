"""The game's gear among the belongings: nothing is owed in secret, lost or doubled."""

import json
from collections import Counter

import pytest
import sqlalchemy as sa

from bot.storage.tables import characters
from core_rules import limits
from core_rules.character.belongings import Inventory
from tests.cogs.characters.updating import finished, reviewed, update
from tests.cogs.drafting import go_to
from tests.cogs.play.test_belongings import carried
from tests.cogs.playing import award, give, purchase, stored, undo_latest
from tests.cogs.sheets.whole import file_of
from tests.core_rules.samples import catalogue, whole_file
from tests.engines import both_engines
from tests.hosting import transact
from tests.whole_characters import tick

GONE = "Medkit was used up or given away, so it is not refunded."


def camp(medkit="Medkit", rope="Rope", is_gear=True, budget=3):
    entries = [{"name": medkit, "id": "medkit"}, {"name": rope, "id": "rope"}]
    return whole_file(
        catalogue("Gear", *entries, gear=is_gear, max=9, budget=budget, must_spend_all=False),
        catalogue("Perks", {"name": "Medic", "adds": {"medkit": 1}}, budget=0),
        upgrades=[{"name": "Shop", "stats": ["gear", "perks"], "price": 5}],
    )


async def campers(table, **keys):
    """Alice's Mira, who has 50 XP unless she brings a ledger, and Bob's Vex."""
    await table.gm.install(camp())
    await table.alice.import_file(file_of("whole", "Mira", **keys))
    await table.bob.import_file(file_of("whole", "Vex"))
    await give(table, "Mira", 50)


async def xp(table):
    return (await stored(table, "Mira")).sheet.progress.xp


async def updated(table, source):
    await table.gm.install(source)
    await finished(await update(table.alice))


async def rename(person, name, new_name):
    panel = await (await person.run("item list")).pick(name)
    await (await panel.press("Edit")).submit(name=new_name)


async def by_entry(table, name="Mira"):
    carried = Counter()
    for item in (await stored(table, name)).sheet.belongings:
        carried[item.entry] += item.quantity
    return {entry: quantity for entry, quantity in carried.items() if entry}


@pytest.mark.parametrize("bought", ["Medkit", "Medic"])
async def test_a_purchase_is_undone_only_while_its_gear_can_be_given_back(table, bought):
    await campers(table)
    await table.alice.buy(bought)
    question = await (await table.gm.run("xp undo")).pick("-5 XP")
    await table.alice.run("item remove", name="Medkit")
    assert GONE in (await question.press("Confirm")).text
    assert await xp(table) == 45

    await table.alice.run("item add", name="medkit")
    assert await carried(table) == {"Medkit": 1}
    await undo_latest(table, "Mira")
    assert (await xp(table), await carried(table)) == (50, {})


async def test_a_basket_is_refunded_as_far_as_it_can_be_given_back(table):
    await table.gm.install(camp())
    more = [purchase(stat, 5) | {"with_previous": True} for stat in ("medkit", "medkit", "rope")]
    await table.gm.import_file(file_of("whole", "Mira", ledger=[award(50), purchase("medkit", 5), *more]))
    await table.gm.run("item remove", name="Medkit")
    question = await (await table.gm.run("xp undo")).pick("-20 XP")
    assert GONE in question.text
    assert GONE in (await question.press("Confirm")).text
    assert (await xp(table), await carried(table)) == (45, {})


@both_engines
@pytest.mark.parametrize("bought", ["Medkit", "Medic"])
async def test_reopening_refunds_only_the_gear_that_comes_back(table, bought):
    await campers(table)
    for stat in (bought, "Medkit", "Rope"):
        await table.alice.buy(stat)
    await (await table.alice.run("item give", name="Medkit", to="Vex", quantity="2")).press("Confirm")
    question = await table.gm.run("character reopen", character="Mira")
    assert "5 XP in all" in question.text
    assert "Not refunded, since the gear was used up or given away: Medkit +" in question.text
    await question.press("Confirm")
    await (await table.alice.newchar("Mira", None)).press("Finish")
    assert (await xp(table), await carried(table)) == (40, {})

    await (await table.bob.run("item give", name="Medkit", to="Mira")).press("Confirm")
    assert await carried(table) == {"Medkit": 1}
    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    assert (await xp(table), await carried(table)) == (45, {})


@pytest.mark.parametrize("rules_change", [False, True])
async def test_a_rebuild_gets_no_points_back_for_gear_that_is_gone(table, rules_change):
    await campers(table, scores={"medkit": 3})
    await table.alice.run("item remove", name="Medkit", quantity="2")
    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    if rules_change:  # they may leave no room for it
        await table.gm.install(camp(budget=1))
    panel = await go_to(await table.alice.newchar("Mira", None), "Gear")
    review = await reviewed(await tick(panel, "Rope", untick=["Medkit"]))
    if not rules_change:
        assert "Medkit × 2 was used up or given away, so the build must still include it." in review.text
        await (await tick(await go_to(panel, "Gear"), "Medkit")).pick("2")
    await finished(panel)
    assert (await stored(table, "Mira")).character.status == "active"
    assert await carried(table) == {"Rope": 1}
    await table.alice.buy("Medkit")
    assert await carried(table) == {"Rope": 1, "Medkit": 1}


async def test_a_gm_who_removes_gear_that_is_gone_leaves_no_debt(table):
    await campers(table, scores={"medkit": 2})
    await table.alice.run("item remove", name="Medkit")
    reply = await table.gm.run("character adjust", character="Mira", stat="Medkit", amount=-2, reason="Theft")
    assert "Medkit was used up or given away, so it cannot be taken back." in reply.text
    await table.alice.buy("Medkit")
    assert await carried(table) == {"Medkit": 1}


@pytest.mark.parametrize("how", ["added", "bought", "handed over"])
@pytest.mark.parametrize("where", ["database", "file"])
async def test_a_debt_that_an_older_release_stored_destroys_nothing(table, where, how):
    """A Medkit was bought and used, and the purchase undone."""
    await table.gm.install(camp())
    undo = {"kind": "undo", "stat": "medkit", "xp": 5, "points": -1, "reverses": 2}
    file = file_of("whole", "Mira", ledger=[award(50), purchase("medkit", 5), undo])
    if where == "file":
        await table.gm.import_file(file | {"gear_received": [{"name": "Medkit", "quantity": 1}]})
    else:
        await table.gm.import_file(file)
        debt = characters.update().values(inventory=Inventory(gear_received={"Medkit": 1}))
        await transact(table.url, lambda connection: connection.execute(debt))
    if how == "added":
        await table.gm.run("item add", name="Medkit")
    elif how == "bought":
        await table.gm.buy("Medkit")
    else:
        await table.bob.import_file(file_of("whole", "Vex", scores={"medkit": 1}))
        await (await table.bob.run("item give", name="Medkit", to="Mira")).press("Confirm")
    assert await carried(table) == {"Medkit": 1}


async def test_items_follow_an_entry_that_is_renamed(table):
    await campers(table, scores={"medkit": 3})
    await (await table.alice.run("item give", name="Medkit", to="Vex", quantity="2")).press("Confirm")
    await updated(table, camp("First aid kit"))
    assert await carried(table) == {"First aid kit": 1}

    await (await table.bob.run("item give", name="Medkit", to="Mira")).press("Confirm")
    assert [await carried(table, name) for name in ("Mira", "Vex")] == [{"First aid kit": 2}, {"Medkit": 1}]


async def test_items_that_an_older_release_stored_by_name_follow_too(table):
    await campers(table, scores={"medkit": 2, "rope": 1})
    items = [{"name": "Medkit", "quantity": 4, "note": "Red"}, {"name": "Rope", "quantity": 1, "note": ""}]
    inventory = {"items": items, "gear_received": {"Medkit": 2, "Rope": 1}}
    old = characters.update().values(inventory=sa.type_coerce(inventory, sa.JSON))
    await transact(table.url, lambda connection: connection.execute(old))
    await updated(table, camp(medkit="Rope", rope="Medkit"))
    assert await carried(table) == {"Rope": 4, "Medkit": 1}
    assert await by_entry(table) == {"medkit": 4, "rope": 1}


async def test_a_name_that_a_player_gave_stays_and_the_item_is_still_its_entry(table):
    await campers(table)
    await table.alice.buy("Medkit")
    await rename(table.alice, "Medkit", "Old faithful")
    await updated(table, camp("First aid kit"))
    await table.gm.import_file(await table.alice.export(), name="Copy")
    for name in ("Mira", "Copy"):
        assert (await carried(table, name), await by_entry(table, name)) == (
            {"Old faithful": 1},
            {"medkit": 1},
        )
    await undo_latest(table, "Mira")
    assert (await xp(table), await carried(table)) == (50, {})


async def test_items_stay_when_their_step_stops_being_gear_and_starts_again(table):
    await campers(table, scores={"medkit": 3})
    await table.alice.run("item add", name="Medkit")
    await table.gm.install(camp(is_gear=False))
    await table.gm.import_file(await table.alice.export(), name="Before")
    await finished(await update(table.alice))
    await table.gm.import_file(await table.alice.export(), name="After")
    for name in ("Before", "Mira", "After"):
        assert await carried(table, name) == {"Medkit": 4}
    await updated(table, camp())
    assert await carried(table) == {"Medkit": 4}


async def test_gear_waits_for_room_and_can_be_refunded_meanwhile(table):
    await campers(table, belongings=[f"Pebble {number}" for number in range(limits.BELONGINGS)])
    for stat in ("Medkit", "Rope"):
        await table.alice.buy(stat)
    await undo_latest(table, "Mira")
    await table.alice.run("item remove", name="Pebble 0")
    await table.alice.run("item remove", name="Pebble 1")
    assert (await xp(table), await by_entry(table)) == (45, {"medkit": 1})
    assert json.loads(await table.alice.export())["gear_received"] == [{"name": "Medkit", "quantity": 1}]


async def test_an_update_s_review_names_renamed_gear_and_no_amount_that_stays(table):
    await campers(table, scores={"medkit": 3})
    await table.gm.install(camp("First aid kit"))
    review = await reviewed(await update(table.alice))
    assert "Medkit: now called First aid kit" in review.text and "Nothing on the sheet" not in review.text
    await finished(review)
    await table.gm.install(camp("First aid kit", is_gear=False))
    assert "3 → 3" not in (await reviewed(await update(table.alice))).text
