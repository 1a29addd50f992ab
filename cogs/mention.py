"""Points anyone who mentions the bot to /help."""

import logging
import time
from collections.abc import Mapping

import discord
from discord.ext import commands

from bot.fairness.throttle import Throttle
from bot.gateway.client import Charsmith
from cogs.kit.failures import DISCORD_FAILURES
from cogs.kit.mentions import with_mentions

log = logging.getLogger(__name__)

POINTER = "I work through slash commands: `/help` explains them, and `/newchar` builds a character."


class Mention(commands.Cog):
    def __init__(self, bot: discord.Client, command_ids: Mapping[str, int]) -> None:
        self.bot = bot
        self._command_ids = command_ids
        self._throttle = Throttle(per_minute=3)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        # raw_mentions reads the text, so neither @everyone nor a reply to a roll counts.
        if message.author.bot or self.bot.user is None or self.bot.user.id not in message.raw_mentions:
            return
        if self._throttle.allows(message.author.id, time.time()):
            try:
                await message.channel.send(with_mentions(POINTER, self._command_ids, room=1000))
            except DISCORD_FAILURES as error:
                log.info("Could not answer a mention in channel %s: %s", message.channel.id, error)


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Mention(bot, bot.command_ids))
