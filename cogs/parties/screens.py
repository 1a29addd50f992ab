"""Screens for parties."""

from collections.abc import Sequence

from discord import SelectOption

from bot.records import Character, Party, Status
from bot.usecases.parties.membership import Lineup
from bot.usecases.parties.parties import PartyView
from cogs.kit.paging import open_ended_pager
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, length, page_of, paginate, plain
from cogs.kit.widgets import MENU_SIZE, PRIMARY, Screen, button, confirmation, menu, option, pager, row
from cogs.parties.table import Column, Table, member_line, tables
from cogs.sheets.screens import player_of
from core_rules.text.wording import counted, listed

_BODY_ROOM = 3600


class _Names:
    """Some members who are in no table."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self.characters = characters
        self.text = "\n".join(map(member_line, characters))
        self.size = length(self.text)


def party_screen(view: PartyView, columns: list[Column], page: int = 0) -> Screen:
    """Tables of the members who have a column, then the names of the rest."""
    in_tables = {column.character.id for column in columns}
    rest = [member.character for member in view.members if member.character.id not in in_tables]
    blocks: list[Table | _Names] = list(tables(columns))
    if rest:
        blocks += [_Names(some) for some in chunks(rest, 10)]
    pages = paginate(blocks, _BODY_ROOM, lambda block: block.size + 1, most=3)
    shown, page = page_of(pages, page)

    openable = [member.character for member in view.members if member.sheet]
    if len(openable) > MENU_SIZE:
        on_this_page = {character.id for block in shown for character in block.characters}
        openable = [character for character in openable if character.id in on_this_page]
    facts = counted(len(view.members), "member")
    if len(columns) > 1:
        facts += r" · \* marks the best"
        if rest:
            facts += " of those in the tables"
    return Screen(
        f"## {plain(view.party.name)}\n-# {facts}",
        "\n".join(block.text for block in shown)
        or "Nobody is in it yet. `/party add` lets a GM pick members.",
        menu(Route.OPEN_SHEET(), "Open a full sheet…", [_character_option(each) for each in openable]),
        pager(Route.PARTY, view.party.id, page=page, pages=len(pages)),
    )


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
    if page.characters:
        lines.append(f"Pick everyone to {verb}.")
    elif party.size:
        lines.append(f"There is nobody else to {verb}.")
    else:
        lines.append(f"There is nobody to {verb}.")
    options = [_character_option(each) for each in page.characters]
    return Screen(
        *lines,
        menu(
            Route.LINEUP(party.id, lineup.adding, page.number),
            f"Characters to {verb}…",
            options,
            several=True,
        ),
        open_ended_pager(Route.LINEUP, party.id, lineup.adding, page=page.number, more=page.more),
        row(button("Show the party", Route.PARTY(party.id, 0), PRIMARY)) if party.size else None,
    )


def _character_option(character: Character) -> SelectOption:
    description = player_of(character)
    if character.status is Status.DELETED:
        description += " · deleted"
    return option(character.name, character.id, description)


def delete_question(party: Party) -> Screen:
    """Asks before a party is deleted."""
    lines = [f"### Delete {plain(party.name)}?", "Its characters and their XP are not touched."]
    return confirmation(lines, Route.DELETE_PARTY(party.id))
