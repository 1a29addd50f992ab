"""A character sheet."""

from typing import Any

from discord import ui

from bot.records.stored import Status
from bot.usecases.characters.sheets import SheetView
from cogs.actions.menus import action_menus
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, chunks, clip, length, page_of
from cogs.kit.widgets import (
    AMBER,
    BLUE,
    MENU_SIZE,
    PRIMARY,
    SECONDARY,
    SUCCESS,
    Part,
    Screen,
    button,
    menu,
    option,
    pager,
    row,
    separator,
)
from cogs.sheets.detail_screen import reading_menu
from cogs.sheets.pages import STATUS_WORDS, SheetPages
from cogs.sheets.review import beside_the_decision
from core_rules.creation.decisions import unspent_in
from core_rules.play.swap_chances import open_swaps
from core_rules.text.phrases import counted, listed
from core_rules.updates.further import decisions_to_offer, is_behind, level_decisions, level_pools

_WIDEST_LABEL = 38
_BUTTONS_IN_A_ROW = 3
_LINES_BY_A_PORTRAIT = 3


def sheet_screen(view: SheetView, page: int = 0, news: str = "", tab: int = 0) -> Screen:
    """One page of a sheet. Any news stands by the buttons, which a phone keeps in view, three to a row."""
    character, sheet_pages = view.character, SheetPages(view)
    tab = tab if tab in sheet_pages.tabs else 0
    pages = sheet_pages.of_tab(tab)
    text, page = page_of(pages, page)
    others = [option(each.name, each.id, STATUS_WORDS[each.status]) for each in view.others[:MENU_SIZE]]
    which = "other" if len(view.others) <= MENU_SIZE else f"first {MENU_SIZE} other"
    screen = Screen(
        text,
        separator() if news else None,
        clip(news, MESSAGE_ROOM - length(text) - length(beside_the_decision(view))),
        pager(Route.SHEET_TAB, character.id, tab, page=page, pages=len(pages)),
        *_tab_rows(character.id, sheet_pages.tabs, tab),
        reading_menu(character.id, tab, sheet_pages.details(tab)),
        menu(Route.OPEN_SHEET(), f"This player's {which} characters…", others),
        *(action_menus(character.id, sheet_pages.actions(tab), tab) if view.can_play else ()),
        *(row(*some) for some in chunks(_keeping_buttons(view), _BUTTONS_IN_A_ROW)),
        beside_the_decision(view),
        row(*_buttons(view)),
        row(_update_button(view), _swap_button(view)),
        colour=AMBER if character.status is Status.PENDING else BLUE,
    )
    if tab == page == 0:
        screen.add_portrait(view.thumbnail, _LINES_BY_A_PORTRAIT)
    return screen


def _tab_rows(character_id: int, tabs: dict[int, str], shown: int) -> list[Part]:
    if len(tabs) == 1:
        return []
    buttons = []
    for tab, name in tabs.items():
        style = PRIMARY if tab == shown else SECONDARY
        buttons.append(button(name, Route.SHEET_TAB(character_id, tab, 0), style, enabled=tab != shown))
    return [row(*some) for some in chunks(buttons, _BUTTONS_IN_A_ROW)]


def _buttons(view: SheetView) -> list[ui.Button[Any]]:
    character, buttons = view.character, []
    if view.can_roll:
        buttons.append(button("Roll", Route.ROLLS(character.id), PRIMARY))
    if view.can_upgrade:
        buttons.append(button("Upgrade", Route.SHOP(character.id, 0), PRIMARY))
    if view.can_review:
        buttons.append(button("Approve", Route.APPROVE(character.id, character.review_stamp), SUCCESS))
        buttons.append(button("Send back", Route.ASK_SEND_BACK(character.id, character.review_stamp)))
    buttons.append(button("Explain", Route.ORIGINS(character.id, 0)))
    return buttons


def _keeping_buttons(view: SheetView) -> list[ui.Button[Any]]:
    """Ways to what changes in play. They stand above the row that is pressed most."""
    character_id, buttons = view.character.id, []
    if view.can_play and view.sheet.counters:
        buttons.append(button("Counters", Route.COUNTERS(character_id)))
    if view.can_play:
        buttons.append(button("Items", Route.BELONGINGS(character_id)))
    if view.can_write:
        buttons.append(button("Texts", Route.TEXTS(character_id)))
    if view.can_play:
        buttons.append(button("Your own", Route.OWN_THINGS(character_id, 0)))
    if view.can_play and view.character.npc:
        buttons.append(button("Set numbers", Route.ASK_NPC_NUMBERS(character_id)))
    return buttons


def _update_button(view: SheetView) -> ui.Button[Any] | None:
    """The way into a new level, an open update, unspent points, steps yet to be taken, or newer rules."""
    character = view.character
    if not view.can_update or character.update_waits:
        return None
    is_updating = character.open_update and not character.open_update.draft.levelling
    if not is_updating and (level_decisions(view.sheet) or (view.can_upgrade and level_pools(view.sheet))):
        return button("Level up", Route.LEVEL_UP(character.id), SUCCESS)
    decisions = decisions_to_offer(view.sheet)
    if character.open_update:
        label = "Resume the update"
    elif left := unspent_in(each for each in decisions if not each.is_unanswered):
        label = f"Spend {counted(sum(balance.left for balance in left), 'unspent point')}"
    elif decisions:
        label = f"Add {listed([each.step.name for each in decisions], most=3)}"
    elif is_behind(view.sheet):
        label = "Update to the new rules"
    else:
        return None
    return button(clip(label, _WIDEST_LABEL), Route.UPDATE(character.id))


def _swap_button(view: SheetView) -> ui.Button[Any] | None:
    if not (view.can_update and view.can_play and open_swaps(view.sheet)):
        return None
    return button("Swap", Route.SWAPS(view.character.id, "", 0))


def public_sheet(view: SheetView) -> list[Screen]:
    """Every page at once, since onlookers may have no right to turn them."""
    screens = [Screen(page) for page in SheetPages(view).whole()]
    screens[0].add_portrait(view.thumbnail, _LINES_BY_A_PORTRAIT)
    return screens
