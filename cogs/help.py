"""/help, and the welcome to a new server."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.gateway.client import Charsmith
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature
from cogs.kit.notices import post
from cogs.kit.widgets import Screen

_HOW_TO_START = """1. `/newchar` builds your character.
2. `/sheet` rolls and plays it.
3. GMs: `/setup` picks the game."""
_WELCOME = f"### Charsmith keeps your characters\n{_HOW_TO_START}\n\n-# `/help` has the rest."
# It just fits a phone's screen: a line holds about 28 letters. A smaller one shows the end of a long
# message, so the way to start comes last.
_HELP = f"""-# GMS
-# `/ruleset list` `/party show` `/roster` `/xp give` `/xp undo`
-# PLAYERS
-# `/roll` `/use` `/rest` `/damage` `/heal` `/counter` `/condition` `/item list` `/write` `/rules` \
`/upgrade` spends XP `/xp log` `/privacy`
-# `/character list` and use, edit, portrait, update, print, export, import, retire, delete, restore. \
GMs: adjust, reopen, transfer
### How to start
{_HOW_TO_START}"""


class Help(Feature):
    def __init__(self, bot: Charsmith) -> None:
        super().__init__()
        self.bot = bot

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Discord sends this once for each invitation, and not after a restart or an outage."""
        for channel in [guild.system_channel, *guild.text_channels]:
            if channel and _is_open_to_all(channel):
                await post(self.bot, channel.id, [Screen(_WELCOME)])
                return

    @app_commands.command(description="What Charsmith does, on one screen")
    async def help(self, interaction: Interaction) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(Screen(_HELP))


def _is_open_to_all(channel: discord.TextChannel) -> bool:
    """Whether the bot may speak there, and players can answer: so not in a rules or a staff channel."""
    speakers = (channel.guild.me, channel.guild.default_role)
    return not channel.is_news() and all(channel.permissions_for(each).send_messages for each in speakers)


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Help(bot))
