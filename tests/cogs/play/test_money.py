"""Coins, prices, equipping and loot."""

import json

import pytest

from core_rules import check_character, limits
from tests.cogs.characters.updating import finished, update
from tests.cogs.play.test_belongings import carried, notices
from tests.cogs.playing import house_rule, stored, upload
from tests.cogs.sheets.whole import file_of, soldier
from tests.cogs.wizard import test_rolling
from tests.cogs.wizard.test_rolling import OLD_SCHOOL
from tests.core_rules.samples import choice, whole_file
from tests.engines import both_engines

BONES = {"strength": 7, "agility": 9, "nerve": 9, "hit_points": 4, "purse": 60}


async def delvers(table, past="Eel catcher"):
    """Mira and Vex, each with Strength 7 and 60 silver."""
    await table.gm.install(OLD_SCHOOL)
    for player, name in ((table.alice, "Mira"), (table.bob, "Vex")):
        await player.import_file(file_of("old-school", name, choices={"past": past}, scores=BONES))
        await (await table.gm.run("sheet", character=name)).press("Approve")


async def armour_and_pace(table, name="Mira"):
    values = (await stored(table, name)).sheet.values
    return values["armour"], values["pace"]


async def test_change_is_made_in_sensible_coins_however_the_sum_is_typed(table):
    alice = table.alice
    await alice.import_file(soldier("Mira"))
    for typed, left in [
        ("10 gp", "10 gp"),
        ("-5 sp", "9 gp 5 sp"),
        ("− 1cp", "9 gp 4 sp 9 cp"),
        ("+1 PP, 2 ep and 1 copper", "1 pp 9 gp 2 ep 4 sp 10 cp"),
        ("-15 gold pieces", "4 gp 2 ep 4 sp 10 cp"),
        ("gp 1.2k", "1,204 gp 2 ep 4 sp 10 cp"),
        ("-1,205gp5sp", "nothing"),
        ("Gold x 3", "3 gp"),
    ]:
        assert (await alice.run("item add", name=typed)).text.endswith(f"→ {left}"), typed
    for options, words in [
        ({"name": "-4 gp"}, "That takes 4 gp, and Mira has 3 gp: 1 gp short."),
        ({"name": "1.5 gp"}, "not a whole number"),
        ({"name": "5 gp", "quantity": "2"}, "an amount already"),
    ]:
        assert words in (await alice.run("item add", **options)).text
    assert "3 gp → 2 gp 8 sp" in (await alice.run("item remove", name="sp", quantity="2")).text
    panel = await alice.run("item list")
    assert "Money: 2 gp 7 sp" in (await (await panel.press("Money")).submit(name="-1 sp")).text
    assert "1 gp is worth 100 cp" in (await alice.run("rules", topic="Money")).text


async def test_what_was_called_gp_or_gold_before_the_game_had_coins_is_money_and_stays_whole(table):
    alice = table.alice
    await table.gm.install(whole_file(choice("Folk", "Hill", "Dale")))
    pack = [{"name": "GP", "quantity": 7, "note": "In a boot"}, {"name": "Gold", "quantity": 3}, "-3 gp"]
    await alice.import_file(file_of("whole", "Mira", choices={"folk": "hill"}, belongings=pack))
    coins = [{"name": "gp", "worth": 10, "also": "gold"}, {"name": "sp"}]
    await table.gm.install(whole_file(choice("Folk", "Hill", "Dale"), coins=coins))
    assert "10 gp → 9 gp 5 sp" in (await alice.run("item add", name="-5 sp")).text
    await finished(await update(alice))
    await table.gm.import_file(await alice.export(), name="Copy")
    assert await carried(table, "Copy") == {"GP": 7, "Gold": 2, "sp": 5, "-3 gp": 1}
    await alice.run("item remove", name="-3 gp")
    assert await carried(table) == {"GP": 7, "Gold": 2, "sp": 5}


async def test_rolled_money_arrives_once(table):
    await test_rolling.finished(await test_rolling.old_school(table))
    purse = (await stored(table, "Wat")).sheet.values["purse"]
    assert (await carried(table, "Wat"))["silver"] == purse
    await table.alice.run("item remove", name="30 silver")
    await table.gm.run("xp give", amount="3", character="Wat")
    await table.alice.buy("hit points")
    await table.gm.import_file(await table.alice.export(), name="Copy")
    assert (await carried(table, "Copy")).get("silver", 0) == purse - 30


async def test_taking_the_mail_off_or_handing_it_over_moves_armour_and_pace_at_once(table):
    alice = table.alice
    await delvers(table, past="Runaway soldier")
    assert await armour_and_pace(table) == (1, 12)  # the padded coat arrives equipped
    await table.gm.run("character adjust", character="Mira", stat="strength", amount=5, reason="Work")
    bought = await (await alice.run("item buy", name="mail")).press("Confirm")
    assert "bought Mail for 40 silver, leaving 20 silver" in bought.text and "Pace: 12 → 6" in bought.text
    worn = await bought.press("Equip")
    assert "in place of Padded coat" in worn.text and "Armour: 1 → 2" in worn.text
    assert await armour_and_pace(table) == (2, 12)  # a Load of 8 + 4, and Strength 12
    assert "Mail (equipped)" in (await alice.run("item list")).text

    off = await alice.run("item unequip", name="Mail")
    assert "Armour: 2 → 0" in off.text and "Pace: 12 → 6" in off.text
    await alice.run("item equip", name="Mail")
    await alice.run("item add", name="Torch")
    assert await armour_and_pace(table) == (2, 6)
    given = await (await alice.run("item give", name="Mail", to="Vex")).press("Confirm")
    assert "Armour: 2 → 0" in given.text and "Pace: 6 → 12" in given.text
    assert [await armour_and_pace(table, name) for name in ("Mira", "Vex")] == [(0, 12), (1, 6)]
    assert (await notices(table.bob, "Vex"))[-1] == "Mira gave Mail to Vex. Load 2 → 18. Pace 12 → 6."
    assert "18" not in given.text


async def test_slots_hold_for_a_kit_a_file_and_a_player(table):
    alice = table.alice
    rings = [
        {"name": f"Ring {each}", "equip": True, "tags": "attuned", "adds": {"luck": 1}} for each in "ABCD"
    ]
    game = whole_file(
        choice("Kit", {"name": "Hoard", "gives": ["ring_a", "ring_b", "ring_c", "ring_d"]}, "Bare"),
        items=rings,
        slots=[{"name": "Attunement", "tag": "attuned", "max": 3}],
        derived=[{"name": "Luck", "formula": "0"}],
    )
    await table.gm.install(game)
    await alice.import_file(file_of("whole", "Mira", choices={"kit": "hoard"}))
    refused = await alice.run("item equip", name="Ring D")
    assert "Attunement is full: Mira has Ring A, Ring B and Ring C equipped" in refused.text
    assert "Luck: 3 → 2" in (await alice.run("item unequip", name="Ring B")).text
    assert "Luck: 2 → 3" in (await alice.run("item equip", name="Ring D")).text
    assert "Luck" not in (await alice.run("item equip", name="Ring D")).text

    file = json.loads(await alice.export())
    file["belongings"][1]["equipped"] = True
    warning = "there is no room to equip Ring D, so it is only carried"
    assert warning in (await table.gm.import_file(file, name="Copy")).text
    assert (await stored(table, "Copy")).sheet.values["luck"] == 3
    report = check_character(json.dumps(file).encode())
    assert report.legal and warning in str(report.warnings)
    assert "no room" not in (await table.gm.import_file(await alice.export(), name="Whole")).text


@both_engines
async def test_a_purchase_happens_once_at_the_price_that_was_shown(table):
    alice = table.alice
    await delvers(table)
    assert await alice.suggestions("item buy", "name", "ro") == {"Rope · 1 silver 6 copper": "Rope"}
    question = await alice.run("item buy", name="3 torches")
    assert "Buy Torch × 3 for 15 copper?" in question.text
    confirm = question.custom_id("Confirm")
    await table.restart()
    for _ in range(3):
        question.send_raw(confirm)
    await table.env.settle()
    assert await carried(table) == {"silver": 58, "copper": 9, "Torch": 3}

    assert "21 silver 3 copper short" in (await alice.run("item buy", name="Mail", quantity="2")).text
    question = await (await (await alice.run("item list")).press("Buy")).submit(name="shi")
    assert "Name the coin" in (await house_rule(table, "Shield: price", 9, "old-school")).text
    assert "no sum of silver" in (await house_rule(table, "Shield: price", "9 gp", "old-school")).text
    await house_rule(table, "Shield: price", "9 silver", "old-school")
    assert "now 9 silver, not 8 silver" in (await question.press("Confirm")).text
    assert await carried(table) == {"silver": 58, "copper": 9, "Torch": 3}
    assert "Update" not in (await alice.run("sheet")).buttons


async def test_a_new_item_is_sold_at_once_and_an_update_is_offered_for_what_it_does(table):
    alice = table.alice
    await delvers(table)
    helm = b'\n[[items]]\nname = "Helm"\nprice = "5 s"\nequip = true\nadds = { armour = 1 }\n'
    await table.gm.install(OLD_SCHOOL + helm)
    assert list(await alice.suggestions("item add", "name", "he")) == ["Helm"]
    assert "/character update" in (await (await alice.run("item buy", name="Helm")).press("Confirm")).text
    await alice.run("item equip", name="Helm")
    assert any("Update" in label for label in (await alice.run("sheet")).buttons)
    await finished(await update(alice))
    assert await armour_and_pace(table) == (1, 12)
    assert await carried(table) == {"silver": 55, "Helm": 1}


@both_engines
async def test_loot_is_shared_once_with_nothing_lost(table):
    gm, log = table.gm, await table.keep_a_log()
    names = ("Mira", "Vex", "Wil")
    for player, name in zip((table.alice, table.bob, table.bob), names, strict=True):
        await player.import_file(soldier(name))
    await gm.premade("Warden", npc=True)
    await gm.run("party create", name="Crew")
    await gm.run("party add", party="Crew", character="Mira, Vex, Wil, Warden")
    for loot in ("100 gp", "4 Arrows"):
        question = await gm.run("item share", loot=loot)
        assert "by lot" in question.text and "Warden" in question.text
        confirm = question.custom_id("Confirm")
        for _ in range(2):
            question.send_raw(confirm)
        await table.env.settle()
    packs = [await carried(table, name) for name in names]
    assert {(pack["gp"], pack["sp"]) for pack in packs} == {(33, 3)}
    assert sorted(pack["cp"] for pack in packs) == [3, 3, 4]
    assert sorted(pack["Arrow"] for pack in packs) == [1, 1, 2]
    assert (await notices(table.alice, "Mira"))[0].startswith("A GM shared out 100 gp. Mira gets 33 gp 3 sp")
    assert not any("Warden" in line for line in log())

    assert "one kind of item" in (await gm.run("item share", loot="5 gp, 2 Ropes")).text
    late = await gm.run("item share", loot="3 gp")
    await table.bob.run("character retire", character="Wil")
    assert "nothing was shared" in (await late.press("Confirm")).text
    assert await carried(table) == packs[0]


async def test_the_largest_catalogue_autocompletes_and_the_longest_words_fit(table):
    alice = table.alice
    items = [{"name": f"Trinket {number}", "price": 3} for number in range(limits.ITEMS)]
    items[-1]["description"] = "*" * limits.THING_DESCRIPTION
    coins = [{"name": "*_" * 18 + f"c{n}", "worth": n + 1, "start": 10**9} for n in range(limits.COINS)]
    await table.gm.install(whole_file(choice("Folk", "Hill", "Dale"), items=items, coins=coins))
    await alice.import_file(file_of("whole", "Mira", choices={"folk": "hill"}))
    for command in ("item add", "item buy"):
        assert list((await alice.suggestions(command, "name", "ket 999")).values()) == ["Trinket 999"]
    await (await alice.run("item buy", name="Trinket 999")).press("Confirm")
    for number in range(9):
        await alice.run("item add", name="Trinket 999", note="*" * 199 + str(number))
    assert len(await alice.suggestions("item remove", "name", "trin")) == 10
    panel = await alice.run("item list")
    await (await panel.press("Money")).submit(name="-1 c0")
    assert "Mira has 1" in (await panel.pick("Trinket 999")).text


@pytest.mark.parametrize(
    ("was", "now", "words"),
    [
        ('"40 silver"', '"40 gp"', "no sum of silver or copper"),
        ('name = "copper"', 'name = "copper"\nworth = 2', "none is worth 1"),
        ('["c", "cp"]', '["c", "sp"]', "“sp”"),
        ('["c", "cp"]', '["rope"]', "“rope”"),
        ('tag = "suit"', 'tag = "suits"', "Did you mean suit"),
        ('start = "purse"', 'start = "mail"', "coins.silver.start"),
    ],
)
async def test_mistakes_in_coins_and_slots_are_named(table, was, now, words):
    assert words in (await upload(table.gm, OLD_SCHOOL.decode().replace(was, now))).text


@pytest.mark.parametrize("typed", ["3d6 silver", "1/2 silver", "+2d6*10 sp", "1d4 torches"])
async def test_dice_or_a_fraction_of_something_known_never_become_an_item(table, typed):
    await delvers(table)
    await table.gm.run("party create", name="Crew")
    await table.gm.run("party add", party="Crew", character="Mira, Vex")
    assert "1200" in (await table.alice.run("item add", name=typed)).text
    assert "Confirm" not in (await table.gm.run("item share", loot=typed)).buttons
    assert await carried(table) == {"silver": 60}


async def test_what_the_layout_hides_is_in_no_list_of_changes_unless_it_was_adjusted(table):
    alice, gm = table.alice, table.gm
    await delvers(table)
    await gm.install(OLD_SCHOOL.replace(b'hide = "means"', b'hide = ["load", "counters", "past"]'))
    added = await alice.run("item add", name="Mail")
    assert "Pace: 12 → 6" in added.text and "Load" not in added.text
    adjusted = await gm.run("character adjust", character="Mira", stat="Load", amount=1, reason="Mud")
    assert "16 → 17" in adjusted.text
    await gm.run("party create", name="Crew")
    await gm.run("party add", party="Crew", character="Mira, Vex")
    assert "7/7" not in (await gm.run("party show", party="Crew")).text
    (spreadsheet,) = (await gm.run("party export", party="Crew")).files.values()
    assert b"Strength now" not in spreadsheet and b"Eel catcher" not in spreadsheet


async def test_the_money_form_takes_only_money(table):
    await delvers(table)
    for typed in ("lots", "5", "5 slver"):
        form = await (await table.alice.run("item list")).press("Money")
        assert "is no sum of silver or copper" in (await form.submit(name=typed)).text
    assert await carried(table) == {"silver": 60}


async def test_an_award_tells_of_a_level_that_the_layout_hides(table):
    level = {"name": "Level", "formula": "1 + xp_earned / 10"}
    await table.gm.install(
        whole_file(choice("Folk", "Hill", "Dale"), derived=[level], sheet={"hide": ["level"]})
    )
    await table.alice.import_file(file_of("whole", "Mira", choices={"folk": "hill"}))
    assert "Level 1 → 2" in (await table.gm.run("xp give", amount="10", character="Mira")).text
