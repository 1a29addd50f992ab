"""A character sheet."""

from bot.records import Character, Status
from bot.usecases.characters.sheets import SheetView
from cogs.kit.numbers import gauge_text, sheet_lines
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, length, page_of, plain, plain_lines, text_pages
from cogs.kit.widgets import (
    AMBER,
    BLUE,
    MENU_SIZE,
    PRIMARY,
    SUCCESS,
    Screen,
    button,
    menu,
    option,
    pager,
    row,
)

STATUS_WORDS = {
    Status.DRAFT: "being built",
    Status.PENDING: "waiting for approval",
    Status.ACTIVE: "in play",
    Status.RETIRED: "retired",
    Status.DELETED: "deleted",
}
_ROOM_FOR_A_LEAD = 250


def player_of(character: Character) -> str:
    return "NPC" if character.npc else character.owner_name


def sheet_screen(view: SheetView, page: int = 0, lead: str = "") -> Screen:
    character, pages = view.character, _pages(view)
    text, page = page_of(pages, page)
    others = [option(each.name, each.id, STATUS_WORDS[each.status]) for each in view.others[:MENU_SIZE]]
    which = "other" if len(view.others) <= MENU_SIZE else f"first {MENU_SIZE} other"
    return Screen(
        lead,
        text,
        pager(Route.SHEET, character.id, page=page, pages=len(pages)),
        menu(Route.OPEN_SHEET(), f"This player's {which} characters…", others),
        row(
            button("Upgrade", Route.SHOP(character.id, 0), PRIMARY) if view.can_upgrade else None,
            button("Approve", Route.APPROVE(character.id, character.stamp), SUCCESS)
            if view.can_review
            else None,
            button("Send back", Route.ASK_SEND_BACK(character.id, character.stamp))
            if view.can_review
            else None,
        ),
        colour=AMBER if character.status is Status.PENDING else BLUE,
    )


def public_sheet(view: SheetView) -> list[Screen]:
    """Every page at once, since onlookers may have no right to turn them."""
    return [Screen(page) for page in _pages(view)]


def _pages(view: SheetView) -> list[str]:
    character, sheet = view.character, view.sheet
    state = [] if character.status is Status.ACTIVE else [STATUS_WORDS[character.status]]
    facts = [sheet.made_under.name, *(name for _, name in sheet.choices), player_of(character), *state]
    title = f"## {plain(character.name)}"
    lines = [
        f"-# {plain(' · '.join(facts))}",
        *([plain(character.description)] if character.description else []),
        *map(gauge_text, sheet.gauges),
        f"XP **{sheet.progress.xp:,}** in hand · {sheet.progress.earned:,} earned",
        *(f"⚠️ {plain(note)}" for note in character.import_notes if view.can_review),
        *sheet_lines(sheet),
        *(["### Notes", *plain_lines(view.notes)] if view.notes else []),
    ]
    return [f"{title}\n{page}" for page in text_pages(lines, MESSAGE_ROOM - _ROOM_FOR_A_LEAD - length(title))]
