import discord
import discord.ext.test as dpytest
import pytest
from discord.ext import commands

from cogs.mention import Mention


@pytest.fixture
async def bot():
    # dpytest needs the members intent to build its own server.
    bot = commands.Bot("!", intents=discord.Intents(guilds=True, guild_messages=True, members=True))
    await bot._async_setup_hook()
    await bot.add_cog(Mention(bot, {"help": 7}))
    dpytest.configure(bot)
    yield bot
    await dpytest.empty_queue()


async def test_a_mention_gets_a_pointer_to_help(bot):
    await dpytest.message(f"hey {bot.user.mention}, how does this work?")
    assert "</help:7>" in dpytest.get_message().content
    assert dpytest.verify().message().nothing()


async def test_other_messages_are_left_alone(bot):
    for text in ("hello", "@everyone", f"hi {dpytest.get_config().members[0].mention}"):
        await dpytest.message(text)
    assert dpytest.verify().message().nothing()


async def test_a_flood_of_mentions_gets_three_answers(bot):
    for _ in range(10):
        await dpytest.message(bot.user.mention)
    assert dpytest.sent_queue.qsize() == 3
