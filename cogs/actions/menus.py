"""Menus in which one pick uses an action."""

import math
import secrets
from collections.abc import Sequence

from discord import SelectOption

from bot.usecases.play.actions import Ways
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, page_of
from cogs.kit.widgets import MENU_SIZE, Part, Screen, button, menu, option, pager, row
from core_rules.play.action_lines import ActionLine, action_line
from core_rules.play.actions import Usable, usables
from core_rules.play.layout import LaidOut
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import fold

MORE = "more"
_MENUS_ON_A_PAGE = 5


def action_menus(
    character_id: int, laid_out: LaidOut, offered: Sequence[Usable], tab: int, most: int
) -> list[Part]:
    """For a page of the sheet. Where there are too many, the last option leads to them all."""
    room = most * MENU_SIZE
    fitting = offered if len(offered) <= room else offered[: room - 1]
    options = [_option(laid_out.line_of(each)) for each in fitting]
    if len(options) > MENU_SIZE:
        options.sort(key=lambda each: fold(each.label))
    if len(offered) > room:
        options.append(option("More…", MORE, "Every action"))
    return _menus(character_id, tab, options)


def all_actions_screen(character_id: int, sheet: Sheet, page: int) -> Screen:
    pages = chunks(_in_order(sheet), _MENUS_ON_A_PAGE * MENU_SIZE) or [[]]
    known, page = page_of(pages, page)
    return Screen(
        "### Pick an action to use it",
        *_menus(character_id, 0, [_option(action_line(sheet, each)) for each in known]),
        pager(Route.ACTIONS, character_id, page=page, pages=len(pages)),
        row(button("Back", Route.SHEET(character_id, 0))),
    )


def ways_screen(ways: Ways, tab: int) -> Screen:
    """Asks how to pay, and says what each way comes to."""
    options = []
    for way in ways.payments[:MENU_SIZE]:
        if way.is_a_choice:
            summary = action_line(ways.sheet, ways.usable, way).summary
            options.append(option(way.name, way.typed_as, summary))
    custom_id = Route.PAY_FOR_ACTION(ways.character.id, tab, _drawing(), ways.usable.handle)
    return Screen(
        f"How does {bold(ways.character.name)} pay for {bold(ways.usable.label)}?",
        menu(custom_id, "Pay with…", options),
        row(button("Back", Route.SHEET_TAB(ways.character.id, tab, 0))),
    )


def _in_order(sheet: Sheet) -> list[Usable]:
    """The game's own order while one menu holds them, and else that of the alphabet."""
    known = usables(sheet)
    return known if len(known) <= MENU_SIZE else sorted(known, key=lambda each: fold(each.label))


def _option(line: ActionLine) -> SelectOption:
    return option(line.name, line.usable.handle, line.summary)


def _menus(character_id: int, tab: int, options: list[SelectOption]) -> list[Part]:
    menus: list[Part] = []
    count = math.ceil(len(options) / MENU_SIZE)
    for run in chunks(options, math.ceil(len(options) / count)) if options else ():
        title = "Use an action…"
        if len(options) > MENU_SIZE:
            last = next(each for each in reversed(run) if each.value != MORE)
            title = f"Actions, {run[0].label[:3].strip()} to {last.label[:3].strip()}…"
        menus.append(menu(Route.USE_ACTION(character_id, tab, _drawing()), title, run))
    return menus


def _drawing() -> str:
    """Tells one drawing of a menu from the next. Each use redraws it, so the same again is a double click."""
    return secrets.token_hex(4)
