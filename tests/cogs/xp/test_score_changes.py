"""What a GM does to a player's scores comes with a warning where it is needed, and the player is told."""

import json

from cogs.kit.routes import Route
from tests.cast import enlist, stored
from tests.cogs.playing import upload
from tests.cogs.sheets.whole import soldier
from tests.cogs.telling import told
from tests.engines import both_engines
from tests.table import Panel

FOLLOW = "Derived stats follow"


def last_post(table):
    return Panel(table.alice, table.channel.id, table.channel.history()[-1].id).text


async def adjust(table, stat, amount):
    return await table.gm.run("character adjust", character="Mira", stat=stat, amount=amount, reason="Fate")


async def test_an_adjustment_is_told_to_the_player_and_warns_if_it_puts_them_down(table):
    await enlist(table.alice, "Mira")
    await table.alice.run("damage", amount=20)
    assert "⚠️" not in (await adjust(table, "Life Points", -1)).text
    assert (await told(table.alice)).text.startswith("A GM adjusted Mira. Life Points -1: Fate\n")
    assert "⚠️ This puts Mira down: Life Points 0/20." in (await adjust(table, "Fortitude", -1)).text
    assert "puts Mira down" in (await told(table.alice)).text


async def test_no_adjustment_or_its_undoing_makes_a_maximum_negative(table):
    mira = await enlist(table.alice, "Mira")
    assert (
        "Life Points -8, but a maximum cannot be negative" in (await adjust(table, "Life Points", -30)).text
    )
    assert "leaves Mira with no Life Points" in (await adjust(table, "Life Points", -22)).text
    assert "cannot be negative" in (await adjust(table, "Strength", -1)).text  # Strength feeds Life Points
    await adjust(table, "Life Points", 5)
    await adjust(table, "Life Points", -3)
    refusal = await (await table.gm.run("xp undo")).pick("Adjusted Life Points +5")
    assert "Life Points -3, but a maximum cannot be negative" in refusal.text
    assert (await stored(table, mira))[0].progress.adjusted == {"life_points": -20}


async def test_undoing_a_purchase_warns_before_it_puts_the_character_down(table):
    await enlist(table.alice, "Mira")
    await table.gm.run("xp give", amount="30k", character="Mira")
    await table.alice.buy("Life Points")
    await table.alice.run("damage", amount=24)
    question = await (await table.gm.run("xp undo")).pick("-")
    assert "⚠️ This puts Mira down: Life Points 0/22." in question.text
    await question.press("Confirm")
    assert "A GM undid this for Mira" in (await told(table.alice)).text
    assert "puts Mira down" in (await told(table.alice)).text


async def test_the_house_rule_on_derived_stats_warns_whom_it_puts_down(table):
    for person, name, damage in ((table.alice, "Mira", 22), (table.bob, "Rook", 21)):
        await enlist(person, name)
        await table.gm.run("xp give", amount="25k", character=name)
        await person.buy("Strength")
        await person.run("damage", amount=damage)
    panel = await table.gm.run("ruleset house", game="rainwall")
    (warning,) = (await panel.pick(FOLLOW)).followups
    assert warning.private
    assert "This puts Mira (alice) down: Life Points 0/22." in warning.text
    assert "Rook" not in warning.text
    assert (
        "This lifts Mira (alice), who was down: Life Points 1/23."
        in (await panel.pick(FOLLOW)).followups[0].text
    )


@both_engines
async def test_a_reset_and_an_upload_that_switch_that_rule_warn_too(table):
    gm = table.gm
    await enlist(table.alice, "Mira")
    await gm.run("xp give", amount="25k", character="Mira")
    await table.alice.buy("Strength")
    await table.alice.run("damage", amount=22)
    (source,) = (await gm.run("ruleset export", game="rainwall")).files.values()
    lines = [line for line in source.decode().splitlines() if "derived_follow_upgrades" not in line]
    question = await upload(gm, "\n".join(["derived_follow_upgrades = false", *lines]))
    (warning,) = (await question.press("Confirm")).followups
    assert "puts Mira (alice) down" in warning.text

    panel = await gm.run("ruleset house", game="rainwall")
    (warning,) = (await panel.pick(FOLLOW)).followups
    assert "lifts Mira" in warning.text and "/heal" not in warning.text
    (warning,) = (await panel.press_raw(Route.RESET("rainwall"))).followups
    assert "puts Mira (alice) down" in warning.text


async def test_undoing_an_adjustment_warns_before_it_puts_the_character_down(table):
    await enlist(table.alice, "Mira")
    await adjust(table, "Life Points", 5)
    await table.alice.run("damage", amount=25)
    question = await (await table.gm.run("xp undo")).pick("Adjusted")
    assert "⚠️ This puts Mira down: Life Points 0/22." in question.text
    await question.press("Confirm")
    assert "A GM undid this for Mira: Adjusted Life Points +5" in (await told(table.alice)).text


async def test_a_gm_buys_for_an_absent_player_who_is_told(table):
    gm, alice = table.gm, table.alice
    mira = await enlist(alice, "Mira")
    await gm.run("xp give", amount="3000", character="Mira")
    preview = await gm.run("upgrade", character="Mira", stat="Speed")
    assert "on behalf of alice" in preview.text
    await preview.press("Confirm")
    assert "A GM bought Speed +1 for Mira on your behalf: 1,500 XP" in (await told(table.alice)).text
    await alice.buy("Speed")
    assert [entry.for_player for entry in (await stored(table, mira))[1]] == [False, True, False]
    assert (await alice.run("xp log")).text.count("gm (a GM, on the player's behalf)") == 1


async def test_a_gms_purchase_stays_marked_through_an_export(table):
    await enlist(table.alice, "Mira")
    await table.gm.run("xp give", amount="1500", character="Mira")
    await table.gm.buy("Speed", character="Mira")
    file = await table.alice.export()
    assert json.loads(file)["ledger"][-1]["for_player"] is True
    await table.gm.import_file(file, name="Copy")
    assert "on the player's behalf" in (await table.gm.run("xp log", character="Copy")).text


async def wounded_at_level_2(table):
    """Tav and Bo are dwarf Fighters with 13 Hit Points at level 1, and 22 at level 2. Tav has lost 15."""
    await table.alice.import_file(soldier("Bo"))
    await table.bob.import_file(soldier("Tav"))
    await table.gm.run("xp give", amount="300", character="Bo, Tav")
    assert "7 of 22" in (await table.bob.run("damage", amount=15)).text


async def test_taking_xp_says_whom_the_lost_level_puts_down(table):
    await wounded_at_level_2(table)
    taken = await table.gm.run("xp take", amount="1", character="Bo, Tav")
    assert taken.text.count("⚠️") == 1
    assert (
        "Tav (bob): now 299 XP · Level 2 → 1 · Hit Points 22 → 13 · ⚠️ This puts Tav down: Hit Points 0/13."
        in taken.text
    )


async def test_undoing_an_award_to_several_warns_first_and_announces_the_lost_levels(table):
    await wounded_at_level_2(table)
    question = await (await table.gm.run("xp undo")).pick("+300 XP")
    assert "This puts Tav down" in question.text
    assert "This puts Bo down" not in question.text
    await question.press("Confirm")
    assert "Bo (alice): 300 → 0 XP · Level 2 → 1" in last_post(table)
    assert "This puts Tav down" in last_post(table)
