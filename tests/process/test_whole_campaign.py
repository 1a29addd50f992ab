"""A campaign through the real process, over sockets, with only the permissions of the invite link."""

from tests.faults.watching import send_command
from tests.loopback_discord.world import until


async def test_four_players_build_in_threads_then_earn_and_spend_xp(table, discord):
    gm, alice, backend = table.gm, table.alice, table.env.backend
    players = {"Mira": alice, "Rook": table.bob, "Ash": table.join("carol"), "Wren": table.join("dave")}
    log = await table.keep_a_log()

    # Three start at once, and the last when the bucket for threads is known to reset in 300 s.
    started = [send_command(players[name], "newchar", name=name, game="rainwall") for name in [*players][:3]]
    await table.env.settle()
    started.append(send_command(players["Wren"], "newchar", name="Wren", game="rainwall"))
    await table.env.settle()
    for (name, player), result in zip(players.items(), started, strict=True):
        panel = player.follow(player.outcome(result))
        assert not panel.private, panel.text
        thread = backend.get_channel(panel.channel_id)
        assert thread.name == name
        assert set(thread.thread_members) == {backend.bot_user.id, player.id}
        assert "Finished" in (await (await panel.pick("Medic")).press("Finish")).text
    assert len(table.channel.threads) == 4

    await (await gm.run("party create", name="Night Shift")).pick(*players)
    award = await gm.run("xp give", amount="26k", party="night", reason="The bridge")
    if award.private:  # a deferred award is announced in a follow-up
        await until(lambda: award.followups)
        (award,) = award.followups
    assert award.text.count("now 26,000 XP") == 4

    assert "1,000 XP left" in (await alice.buy("Strength")).text
    assert (await alice.run("sheet")).stat("Strength") == "5"
    assert (await table.bob.run("sheet")).stat("Strength") == "4"

    await table.bob.import_file(await alice.export(), name="Twin")
    assert (await table.bob.run("sheet", character="Twin")).stat("Strength") == "5"

    # The log channel takes 5 messages in 5 s, so the last of these have to wait for room.
    await until(lambda: len(log()) == 8)
    (call,) = [line for line in log() if "waiting for a GM's approval" in line and line.startswith("<@")]
    deeds = [line.split()[1] for line in log() if line != call]
    assert sorted(deeds) == ["bought", *["created"] * 4, "gave", "imported"]
    assert all(each.responded for each in backend.interactions.values())
