"""A character sheet."""

from bot.records.stored import Status
from bot.usecases.characters.sheets import SheetView
from cogs.actions.menus import action_menus
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, chunks, clip, length, page_of
from cogs.kit.widgets import AMBER, BLUE, MENU_SIZE, Part, Screen, button, menu, option, pager, row, separator
from cogs.sheets import brief
from cogs.sheets.buttons import button_rows
from cogs.sheets.detail_screen import reading_menu
from cogs.sheets.pages import STATUS_WORDS, SheetPages
from cogs.sheets.review import beside_the_decision
from core_rules.play.action_costs import has_a_usual_way, offered
from core_rules.play.rollables import rollable
from core_rules.play.rows import Kind, Section
from core_rules.play.sheet import Sheet

_LINES_BY_A_PORTRAIT = 3
_MOST_PARTS = 40
_PARTS_OF_A_PORTRAIT = 3
# The frame, the texts, a line above the news, a pager, and the menus to read from.
_FIXED_PARTS = 14
_MOST_MENUS = 3


def sheet_screen(view: SheetView, page: int = 0, news: str = "", tab: int = 0, more: bool = False) -> Screen:
    """One page of a sheet. Any news stands by the buttons, which a phone keeps in view."""
    character, sheet_pages = view.character, SheetPages(view)
    tab = tab if tab in sheet_pages.tabs else 0
    rows = button_rows(view, sheet_pages, tab, more)
    parts_left = _MOST_PARTS - _FIXED_PARTS - sum(len(each) + 1 for each in rows)
    menus = [] if more else _using_menus(view, sheet_pages, tab, min(max(parts_left // 2, 1), _MOST_MENUS))
    if more or tab or not sheet_pages.is_brief:
        menus.insert(0, reading_menu(character.id, tab, sheet_pages.details(tab)))
    menus = [each for each in (_others_menu(view), *menus) if each]
    room = brief.ROOM - brief.MENU * len(menus) - brief.BUTTON_ROW * len(rows)
    pages = sheet_pages.of_tab(tab, room - (brief.PORTRAIT if view.thumbnail else 0))
    text, page = page_of(pages, page)
    screen = Screen(
        text,
        separator() if news else None,
        clip(news, MESSAGE_ROOM - length(text) - length(beside_the_decision(view))),
        pager(Route.SHEET_TAB, character.id, tab, page=page, pages=len(pages)),
        *menus,
        *(row(*each) for each in rows[:-1]),
        beside_the_decision(view),
        row(*rows[-1]),
        colour=AMBER if character.status is Status.PENDING else BLUE,
    )
    if tab == page == 0 and screen.total_children_count <= _MOST_PARTS - _PARTS_OF_A_PORTRAIT:
        screen.add_portrait(view.thumbnail, _LINES_BY_A_PORTRAIT)
    return screen


def _others_menu(view: SheetView) -> Part:
    others = [option(each.name, each.id, STATUS_WORDS[each.status]) for each in view.others[:MENU_SIZE]]
    which = "other" if len(view.others) <= MENU_SIZE else f"first {MENU_SIZE} other"
    return menu(Route.OPEN_SHEET(), f"This player's {which} characters…", others)


def _using_menus(view: SheetView, pages: SheetPages, tab: int, most: int) -> list[Part]:
    """One pick rolls or uses something on the page. The first page has Roll, and if brief, every action."""
    character_id, laid_out = view.character.id, pages.laid_out
    usables = laid_out.actions_on(pages.tabs[tab]) if view.can_play else []
    if view.can_play and pages.is_brief and tab == 0:
        every = [*usables, *(each for name in pages.tabs.values() for each in laid_out.actions_on(name))]
        return action_menus(character_id, laid_out, list({each.key: each for each in every}.values()), 0, 1)
    asks = tab and most > 1 and any(has_a_usual_way(offered(view.sheet, each)) for each in usables)
    menus = action_menus(character_id, laid_out, usables, tab, most - bool(asks))
    if asks:
        menus.append(row(button("Choose how to pay…", Route.ACTIONS(character_id, 0))))
    for section in pages.sections(tab) if tab and view.can_roll else ():
        menus += _roll_menus(view.sheet, section, Route.SHEET_ROLL(character_id, tab))
    return menus[:most]


def _roll_menus(sheet: Sheet, section: Section, custom_id: str) -> list[Part]:
    if section.kind not in (Kind.STATS, Kind.COMPUTED):
        return []
    lines, options = [*section.rows, *section.untaken], []
    if len(lines) > MENU_SIZE:  # Roll has the rest
        lines = [line for line in lines if not line.is_blank]
    for line in lines:
        for each in (line, *line.extras):
            if stat := rollable(sheet, each.stat.id):
                shown = (*each.beside, *(() if each.bar else each.extras), each)[0]
                options.append(option(stat.label, stat.handle, shown.text))
    if section.untaken or len(options) > MENU_SIZE:
        options.sort(key=lambda each: each.label)
    menus: list[Part] = []
    for run in chunks(options, MENU_SIZE) if options else ():
        span = f", {run[0].label[:3]} to {run[-1].label[:3]}" if len(options) > MENU_SIZE else ""
        menus.append(menu(custom_id, f"Roll {section.title}".rstrip() + f"{span}…", run))
    return menus


def public_sheet(view: SheetView) -> list[Screen]:
    """Every page at once, since onlookers may have no right to turn them."""
    screens = [Screen(page) for page in SheetPages(view).whole()]
    screens[0].add_portrait(view.thumbnail, _LINES_BY_A_PORTRAIT)
    return screens
