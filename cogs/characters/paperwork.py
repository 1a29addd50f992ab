"""The slow work behind /character print, export and import, kept off the event loop."""

import asyncio

import discord

from bot import pictures
from bot.downloads import file_name
from bot.usecases import files, sheets
from cogs.characters.screens import imported_screen, pictures_screen
from cogs.kit.exchange import Exchange
from cogs.kit.text import bold
from cogs.kit.widgets import Screen, download
from cogs.sheets.screens import player_of
from core_rules.character_file import check_character_size, read_character, write_character
from core_rules.inspection import inspect


async def printed(exchange: Exchange, typed: str | None, turn: asyncio.Semaphore) -> Screen:
    view = await exchange.run(sheets.look_up, typed)
    exchange.count_as_costly()
    character = view.character
    subject = pictures.Subject(
        character.name, view.sheet, player_of(character), character.description, view.notes
    )
    async with turn:
        card = await asyncio.to_thread(pictures.draw_card, subject)
        pdf = await asyncio.to_thread(pictures.draw_pdf, subject)
    names = [file_name(character.name, extension) for extension in ("png", "pdf")]
    return pictures_screen((names[0], card), (names[1], pdf), pictures.alt_text(subject))


async def exported(exchange: Exchange, typed: str | None) -> Screen:
    exchange.count_as_costly()
    character, document = await exchange.run(files.export, typed)
    text = f"All of {bold(character.name)}. `/character import` takes this file on any server."
    return download(
        text, file_name(character.name, "json"), await asyncio.to_thread(write_character, document)
    )


async def imported(exchange: Exchange, attachment: discord.Attachment, name: str | None) -> Screen:
    check_character_size(attachment.size)
    exchange.count_as_costly()
    file = await asyncio.to_thread(read_character, await attachment.read())
    inspection = await asyncio.to_thread(inspect, file, await exchange.run(files.rules_for, file))
    return imported_screen(
        await exchange.run(files.admit, file, inspection, name, exchange.interaction.channel_id)
    )
