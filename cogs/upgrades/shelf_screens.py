"""The shop: a page of offers, and the ways to find the rest."""

from typing import Any

from discord import SelectOption, ui

from bot.usecases.xp import ledger_wording, naming
from bot.usecases.xp.shelves import OPENING, Shelf
from cogs.kit.numbers import pool_text
from cogs.kit.routes import Route
from cogs.kit.text import Room, bold, chunks, clip, length, page_of, plain
from cogs.kit.widgets import (
    MENU_SIZE,
    PRIMARY,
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
from cogs.upgrades import wording
from core_rules.play import aisles
from core_rules.play.aisles import Aisle
from core_rules.play.shop import Offer
from core_rules.text.phrases import amount_of, counted, quoted
from core_rules.wording.numbers import points_of
from core_rules.wording.problems import worded

_SHORTEST_DETAIL = 30


def shelf_screen(shelf: Shelf, notice: str = "") -> Screen:
    """The offers, then what there is to spend, next to the controls."""
    character, room = shelf.character, Room()
    title = room.take(f"## Upgrade {plain(character.name)}")
    status = _status_lines(shelf, room)
    if notice:
        status.append(room.take(f"⚠️ {notice}"))
    options = [_offer_option(shelf, offer) for offer in shelf.offers]
    return Screen(
        title,
        room.take(_introduction(shelf)),
        _offers_text(shelf, room),
        separator(),
        *status,
        menu(Route.PREVIEW(character.id, shelf.view, shelf.page), "Pick one to preview it…", options),
        pager(Route.SHELF, character.id, shelf.view, page=shelf.page, pages=shelf.pages),
        _aisle_menu(shelf),
        row(*(_write_in_button(shelf, blank) for blank in shelf.blanks)),
        _navigation(shelf),
    )


def aisles_screen(shelf: Shelf, page: int) -> Screen:
    """The groups, where there are too many for one menu."""
    character = shelf.character
    pages = chunks(list(shelf.aisles.items()), MENU_SIZE)
    shown, page = page_of(pages, page)
    options = [_aisle_option(view, aisle) for view, aisle in shown]
    return Screen(
        f"## Upgrade {plain(character.name)}",
        Room().fit([f"- {plain(aisle.name)}" for _, aisle in shown], 3000, where=" in the menu"),
        menu(Route.OPEN_SHELF(character.id), "Browse a group…", options),
        pager(Route.SHELVES, character.id, page=page, pages=len(pages)),
        row(button("Back", Route.SHOP(character.id, 0))),
    )


def _introduction(shelf: Shelf) -> str:
    if shelf.is_search:
        if shelf.offers:
            return f"Found for {plain(quoted(shelf.title))}:"
        return f"Nothing for sale is called {plain(quoted(shelf.title))}."
    if shelf.view != OPENING:
        return bold(shelf.title)
    if shelf.aisles:
        return "-# This is what you have, and what an open slot can buy. The rest is in the groups below."
    return ""


def _offers_text(shelf: Shelf, room: Room) -> str:
    """A line for each offer. Their details share what room is left, and are whole in the preview."""
    # A phone shows the bottom of a message, so what can be bought goes last.
    offers = sorted(shelf.offers, key=lambda offer: offer.is_open)
    has_one_payer = len({offer.pool and offer.pool.id for offer in offers if offer.is_open}) == 1
    lines = [_offer_line(shelf, offer, has_one_payer) for offer in offers]
    details = [_detail(shelf, offer) for offer in offers]
    spare = room.left - 60 - sum(length(line) + 5 for line in lines)
    share = spare // max(sum(map(bool, details)), 1)
    blocks, last_heading = [], ""
    for offer, line, detail in zip(offers, lines, details, strict=True):
        heading = "### 🟢 You can buy" if offer.is_open else "### 🔒 Not now"
        block = [line] if heading == last_heading else [heading, line]
        if detail and share >= _SHORTEST_DETAIL:
            block.append(f"-# {clip(plain(detail), share)}")
        blocks.append("\n".join(block))
        last_heading = heading
    return room.fit(blocks, room.left, where=" in the menu")


def _offer_line(shelf: Shelf, offer: Offer, has_one_payer: bool) -> str:
    sheet = shelf.basket.after
    what, price = f"{offer.name} {aisles.rise(sheet, offer)}".rstrip(), wording.price(offer, sheet)
    # The pool is named below the list. On each line too, it would make them all wrap on a phone.
    if has_one_payer and offer.is_open and offer.pool and offer.price and not offer.discounted:
        price = points_of(offer.pool, offer.price)
    return f"{plain(what)} · {bold(price)}"


def _detail(shelf: Shelf, offer: Offer) -> str:
    """Why it cannot be bought or, for something that the character lacks, what it does."""
    if not offer.is_open:
        locked = " ".join(map(worded, offer.locked))
        return " · ".join(filter(None, [locked, worded(offer.refusal) if offer.refusal else ""]))
    if shelf.basket.after.values[offer.key] == 0:
        return aisles.description(shelf.basket.after, offer.key)
    return ""


def _offer_option(shelf: Shelf, offer: Offer) -> SelectOption:
    label = f"{offer.name} +{offer.amount}" if offer.has_levels else offer.name
    facts = [wording.price(offer, shelf.basket.after), _detail(shelf, offer)]
    return option(label, naming.token(offer.key), " · ".join(filter(None, facts)))


def _status_lines(shelf: Shelf, room: Room) -> list[str]:
    basket, sheet = shelf.basket, shelf.basket.after
    lines = []
    if basket.wishes:
        goods = ledger_wording.goods([offer.entry for offer in basket.offers], sheet)
        goods = clip(goods, 200) or "what is no longer for sale"
        lines.append(room.take(f"🧺 In your basket, not bought yet: {plain(goods)}"))
    means = [pool_text(balance) for balance in sheet.open_pools if balance.left or basket.wishes]
    if not all(upgrade.pool for upgrade in sheet.current.upgrades):
        means.insert(0, f"{bold(amount_of(sheet.progress.xp, sheet.current.xp_name))} in hand")
    text = room.fit(means, 700, " · ") or "There is nothing to spend at the moment."
    lines.append(f"After it: {text}" if basket.wishes else text)
    if shelf.for_player:
        lines.append(room.take(wording.on_behalf(shelf.character)))
    return lines


def _aisle_menu(shelf: Shelf) -> Part:
    if len(shelf.aisles) > MENU_SIZE:
        return None
    options = [_aisle_option(view, aisle) for view, aisle in shelf.aisles.items()]
    return menu(Route.OPEN_SHELF(shelf.character.id), "Browse a group…", options)


def _aisle_option(view: str, aisle: Aisle) -> SelectOption:
    facts = []
    if aisle.keys:
        facts.append(f"{len(aisle.keys):,} for sale")
    if aisle.takes_own_entries:
        facts.append("write in your own")
    return option(aisle.name, view, " · ".join(facts))


def _write_in_button(shelf: Shelf, blank: naming.Blank) -> ui.Button[Any]:
    return button(f"Write in: {blank.noun}", Route.ASK_BUY_OWN(shelf.character.id, blank.step.id), PRIMARY)


def _navigation(shelf: Shelf) -> Part:
    character_id, buttons = shelf.character.id, []
    if shelf.basket.wishes:
        buttons.append(button(f"Basket ({len(shelf.basket.wishes)})", Route.BASKET(character_id), SUCCESS))
    if len(shelf.aisles) > MENU_SIZE:
        buttons.append(
            button(f"Browse {counted(len(shelf.aisles), 'group')}", Route.SHELVES(character_id, 0))
        )
    if shelf.aisles:
        buttons.append(button("Find", Route.ASK_SHOP_SEARCH(character_id)))
    if shelf.view != OPENING:
        buttons.append(button("Back", Route.SHOP(character_id, 0)))
    return row(*buttons)
