"""The shop's forms: finding by name, and writing in an entry."""

from typing import Any

from discord import ui

from bot.usecases.xp.baskets import Writing
from bot.usecases.xp.naming import Blank
from cogs.kit.exchange import Exchange
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.widgets import MENU_SIZE, PRIMARY, Screen, button, field, option, refusal, row
from core_rules import limits
from core_rules.text.phrases import listed


def search_form(character_id: int) -> Form:
    name = field("name", "Name, or part of it", most=limits.NAME, required=True)
    return Form("Find an upgrade", Route.SHOP_SEARCH(character_id), name)


def own_entry_form(writing: Writing) -> Form:
    blank, typed = writing.blank, writing.typed
    fields = own_entry_fields(
        blank, "You will see its price before you buy it.", typed.name, typed.note, typed.link
    )
    return Form(f"Write in: {blank.noun}", Route.BUY_OWN(writing.character.id, blank.step.id), *fields)


def own_entry_fields(
    blank: Blank, hint: str, name: str = "", note: str = "", link: str = ""
) -> list[ui.Label[Any]]:
    """A name, a note and, where the step asks for one, a link."""
    fields = [
        field("name", "Name", name, most=limits.NAME, hint=hint, required=True),
        field("note", "What it does", note, most=limits.DESCRIPTION, long=True),
    ]
    if blank.links:
        fields.append(_link_field(blank.links, link))
    return fields


def own_entry_answers(exchange: Exchange) -> tuple[str, str, str]:
    """The name, note and link that were sent in those fields."""
    typed = exchange.typed
    link = typed.get("link") or next(iter(exchange.picked.get("link", [])), "")
    return typed.get("name", ""), typed.get("note", ""), link


def refused_entry_screen(writing: Writing) -> Screen:
    """Why an entry was not taken, with a button that brings its words back."""
    character_id = writing.character.id
    again = button("Edit again", Route.ASK_BUY_OWN(character_id, writing.blank.step.id), PRIMARY)
    return refusal(writing.refusals, row(again, button("Back", Route.SHOP(character_id, 0))))


def _link_field(links: dict[str, str], chosen: str) -> ui.Label[Any]:
    if len(links) > MENU_SIZE:
        hint = f"Type a name, such as {listed(list(links.values())[:2], 'or')}."
        return field("link", "Linked to", chosen, most=limits.NAME, hint=hint, required=True)
    options = [option(name, key, chosen=key == chosen) for key, name in links.items()]
    return ui.Label(text="Linked to", component=ui.Select(custom_id="link", options=options))
