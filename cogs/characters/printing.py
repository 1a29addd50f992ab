"""/character print: a card and a PDF."""

from typing import Any

import discord
from discord import ui

from bot import pictures
from bot.files.downloads import file_name
from bot.usecases.characters import sheets
from cogs.kit.exchange import Exchange
from cogs.kit.widgets import Screen, attached


async def printed(exchange: Exchange, typed: str | None, notes_on_card: bool) -> Screen:
    """The reply, with both files."""
    view, portrait = await exchange.run(sheets.to_print, typed)
    exchange.count_as_costly()
    character = view.character
    subject = pictures.Subject(
        character.name,
        view.sheet,
        character.owner_name,
        character.description,
        view.notes,
        notes_on_card,
        portrait,
    )
    async with exchange.app.drawing.place(exchange.actor.server_id):
        card = await pictures.draw_card(subject)
        pdf = await pictures.draw_pdf(subject)
    return _pictures_screen(subject, card, pdf)


def _pictures_screen(subject: pictures.Subject, card: bytes, pdf: bytes) -> Screen:
    card_name, pdf_name = file_name(subject.name, "png"), file_name(subject.name, "pdf")
    gallery: ui.MediaGallery[Any] = ui.MediaGallery(
        discord.MediaGalleryItem(f"attachment://{card_name}", description=pictures.alt_text(subject))
    )
    hint = ""
    if subject.notes and not subject.notes_on_card:
        hint = "-# The private notes are in the PDF only. The `notes` option puts them on the card too."
    return Screen(gallery, attached(pdf_name), hint, files={card_name: card, pdf_name: pdf})
