"""Screens for listing and changing parties."""

from discord import SelectOption

from bot.records.stored import Character, Party, Status
from bot.usecases.parties.membership import Lineup
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, page_of, plain
from cogs.kit.widgets import MENU_SIZE, PRIMARY, Screen, button, confirmation, menu, option, pager, row
from cogs.sheets.pages import player_of
from core_rules.text.phrases import counted, listed


def list_screen(parties: list[Party], page: int = 0) -> Screen:
    """The parties, with a menu that opens one."""
    if not parties:
        return Screen("There is no party to show you. A GM starts one with `/party create`.")
    pages = chunks(parties, 20)
    shown, page = page_of(pages, page)
    return Screen(
        "## Parties",
        *(f"{bold(each.name)} · {counted(each.size, 'member')}" for each in shown),
        menu(Route.OPEN_PARTY(), "Show a party…", [option(each.name, each.id) for each in shown]),
        pager(Route.PARTIES, page=page, pages=len(pages)),
    )


def lineup_screen(lineup: Lineup) -> Screen:
    """Who was just added or removed, and a menu to pick more."""
    party, page = lineup.party, lineup.candidates
    verb, verb_done = ("add", "Added") if lineup.adding else ("remove", "Removed")
    lines = [f"## {plain(party.name)}", f"-# {counted(party.size, 'member')}"]
    if lineup.changed:
        names = listed([each.name for each in lineup.changed], most=MENU_SIZE)
        lines.append(f"✅ {verb_done} {plain(names)}.")
    if page.items:
        lines.append(f"Pick everyone to {verb}.")
    elif party.size:
        lines.append(f"There is nobody else to {verb}.")
    else:
        lines.append(f"There is nobody to {verb}.")
    options = [character_option(each) for each in page.items]
    return Screen(
        *lines,
        menu(
            Route.LINEUP(party.id, lineup.adding, page.number),
            f"Characters to {verb}…",
            options,
            most=MENU_SIZE,
        ),
        pager(Route.LINEUP, party.id, lineup.adding, page=page.number, pages=page.pages_known, counted=False),
        row(button("Show the party", Route.PARTY(party.id, 0), PRIMARY)) if party.size else None,
    )


def character_option(character: Character) -> SelectOption:
    """A member as a choice in a menu."""
    description = player_of(character)
    if character.status is Status.DELETED:
        description += " · deleted"
    return option(character.name, character.id, description)


def delete_question(party: Party) -> Screen:
    """Asks before a party is deleted."""
    lines = [f"### Delete {plain(party.name)}?", "Its characters and their XP are not touched."]
    return confirmation(lines, Route.DELETE_PARTY(party.id))
