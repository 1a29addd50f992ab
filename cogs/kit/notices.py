"""Posting what a use case wants announced. The action has been committed, and stands if this fails."""

import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

import discord

from bot.gateway.client import Charsmith
from bot.records.stored import GmCall, LogLine, Notice, Offer, PlayerNotice
from cogs.kit.failures import DISCORD_FAILURES
from cogs.kit.mentions import mention_commands
from cogs.kit.routes import Route
from cogs.kit.text import plain_lines
from cogs.kit.widgets import BLUE, PRIMARY, Screen, button, messages, row
from core_rules.text.phrases import SLASH

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Charsmith]
Channel = discord.abc.GuildChannel | discord.Thread

_NO_PINGS = discord.AllowedMentions.none()
_PLAYER_NOT_TOLD = "That is done, but the bot could not reach the player. Please tell them yourself."
_GMS_NOT_TOLD = (
    f"The bot could not tell the GMs that your character is waiting. Ask one to open {SLASH}roster."
)

_BUTTONS = {
    Offer.RESUME: ("Resume", Route.RESUME),
    Offer.MAKE_ACTIVE: ("Make active", Route.USE),
    Offer.REVIEW: ("Review", Route.OPEN_SHEET),
    Offer.REVIEW_UPDATE: ("Review", Route.REVIEW_UPDATE),
}


def notice_screens(
    text: str, mentions: Iterable[str] = (), offer: Offer | None = None, character_id: int = 0
) -> list[Screen]:
    """Plain text as one message, or as several if it is long."""
    lines = plain_lines(text)
    lines[0] = " ".join([*mentions, lines[0]])
    if offer is None:
        return messages(lines, None, BLUE)
    label, route = _BUTTONS[offer]
    return messages(lines, row(button(label, route(character_id), PRIMARY)), BLUE)


async def deliver(interaction: Interaction, notice: Notice) -> str | None:
    """Post a notice. If it reached nobody, gives what the actor should hear of that."""
    if isinstance(notice, LogLine):
        await post(interaction.client, notice.channel_id, notice_screens(notice.text))
    elif isinstance(notice, PlayerNotice):
        if not await _tell_player(interaction, notice):
            return _PLAYER_NOT_TOLD
    elif not await _call_gms(interaction, notice):
        return _GMS_NOT_TOLD
    return None


async def post(
    client: Charsmith, channel_id: int, screens: list[Screen], pings: discord.AllowedMentions = _NO_PINGS
) -> bool:
    """Post in one channel. Says whether it took them all."""
    try:
        for screen in screens:
            mention_commands(screen, client.command_ids)
            await client.get_partial_messageable(channel_id).send(view=screen, allowed_mentions=pings)
    except DISCORD_FAILURES as error:
        log.warning("Could not post in channel %s: %r", channel_id, error)
        return False
    return True


def can_ping(role: discord.Role, bot_permissions: discord.Permissions) -> bool:
    """Otherwise Discord shows the role's mention, and notifies nobody."""
    return role.mentionable or bot_permissions.mention_everyone


async def _tell_player(interaction: Interaction, notice: PlayerNotice) -> bool:
    """The words go only to the player's private thread. Anywhere else, a button opens them."""
    mention, kept = f"<@{notice.player_id}>", notice.kept
    pings = discord.AllowedMentions(users=[discord.Object(notice.player_id)])
    if notice.thread_id:
        whole = notice_screens(kept.text, [mention], kept.offer, kept.character)
        if await post(interaction.client, notice.thread_id, whole, pings):
            return True
    sealed = Screen(
        f"{mention} There is news about a character of yours.\n-# Only you and the GMs can open it.",
        row(button("Read it", Route.READ_NOTICE(notice.ticket), PRIMARY)),
    )
    players = await _members(interaction, [notice.player_id])
    async for channel in _open_channels(interaction, [notice.channel_id]):
        if _who_can_read(channel, players) and await _post_or_reply(interaction, channel, [sealed], pings):
            return True
    return False


async def _call_gms(interaction: Interaction, call: GmCall) -> bool:
    """Ping the GM role or, where that would notify nobody, the GMs themselves."""
    async for channel in _open_channels(interaction, call.channel_ids):
        role = channel.guild.get_role(call.role_id or 0)
        if role and can_ping(role, channel.permissions_for(channel.guild.me)):
            mentions, pings = [role.mention], discord.AllowedMentions(roles=[role])
        else:
            gms = await _gms_in(interaction, channel, call)
            mentions, pings = [gm.mention for gm in gms], discord.AllowedMentions(users=gms)
        screens = notice_screens(call.text, mentions, call.offer, call.character_id)
        if mentions and await _post_or_reply(interaction, channel, screens, pings):
            return True
    return False


async def _gms_in(interaction: Interaction, channel: Channel, call: GmCall) -> list[discord.Member]:
    """The remembered GMs who still are GMs and can read the channel, or else the server's owner."""
    gms = []
    for member in await _members(interaction, call.gm_ids):
        if member.get_role(call.role_id or 0) or member.guild_permissions.manage_guild:
            gms.append(member)
    return _who_can_read(channel, gms) or await _members(interaction, [channel.guild.owner_id])


async def _members(interaction: Interaction, user_ids: Iterable[int | None]) -> list[discord.Member]:
    """Those who are still on the server, with the roles that they hold now."""
    members = []
    for user_id in user_ids:
        if interaction.guild and user_id:
            with suppress(*DISCORD_FAILURES):
                members.append(await interaction.guild.fetch_member(user_id))
    return members


def _who_can_read(channel: Channel, members: list[discord.Member]) -> list[discord.Member]:
    return [member for member in members if channel.permissions_for(member).view_channel]


async def _open_channels(interaction: Interaction, preferred: Iterable[int | None]) -> AsyncIterator[Channel]:
    """Those of these channels that still exist, and then the one in use."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None:  # the server has the commands without the bot
        return
    tried = set()
    for channel_id in filter(None, [*preferred, interaction.channel_id]):
        try:
            channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        except DISCORD_FAILURES:
            continue
        # A mention would add somebody to a private thread, and show them all that was said in it.
        if isinstance(channel, discord.Thread):
            if channel.parent is None:
                continue
            if channel.is_private():
                channel = channel.parent
        if channel.id not in tried:
            tried.add(channel.id)
            yield channel


async def _post_or_reply(
    interaction: Interaction, channel: Channel, screens: list[Screen], pings: discord.AllowedMentions
) -> bool:
    """In the channel in use, the bot may reply even where it may not post."""
    if await post(interaction.client, channel.id, screens, pings):
        return True
    if channel.id == interaction.channel_id:
        with suppress(*DISCORD_FAILURES):
            for screen in screens:
                mention_commands(screen, interaction.client.command_ids)
                await interaction.followup.send(view=screen, allowed_mentions=pings)
            return True
    return False
