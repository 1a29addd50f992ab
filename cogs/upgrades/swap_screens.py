"""Swapping: pick one thing, then another, then Confirm."""

from discord import SelectOption

from bot.usecases.xp import naming
from bot.usecases.xp.swaps import Choosing, Swapped
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, bold, chunks, fit, page_of, plain
from cogs.kit.widgets import GREEN, MENU_SIZE, PRIMARY, SUCCESS, Screen, button, menu, option, pager, row
from cogs.xp.effects import effect_lines
from core_rules.play import browsing


def choosing_screen(choosing: Choosing, page: int = 0) -> Screen:
    character, sheet, first = choosing.character, choosing.swapping.sheet, choosing.first
    lines = [f"## Swap\n-# {plain(character.name)}"]
    for swap in choosing.swapping.swaps:
        left = sheet.progress.swaps[swap.id]
        lines.append(f"{bold(swap.name)} · {left} left\n{plain(swap.description)}".strip())
    question, token, buttons = "What do you want to change?", "", []
    if first:
        question, token = f"What takes the place of {plain(_label(choosing, first))}?", naming.token(first)
        buttons.append(button("Back", Route.SWAPS(character.id, "", 0)))
    else:
        for place, swap in enumerate(sheet.current.definition.swaps):
            if swap.any_number and swap in choosing.swapping.swaps:
                buttons.append(button(swap.name, Route.REPICK(character.id, place, "", "", 0), PRIMARY))
    if choosing.blank:
        buttons.append(
            button(f"Write in: {choosing.blank.noun}", Route.ASK_SWAP_OWN(character.id, token), PRIMARY)
        )
    elif not choosing.keys and (first or not buttons):
        question = "There is nothing to swap it for." if first else "You have nothing that can be swapped."
    pages = chunks(choosing.keys, MENU_SIZE) or [[]]
    keys, page = page_of(pages, page)
    return Screen(
        fit(lines, MESSAGE_ROOM // 2),
        f"### {question}",
        menu(Route.PICK_SWAP(character.id, token), "Pick one…", [_option(choosing, key) for key in keys]),
        pager(Route.SWAPS, character.id, token, page=page, pages=len(pages)),
        *(row(*some) for some in chunks(buttons[:15], 5)),
    )


def swap_question(swapped: Swapped, first: str, second: str) -> Screen:
    character = swapped.character
    return Screen(
        fit(
            [f"### Swap {plain(swapped.summary)}?", *effect_lines(character.name, swapped.effect)],
            MESSAGE_ROOM,
        ),
        row(
            button("Confirm", Route.SWAP(character.id, first, second, swapped.stamp), SUCCESS),
            button("Back", Route.SWAPS(character.id, first, 0)),
        ),
    )


def swapped_screen(swapped: Swapped) -> Screen:
    character = swapped.character
    lines = [f"✅ {bold(character.name)} swapped {plain(swapped.summary)}."]
    again = button("Swap another", Route.SWAPS(character.id, "", 0)) if swapped.more_are_open else None
    return Screen(
        fit(lines + effect_lines(character.name, swapped.effect), MESSAGE_ROOM), row(again), colour=GREEN
    )


def _label(choosing: Choosing, key: str) -> str:
    sheet = choosing.swapping.sheet
    if choosing.swapping.step_of(key).kind == "list":
        return sheet.labels[key]
    return f"{sheet.labels[key]} {sheet.text_of(key)}"


def _option(choosing: Choosing, key: str) -> SelectOption:
    description = browsing.description(choosing.swapping.sheet, key) or choosing.swapping.step_of(key).name
    return option(_label(choosing, key), naming.token(key), description)
