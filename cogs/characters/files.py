"""/character export and /character import, and their replies."""

import asyncio

import discord

from bot.files.archives import zipped
from bot.files.downloads import file_name
from bot.records.stored import Status
from bot.usecases.characters.export import export
from bot.usecases.characters.import_file import Imported, import_file
from cogs.characters.active import arrival_parts
from cogs.kit.exchange import Exchange
from cogs.kit.text import MESSAGE_ROOM, bold, fit, plain
from cogs.kit.widgets import AMBER, GREEN, Screen, download
from core_rules import limits
from core_rules.files.character_file import check_character_size
from core_rules.text.phrases import amount_of

_ROOM_FOR_THE_OUTCOME = 300


async def exported(exchange: Exchange, typed: str | None) -> Screen:
    """A character's file, zipped if it is too large to import."""
    exchange.count_as_costly()
    file = await export(exchange.run, typed)
    name = file_name(file.character.name, "json")
    parts = "sheet, portrait" if file.character.portrait else "sheet"
    text = f"All of {bold(file.character.name)}: {parts}, ledger and notes."
    if file.left_out:
        text += (
            f" The ledger was too long to import, so the {file.left_out:,} lines of purchases that were "
            "refunded are left out. `/privacy` downloads every line."
        )
    if file.can_be_imported:
        return download(f"{text} `/character import` takes this file on any server.", name, file.data)
    text += (
        f" The file is zipped, and too large for `/character import`, which takes {limits.LEDGER_ENTRIES:,} "
        f"ledger lines and {limits.CHARACTER_FILE_BYTES:,} bytes. Shorten its ledger to move them."
    )
    archive = await asyncio.to_thread(zipped, {name: file.data})
    return download(text, file_name(file.character.name, "zip"), archive)


async def imported(exchange: Exchange, attachment: discord.Attachment, name: str | None) -> Screen:
    """Import an attachment, and say what came of it."""
    check_character_size(attachment.size)
    exchange.count_as_costly()
    worker = exchange.app.worker
    async with worker.turn_to_hold(attachment.size, exchange.actor.server_id):
        data = await attachment.read()
        result = await import_file(exchange.run, worker, data, name, exchange.interaction.channel_id)
    return imported_screen(result)


def imported_screen(result: Imported) -> Screen:
    """What a GM is shown of the file, then the outcome, which stays in view at the bottom."""
    character = result.character
    notes = fit([f"- {plain(note)}" for note in result.notes], MESSAGE_ROOM - _ROOM_FOR_THE_OUTCOME)
    in_hand = amount_of(character.progress.xp, result.xp_name)
    outcome = f"Imported {bold(character.name)}, with {plain(in_hand)} in hand."
    if character.status is Status.PENDING:
        return Screen(notes, f"{outcome} They wait for a GM's approval in `/roster`.", colour=AMBER)
    if character.status is Status.RETIRED:
        outcome += " They are retired; `/character restore` brings them back."
    return Screen(notes, outcome, *arrival_parts(character), colour=GREEN)
