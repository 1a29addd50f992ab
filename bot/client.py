"""The Discord client."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.app import App
from bot.errors import HostError
from bot.host.monitoring import Monitor
from bot.settings import TOKEN_STEPS, Settings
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
_TOKEN_CHECK_SECONDS = 20
_REJECTED = f"Discord rejected DISCORD_TOKEN.\n{TOKEN_STEPS}"
_GATEWAY_REFUSALS = {
    4004: _REJECTED,
    4010: "Discord refused the shard settings. Check CHARSMITH_SHARD_COUNT and CHARSMITH_SHARD_IDS.",
    4011: "The bot is on too many servers for its shards. Raise CHARSMITH_SHARD_COUNT to one per 1,000.",
}

# Charsmith has no use for voice, and a host should not be told to install it.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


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
        self.monitor = Monitor(self.app, self)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    @property
    def connected(self) -> bool:
        """Whether every shard of this process has its gateway connection."""
        shards = [self.get_shard(each) for each in self.app.settings.own_shards]
        return self.is_ready() and all(shard and not shard.is_closed() for shard in shards)

    async def setup_hook(self) -> None:
        await self.app.start()
        await self.monitor.start()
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
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while unfinished := self.answering - {asyncio.current_task()}:
                    await asyncio.wait(unfinished)
        try:
            await super().close()
        finally:
            await self.monitor.stop()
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


@dataclass(frozen=True)
class Application:
    """What Discord says about the application that a token belongs to."""

    name: str
    invite_link: str
    has_endpoint_url: bool
    needs_code_grant: bool


async def look_up_application(token: str) -> Application:
    """Uses no gateway login, so it is safe beside a running bot."""
    with discord_failures_explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await asyncio.wait_for(client.login(token), _TOKEN_CHECK_SECONDS)
            found = client.application
    assert found is not None
    link = discord.utils.oauth_url(found.id, permissions=PERMISSIONS)
    return Application(found.name, link, bool(found.interactions_endpoint_url), found.bot_require_code_grant)


@contextmanager
def discord_failures_explained() -> Iterator[None]:
    """Turn a failure to log in or to stay connected into steps for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise HostError(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        other = f"Discord closed the connection with code {closed.code}. Start the bot again."
        raise HostError(_GATEWAY_REFUSALS.get(closed.code, other)) from None
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
        # The body of an error can be a whole web page.
        why = f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else str(error)
        raise HostError(
            f"Could not reach Discord: {why or 'no answer'}\n"
            "  1. Check that this machine is online and may connect to discord.com on port 443.\n"
            "  2. Look for an outage at https://discordstatus.com, then try again."
        ) from None
