"""Screens for parties."""

from bot.records import Party
from bot.usecases.parties.parties import Lineup, PartyView
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, length, page_of, paginate, plain
from cogs.kit.widgets import MENU_SIZE, PRIMARY, Screen, button, confirmation, menu, option, pager, row
from cogs.parties.table import Block, member_line, tables
from cogs.sheets.screens import player_of
from core_rules.text.wording import counted, listed

_BODY_ROOM = 3600


def party_screen(view: PartyView, page: int = 0) -> Screen:
    readable = [(member.character, member.sheet) for member in view.members if member.sheet]
    # One's own sheet beside a list of names is no comparison.
    compared = readable if len(readable) > 1 or len(view.members) == 1 else []
    in_tables = {character.id for character, _ in compared}
    rest = [member.character for member in view.members if member.character.id not in in_tables]
    blocks = [
        *tables(compared),
        *(Block("\n".join(map(member_line, some)), list(some)) for some in chunks(rest, 10) if some),
    ]
    pages = paginate(blocks, _BODY_ROOM, lambda block: length(block.text) + 1, most=3)
    shown, page = page_of(pages, page)
    here = {character.id for block in shown for character in block.characters}
    openable = [character for character, _ in readable]
    if len(openable) > MENU_SIZE:
        openable = [character for character in openable if character.id in here]
    facts = [counted(len(view.members), "member")]
    if len(compared) > 1:
        facts.append(r"\* marks the best" + " of those in the tables" * bool(rest))
    return Screen(
        f"## {plain(view.party.name)}\n-# {' · '.join(facts)}",
        *([block.text for block in shown] or ["Nobody is in it yet. `/party add` lets a GM pick members."]),
        menu(
            Route.OPEN_SHEET(),
            "Open a full sheet…",
            [option(each.name, each.id, player_of(each)) for each in openable],
        ),
        pager(Route.PARTY, view.party.id, page=page, pages=len(pages)),
    )


def list_screen(parties: list[Party], page: int = 0) -> Screen:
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


def lineup_screen(lineup: Lineup, page: int = 0) -> Screen:
    party, verb = lineup.party, "add" if lineup.adding else "remove"
    pages = chunks(lineup.candidates, MENU_SIZE)
    shown, page = page_of(pages, page)
    names = plain(listed([each.name for each in lineup.changed], most=MENU_SIZE))
    options = [option(each.name, each.id, player_of(each)) for each in shown]
    return Screen(
        f"## {plain(party.name)}\n-# {counted(party.size, 'member')}",
        f"✅ {'Added' if lineup.adding else 'Removed'} {names}." if names else "",
        f"Pick everyone to {verb}." if shown else f"There is nobody {'else ' * bool(party.size)}to {verb}.",
        menu(Route.LINEUP(party.id, lineup.adding, page), f"Characters to {verb}…", options, several=True),
        pager(Route.LINEUP, party.id, lineup.adding, page=page, pages=len(pages)),
        row(button("Show the party", Route.PARTY(party.id, 0), PRIMARY)) if party.size else None,
    )


def delete_question(party: Party) -> Screen:
    lines = [f"### Delete {plain(party.name)}?", "Its characters and their XP are not touched."]
    return confirmation(lines, Route.DELETE_PARTY(party.id))
