"""/character update on a character with baskets, pool purchases, own entries, gear and counters behind it."""

import json

import pytest

from core_rules import check_character
from tests.cogs.characters.updating import finished, reviewed, update
from tests.cogs.playing import undo_latest, upload
from tests.cogs.upgrades.shopping import adjust, basket_of, join, left, values, write_in, xp
from tests.core_rules.samples import catalogue, point_buy, whole_file
from tests.sweeps import only_in_full
from tests.whole_characters import tick, whole


def mechs(skills=("Hull", "Agility", "Cooling"), talents=("Ace", "Top Gun", "Dead Eye"), heat="4 + cooling"):
    return whole_file(
        point_buy("Skills", skills, budget=3, max=2, ceiling=6),
        catalogue("Talents", *talents, pool="licence", own="Trick"),
        catalogue("Loadout", "Missile", gear=True, max=5),
        pools=[{"name": "Licence", "size": "2 + xp_earned / 10", "lasting": True, "must_spend_all": False}],
        counters=[{"name": "Heat", "max": heat, "start": 0}],
        upgrades=[
            {"name": "Skill", "stats": "skills", "price": 5},
            {"name": "Talent", "stats": "talents", "price": 1, "pool": "licence"},
        ],
    )


WITHOUT_COOLING = mechs(("Hull", "Agility"), ("Ace",), heat=3)


@pytest.fixture
async def pilot(table):
    """Alice's Kit, with 30 of 40 XP, and 3 of 6 Licence: Ace at creation, then Top Gun and a trick."""
    alice = table.alice
    await table.gm.install(mechs())
    scores = {"hull": 2, "agility": 1, "ace": 1, "missile": 3}
    await join(table, {"format": 2, "name": "Kit", "ruleset": "whole", "scores": scores}, xp=40)
    await (await write_in(alice, "Trick", name="Barrel roll")).press("Confirm")
    await (await basket_of(alice, "Top Gun", "Hull", "Cooling")).press("Confirm")
    await alice.run("item remove", name="Missile")
    await alice.run("counter", name="Heat", change="5")
    return alice


async def test_only_the_dropped_part_of_a_basket_is_refunded_and_the_rest_can_be_undone(table, pilot):
    await table.gm.install(WITHOUT_COOLING)
    await finished(await update(pilot))
    assert await values(table, "Kit", "hull", "top_gun", "talents/barrel roll") == [3, None, 1]
    assert (await xp(table, "Kit"), await left(table, "Kit")) == (35, {"Licence": 4})
    assert "Missile × 2" in (await pilot.run("sheet")).text
    assert (await table.gm.run("xp undo")).options[0].endswith("Bought Hull +1")
    await undo_latest(table, "Kit")
    assert (await values(table, "Kit", "hull"), await xp(table, "Kit")) == ([2], 40)


async def test_the_review_warns_of_what_is_lost_and_counts_a_pool_as_play_left_it(table, pilot):
    await table.gm.install(WITHOUT_COOLING)
    review = (await reviewed(await update(pilot))).text
    assert "⚠️ This takes away Cooling and Top Gun." in review
    assert "Licence left: 3 → 4" in review
    assert "1 of 2" not in review


async def test_what_was_dropped_keeps_its_name_in_the_ledger_and_the_basket(table, pilot):
    await (await basket_of(pilot, "Dead Eye")).press("Add to basket")
    await table.gm.install(WITHOUT_COOLING)
    await finished(await update(pilot))
    assert "Bought Top Gun" in (await pilot.run("xp log")).text
    assert "Dead Eye is not for sale." in (await (await pilot.run("upgrade")).press("Basket (1)")).text


async def test_the_export_is_clean_though_a_counters_maximum_fell(table, pilot):
    await table.gm.install(WITHOUT_COOLING)
    await finished(await update(pilot))
    export = await pilot.export()
    report = check_character(export)
    assert (report.problems, report.warnings, report.xp) == ([], [], 35)
    assert json.loads(export)["counters"] == {"heat": 3}
    assert "excused" not in json.loads(export)


async def test_a_page_says_that_it_leaves_out_what_play_added(table, pilot):
    await table.gm.install(mechs(("Hull", "Agility", "Cooling", "Sensors")))
    panel = await update(pilot)
    assert panel.stat("Hull") == "2"
    assert "leaves out what was gained and spent in play" in panel.text
    assert "Random found nothing to add to Skills." in (await panel.press("Random")).text


@pytest.mark.parametrize("button", ["Random", "Random for the rest"])
async def test_random_spends_only_what_is_left_in_a_step_whose_answers_stay(table, pilot, button):
    await table.gm.install(mechs(("Hull", "Sensors", "Radar"), heat=3))
    panel = await update(pilot)
    if button != "Random":
        await reviewed(panel)
    await finished(await panel.press(button))
    hull, *new = await values(table, "Kit", "hull", "sensors", "radar")
    assert (hull, sorted(new)) == (3, [0, 1])


async def test_an_entry_that_a_gm_banned_and_removed_can_be_replaced(table, pilot):
    await adjust(table, "Kit", "Ace", -1)
    await table.gm.install(mechs(talents=({"name": "Ace", "allowed": False}, "Top Gun", "Dead Eye")))
    panel = await tick(await update(pilot), "Dead Eye", untick=["Ace"])
    assert "A GM's adjustment, Ace -1, is undone." in (await reviewed(panel)).text
    await panel.press("Finish")
    assert await values(table, "Kit", "ace", "dead_eye") == [0, 1]
    assert check_character(await pilot.export()).warnings == []


def with_pool_called(name):
    return mechs().replace(b"Licence", name.encode()).replace(b"licence", name.lower().encode())


async def test_what_was_spent_stays_spent_under_each_new_id_of_a_pool(table, pilot):
    await adjust(table, "Kit", "Licence", 1)
    await table.gm.install(with_pool_called("Ranks"))
    assert await left(table, "Kit") == {"Ranks": 4}
    bought = await (await basket_of(pilot, "Dead Eye")).press("Confirm")
    assert "1 Rank" in bought.text and "Licence" not in bought.text
    await table.gm.install(with_pool_called("Stripes"))
    assert "with 1 Stripe" in (await pilot.run("xp log")).text
    assert await left(table, "Kit") == {"Stripes": 3}
    assert check_character(await pilot.export()).problems == []

    review = await reviewed(await update(pilot))
    assert "is undone" not in review.text
    await review.press("Finish")
    assert await left(table, "Kit") == {"Stripes": 3}
    await undo_latest(table, "Kit")
    assert await left(table, "Kit") == {"Stripes": 4}
    report = check_character(await pilot.export())
    assert (report.problems, report.warnings) == ([], [])


async def test_a_dropped_purchase_is_refunded_to_its_renamed_pool(table, pilot):
    await table.gm.install(WITHOUT_COOLING.replace(b"Licence", b"Ranks").replace(b"licence", b"ranks"))
    await finished(await update(pilot))
    assert await left(table, "Kit") == {"Ranks": 4}
    assert check_character(await pilot.export()).problems == []


async def test_an_upload_warns_only_of_a_pool_that_nothing_takes_the_place_of(table, pilot):
    assert "no pool" not in (await upload(table.gm, with_pool_called("Ranks").decode())).text
    poolless = whole_file(point_buy("Skills", ["Hull"], budget=2, max=2)).decode()
    assert "spent from Licence will count against no pool" in (await upload(table.gm, poolless)).text


@only_in_full
async def test_level_4_gives_two_ability_points_whatever_their_pool_is_called(table):
    await whole(table.alice, "5e")
    await table.gm.run("xp give", character="Mira", amount="2700")
    await (await basket_of(table.alice, "Wisdom", "Charisma")).press("Confirm")
    before = await left(table, "Mira")
    (source,) = (await table.gm.run("ruleset export", game="5e")).files.values()
    names = {"Ability points": "Boosts", "Class skills": "Training", "Any skills": "Hobbies"}
    text = source.decode()
    for old, new in names.items():
        text = text.replace(old, new).replace(old.lower().replace(" ", "_"), new.lower())
    await (await upload(table.gm, text)).press("Confirm")
    expected = {names.get(name, name): points for name, points in before.items()}
    assert (await left(table, "Mira"), expected["Boosts"]) == (expected, 0)
    await finished(await update(table.alice))
    assert await left(table, "Mira") == expected
