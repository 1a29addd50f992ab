from tests.cast import NINE_AND_FOUR, OUTLAW, enlist, stored, undo, xp_of

DAY = 24 * 60 * 60


async def delete(person, name):
    return await (await person.run("character delete", character=name)).press("Confirm")


async def test_editing_keeps_what_was_typed_when_the_name_is_taken(table):
    alice, mira = table.alice, await enlist(table.alice, "Mira")
    await enlist(alice, "Vex")
    form = await alice.run("character edit", character="Mira")
    refused = await form.submit(name="VEX", description="A *field* medic", notes="Owes Rook\n12 credits")
    assert "already have" in refused.text
    await (await refused.press("Edit again")).submit(name="Mirabel")
    character = (await stored(table, mira))[0]
    assert (character.name, character.description, character.notes) == (
        "Mirabel",
        "A *field* medic",
        "Owes Rook\n12 credits",
    )
    await (await table.gm.run("character edit", character="mirab")).submit(notes="")
    sheet = await alice.run("sheet", character="Mirabel")
    assert "A *field* medic" in sheet.text
    assert "Owes" not in sheet.text


async def test_a_deleted_character_comes_back_whole_within_30_days_and_not_after(table):
    gm, alice, mira = table.gm, table.alice, await enlist(table.alice, "Mira")
    await (await gm.run("party create", name="Crew")).pick("Mira")
    await gm.run("xp give", amount="2000", party="Crew")
    await alice.buy("Speed")
    await (await alice.run("character delete", character="Mira")).press("Cancel")
    assert (await stored(table, mira))[0].status == "active"

    table.app.clock = lambda: 100 * DAY
    await delete(alice, "Mira")
    assert "was deleted" in (await alice.run("sheet", character="Mira")).text
    assert "0 members" in (await gm.run("party show")).text
    table.app.clock = lambda: 130 * DAY
    assert "in play" in (await alice.run("character restore", character="Mira")).text
    assert (await alice.run("sheet")).stat("Speed") == "11"
    assert "XP 500 of 2,000" in (await gm.run("party show")).text

    await delete(gm, "Mira")
    table.app.clock = lambda: 160 * DAY + 1
    assert await alice.suggestions("character restore", "character") == {}
    assert "more than 30 days" in (await gm.run("character restore", character="Mira")).text
    assert (await stored(table, mira))[0].status == "deleted"


async def test_restoring_skips_no_approval_and_doubles_no_name(table):
    gm, alice = table.gm, table.alice
    first = await enlist(alice, "Mira")
    await alice.run("character retire", character="Mira")
    assert "retired" in (await alice.run("xp spend", amount="1", reason="Tea", character="Mira")).text
    await alice.run("character restore", character="Mira")
    await gm.run("xp give", amount="70", character="Mira")
    table.app.clock = lambda: 0
    await delete(alice, "Mira")
    table.app.clock = lambda: DAY + 60
    await (await gm.run("setup")).press("Turn on", 1)
    second = await enlist(alice, "Mira", OUTLAW)
    assert "already have" in (await alice.run("character restore", character="Mira")).text
    await delete(alice, "Mira")

    offered = await alice.suggestions("character restore", "character", "mi")
    assert list(offered) == [
        "Mira (alice) · Rainwall · deleted 01 Jan 00:00 UTC · 70 XP · id:1",
        "Mira (alice) · Rainwall · deleted 02 Jan 00:01 UTC · 0 XP · id:2",
    ]
    assert "id:2" in (await alice.run("character restore", character="Mira")).text
    await alice.run("character restore", character=list(offered)[1])
    assert [(await stored(table, each))[0].status for each in (first, second)] == ["deleted", "pending"]


async def test_a_transfer_moves_the_character_with_its_xp_and_ends_the_old_players_rights(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    mira = await enlist(alice, "Mira")
    await enlist(bob, "Mira", OUTLAW)
    await gm.run("xp give", amount="1500", character="Mira (alice)")
    preview = await alice.run("upgrade", stat="Speed")
    assert (
        "bob already has" in (await gm.run("character transfer", character="Mira (alice)", player=bob)).text
    )
    await delete(bob, "Mira")
    await gm.run("character transfer", character="Mira", player=bob)
    assert "not your character" in (await preview.press("Confirm")).text
    assert await xp_of(table, mira) == [1500]
    assert "0 XP left" in (await bob.buy("Speed")).text


async def test_an_adjustment_is_in_the_ledger_undoable_and_outside_the_cap(table):
    gm, alice, mira = table.gm, table.alice, await enlist(table.alice, "Mira", NINE_AND_FOUR)

    async def adjust(stat, amount, reason="A blessing"):
        return (
            await gm.run("character adjust", character="Mira", stat=stat, amount=amount, reason=reason)
        ).text

    assert "Aptitude 11" in await adjust("Aptitude", 2)
    assert "bonus" in await adjust("Strength", 0)
    assert "reason" in await adjust("Strength", 1, " ")
    assert "Did you mean Strength" in await adjust("Strenght", 1)
    assert not (await stored(table, mira))[1]

    assert "Speed: 9 → 10" in await adjust("Strength", 1)
    assert "Adjusted Strength +1: A blessing" in (await alice.run("xp log")).text
    await gm.run("xp give", amount="75k", character="Mira")
    for _ in range(2):
        await alice.buy("Strength")
    assert (await alice.run("sheet")).stat("Strength") == "7"
    assert not (await alice.run("upgrade", stat="Strength")).buttons["Confirm"]
    await undo(gm, "Adjusted")
    assert (await alice.run("sheet")).stat("Strength") == "6"


async def test_reopening_refunds_purchases_and_keeps_awards_adjustments_and_parties(table):
    gm, alice, mira = table.gm, table.alice, await enlist(table.alice, "Mira")
    await (await gm.run("party create", name="Crew")).pick("Mira")
    await gm.run("xp give", amount="30k", party="Crew")
    await gm.run("character adjust", character="Mira", stat="Speed", amount=2, reason="Boots")
    await alice.buy("Strength")
    stale = await gm.run("character reopen", character="Mira")
    await alice.run("xp spend", amount="500", reason="Lockpicking")
    assert "has changed" in (await stale.press("Confirm")).text

    question = await gm.run("character reopen", character="Mira")
    assert "25,000 XP · Bought Strength" in question.text
    assert "500 XP · Spent: Lockpicking" in question.text
    await question.press("Confirm")
    assert await xp_of(table, mira) == [30_000]
    wizard = alice.follow(await (await alice.run("character list")).press("Resume"))
    await (await (await wizard.press("Back")).press("Back")).pick("Outlaw")
    sheet = await wizard.press("Finish")
    assert (sheet.stat("Strength"), sheet.stat("Speed")) == ("5", "14")
    assert "XP 30,000\n" in (await gm.run("party show")).text
