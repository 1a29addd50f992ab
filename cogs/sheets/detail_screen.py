"""The whole description of something on a sheet."""

from collections.abc import Sequence

from discord import SelectOption

from bot.usecases.characters.sheets import SheetView
from cogs.actions.menus import action_menus
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, chunks, fit, page_of, plain, plain_lines
from cogs.kit.widgets import MENU_SIZE, Part, Screen, button, menu, option, pager, row
from core_rules.play.details import Detail, details
from core_rules.play.layout import LaidOut
from core_rules.text.phrases import SLASH

_MORE = "more"
_PLACEHOLDER = "Read about…"


def reading_menu(character_id: int, tab: int, found: Sequence[Detail]) -> Part:
    """For a page of the sheet. If it cannot hold them all, its last option leads to the rest."""
    options = _options(found[:MENU_SIZE])
    if len(found) > MENU_SIZE:
        options[-1] = option(f"{len(found) - MENU_SIZE + 1:,} more…", f"{_MORE}{found[MENU_SIZE - 1].handle}")
    return menu(Route.READ_ABOUT(character_id, tab), _PLACEHOLDER, options)


def detail_screen(view: SheetView, tab: int, picked: str = "", part: int = 0) -> Screen:
    """What was picked, over a menu of its neighbours. With no pick, `part` says which of those."""
    character_id, laid_out = view.character.id, LaidOut(view.sheet)
    found, usables = details(view.sheet, laid_out), []
    handles = [each.handle for each in found]
    lines = [f"## {plain(view.character.name)}", "Pick something to read about."]
    if picked.removeprefix(_MORE) in handles:
        place = handles.index(picked.removeprefix(_MORE))
        part = place // MENU_SIZE
        if not picked.startswith(_MORE):
            lines = _lines(view, found[place])
            usables = [each for each in laid_out.actions.values() if each.source == found[place].key]
    elif picked:
        lines[1] = "That is no longer on the sheet."
    parts = chunks(found, MENU_SIZE)
    some, part = page_of(parts, part)
    return Screen(
        fit(lines, MESSAGE_ROOM, where=f" in {SLASH}rules"),
        *(action_menus(character_id, laid_out, usables, tab, 1) if view.can_play else ()),
        menu(Route.READ_ABOUT(character_id, tab), _PLACEHOLDER, _options(some)),
        pager(Route.MORE_TO_READ, character_id, tab, page=part, pages=len(parts)),
        row(button("Back", Route.SHEET_TAB(character_id, tab, 0))),
    )


def _lines(view: SheetView, detail: Detail) -> list[str]:
    lines = [f"## {plain(detail.thing.name)}", " ".join(plain_lines(detail.thing.description))]
    lines += [f"-# {plain(line)}" for line in detail.effects(view.sheet) if line]
    return [line for line in lines if line]


def _options(found: Sequence[Detail]) -> list[SelectOption]:
    return [option(each.thing.name, each.handle, each.thing.description) for each in found]
