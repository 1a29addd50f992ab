"""Who is told of what somebody else did, where, and who is not."""

import json

import discord
import pytest

from bot.demo.sample import seed
from bot.usecases.server import retention
from cogs.kit.routes import Route
from tests.cast import crowd, undo
from tests.cogs.playing import actor, medic
from tests.cogs.privacy.test_privacy import assert_no_trace, downloaded, erase
from tests.cogs.sheets.whole import soldier
from tests.cogs.telling import mentioning, posted, told
from tests.engines import both_engines
from tests.faults.stored import everything

DAY = 24 * 60 * 60


def stored_message(panel):
    return panel.person.table.env.backend.get_message(panel.channel_id, panel.id)


def pinged(panel):
    """The people and roles whom Discord would notify."""
    return {*stored_message(panel).ping_user_ids, *stored_message(panel).ping_role_ids}


async def give_dagger(table, **options):
    return await table.gm.run("item add", name="Cursed dagger", character="Mira", **options)


async def adjust(table, character, stat, amount):
    return await table.gm.run(
        "character adjust", character=character, stat=stat, amount=amount, reason="A pact"
    )


async def channel_hidden_from_players(table, name):
    shown = discord.PermissionOverwrite(view_channel=True)
    overwrites = {
        table.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        table.admins: shown,
    }
    channel = table.guild.create_text_channel(name, overwrites=overwrites)
    await table.env.settle()
    return channel


async def delete_channel(table, channel_id):
    await table.env.bot.get_channel(channel_id).delete()
    await table.env.settle()


async def let_days_pass(table, days):
    await retention.sweep(table.app, lambda _: True)
    later = table.app.clock() + days * DAY
    table.app.clock = lambda: later
    await retention.sweep(table.app, lambda _: True)


async def test_the_open_channel_learns_only_that_the_player_has_news(table):
    gm, alice = table.gm, table.alice
    await alice.import_file(medic())
    await give_dagger(table)
    await adjust(table, "Mira", "Charisma", -1)
    await undo(gm, "Adjusted")
    await (await gm.run("character edit", character="Mira")).submit(notes="Is the traitor")
    await (await gm.run("character retire", character="Mira")).press("Confirm")
    await gm.run("character restore", character="Mira")
    await (await gm.run("character reopen", character="Mira")).press("Confirm")
    await (await gm.run("character delete", character="Mira")).press("Confirm")
    await table.restart()

    sealed = posted(table.bob)
    assert len({each.text for each in sealed}) == 1
    news = ["Cursed dagger", "A pact", "undid", "edited", "retired", "restored", "wizard", "deleted"]
    for notice, words in zip(sealed, news, strict=True):
        assert pinged(notice) == {alice.id}
        assert "Only a GM and the player" in (await notice.press("Read it")).text
        for reader in (alice, gm):
            opened = await notice.seen_by(reader).press("Read it")
            assert opened.private and words in opened.text
        assert words not in notice.text and "Mira" not in notice.text


async def test_a_notice_allows_no_ping_but_the_players(table):
    await table.alice.import_file(medic())
    await give_dagger(table)
    path = f"/channels/{table.channel.id}/messages"
    (sent,) = [each for each in table.env.http_requests if each.method == "POST" and each.path == path]
    assert sent.json["allowed_mentions"] == {"parse": [], "users": [table.alice.id]}


async def test_the_players_own_thread_gets_the_words_until_it_is_gone(table):
    thread_id = (await table.alice.premade("Mira")).channel_id
    await give_dagger(table)
    (notice,) = mentioning(table.alice, thread_id)
    assert "Cursed dagger" in notice.text and pinged(notice) == {table.alice.id}
    assert posted(table.bob) == []

    await delete_channel(table, thread_id)
    await adjust(table, "Mira", "Charisma", -1)
    assert "A pact" not in posted(table.bob)[0].text
    assert "A pact" in (await told(table.alice)).text


async def test_after_a_transfer_each_player_reads_only_their_own_news(table):
    thread_id = (await table.alice.premade("Mira")).channel_id
    await table.gm.run("character transfer", character="Mira", player=table.bob)
    await give_dagger(table)
    assert "Cursed dagger" in (await told(table.bob)).text
    assert "is secret" in (await posted(table.alice)[-1].press("Read it")).text
    assert "handed Mira to bob" in posted(table.alice, thread_id)[-1].text


async def test_a_channel_that_is_gone_gives_way_to_the_one_in_use(table):
    old = table.guild.create_text_channel("old")
    await table.alice.import_file(medic(), where=old)
    await give_dagger(table)
    assert len(mentioning(table.alice, old.id)) == 1 and posted(table.alice) == []
    await delete_channel(table, old.id)
    assert not (await adjust(table, "Mira", "Charisma", -1)).followups
    assert "A pact" in (await told(table.alice)).text


async def test_a_character_with_no_channel_is_told_in_the_one_in_use(table):
    await seed(table.app, *map(actor, (table.gm, table.alice, table.bob)))
    await table.gm.run("item add", name="Cursed dagger", character="Odile")
    assert "Cursed dagger" in (await told(table.alice)).text


async def test_where_the_bot_may_not_post_the_notice_comes_as_a_reply(table):
    await table.alice.import_file(medic())
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    (notice,) = (await give_dagger(table)).followups
    assert not notice.private and pinged(notice) == {table.alice.id}
    assert "Cursed dagger" in (await told(table.alice)).text


async def test_a_channel_that_the_player_cannot_read_does_not_count_as_telling_them(table):
    backstage = await channel_hidden_from_players(table, "backstage")
    await table.gm.import_file(medic(), where=backstage)
    reply = await table.gm.run("character transfer", character="Mira", player=table.bob, where=backstage)
    assert "could not reach the player" in reply.followups[-1].text
    await give_dagger(table)
    assert "Cursed dagger" in (await told(table.bob)).text
    assert posted(table.gm, backstage.id) == []


async def test_a_gm_hears_that_a_player_who_has_left_was_not_told(table):
    await crowd(table, ["Mira"])
    assert "could not reach the player" in (await give_dagger(table)).followups[-1].text
    assert posted(table.gm) == []


async def test_nobody_is_mentioned_into_a_private_thread(table):
    await table.alice.newchar("Draft")
    (thread,) = table.channel.threads
    await table.alice.import_file(medic(), where=thread)
    await table.gm.run("character transfer", character="Mira", player=table.bob)
    assert mentioning(table.bob, thread.id) == []
    assert "handed Mira to you" in (await told(table.bob)).text


async def test_an_adjustment_tells_of_the_level_and_the_points_that_follow(table):
    await table.alice.import_file(soldier())
    assert (await adjust(table, "Tav", "Level", 3)).private
    lines = (await told(table.alice)).text.splitlines()
    assert {"Level: 1 → 4", "Ability points left: 0 → 2"} <= set(lines)
    assert lines[-1] == "You have points to spend with /upgrade."
    await undo(table.gm, "+2,700 XP")
    text = (await told(table.alice)).text
    assert "Level: 4 → 1" in text and "to spend" not in text


async def test_an_adjustment_tells_of_the_rule_that_it_breaks(table):
    await table.alice.import_file(soldier())
    await table.gm.run("xp give", amount="2700", character="Tav")
    await table.alice.buy("Strength")
    await adjust(table, "Tav", "Level", -1)
    assert "Tav now breaks a rule. Ability points: 1 more is spent" in (await told(table.alice)).text


async def test_notices_are_in_a_download_and_go_with_an_erasure(table):
    await table.alice.import_file(medic())
    await give_dagger(table)
    files = await downloaded(table.alice, "Download my data")
    you = json.loads(files[f"server-{table.guild.id}/you.json"])
    assert "Cursed dagger" in you["notices"][0] and you["unconfirmed_actions"] == []
    await erase(table.alice, "Erase my data")
    assert "no longer kept" in (await posted(table.gm)[0].press("Read it")).text
    await assert_no_trace(table.url, "Cursed dagger", table.alice.id)


@both_engines
@pytest.mark.parametrize("scope", ["Erase my data", "Erase all"])
async def test_an_erasure_takes_the_notices_to_others_that_name_the_person(table, scope):
    zelda = table.join("zelda")
    await zelda.import_file(medic("Zephyr"))
    await zelda.import_file(medic())
    await table.gm.run("character transfer", character="Mira", player=table.bob)
    await zelda.run("item add", name="Rope")
    await (await zelda.run("item give", name="Rope", to="Mira")).press("Confirm")
    assert "Zephyr gave Rope" in (await told(table.bob)).text
    await give_dagger(table)
    await erase(zelda, scope)
    await assert_no_trace(table.url, "zelda", "Zephyr", zelda.id)
    assert "Cursed dagger" in (await told(table.bob)).text


async def test_a_notice_is_kept_for_90_days(table):
    await table.alice.import_file(medic())
    await give_dagger(table)
    await let_days_pass(table, 89)
    assert "Cursed dagger" in (await told(table.alice)).text
    await let_days_pass(table, 2)
    assert "no longer kept" in (await told(table.alice)).text


@pytest.fixture
async def role(table):
    """A new GM role, with approval on. The bot has only the permissions that its invitation asks for."""
    backend = table.env.backend
    for each in table.env.bot.get_guild(table.guild.id).me.roles:
        held = backend.guilds[table.guild.id].roles[each.id].permissions
        without = held & ~discord.Permissions(mention_everyone=True).value
        backend.edit_role(table.guild.id, each.id, {"permissions": without})
    role = table.guild.create_role("GM")
    panel = await table.gm.run("setup")
    await panel.select(Route.SETUP_ROLE(), [role])
    await panel.press("Turn on", 1)
    return role


async def call_for(table, name):
    await table.alice.import_file(medic(name))
    return posted(table.gm)[-1]


async def test_setup_says_when_the_role_cannot_be_pinged_and_a_mentionable_one_is(table, role):
    assert "does not let the bot ping this role" in (await table.gm.run("setup")).text
    table.env.backend.edit_role(table.guild.id, role.id, {"mentionable": True})
    await table.env.settle()
    assert "ping" not in (await table.gm.run("setup")).text
    assert pinged(await call_for(table, "Mira")) == {role.id}


async def test_the_gms_are_pinged_by_name_for_as_long_as_they_are_gms(table, role):
    carol, dave = table.join("carol", roles=[role]), table.join("dave", roles=[role])
    assert pinged(await call_for(table, "Mira")) == {table.gm.id}
    for person in (carol, dave, table.bob):
        await person.run("roster")
    await table.restart()
    assert pinged(await call_for(table, "Vex")) == {table.gm.id, carol.id, dave.id}
    table.env.backend.remove_member_role(table.guild.id, dave.id, role.id)
    assert pinged(await call_for(table, "Ash")) == {table.gm.id, carol.id}


@both_engines
async def test_a_gm_is_forgotten_after_90_idle_days_and_then_the_owner_is_pinged(table, role):
    carol = table.join("carol", roles=[role])
    for _ in range(2):
        await carol.run("roster")
        await let_days_pass(table, 60)
    assert pinged(await call_for(table, "Mira")) == {carol.id}
    await let_days_pass(table, 31)
    assert pinged(await call_for(table, "Vex")) == {table.env.bot.get_guild(table.guild.id).owner_id}


async def test_a_remembered_gm_can_download_and_erase_that(table, role):
    carol = table.join("carol", roles=[role])
    await carol.run("roster")
    files = await downloaded(carol, "Download my data")
    assert json.loads(files[f"server-{table.guild.id}/you.json"])["remembered_as_gm"] is True
    await erase(carol, "Erase my data")
    await assert_no_trace(table.url, carol.id)


async def test_a_server_that_is_not_set_up_remembers_no_gm(table):
    await table.gm.run("roster")
    assert str(table.gm.id) not in repr(await everything(table.url))
