"""The slow work behind /character print, export and import, kept off the event loop."""

import asyncio

import discord

from bot import pictures
from bot.downloads import archive, file_name
from bot.usecases.characters import import_export, sheets
from cogs.characters.screens import imported_screen, pictures_screen
from cogs.kit.exchange import Exchange
from cogs.kit.text import bold
from cogs.kit.widgets import Screen, download
from cogs.sheets.screens import player_of
from core_rules import limits
from core_rules.files.character_file import check_character_size, read_character, write_character
from core_rules.files.inspection import inspect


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
    character, document = await exchange.run(import_export.export, typed)
    data, name = await asyncio.to_thread(write_character, document), file_name(character.name, "json")
    text = f"All of {bold(character.name)}: scores, ledger and notes."
    if len(data) <= limits.CHARACTER_FILE_BYTES and character.entries <= limits.LEDGER_ENTRIES:
        return download(f"{text} `/character import` takes this file on any server.", name, data)
    text += (
        f" The file is zipped, and too large for `/character import`, which takes {limits.LEDGER_ENTRIES:,} "
        f"ledger lines and {limits.CHARACTER_FILE_BYTES:,} bytes. Shorten its ledger to move them."
    )
    zipped = await asyncio.to_thread(archive, {name: data.decode()})
    return download(text, file_name(character.name, "zip"), zipped)


async def imported(exchange: Exchange, attachment: discord.Attachment, name: str | None) -> Screen:
    check_character_size(attachment.size)
    exchange.count_as_costly()
    file = await asyncio.to_thread(read_character, await attachment.read())
    inspection = await asyncio.to_thread(inspect, file, await exchange.run(import_export.rules_for, file))
    return imported_screen(
        await exchange.run(import_export.admit, file, inspection, name, exchange.interaction.channel_id)
    )
