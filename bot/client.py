"""The Discord client."""

import asyncio
import hashlib
import json
import logging
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import App
from bot.settings import Settings
from bot.storage import instance

log = logging.getLogger(__name__)

EXTENSIONS = (
    "cogs.routing",
    "cogs.help",
    "cogs.mention",
    "cogs.housekeeping",
    "cogs.wizard.cog",
    "cogs.sheets.cog",
    "cogs.characters.cog",
    "cogs.setup.cog",
    "cogs.parties.cog",
    "cogs.roster.cog",
    "cogs.xp.cog",
    "cogs.upgrades.cog",
    "cogs.play.cog",
    "cogs.rules.cog",
    "cogs.rulesets.cog",
    "cogs.privacy.cog",
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    create_private_threads=True,
    send_messages_in_threads=True,
    attach_files=True,
)
_DRAIN_SECONDS = 8


class Charsmith(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_ratelimit_timeout=30,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]  # None means all of them
        )
        self.app = App(settings)
        self.answering: set[asyncio.Task[object]] = set()

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self.app.start()
        for extension in EXTENSIONS:
            if extension not in self.extensions:
                await self.load_extension(extension)
        try:
            await self._sync_changed_commands()
        except (discord.HTTPException, discord.RateLimited) as error:
            log.error("Could not sync commands; those from the last start stay in place: %s", error)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        """Let interactions that are under way finish first."""
        if unfinished := self.answering - {asyncio.current_task()}:
            await asyncio.wait(unfinished, timeout=_DRAIN_SECONDS)
        try:
            await super().close()
        finally:
            await self.app.close()

    async def _sync_changed_commands(self) -> None:
        wanted = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(wanted, sort_keys=True).encode()).hexdigest()
        key = f"commands:{self.application_id}"
        if await self.app.database.read(partial(instance.recall, key=key)) == digest:
            # The database may have been copied, or the commands cleared from elsewhere.
            registered = {command.name for command in await self.tree.fetch_commands()}
            if registered == {command["name"] for command in wanted}:
                return
        await self.tree.sync()
        await self.app.database.write(partial(instance.remember, key=key, value=digest))
        log.info("Synced %d commands", len(wanted))
