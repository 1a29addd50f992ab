"""The Discord client."""

import asyncio
import hashlib
import json
import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.application.app import App
from bot.application.monitoring import Monitor
from bot.errors import HostError
from bot.gateway import discord_internals
from bot.settings import TOKEN_STEPS, Settings
from bot.storage.queries import instance, ownership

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
    "cogs.rolls.cog",
    "cogs.actions.cog",
    "cogs.play.counter_cog",
    "cogs.play.rest_cog",
    "cogs.play.condition_cog",
    "cogs.play.item_cog",
    "cogs.play.text_cog",
    "cogs.play.own_cog",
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
_SYNC_FAILURES = (discord.HTTPException, discord.RateLimited, TimeoutError)
_DRAIN_SECONDS = 8
_TOKEN_CHECK_SECONDS = 20
_REJECTED = f"Discord rejected DISCORD_TOKEN.\n{TOKEN_STEPS}"
_GATEWAY_REFUSALS = {
    4004: _REJECTED,
    4010: "Discord refused the shard settings. Check CHARSMITH_SHARD_COUNT and CHARSMITH_SHARD_IDS.",
    4011: "The bot is on too many servers for its shards. Raise CHARSMITH_SHARD_COUNT to one per 1,000.",
}

discord_internals.silence_voice_warnings()


class Charsmith(commands.AutoShardedBot):
    """The bot. `answering` holds the tasks that are answering an interaction."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]  # None means all of them
        )
        discord_internals.limit_waiting(self)
        discord_internals.forget_servers_missing_from_ready(self)
        self.app = App(settings)
        self.answering: set[asyncio.Task[object]] = set()
        self.command_ids: dict[str, int] = {}
        """For each command that can be run, such as "xp give", the id that a mention of it takes."""
        self.monitor = Monitor(self.app, self)

    @property
    def invite_link(self) -> str:
        """The link that adds the bot and its commands to a server."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    @property
    def connected(self) -> bool:
        """Whether every shard of this process has its gateway connection."""
        shards = [self.get_shard(each) for each in self.app.settings.own_shards]
        return self.is_ready() and all(shard and not shard.is_closed() for shard in shards)

    def is_member_of(self, server_id: int | None) -> bool:
        """False also for a server that installed the commands without the bot user."""
        return server_id is not None and self.get_guild(server_id) is not None

    async def setup_hook(self) -> None:
        """Open and claim the database, load the cogs and register the commands."""
        await self.app.start()
        assert self.application_id is not None
        await self.app.database.write(partial(ownership.claim, application_id=self.application_id))
        await self.monitor.start()
        for extension in EXTENSIONS:
            if extension not in self.extensions:
                await self.load_extension(extension)
        try:
            self._note_ids(await self._sync_changed_commands())
        except _SYNC_FAILURES as error:
            log.error("Could not sync commands; those from the last start stay in place: %r", error)
            with suppress(*_SYNC_FAILURES):  # messages then name commands in plain text
                self._note_ids(await self.tree.fetch_commands())

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        """Let interactions that are under way finish first."""
        await self._finish_answering()
        try:
            await super().close()
        finally:
            await self.monitor.stop()
            await self.app.close()

    async def _finish_answering(self) -> None:
        closing = {asyncio.current_task()}
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while unfinished := self.answering - closing:
                    await asyncio.wait(unfinished)
        for task in self.answering - closing:
            task.cancel()  # or it would go on to use connections that are closed

    def _note_ids(self, registered: list[app_commands.AppCommand]) -> None:
        for command in registered:
            if command.type is discord.AppCommandType.chat_input:
                parts = [each for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
                for name in [part.qualified_name for part in parts] or [command.name]:
                    self.command_ids[name] = command.id

    async def _sync_changed_commands(self) -> list[app_commands.AppCommand]:
        """Gives the commands as Discord now has them."""
        wanted = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(wanted, sort_keys=True).encode()).hexdigest()
        key = f"{ownership.COMMANDS_KEY}{self.application_id}"
        if await self.app.database.read(partial(instance.recall, key=key)) == digest:
            # The database may have been copied, or the commands cleared from elsewhere.
            registered = await self.tree.fetch_commands()
            if {command.name for command in registered} == {command["name"] for command in wanted}:
                return registered
        registered = await self.tree.sync()
        await self.app.database.write(partial(instance.remember, key=key, value=digest))
        log.info("Synced %d commands", len(wanted))
        return registered


@dataclass(frozen=True)
class Application:
    """What Discord says about the application that a token belongs to."""

    id: int
    name: str
    invite_link: str
    has_endpoint_url: bool
    needs_code_grant: bool
    installs_without_bot: bool
    """Whether its Default Install Settings add the commands to a server and leave the bot user out."""
    installs_without_permissions: bool
    """Whether they add the bot user with less than it needs."""


async def look_up_application(token: str) -> Application:
    """Uses no gateway login, so it is safe beside a running bot."""
    with discord_failures_explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await asyncio.wait_for(client.login(token), _TOKEN_CHECK_SECONDS)
            found = client.application
    assert found is not None
    without_bot = without_permissions = False
    if install := _default_install(found):
        without_bot = "bot" not in install.scopes
        enough = install.permissions.administrator or install.permissions.is_superset(PERMISSIONS)
        without_permissions = not without_bot and not enough
    return Application(
        id=found.id,
        name=found.name,
        invite_link=discord.utils.oauth_url(found.id, permissions=PERMISSIONS),
        has_endpoint_url=bool(found.interactions_endpoint_url),
        needs_code_grant=found.bot_require_code_grant,
        installs_without_bot=without_bot,
        installs_without_permissions=without_permissions,
    )


def _default_install(application: discord.AppInfo) -> discord.AppInstallParams | None:
    """What the Add App button asks a server for, if the application has one."""
    for_servers = application.guild_integration_config
    if for_servers and for_servers.oauth2_install_params:
        return for_servers.oauth2_install_params
    return application.install_params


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
    except ssl.SSLCertVerificationError as error:
        raise HostError(
            f"Could not verify Discord's certificate: {error}\n"
            "  1. On macOS, run Install Certificates.command, in Python's folder under Applications.\n"
            "     On Linux, install ca-certificates.\n"
            "  2. Check this machine's date and time.\n"
            "  3. If a proxy or virus scanner inspects HTTPS, name its certificate in the\n"
            "     environment variable SSL_CERT_FILE."
        ) from None
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
        why = str(error) or "no answer"
        if isinstance(error, discord.HTTPException):
            why = f"HTTP {error.status}"  # its body can be a whole web page
        raise HostError(
            f"Could not reach Discord: {why}\n"
            "  1. Check that this machine is online and may connect on port 443 to discord.com,\n"
            "     *.discord.gg and cdn.discordapp.com.\n"
            "  2. Look for an outage at https://discordstatus.com, then try again."
        ) from None
