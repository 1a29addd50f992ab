"""Starts and stops a server's grace period, and sweeps up daily."""

import logging

import discord
from discord.ext import commands, tasks

from bot.errors import StorageError
from bot.gateway.client import Charsmith
from bot.usecases.server import retention

log = logging.getLogger(__name__)


class Housekeeping(commands.Cog):
    def __init__(self, bot: Charsmith) -> None:
        self.bot = bot
        self._used_since_sweep: set[int] = set()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            log.info("Ready on %d servers. Invite link: %s", len(self.bot.guilds), self.bot.invite_link)
            self.sweep.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._used_since_sweep.discard(guild.id)
        await retention.note_removal(self.bot.app, guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.note_return(self.bot.app, guild.id)

    @commands.Cog.listener()
    async def on_use_without_bot(self, server_id: int) -> None:
        """A server with the commands but not the bot user looks removed, so use ends its grace period.

        Only a sweep starts the next one, so one write between sweeps is enough.
        """
        if server_id in self._used_since_sweep:
            return
        self._used_since_sweep.add(server_id)
        try:
            await retention.note_return(self.bot.app, server_id)
        except StorageError as error:
            self._used_since_sweep.discard(server_id)
            log.warning("Could not record that server %s is in use: %s", server_id, error)

    @tasks.loop(hours=24)
    async def sweep(self) -> None:
        """Start the grace period of servers that the bot has left, and erase what has had its own."""
        try:
            await retention.sweep(self.bot.app, self.is_present)
        except Exception:  # an exception would end the loop for good
            log.exception("The daily sweep failed, and will be tried again tomorrow")
        self._used_since_sweep.clear()

    def is_present(self, server_id: int) -> bool | None:
        """Whether the bot is on a server or in use there, or None where this process cannot know.

        A server in an outage is still in the cache, marked unavailable, so it counts as present.
        """
        shard = self.bot.get_shard((server_id >> 22) % (self.bot.shard_count or 1))
        if shard is None or shard.is_closed() or not self.bot.is_ready():
            return None
        return self.bot.is_member_of(server_id) or server_id in self._used_since_sweep


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Housekeeping(bot))
