"""How belongings look: the list, one item, their forms, and a handover."""

from collections.abc import Sequence

from bot.records.stored import Character
from bot.usecases.play.belongings import Belongings, ItemChange, Token, stamp_of
from bot.usecases.play.handovers import Handover
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.text import bold, length, page_of, paginate, plain
from cogs.kit.widgets import (
    PRIMARY,
    SUCCESS,
    Screen,
    button,
    confirmation,
    done,
    field,
    menu,
    option,
    pager,
    row,
)
from core_rules import limits
from core_rules.character.belongings import Item

_ON_A_PAGE = 15
_ROOM_FOR_ITEMS = 2600
_LONGEST_QUANTITY = 20


def list_screen(belongings: Belongings, page: int = 0, news: str = "") -> Screen:
    """One page of a character's items. `news` is Markdown that says what has just changed."""
    character, pages = belongings.character, _pages(belongings)
    items, page = page_of(pages, page)
    lines = [_line(item) for item in items] or ["Nothing yet. Money is an item too, such as Gold × 20."]
    turning = pager(Route.ITEM_PAGE, character.id, page=page, pages=len(pages))
    heading = f"## {plain(character.name)}'s belongings"
    if not belongings.may_change:
        return Screen(heading, *lines, turning)
    options = [option(item.text, Token.of(item).text, item.note) for item in items]
    return Screen(
        heading,
        *lines,
        news,
        menu(Route.ITEM(character.id), "Use, edit or give…", options),
        turning,
        row(button("Add an item", Route.ASK_NEW_ITEM(character.id), PRIMARY)),
    )


def changed_list_screen(change: ItemChange) -> Screen:
    """The list, on the page of the item that has changed."""
    return list_screen(
        change.belongings, _page_with(change.belongings, change.after), f"✓ {_what_changed(change)}"
    )


def changed_screen(change: ItemChange) -> Screen:
    """The short reply to a command."""
    character = change.belongings.character
    return done(f"{bold(character.name)}: {_what_changed(change)}")


def item_screen(belongings: Belongings, item: Item, recipients: Sequence[Character]) -> Screen:
    """One item, with the controls for it."""
    place = (belongings.character.id, Token.of(item).text)
    options = [option(each.label, each.id) for each in recipients]
    return Screen(
        f"## {plain(item.name)}",
        plain(item.note),
        f"{plain(belongings.character.name)} has **{item.quantity:,}**.",
        "-# `/item give` hands it to any character by name.",
        row(
            button("−1", Route.NUDGE_ITEM(*place, -1)),
            button("+1", Route.NUDGE_ITEM(*place, 1)),
            button("Edit", Route.ASK_EDIT_ITEM(*place)),
            button("Back", Route.ITEM_PAGE(belongings.character.id, _page_with(belongings, item))),
        ),
        menu(Route.ASK_GIVE(*place), "Give to…", options),
    )


def new_item_form(character: Character) -> Form:
    return Form(
        f"Add to {character.name}'s belongings",
        Route.NEW_ITEM(character.id),
        field("name", "Name", most=limits.ITEM_NAME, hint="Such as Rope, or Gold", required=True),
        field("quantity", "How many", most=_LONGEST_QUANTITY, hint="1 if left out"),
        field("note", "Note", most=limits.ITEM_NOTE),
    )


def edit_form(character: Character, item: Item) -> Form:
    hint = "+5 adds, -5 takes away, and a plain number is the new total. 0 removes it."
    return Form(
        item.name,
        Route.EDIT_ITEM(character.id, Token.of(item).text, stamp_of(item)),
        field("quantity", "How many", str(item.quantity), most=_LONGEST_QUANTITY, hint=hint, required=True),
        field("name", "Name", item.name, most=limits.ITEM_NAME, required=True),
        field("note", "Note", item.note, most=limits.ITEM_NOTE),
    )


def share_form(character: Character, item: Item, recipient_id: int) -> Form:
    """Asks how many of an item to hand over."""
    hint = f"1 to {item.quantity:,}, or all"
    return Form(
        f"Give {item.name}",
        Route.GIVE(character.id, Token.of(item).text, recipient_id),
        field("quantity", "How many", most=_LONGEST_QUANTITY, hint=hint, required=True),
        opener="Say how many",
    )


def handover_question(handover: Handover) -> Screen:
    question = f"Give {bold(handover.item.text)} to {bold(handover.recipient.label)}?"
    lines = [question, f"{plain(handover.giver.name)} would have {_left(handover)} left."]
    return confirmation(lines, Route.HAND_OVER(handover.ticket), style=SUCCESS)


def handed_over_screen(handover: Handover) -> Screen:
    giver, recipient = plain(handover.giver.name), bold(handover.recipient.name)
    return done(f"{giver} gave {bold(handover.item.text)} to {recipient}, and has {_left(handover)} left.")


def _left(handover: Handover) -> str:
    if handover.left == 0:
        return "none"
    return f"{handover.left:,}"


def _line(item: Item) -> str:
    if item.note:
        return f"- {bold(item.text)}: {plain(item.note)}"
    return f"- {bold(item.text)}"


def _pages(belongings: Belongings) -> list[list[Item]]:
    return paginate(belongings.items, _ROOM_FOR_ITEMS, lambda item: length(_line(item)) + 1, _ON_A_PAGE)


def _page_with(belongings: Belongings, item: Item) -> int:
    for number, items in enumerate(_pages(belongings)):
        if item in items:
            return number
    return 0


def _what_changed(change: ItemChange) -> str:
    """With the note if that is new, or would otherwise be lost with the last of the item."""
    before, after = change.before, change.after
    if after.note and (after.note != before.note or after.quantity == 0):
        return f"{plain(change.text)}\n-# {plain(change.after.note)}"
    return plain(change.text)
