"""/character portrait, and its replies."""

from typing import Any

import discord
from discord import ui

from bot.files.downloads import file_name
from bot.files.portraits import check_size, shrunk
from bot.usecases.characters import portraits
from bot.usecases.characters.portraits import Portrait
from cogs.kit.exchange import Exchange
from cogs.kit.text import bold
from cogs.kit.widgets import Screen, done
from core_rules.text.phrases import SLASH


async def uploaded(exchange: Exchange, typed: str | None, attachment: discord.Attachment) -> Screen:
    check_size(attachment.size, (attachment.width or 0) * (attachment.height or 0))
    character = await exchange.run(portraits.to_change, typed)
    exchange.count_as_costly()
    worker = exchange.app.worker
    async with worker.turn_to_hold(attachment.size, exchange.actor.server_id):
        pictures = await worker.run_apart(shrunk, await attachment.read())
    return portrait_screen(await exchange.run(portraits.change, character.id, pictures))


async def removed(exchange: Exchange, typed: str | None) -> Screen:
    character = await exchange.run(portraits.to_change, typed)
    await exchange.run(portraits.change, character.id, None)
    return done(
        f"Removed {bold(character.name)}'s portrait.", "-# Messages that were already posted keep it."
    )


def portrait_screen(portrait: Portrait) -> Screen:
    character = portrait.character
    if portrait.picture is None:
        return Screen(
            f"{bold(character.name)} has no portrait.",
            f"-# The player or a GM gives one in the `picture` option of {SLASH}character portrait.",
        )
    name = file_name(character.name, "webp")
    item = discord.MediaGalleryItem(f"attachment://{name}", description=f"Portrait of {character.name}")
    gallery: ui.MediaGallery[Any] = ui.MediaGallery(item)
    seen = "Only GMs see it." if character.npc else "Whoever sees one of their rolls sees it too."
    return Screen(
        gallery,
        f"{bold(character.name)}'s portrait is on their sheet, card and PDF. {seen}",
        "-# The `remove` option takes it off.",
        files={name: portrait.picture},
    )
