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
    lines = plain_lines(notice.text)
    if notice.for_user:
        lines[0] = f"<@{notice.for_user}> {lines[0]}"
    resume = row(button("Resume", Route.RESUME(notice.resume), PRIMARY)) if notice.resume else None
    return messages(lines, resume, BLUE)


async def deliver(client: discord.Client, notice: Notice) -> bool:
    pings = discord.AllowedMentions(
        users=[discord.Object(notice.for_user)] if notice.for_user else False, everyone=False, roles=False
    )
    for channel_id in notice.channel_ids:
        try:
            for screen in notice_screens(notice):
                await client.get_partial_messageable(channel_id).send(view=screen, allowed_mentions=pings)
        except DISCORD_FAILURES as error:
            log.warning("Could not post in channel %s: %s", channel_id, error)
        else:
            return True
    return False
