import discord
import pytest
from simcord import ChannelHandle

from bot.fairness.throttle import Throttle
from tests.cogs.drafting import blank, nudge, stored
from tests.engines import both_engines
from tests.faults.watching import send_command


async def thread_of(table, panel):
    return await table.env.bot.fetch_channel(panel.channel_id)


async def test_newchar_opens_a_private_thread_with_the_player_and_one_panel(table):
    pointer = await table.alice.run("newchar", name="Mira", game="rainwall")
    panel = table.alice.follow(pointer)
    (handle,) = table.channel.threads
    thread = await thread_of(table, panel)
    assert pointer.private and (thread.name, thread.is_private()) == ("Mira", True)
    members = table.env.backend.get_channel(thread.id).thread_members
    assert table.alice.id in members and table.bob.id not in members

    await (await panel.pick("Medic")).press("Back")
    assert [message.id for message in handle.history()] == [panel.id]

    here = await pointer.press("Build here instead")
    assert here.private and here.stat("Aptitude") == "7"


async def test_where_there_can_be_no_thread_the_wizard_runs_in_place_and_says_why(table):
    guild, env = table.guild, table.env

    def denying(whom, **flags):
        return guild.create_text_channel("locked", overwrites={whom: discord.PermissionOverwrite(**flags)})

    forum = guild.create_forum_channel("forum")
    both = denying(env.bot.user, create_private_threads=False, send_messages_in_threads=False)
    places = [
        (guild.create_voice_channel("voice"), "voice"),
        (guild.create_news_channel("news"), "announcement"),
        (denying(env.bot.user, create_private_threads=False), "bot needs Create Private Threads."),
        (both, "bot needs Create Private Threads and Send Messages in Threads"),
        (denying(env.bot.user, view_channel=False), "bot needs View Channel"),
        (denying(table.alice.actor, send_messages_in_threads=False), "you need Send Messages in Threads"),
    ]
    for parent in (table.channel, forum):
        thread = env.backend.create_thread(parent.id, "chat", table.alice.id)
        places.append((ChannelHandle(env, guild, thread), "cannot hold another thread"))
    await env.settle()

    for number, (place, cause) in enumerate(places):
        panel = await table.alice.newchar(f"Mira {number}", where=place)
        assert panel.private and panel.channel_id == place.id
        assert cause in panel.text
        assert "Finished" in (await (await panel.pick("Medic")).press("Finish")).text


async def test_a_thread_that_is_refused_falls_back_too(table):
    for status, code, cause in ((400, 160006, "limit on threads"), (403, 50013, "Discord refused")):
        table.env.inject_error("POST", "/channels/*/threads", status=status, code=code)
        panel = await table.alice.newchar("Mira")
        assert panel.private and cause in panel.text

    table.app.thread_throttle = Throttle(per_minute=1)
    assert not (await table.alice.newchar("Mira")).private
    assert "too many threads" in (await table.alice.newchar("Rook")).text


async def test_a_thread_that_the_player_cannot_join_is_deleted_where_the_bot_may(table):
    table.env.inject_error("PUT", "/channels/*/thread-members/*", status=403, code=50001, times=None)
    for _ in range(2):
        assert "Discord refused" in (await table.alice.newchar("Mira")).text
    assert table.channel.threads == []


async def test_a_failure_to_reuse_a_thread_makes_no_second_one(table):
    first = await table.alice.newchar("Mira")
    for method, path in (("GET", "/channels/*"), ("PUT", "/channels/*/thread-members/*")):
        table.env.inject_error(method, path, status=500)
        assert (await table.alice.newchar("Mira")).private
    (thread,) = table.channel.threads
    assert [message.id for message in thread.history()] == [first.id]


@pytest.mark.parametrize("fate", ["panel deleted", "archived", "locked", "thread deleted"])
async def test_newchar_resumes_whatever_became_of_the_panel(table, fate):
    old = await (await blank(table.alice, "Zoë")).type_scores("str 9")
    backend = table.env.backend
    if fate == "panel deleted":
        backend.delete_message(old.channel_id, old.id)
    elif fate == "thread deleted":
        backend.delete_channel(old.channel_id)
    else:
        backend.edit_channel(
            old.channel_id, {}, thread_metadata={"archived": True, "locked": fate == "locked"}
        )
    await table.env.settle()

    new = await table.alice.newchar("zoe", game=None)
    assert not new.private
    assert (new.channel_id == old.channel_id) == (fate in ("panel deleted", "archived"))
    assert (await nudge(new, "Strength", "+")).stat("Strength") == "10"
    assert [each.thread_id for each in await stored(table.alice)] == [new.channel_id]
    (thread,) = [each for each in table.channel.threads if each.id == new.channel_id]
    assert [message.id for message in thread.history()] == [new.id]


async def test_a_thread_is_remembered_even_if_the_reply_is_lost(table):
    table.expects_errors = True
    table.env.inject_error("POST", "/interactions/*/callback")
    await table.alice.run("newchar", name="Mira")
    await table.alice.newchar("Mira")
    assert len(table.channel.threads) == 1


async def test_discarding_a_draft_archives_its_thread(table):
    panel = await table.alice.newchar("Mira")
    await (await panel.press("Cancel")).press("Confirm")
    assert (await thread_of(table, panel)).archived


@both_engines
async def test_newchar_sent_twice_at_once_makes_one_thread_with_one_panel(table):
    results = [send_command(table.alice, "newchar", name="Mira", game="rainwall") for _ in range(2)]
    await table.env.settle()
    (thread,) = table.channel.threads
    panel = table.alice.follow(table.alice.outcome(results[-1]))
    assert [message.id for message in thread.history()] == [panel.id]
