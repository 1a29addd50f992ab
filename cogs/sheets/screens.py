"""A character sheet."""

from typing import Any

from discord import ui

from bot.records.stored import Character, Status
from bot.usecases.characters.sheets import SheetView
from cogs.kit.numbers import choice_lines, counter_text, pool_text, sheet_lines, xp_text
from cogs.kit.rolled import lines_for_a_gm
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, clip, length, page_of, plain, plain_lines, text_pages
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
    separator,
)
from cogs.sheets.review import beside_the_decision, warnings_in_full
from core_rules.creation.decisions import unspent_in
from core_rules.play.outline import pools_shown
from core_rules.text.phrases import counted, listed
from core_rules.updates.further import decisions_to_offer, is_behind, level_decisions, level_pools

STATUS_WORDS = {
    Status.DRAFT: "being built",
    Status.PENDING: "waiting for approval",
    Status.ACTIVE: "in play",
    Status.RETIRED: "retired",
    Status.DELETED: "deleted",
}
_WIDEST_LABEL = 38
_ROOM_FOR_A_LEAD = 250
_ROOM_FOR_A_PAGE_NUMBER = 20


def player_of(character: Character) -> str:
    """Who plays it, as lists and sheets say."""
    if character.npc:
        return "NPC"
    return character.owner_name


def sheet_screen(view: SheetView, page: int = 0, news: str = "") -> Screen:
    """One page of a sheet. Any news stands by the buttons, which a phone keeps in view, three to a row."""
    character, pages = view.character, _pages(view)
    text, page = page_of(pages, page)
    others = [option(each.name, each.id, STATUS_WORDS[each.status]) for each in view.others[:MENU_SIZE]]
    which = "other" if len(view.others) <= MENU_SIZE else f"first {MENU_SIZE} other"
    return Screen(
        text,
        separator() if news else None,
        clip(news, MESSAGE_ROOM - length(text) - length(beside_the_decision(view))),
        pager(Route.SHEET, character.id, page=page, pages=len(pages)),
        menu(Route.OPEN_SHEET(), f"This player's {which} characters…", others),
        row(*_keeping_buttons(view)),
        beside_the_decision(view),
        row(*_buttons(view)),
        row(_update_button(view)),
        colour=AMBER if character.status is Status.PENDING else BLUE,
    )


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


def public_sheet(view: SheetView) -> list[Screen]:
    """Every page at once, since onlookers may have no right to turn them."""
    return [Screen(page) for page in _pages(view)]


def _pages(view: SheetView) -> list[str]:
    character, sheet = view.character, view.sheet
    facts = [sheet.made_under.name, player_of(character)]
    if character.status is not Status.ACTIVE:
        facts.append(STATUS_WORDS[character.status])
    title = f"## {plain(character.name)}"
    lines = [f"-# {plain(' · '.join(facts))}"]
    if character.description:
        lines.append(plain(character.description))
    lines += choice_lines(sheet)
    lines += map(counter_text, sheet.counters)
    lines += map(pool_text, pools_shown(sheet))
    lines.append(xp_text(sheet))
    lines += warnings_in_full(view)
    lines += sheet_lines(sheet)
    lines += lines_for_a_gm(view.rolled)
    if view.notes:
        lines += ["### Notes", *plain_lines(view.notes)]
    room = MESSAGE_ROOM - _ROOM_FOR_A_LEAD - length(title) - length(beside_the_decision(view))
    pages = text_pages(lines, room - _ROOM_FOR_A_PAGE_NUMBER)
    if len(pages) == 1:
        return [f"{title}\n{pages[0]}"]
    # Type scores goes by this line to know that a pasted sheet is not whole.
    return [f"{title}\n-# Page {number} of {len(pages)}\n{page}" for number, page in enumerate(pages, 1)]
