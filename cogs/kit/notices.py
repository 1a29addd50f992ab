"""Posting what a use case wants announced. The action has been committed, and stands if this fails."""

import logging

import discord

from bot.records import Notice, Offer
from cogs.kit.failures import DISCORD_FAILURES
from cogs.kit.routes import Route
from cogs.kit.text import plain_lines
from cogs.kit.widgets import BLUE, PRIMARY, Screen, button, messages, row

log = logging.getLogger(__name__)

_NO_PINGS = discord.AllowedMentions.none()

_BUTTONS = {
    Offer.RESUME: ("Resume", Route.RESUME),
    Offer.MAKE_ACTIVE: ("Make active", Route.USE),
    Offer.REVIEW: ("Review", Route.OPEN_SHEET),
    Offer.REVIEW_UPDATE: ("Review", Route.REVIEW_UPDATE),
}


def notice_screens(notice: Notice) -> list[Screen]:
    """A notice as one message, or as several if it is long."""
    lines = plain_lines(notice.text)
    if notice.for_user:
        lines[0] = f"<@{notice.for_user}> {lines[0]}"
    if notice.for_role:
        lines[0] = f"<@&{notice.for_role}> {lines[0]}"
    if notice.offer is None:
        return messages(lines, None, BLUE)
    offer, character_id = notice.offer
    label, route = _BUTTONS[offer]
    return messages(lines, row(button(label, route(character_id), PRIMARY)), BLUE)


async def deliver(client: discord.Client, notice: Notice) -> bool:
    """Post in the first of the notice's channels that takes it. Says whether one did."""
    pings = discord.AllowedMentions.none()
    if notice.for_user:
        pings.users = [discord.Object(notice.for_user)]
    if notice.for_role:
        pings.roles = [discord.Object(notice.for_role)]
    for channel_id in notice.channel_ids:
        if await post(client, channel_id, notice_screens(notice), pings):
            return True
    return False


async def post(
    client: discord.Client, channel_id: int, screens: list[Screen], pings: discord.AllowedMentions = _NO_PINGS
) -> bool:
    """Post in one channel. Says whether it took them all."""
    try:
        for screen in screens:
            await client.get_partial_messageable(channel_id).send(view=screen, allowed_mentions=pings)
    except DISCORD_FAILURES as error:
        log.warning("Could not post in channel %s: %r", channel_id, error)
        return False
    return True
