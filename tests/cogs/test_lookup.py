from cogs.kit.routes import Route
from tests.cast import OUTLAW, enlist, stored, undo, xp_of


def title(sheet):
    return sheet.text.splitlines()[0]


async def right_click(person, target):
    return person.outcome(await person.actor.context_menu(person.channel, "Character sheet", target.actor))


async def test_a_name_is_found_by_case_accents_or_prefix_and_never_guessed(table):
    gm = table.gm
    for name in ("Zoë Ångström", "Mira", "Miranda", "100%_sure", "Old Tom"):
        await enlist(table.alice, name)
    found = {
        "zoe angstrom": "Zoë Ångström",
        "ZOË": "Zoë Ångström",
        " mira ": "Mira",
        "MIRAN": "Miranda",
        "100%": "100%_sure",
    }
    for typed, name in found.items():
        assert title(await gm.run("sheet", character=typed)) == name
    refused = {
        "mir": "could be Mira (alice) or Miranda (alice)",
        "Mirnada": "Did you mean Miranda",
        "tom": "Did you mean Old Tom",
        "%a": "no character called",
        "id:999": "no character called",
    }
    for typed, why in refused.items():
        assert why in (await gm.run("sheet", character=typed)).text
    assert list(await gm.suggestions("sheet", "character", "O")) == [
        "Old Tom (alice)",
        "Zoë Ångström (alice)",
    ]
    assert await table.bob.suggestions("sheet", "character", "O") == {}


async def test_two_players_characters_may_share_a_name(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    both = [await enlist(alice, "Mira"), await enlist(bob, "Mira", OUTLAW)]
    assert "Mira (alice) or Mira (bob)" in (await gm.run("xp give", amount="9", character="Mira")).text
    offered = await gm.suggestions("xp give", "character", "mi")
    await gm.run("xp give", amount="10", character=offered["Mira (bob)"])
    await gm.run("xp give", amount="1", character="mira (ALICE)")
    assert await xp_of(table, *both) == [1, 10]
    assert (await alice.run("sheet", character="Mira")).stat("Aptitude") == "7"
    assert (await gm.run("sheet", character="Mira", player=bob)).stat("Aptitude") == "5"

    await gm.run("party create", name="Crew")
    await gm.run("party add", party="Crew", character="Mira (alice), Mira (bob)")
    party = await gm.run("party show")
    assert "#1 Mira · alice" in party.text
    assert "#2 Mira · bob" in party.text


async def test_the_right_click_menu_opens_a_members_active_sheet(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    await enlist(alice, "Mira")
    await enlist(alice, "Vex", OUTLAW)
    sheet = await right_click(gm, alice)
    assert (title(sheet), sheet.private) == ("Vex", True)
    assert title(await sheet.pick("Mira")) == "Mira"
    await alice.run("character use", character="Mira")
    assert title(await right_click(alice, alice)) == "Mira"
    assert "no finished character" in (await right_click(gm, bob)).text
    assert "private" in (await right_click(bob, alice)).text


async def test_everything_works_for_a_player_who_has_left(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    await alice.premade("Mira")
    table.guild.remove_member(alice.actor)
    await table.env.settle()

    assert title(await gm.run("sheet", player=alice)) == "Mira"
    await (await gm.run("party create", name="Crew")).pick("Mira")
    assert "Mira · alice" in (await gm.run("party show")).text
    assert "Mira · alice" in (await gm.run("roster")).text
    assert "Mira (alice): now 5 XP" in (await gm.run("xp give", amount="5", party="Crew")).text
    await (await gm.run("character reopen", character="Mira")).press("Confirm")
    await gm.run("character transfer", character="Mira", player=bob)
    sheet = await bob.follow(await (await bob.run("character list")).press("Resume")).press("Finish")
    assert "XP 5 in hand" in sheet.text


async def test_players_never_see_an_npc(table):
    gm, alice, log = table.gm, table.alice, await table.keep_a_log()
    await (await gm.run("setup")).press("Turn on")
    await enlist(alice, "Mira")
    wizard = await gm.newchar("Zarquon", npc=True)
    await (await (await wizard.pick("No Archetype")).type_scores("10 10 10 10 10 9")).press("Next")
    await wizard.press("Finish")
    npc = 2
    assert (await stored(table, npc))[0].npc

    await (await gm.run("party create", name="Crew")).pick("Mira", "Zarquon")
    assert "Zarquon" in (await gm.run("party show")).text
    await gm.run("xp give", amount="5", party="Crew")
    await gm.run("xp give", amount="5", character="Mira, Zarquon")
    await gm.run("xp give", amount="2000", character="Zarquon")
    await gm.run("xp take", amount="5", character="Zarquon")
    await gm.buy("Speed", character="Zarquon")
    await gm.run("xp spend", amount="5", reason="A lair", character="Zarquon")
    await gm.run("character adjust", character="Zarquon", stat="Speed", amount=1, reason="Wings")
    await undo(gm, "Adjusted")
    await (await gm.run("character edit", character="Zarquon")).submit(name="Zarquon II")
    await gm.run("character retire", character="Zarquon")
    await gm.run("character restore", character="Zarquon")
    await (await gm.run("character delete", character="Zarquon")).press("Confirm")
    await gm.run("character restore", character="Zarquon")
    reopened = await (await gm.run("character reopen", character="Zarquon")).press("Confirm")
    assert "Resume" in (await gm.run("roster")).buttons
    await gm.follow(await reopened.press("Resume")).press("Finish")
    await gm.run("sheet", character="Zarquon", public=True)
    assert (
        "cannot go to a player"
        in (await gm.run("character transfer", character="Zarquon", player=alice)).text
    )
    assert await xp_of(table, npc) == [1995]

    party = await alice.run("party show")
    assert "1 member" in party.text
    assert "1 member" in (await alice.run("party list")).text
    seen = [party, await alice.run("sheet", player=gm), await right_click(alice, gm)]
    seen += [await party.press_raw(Route.OPEN_SHEET(npc)), await party.press_raw(Route.LOG(npc, 0))]
    for command in ("sheet", "xp log", "upgrade", "character restore", "character print"):
        assert "Zarquon" not in str(await alice.suggestions(command, "character"))
        seen += [await alice.run(command, character=typed) for typed in ("Zarq", "Zarqoun II", f"id:{npc}")]
    assert "Zarquon" not in str([panel.message.components for panel in seen])
    assert [line.split()[1] for line in log()] == ["gave", "gave"]
    assert "Zarquon" not in str(log())
    stored_messages = table.env.backend.messages[table.channel.id].values()
    public = [str(each.components) for each in stored_messages if not each.flags & 64]
    assert len(public) == 2
    assert "Zarquon" not in str(public)
    for thread in table.env.bot.get_guild(table.guild.id).threads:
        assert thread.is_private()
        assert alice.id not in [member.id for member in await thread.fetch_members()]
