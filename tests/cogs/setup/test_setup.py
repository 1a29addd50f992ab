from cogs.kit.routes import Route
from tests.cast import enlist, stored, undo, xp_of


async def test_a_new_server_needs_no_setup_and_a_gm_role_counts_while_it_is_held(table):
    gm, storytellers = table.gm, table.guild.create_role("Storytellers")
    carol = table.join("carol", roles=[storytellers])
    await enlist(table.alice, "Mira")
    panel = await gm.run("setup")
    assert panel.private
    assert "sheets: no" in panel.text
    assert "approval: no" in panel.text
    assert "Only a GM" in (await carol.run("roster")).text

    assert "Everyone cannot" in (await panel.select(Route.SETUP_ROLE(), [table.guild.default_role])).text
    await panel.select(Route.SETUP_ROLE(), [storytellers])
    assert "Mira" in (await carol.run("roster")).text
    assert "Manage Server" in (await carol.run("setup")).text
    picker = await (await carol.run("xp give", amount="5")).pick("Mira")
    await panel.select(Route.SETUP_ROLE(), [])
    assert "Only a GM" in (await picker.press("Confirm")).text


async def test_the_games_offered_and_the_default_decide_what_newchar_builds(table):
    alice, panel = table.alice, await table.gm.run("setup")
    await panel.select(Route.SETUP_GAMES(), ["rainwall", "aptitude-scale"])
    assert sorted((await alice.suggestions("newchar", "game")).values()) == ["aptitude-scale", "rainwall"]
    assert "not offered" in (await alice.run("newchar", name="Paladin", game="5e")).text
    await panel.select(Route.SETUP_DEFAULT(), ["aptitude-scale"])
    assert "Priority Rank" in (await alice.newchar("Sword", None)).text
    await panel.select(Route.SETUP_GAMES(), ["rainwall", "5e"])
    await table.restart()
    assert "Rainwall" in (await alice.newchar("Undecided", None)).options
    assert "at least one" in (await panel.press_raw(Route.SETUP_GAMES(), ["gone"])).text


async def test_sheets_are_private_until_shared_and_notes_stay_so(table):
    alice, bob = table.alice, table.bob
    await enlist(alice, "Mira")
    await (await alice.run("character edit")).submit(notes="A secret")
    panel = await table.gm.run("setup")
    assert await bob.suggestions("sheet", "character") == {}
    assert "Mira" not in (await bob.run("sheet", character="Mirra")).text.replace("Mirra", "")
    await panel.press("Turn on")
    sheet = await bob.run("sheet", character="Mira")
    assert sheet.stat("Aptitude") == "7"
    assert "A secret" not in sheet.text
    assert await bob.suggestions("xp log", "character") == {}
    await panel.press("Turn off")
    assert "private" in (await bob.run("sheet", player=alice)).text


async def test_the_log_gets_a_line_for_each_creation_award_purchase_and_correction(table):
    gm, alice, log = table.gm, table.alice, await table.keep_a_log()
    await alice.premade("Mira")
    await gm.run("xp give", amount="2000", character="Mira", reason="The bridge")
    await gm.run("xp take", amount="100", character="Mira")
    await alice.buy("Speed")
    await alice.run("xp spend", amount="50", reason="Rope")
    await gm.run("character adjust", character="Mira", stat="Charisma", amount=-1, reason="A scar")
    await undo(gm, "Adjusted")
    await gm.run("xp take", amount="1m", character="Mira")
    await (await gm.run("character reopen", character="Mira")).press("Confirm")
    assert log() == [
        "alice created Mira (Rainwall).",
        "gm gave 2,000 XP to Mira (alice): The bridge",
        "gm took 100 XP from Mira (alice).",
        "alice bought Speed +1 for Mira: 1,500 XP.",
        "alice spent 50 XP for Mira: Rope",
        "gm adjusted Mira (alice), Charisma -1: A scar",
        "gm undid, for Mira (alice): Adjusted Charisma -1: A scar",
        "gm sent Mira (alice) back to the wizard.",
    ]


async def test_actions_stand_when_the_log_channel_fails(table):
    gm, mira = table.gm, await enlist(table.alice, "Mira")
    channel = table.guild.create_text_channel("log")
    table.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013, times=None)
    panel = await (await gm.run("setup")).select(Route.SETUP_LOG(), [channel])
    assert "cannot post there" in panel.followups[0].text

    award = await gm.run("xp give", amount="2000", character="Mira")
    receipt = await table.alice.buy("Speed")
    assert "500 XP left" in receipt.text
    assert not award.followups + receipt.followups + channel.history()
    assert await xp_of(table, mira) == [500]
    assert (await stored(table, mira))[0].progress.bought == {"speed": 1}
