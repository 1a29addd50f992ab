"""Several purchases, confirmed once. Fate's columns make the plainest case."""

import json

from core_rules import Build, bundled_games, limits
from core_rules.play import basket
from tests.cast import set_house_rule, undo
from tests.cogs.playing import stored
from tests.cogs.sheets.whole import keeper
from tests.cogs.upgrades.shopping import adjust, basket_of, join, pick, values, write_in, xp
from tests.core_rules.samples import point_buy, sheet, whole_game
from tests.engines import both_engines

COLUMN = "There cannot be more skills at +2 than at +1"


async def test_a_skill_at_1_cannot_go_to_2_but_saved_points_take_it_to_3(table):
    award = await join(table, keeper(), xp=2)
    assert "2 skill points for Mira" in award.text
    shop = await table.alice.run("upgrade")
    not_now, can_buy = shop.text.split("You can buy")
    assert "Burglary +0 → +1 · 1 skill point\n" in can_buy
    assert f"Drive +1 → +2 · 1 skill point\n{COLUMN}" in not_now

    preview = await shop.pick("Drive")
    assert COLUMN in preview.text
    assert not preview.buttons["Confirm"]
    await preview.press_raw(preview.custom_id("Confirm"))
    assert await xp(table, "Mira") == 2

    await preview.press("+1 more")
    assert "Drive: +1 → +3" in preview.text
    assert "Skill points in hand: 2 → 0" in preview.text
    assert "bought Drive +2 for 2 skill points" in (await preview.press("Confirm")).text
    assert await values(table, "Mira", "drive") == [3]
    assert "basket" not in (await preview.press("More upgrades")).text


@both_engines
async def test_a_basket_outlives_a_restart_and_a_double_confirm_buys_it_once(table):
    await join(table, keeper(), xp=9)
    preview = await basket_of(table.alice, "Burglary", "Contacts")
    await table.restart()
    results = [preview.send_raw(preview.custom_id("Confirm")) for _ in range(3)]
    await table.env.settle()
    assert all(result.acknowledged for result in results)
    assert await values(table, "Mira", "burglary", "contacts") == [1, 1]
    assert await xp(table, "Mira") == 7


async def test_a_double_click_adds_once_and_things_can_be_taken_out(table):
    await join(table, keeper(), xp=9)
    panel = await table.alice.run("upgrade", stat="Burglary")
    add = panel.custom_id("Add to basket")
    await panel.press_raw(add)
    assert "added nothing" in (await panel.press_raw(add)).text
    await (await panel.pick("Contacts")).press("Add to basket")

    shop = await table.alice.run("upgrade")
    assert "In your basket, not bought yet: Burglary +1 and Contacts +1" in shop.text
    await (await shop.press("Basket (2)")).pick("Burglary")
    assert "Burglary" not in shop.text
    assert "basket" not in (await shop.press("Empty basket")).text
    assert await xp(table, "Mira") == 9


@both_engines
async def test_of_two_baskets_confirmed_at_once_one_is_bought_whole_and_the_other_not_at_all(table):
    await join(table, keeper(), xp=3)
    hers = await basket_of(table.alice, "Burglary", "Contacts")
    theirs = await basket_of(table.gm, "Deceive", "Shoot", character="Mira")
    for panel in (hers, theirs):
        panel.send_raw(panel.custom_id("Confirm"))
    await table.env.settle()
    bought = await values(table, "Mira", "burglary", "contacts", "deceive", "shoot")
    assert bought in ([1, 1, 0, 0], [0, 0, 1, 1])
    assert await xp(table, "Mira") == 1


async def test_a_basket_is_judged_again_when_a_price_the_character_or_the_basket_changes(table):
    alice = table.alice
    await join(table, keeper(), xp=4)
    preview = await basket_of(alice, "Burglary", "Contacts")

    await set_house_rule(table, "fate", "Price: Skill", "2")
    preview = await preview.press("Confirm")
    assert "charged nothing" in preview.text
    assert "4 → 0" in preview.text

    await adjust(table, "Mira", "Burglary", 1)
    preview = await preview.press("Confirm")
    assert "Burglary: +1 → +2" in preview.text

    await (await alice.run("upgrade", stat="Shoot")).press("Add to basket")
    preview = await preview.press("Confirm")
    assert "2 skill points short" in preview.text
    assert not preview.buttons["Confirm"]
    assert not (await stored(table, "Mira")).character.progress.bought


async def test_naming_a_stat_buys_that_alone_and_leaves_the_basket(table):
    await join(table, keeper(), xp=4)
    await (await table.alice.run("upgrade", stat="Shoot")).press("Add to basket")
    await table.alice.buy("Burglary")
    assert await values(table, "Mira", "burglary", "shoot") == [1, 0]
    assert "Basket (1)" in (await table.alice.run("upgrade")).buttons


async def test_a_basket_for_an_absent_player_is_marked_told_once_and_undone_whole(table):
    log = await table.keep_a_log()
    await join(table, keeper(), xp=3)
    preview = await basket_of(table.gm, "Drive", "Drive", "Shoot", character="Mira")
    assert "on behalf of alice" in preview.text
    await preview.press("Confirm")
    assert log()[-1] == "gm bought Drive +2 and Shoot +1 for Mira, on behalf of alice: 3 skill points."
    assert (await table.alice.run("xp log")).text.count("on the player's behalf") == 3

    summary = "-3 skill points · Bought Drive +2 and Shoot +1"
    for options in ({}, {"character": "Mira"}):
        assert (await table.gm.run("xp undo", **options)).options == [summary, "+3 skill points · Award"]
    assert "0 → 3 skill points" in (await undo(table.gm, summary)).text
    assert await values(table, "Mira", "drive", "shoot") == [1, 0]


async def test_an_undo_that_would_break_a_column_names_the_purchase_to_undo_first(table):
    await join(table, keeper(), xp=9)
    for skill in ("Burglary", "Drive"):  # five at +1 let a fourth reach +2
        await table.alice.buy(skill)
    await (await write_in(table.alice, "Stunt", name="Sea legs")).press("Confirm")
    refused = await (await table.gm.run("xp undo")).pick("-1 skill point · Bought Burglary")
    assert COLUMN in refused.text
    assert refused.text.endswith("First undo #3 (Bought Drive +1, 1 skill point).")
    await undo(table.gm, "-1 skill point · Bought Drive")
    await undo(table.gm, "-1 skill point · Bought Burglary")
    assert await xp(table, "Mira") == 9


async def test_a_basket_is_still_undone_whole_after_an_export_and_import(table):
    await join(table, keeper(), xp=2)
    await (await basket_of(table.alice, "Drive", "Drive")).press("Confirm")
    await table.gm.import_file(json.loads(await table.alice.export()) | {"name": "Twin"})
    await undo(table.gm, "-2 skill points · Bought Drive +2", character="Twin")
    assert await values(table, "Twin", "drive") == [1]


async def test_a_basket_that_is_too_much_work_in_a_grown_game_is_cut_down_and_then_bought(table, monkeypatch):
    await join(table, keeper(), xp=3)
    await (await basket_of(table.alice, "Burglary", "Contacts", "Deceive")).press("Add to basket")
    monkeypatch.setattr(limits, "BASKET_WORK", 4 * bundled_games()["fate"].work)  # two versions, twice each

    shop = await table.alice.run("upgrade")
    assert "at most 2 purchases" in (await pick(shop, "Shoot")).text
    preview = await (await table.alice.run("upgrade")).press("Basket (3)")
    assert "at most 2 purchases" in preview.text
    assert not preview.buttons["Confirm"]
    await (await preview.pick("Deceive")).press("Confirm")
    assert await values(table, "Mira", "burglary", "contacts", "deceive") == [1, 1, 0]


def test_a_basket_has_room_by_what_the_character_has_and_not_by_the_game():
    """Heavy is a great deal of work, but only for whoever has Giant."""
    heavy = [
        {"name": f"Heavy {n}", "when": "giant", "formula": f"sum(stats, score + {n})"} for n in range(100)
    ]
    stats = point_buy(stats=[f"S{n}" for n in range(250)], budget=0)
    gifts = {"kind": "list", "name": "Gifts", "entries": ["Giant"], "budget": 0}
    upgrades = [{"name": "Up", "stats": ["stats", "gifts"], "price": 1}]
    small = sheet(whole_game(stats, gifts, derived=heavy, upgrades=upgrades), Build(), xp=50)
    wishes = [basket.Wish(f"s{n}") for n in range(19)]
    assert basket.fill(small, [*wishes, basket.Wish("giant")]).can_be_bought
    assert "Take some out" in basket.fill(small, [basket.Wish("giant"), *wishes]).refusals[0]
