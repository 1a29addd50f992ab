"""Starts and stops a server's grace period, and sweeps up daily."""

import logging
from typing import Any

import discord
from discord.ext import commands, tasks

from bot import retention
from bot.client import Charsmith

log = logging.getLogger(__name__)


class Housekeeping(commands.Cog):
    def __init__(self, bot: Charsmith) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        self.bot._connection.parsers["READY"] = self._begin_session

    async def cog_unload(self) -> None:
        self.bot._connection.parsers["READY"] = self.bot._connection.parse_ready
        self.sweep.cancel()

    def _begin_session(self, ready: Any) -> None:
        """READY names all of a shard's servers, but a sharded discord.py keeps those that left meanwhile."""
        state, named = self.bot._connection, {int(each["id"]) for each in ready["guilds"]}
        for guild in self.bot.guilds:
            if guild.shard_id == ready["shard"][0] and guild.id not in named:
                state._remove_guild(guild)  # the next sweep starts its grace period
        state.parse_ready(ready)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            log.info("Ready on %d servers. Invite link: %s", len(self.bot.guilds), self.bot.invite_link)
            self.sweep.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retention.note_removal(self.bot.app, guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.note_return(self.bot.app, guild.id)

    @tasks.loop(hours=24)
    async def sweep(self) -> None:
        try:
            await retention.sweep(self.bot.app, self.is_present)
        except Exception:  # an exception would end the loop for good
            log.exception("The daily sweep failed, and will be tried again tomorrow")

    def is_present(self, server_id: int) -> bool | None:
        """A server in an outage is still in the cache, marked unavailable, so it counts as present."""
        shard = self.bot.get_shard((server_id >> 22) % (self.bot.shard_count or 1))
        if shard is None or shard.is_closed() or not self.bot.is_ready():
            return None
        return self.bot.get_guild(server_id) is not None


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Housekeeping(bot))
