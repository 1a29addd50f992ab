"""How belongings look: the list, one item, their forms, and a handover."""

from collections.abc import Sequence

from bot.records.stored import Character
from bot.usecases.play.belongings import Question, Token, stamp_of
from bot.usecases.play.handovers import Handover
from bot.usecases.play.item_changes import Belongings, ItemChange
from bot.usecases.play.purchases import Purchase
from bot.usecases.play.sharing import Sharing
from cogs.kit.forms import Form
from cogs.kit.numbers import change_lines
from cogs.kit.routes import Route
from cogs.kit.text import bold, clip, fit, length, page_of, paginate, plain, prose
from cogs.kit.widgets import (
    AMBER,
    GREEN,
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
from core_rules.play.effects import Change
from core_rules.text.phrases import SLASH, listed, quoted
from core_rules.wording.things import contents_line

_ON_A_PAGE = 15
_ROOM_FOR_ITEMS = 1800
_ROOM_FOR_NUMBERS = 500
_ROOM_FOR_MONEY = 240
_LONGEST_QUANTITY = 20


def list_screen(belongings: Belongings, page: int = 0, news: str = "") -> Screen:
    """One page of a character's items. `news` is Markdown that says what has just changed."""
    character, pages = belongings.character, _pages(belongings)
    items, page = page_of(pages, page)
    has_coins = bool(belongings.game.currency.coins)
    nothing = "Nothing yet." if has_coins else "Nothing yet. Money is an item too, such as Gold × 20."
    purse = belongings.purse
    lines = [_line(item) for item in items if item.note or not purse.coin_of(item)]
    money = f"Money: {bold(clip(purse.text, _ROOM_FOR_MONEY))}" if has_coins else ""
    turning = pager(Route.ITEM_PAGE, character.id, page=page, pages=len(pages))
    top = [f"## {plain(character.name)}'s belongings", *(lines if items else [nothing]), money]
    if not belongings.may_change:
        return Screen(*top, turning)
    options = [option(item.text, Token.of(item).text, item.note) for item in items]
    return Screen(
        *top,
        news,
        menu(Route.ITEM(character.id), "Equip, edit or give…", options),
        turning,
        row(
            button("Add an item", Route.ASK_NEW_ITEM(character.id), PRIMARY),
            button("Buy", Route.ASK_BUY_ITEM(character.id)) if belongings.game.price_list else None,
            button("Money", Route.ASK_MONEY(character.id)) if has_coins else None,
        ),
    )


def changed_list_screen(change: ItemChange) -> Screen:
    """The list, on the page of the item that has changed."""
    page = _page_with(change.belongings, change.item)
    return list_screen(change.belongings, page, f"✓ {_what_changed(change)}")


def changed_screen(change: ItemChange) -> Screen:
    """The short reply to a command. It offers to equip what does nothing until then."""
    held, item = change.belongings, change.item
    listed_as = held.sheet.made_under.items.get(item.entry) if item else None
    equip = None
    if item and item.quantity and not item.equipped and listed_as and listed_as.equip:
        equip = button("Equip", Route.EQUIP_ITEM(held.character.id, Token.of(item).text, True), PRIMARY)
    return Screen(f"{bold(held.character.name)}: {_what_changed(change)}", row(equip), colour=GREEN)


def question_screen(question: Question) -> Screen:
    """Asks whether a number in a name is an amount."""
    amount, whole = question.readings
    return Screen(
        f"What does {bold(question.character.name)} get?",
        plain(
            f"{quoted(whole.name)} could be {amount.quantity:,} of {quoted(amount.name)}, "
            "or one item of that name."
        ),
        row(
            button(
                f"{amount.quantity:,} of “{clip(amount.name, 20)}”",
                Route.ITEM_AS_MEANT(question.ticket, True),
            ),
            button(f"One “{clip(whole.name, 20)}”", Route.ITEM_AS_MEANT(question.ticket, False)),
            button("Cancel", Route.DISMISS()),
        ),
        colour=AMBER,
    )


def item_screen(
    belongings: Belongings,
    item: Item,
    recipients: Sequence[Character],
    numbers: Sequence[Change] = (),
    news: str = "",
) -> Screen:
    """One item, with the controls for it, and what the last of those did."""
    place = (belongings.character.id, Token.of(item).text)
    options = [option(each.label, each.id) for each in recipients]
    listed_as = belongings.in_catalogue(item)
    state = ", equipped" if item.equipped else ""
    equip = button("Unequip" if item.equipped else "Equip", Route.EQUIP_ITEM(*place, not item.equipped))
    return Screen(
        f"## {plain(item.name)}",
        prose(clip(listed_as.description, limits.DESCRIPTION)) if listed_as else "",
        plain(item.note),
        f"{plain(belongings.character.name)} has **{item.quantity:,}**{state}.",
        f"✓ {plain(news)}" if news else "-# `/item give` hands it to any character by name.",
        _numbers(numbers),
        _if_it_waits(belongings, item),
        row(
            None if belongings.purse.coin_of(item) else equip,
            button("−1", Route.NUDGE_ITEM(*place, -1)),
            button("+1", Route.NUDGE_ITEM(*place, 1)),
            button("Edit", Route.ASK_EDIT_ITEM(*place)),
            button("Back", Route.ITEM_PAGE(belongings.character.id, _page_with(belongings, item))),
        ),
        menu(Route.ASK_GIVE(*place), "Give to…", options),
    )


def money_form(belongings: Belongings) -> Form:
    coin = next((each.name for each in belongings.game.currency.coins.values() if each.change), "coins")
    hint = f"+5 {coin} gains, and -5 {coin} spends. Change is made for you."
    return Form(
        f"{belongings.character.name}'s money",
        Route.MONEY(belongings.character.id),
        field("name", "Gain or spend", most=limits.ITEM_NAME, hint=hint, required=True),
    )


def buy_form(character: Character) -> Form:
    hint = f"{SLASH}item buy shows the prices as you type."
    return Form(
        f"Buy for {character.name}",
        Route.BUY_ITEM(character.id),
        field("name", "Which item", most=limits.ITEM_NAME, hint=hint, required=True),
        field("quantity", "How many", most=_LONGEST_QUANTITY, hint="1 if left out"),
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
    question = f"Give {bold(handover.what)} to {bold(handover.recipient.label)}?"
    left = f"{plain(handover.giver.name)} would have {plain(handover.left)} left."
    lines = [question, left, _numbers(handover.givers_numbers)]
    return confirmation(lines, Route.HAND_OVER(handover.ticket), style=SUCCESS)


def handed_over_screen(handover: Handover) -> Screen:
    giver, recipient = plain(handover.giver.name), bold(handover.recipient.name)
    news = f"{giver} gave {bold(handover.what)} to {recipient}, and has {plain(handover.left)} left."
    return done(news, _numbers(handover.givers_numbers))


def purchase_question(purchase: Purchase, ticket: int) -> Screen:
    before, after = purchase.before, purchase.after
    listed_as = before.in_catalogue(purchase.item)
    lines = [
        f"Buy {bold(purchase.item.text)} for {bold(purchase.cost)}?",
        f"-# {prose(clip(listed_as.description, limits.DESCRIPTION))}"
        if listed_as and listed_as.description
        else "",
        f"-# {plain(contents_line(listed_as, before.game.plan))}" if listed_as and listed_as.contents else "",
        f"{plain(before.character.name)} would have {plain(after.purse.text)} left.",
        _numbers(after.numbers_changed_since(before)),
        _if_it_waits(before, purchase.item),
    ]
    return confirmation([line for line in lines if line], Route.PAY_FOR_ITEM(ticket), style=SUCCESS)


def loot_question(sharing: Sharing) -> Screen:
    lines = [f"Share out {bold(sharing.loot)}?", *_share_lines(sharing)]
    if len({share.text for share in sharing.shares}) > 1:
        lines.append("-# What would not divide was drawn by lot.")
    if sharing.left_out:
        names = plain(listed([each.name for each in sharing.left_out]))
        lines.append(f"-# No share for an NPC, or for anyone out of play: {names}.")
    return confirmation(lines, Route.SHARE_LOOT(sharing.ticket), style=SUCCESS)


def shared_screen(sharing: Sharing) -> Screen:
    return done(f"Shared out {bold(sharing.loot)}.", *_share_lines(sharing))


def _share_lines(sharing: Sharing) -> list[str]:
    return [
        f"- {plain(each.after.character.name)}: {bold(each.text or 'nothing')}" for each in sharing.shares
    ]


def _numbers(numbers: Sequence[Change]) -> str:
    return fit(change_lines(numbers), _ROOM_FOR_NUMBERS)


def _if_it_waits(belongings: Belongings, item: Item) -> str:
    if item.quantity and belongings.waits_for_update(item):
        return "⚠️ It is new to the game, and counts on the sheet after `/character update`."
    return ""


def _line(item: Item) -> str:
    line = f"- {bold(item.text)}{' (equipped)' if item.equipped else ''}"
    return f"{line}: {plain(item.note)}" if item.note else line


def _pages(belongings: Belongings) -> list[list[Item]]:
    return paginate(
        belongings.inventory.items, _ROOM_FOR_ITEMS, lambda item: length(_line(item)) + 1, _ON_A_PAGE
    )


def _page_with(belongings: Belongings, item: Item | None) -> int:
    for number, items in enumerate(_pages(belongings)):
        if item in items:
            return number
    return 0


def _what_changed(change: ItemChange) -> str:
    lines = [
        plain(clip(change.text, _ROOM_FOR_MONEY)),
        f"-# {plain(change.note)}" if change.note else "",
        _numbers(change.numbers),
    ]
    if change.item:
        lines.append(_if_it_waits(change.belongings, change.item))
    return "\n".join(line for line in lines if line)
