"""Swapping many entries at once: menus of ticks, and Confirm."""

from collections.abc import Sequence

from bot.usecases.xp import naming
from bot.usecases.xp.repicking import Repicking
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, chunks, fit, page_of, plain
from cogs.kit.widgets import AMBER, BLUE, MENU_SIZE, SUCCESS, Part, Screen, button, menu, option, pager, row
from core_rules.play import browsing
from core_rules.text.phrases import listed

MENUS_ON_A_PAGE = 5


def menus_of(found: Repicking) -> list[tuple[str, Sequence[str]]]:
    """The title and the keys of each menu. No menu mixes groups."""
    sheet = found.swapping.sheet
    by_group: dict[str, list[str]] = {}
    for key in found.keys:
        step = found.swapping.step_of(key)
        by_group.setdefault(step.group_of(key) or step.name, []).append(key)
    menus = []
    for title, keys in by_group.items():
        for run in chunks(keys, MENU_SIZE):
            ends = f": {sheet.names[run[0]][:3]} to {sheet.names[run[-1]][:3]}" if run != keys else ""
            menus.append((title + ends, run))
    return menus


def repick_screen(found: Repicking, page: int) -> Screen:
    sheet, character = found.swapping.sheet, found.character
    arguments = (character.id, sheet.current.definition.swaps.index(found.swap), found.ticks, found.stamp)
    pages = chunks(list(enumerate(menus_of(found))), MENUS_ON_A_PAGE) or [[]]
    shown, page = page_of(pages, page)
    parts: list[Part] = []
    for place, (title, keys) in shown:
        options = []
        for key in keys:
            is_ticked = found.is_had(key) != (key in found.changed)
            description = browsing.description(sheet, key)
            options.append(option(sheet.labels[key], naming.token(key), description, chosen=is_ticked))
        picker = menu(
            Route.TICK_REPICK(*arguments, place), "Tick those you want…", options, most=MENU_SIZE, least=0
        )
        parts += [f"-# {plain(title)}", picker]  # a menu with ticks hides its placeholder
    status = []
    for label, is_had in (("Giving up", True), ("Taking", False)):
        if names := [sheet.labels[key] for key in found.changed_in_order if found.is_had(key) == is_had]:
            status.append(f"**{label}:** {plain(listed(names, most=25))}")
    objections = found.objections
    return Screen(
        f"## {plain(found.swap.name)}\n-# {plain(character.name)}\n{plain(found.swap.description)}".strip(),
        *parts,
        pager(Route.REPICK, *arguments, page=page, pages=len(pages)),
        fit([*status, *map(plain, objections)], MESSAGE_ROOM // 2),
        row(
            button("Confirm", Route.CONFIRM_REPICK(*arguments), SUCCESS, enabled=not objections),
            button("Cancel", Route.SHEET(character.id, 0)),
        ),
        colour=AMBER if objections and found.changed else BLUE,
    )
