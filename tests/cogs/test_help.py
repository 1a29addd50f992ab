import re

import discord
import pytest
from discord import app_commands

from tests.bot.browser import CHROMIUM, phone
from tests.cogs.test_retention import tell
from tests.table import Panel


async def test_help_names_every_command_and_all_that_character_does(table):
    screen = await table.alice.run("help")
    assert screen.private and not screen.followups
    words = set(re.findall(r"/?\w+", screen.text))
    tree = table.env.bot.tree
    commands = [each for each in tree.get_commands() if not isinstance(each, app_commands.ContextMenu)]
    assert {f"/{each.name}" for each in commands} - words == {"/help"}
    assert {each.name for each in tree.get_command("character").commands} <= words


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
async def test_help_is_in_view_whole_on_a_phone(table):
    async with phone(await table.alice.run("help")) as screen:
        assert await screen.out_of_view("GMS", "picks the game") == []


async def join_again(table):
    """Gives the messages that the bot then posts, by channel."""
    before = {message.id for channel in table.guild.channels.values() for message in channel.history()}
    await tell(table, "GUILD_DELETE")
    await tell(table, "GUILD_CREATE")
    return {
        name: [Panel(table.gm, channel.id, each.id) for each in channel.history() if each.id not in before]
        for name, channel in table.guild.channels.items()
    }


async def test_a_new_server_is_told_once_how_to_start(table):
    table.guild.create_text_channel("dice")
    posted = await join_again(table)
    (welcome,) = posted["general"]
    assert not posted["dice"]
    steps = [line for line in welcome.markdown.split("\n") if line[:1].isdigit()]
    assert [re.search(r"</(\w+):\d+>", step)[1] for step in steps] == ["newchar", "sheet", "setup"]
    assert (await table.alice.run("help")).markdown.endswith("\n".join(steps))

    count = len(table.channel.history())
    await tell(table, "GUILD_DELETE", unavailable=True)
    await tell(table, "GUILD_CREATE", unavailable=False)
    await table.restart()
    assert len(table.channel.history()) == count


async def test_the_welcome_passes_over_channels_where_nobody_may_speak(table):
    closed = {table.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    other = await table.another_server()
    table.env.backend.delete_channel(table.channel.id)
    table.guild.create_text_channel("rules", overwrites=closed)
    assert await join_again(table) == {"rules": []}
    table.guild.create_text_channel("chat")
    posted = await join_again(table)
    assert (len(posted["rules"]), len(posted["chat"]), len(other.channel.history())) == (0, 1, 0)
