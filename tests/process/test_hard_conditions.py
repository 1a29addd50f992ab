"""Rate limits, refusals and a slow line, as discord.py's own HTTP layer meets them."""

import asyncio
import json
import signal

from tests.faults.watching import said_publicly
from tests.loopback_discord.world import until
from tests.sweeps import only_in_full

CREATE_THREAD = "POST /channels/*/threads"
FIVE_MINUTES = 300


def is_archived(table, thread):
    return table.env.backend.get_channel(thread.id).thread_metadata.archived


async def test_the_last_thread_in_a_bucket_is_used_and_the_next_player_builds_in_place(table, discord):
    discord.buckets.limits[CREATE_THREAD] = (2, FIVE_MINUTES)
    assert not (await table.alice.newchar("Mira")).private
    assert not (await table.bob.newchar("Rook")).private

    panel = await table.gm.newchar("Ash")
    assert panel.private
    assert "too busy to open a thread" in panel.text
    assert "Finished" in (await (await panel.pick("Medic")).press("Finish")).text
    assert len(table.channel.threads) == 2


@only_in_full
async def test_a_bucket_that_was_emptied_before_the_bot_started_falls_back_too(table, discord):
    discord.buckets.limits[CREATE_THREAD] = (1, FIVE_MINUTES)
    discord.buckets.of(f"POST /channels/{table.channel.id}/threads").take()
    assert "too busy to open a thread" in (await table.alice.newchar("Mira")).text
    assert table.channel.threads == []


@only_in_full
async def test_a_thread_that_comes_too_late_is_put_away(table, discord):
    discord.delays[CREATE_THREAD] = 5
    assert (await table.alice.newchar("Mira")).private
    (thread,) = table.channel.threads
    await until(lambda: is_archived(table, thread))
    assert thread.history() == []


@only_in_full
async def test_tries_that_cannot_add_the_player_share_one_thread_with_no_panel(table):
    table.env.inject_error("PUT", "/channels/*/thread-members/*", status=403, code=50001, times=3)
    for _ in range(3):
        assert "Discord refused" in (await table.alice.newchar("Mira")).text
        (thread,) = table.channel.threads
        await until(lambda thread=thread: is_archived(table, thread))
        assert thread.history() == []

    panel = await table.alice.newchar("Mira")
    assert [each.id for each in table.channel.threads] == [panel.channel_id]


async def test_a_player_is_not_told_things_in_a_thread_that_they_could_not_join(table):
    table.env.inject_error("PUT", "/channels/*/thread-members/*", status=403, code=50001)
    panel = await table.alice.newchar("Mira")
    (thread,) = table.channel.threads
    await until(lambda: is_archived(table, thread))
    await (await panel.pick("Medic")).press("Finish")
    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    await until(lambda: any(f"<@{table.alice.id}>" in text for text in said_publicly(table)))
    assert thread.history() == []


@only_in_full
async def test_giving_up_during_a_global_limit_does_not_block_later_calls(table, discord):
    first = await table.alice.newchar("Mira")
    discord.global_limit_seconds = FIVE_MINUTES
    assert "too busy" in (await table.alice.newchar("Mira")).text
    assert (await table.alice.newchar("Mira")).channel_id == first.channel_id


@only_in_full
async def test_a_long_limit_on_messages_holds_up_neither_a_gm_nor_a_stop(table, discord):
    await table.alice.premade("Mira")
    discord.buckets.limits["POST /channels/*/messages"] = (1, FIVE_MINUTES)
    await table.keep_a_log()  # which takes the log channel's one message
    await table.gm.run("xp give", amount="5", character="Mira")
    await table.bot.says("Could not post in channel")

    (thread,) = table.channel.threads
    discord.buckets.of(f"POST /channels/{thread.id}/messages").take()
    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    await table.bot.says("responded with 429")
    async with asyncio.timeout(20):  # 8 s to drain; the call itself would be given 30
        assert await table.bot.ends(signal.SIGTERM) == 0


@only_in_full
async def test_files_arrive_over_an_uplink_that_needs_more_than_three_seconds(table, discord):
    await table.alice.premade("Mira")
    files = (await table.alice.run("character print")).files
    discord.uplink_bits_per_second = sum(map(len, files.values())) * 8 / 3.5
    printed = await table.alice.run("character print")
    assert printed.private
    assert printed.files["mira.png"] == files["mira.png"]
    assert printed.files["mira.pdf"].startswith(b"%PDF")


@only_in_full
async def test_an_answer_that_takes_more_than_three_seconds_to_arrive_is_refused(table, discord):
    """Shows that the deadline, which the other tests rely on, is real."""
    size = len(json.dumps((await table.alice.run("help")).message.components))
    discord.uplink_bits_per_second = size * 8 / 3.5
    assert not (await table.alice.actor.slash(table.channel, "help")).acknowledged
    discord.uplink_bits_per_second = None
    table.expects_errors = True
    await table.bot.says("10062")
