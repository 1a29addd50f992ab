"""Posting what a use case wants announced. The action has been committed, and stands if this fails."""

import logging

import discord

from bot.records import Notice
from cogs.kit.failures import DISCORD_FAILURES
from cogs.kit.routes import Route
from cogs.kit.text import plain_lines
from cogs.kit.widgets import BLUE, PRIMARY, Screen, button, messages, row

log = logging.getLogger(__name__)


def notice_screens(notice: Notice) -> list[Screen]:
    """A notice as one message, or as several if it is long."""
    lines = plain_lines(notice.text)
    if notice.for_user:
        lines[0] = f"<@{notice.for_user}> {lines[0]}"
    resume = None
    if notice.resume:
        resume = row(button("Resume", Route.RESUME(notice.resume), PRIMARY))
    return messages(lines, resume, BLUE)


async def deliver(client: discord.Client, notice: Notice) -> bool:
    """Post in the first of the notice's channels that takes it. Says whether one did."""
    pings = discord.AllowedMentions.none()
    if notice.for_user:
        pings.users = [discord.Object(notice.for_user)]
    for channel_id in notice.channel_ids:
        try:
            for screen in notice_screens(notice):
                await client.get_partial_messageable(channel_id).send(view=screen, allowed_mentions=pings)
        except DISCORD_FAILURES as error:
            log.warning("Could not post in channel %s: %r", channel_id, error)
        else:
            return True
    return False
