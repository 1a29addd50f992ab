from tests.cast import enlist, stored, undo
from tests.cogs.telling import told


async def test_each_standing_purchase_is_reversed_in_order_and_the_player_is_told(table):
    gm, alice, mira = table.gm, table.alice, await enlist(table.alice, "Mira")
    await gm.run("xp give", amount="30k", character="Mira")
    await alice.buy("Strength")
    await alice.run("xp spend", amount="7", reason="Tea")
    await undo(gm, "-7 XP")
    await alice.run("xp spend", amount="500", reason="Poison")
    await (await gm.run("character reopen", character="Mira")).press("Confirm")

    character, entries = await stored(table, mira)
    assert [(e.id, e.kind, e.reverses, e.xp, e.stat, e.points, e.balance, e.by) for e in entries[5:]] == [
        (6, "undo", 5, 500, None, 0, 5_000, "gm"),
        (7, "undo", 2, 25_000, "strength", -1, 30_000, "gm"),
    ]
    assert (character.entries, character.progress.xp, character.progress.bought) == (7, 30_000, {})
    assert "refunded 25,500 XP for 2 purchases" in (await told(alice)).text
    assert "Poison" not in (await told(alice)).text


async def test_a_long_list_of_refunds_is_counted(table):
    gm, alice = table.gm, table.alice
    await enlist(alice, "Mira")
    await gm.run("xp give", amount="100", character="Mira")
    for _ in range(12):
        await alice.run("xp spend", amount="2", reason="Tea")
    question = await gm.run("character reopen", character="Mira")
    assert "24 XP in all" in question.text
    assert "2 earlier purchases" in question.text
    assert "100 XP in hand" in (await question.press("Confirm")).text
