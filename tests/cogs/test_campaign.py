async def test_a_campaign_from_the_first_character_to_an_undone_purchase(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    log = await table.keep_a_log()
    await alice.premade("Mira")
    await bob.premade("Rook", "Outlaw")

    await (await gm.run("party create", name="Night Shift")).pick("Mira", "Rook")
    party = await gm.run("party show")
    assert ["Aptitude", "7*", "5"] in [line.split() for line in party.text.splitlines()]

    award = await gm.run("xp give", amount="26k", party="night", reason="The bridge")
    assert not award.private
    assert "Mira (alice): now 26,000 XP · can afford an upgrade" in award.text

    preview = await (await alice.run("upgrade")).pick("Strength")
    assert "Life Points: 22 → 23" in preview.text
    assert "1,000 XP left" in (await preview.press("Confirm")).text
    assert (await alice.run("sheet")).stat("Strength") == "5"

    question = await (await gm.run("xp undo")).pick("-25,000 XP")
    await question.press("Confirm")
    sheet = await alice.run("sheet")
    assert sheet.stat("Strength") == "4"
    assert "XP 26,000 in hand · 26,000 earned" in sheet.text
    assert [line.split()[1] for line in log()] == ["created", "created", "gave", "bought", "undid,"]
