"""The shop: a page of offers, and the ways to find the rest."""

from typing import Any

from discord import SelectOption, ui

from bot.usecases.xp import ledger_wording, naming
from bot.usecases.xp.shop_pages import FROM_LEVELS, OPENING, ShopPage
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
from core_rules.play import browsing, shop
from core_rules.play.browsing import ShopGroup
from core_rules.play.shop import Offer
from core_rules.text.phrases import amount_of, counted, first_sentence, listed, quoted
from core_rules.wording.numbers import points_of
from core_rules.wording.problems import worded

_SHORTEST_DETAIL = 30


def shop_screen(shop_page: ShopPage, notice: str = "") -> Screen:
    """The offers, then what there is to spend, next to the controls."""
    character, room = shop_page.character, Room()
    title = room.take(f"## Upgrade {plain(character.name)}")
    status = _status_lines(shop_page, room)
    if notice:
        status.append(room.take(f"⚠️ {notice}"))
    return Screen(
        title,
        room.take(_introduction(shop_page)),
        _offers_text(shop_page, room),
        separator(),
        *status,
        _offers_menu(shop_page),
        pager(Route.SHELF, character.id, shop_page.view, page=shop_page.page, pages=shop_page.pages),
        _group_menu(shop_page),
        row(*(_write_in_button(shop_page, blank) for blank in shop_page.blanks)),
        _navigation(shop_page),
    )


def groups_screen(shop_page: ShopPage, page: int) -> Screen:
    """The groups, where there are too many for one menu."""
    character = shop_page.character
    pages = chunks(list(shop_page.groups.items()), MENU_SIZE)
    shown, page = page_of(pages, page)
    options = [_group_option(view, shop_group) for view, shop_group in shown]
    return Screen(
        f"## Upgrade {plain(character.name)}",
        Room().fit([f"- {plain(shop_group.name)}" for _, shop_group in shown], 3000, where=" in the menu"),
        menu(Route.OPEN_SHELF(character.id), "Browse a group…", options),
        pager(Route.SHELVES, character.id, page=page, pages=len(pages)),
        row(button("Back", Route.SHOP(character.id, 0))),
    )


def _introduction(shop_page: ShopPage) -> str:
    if shop_page.is_search:
        if shop_page.offers:
            return f"Found for {plain(quoted(shop_page.title))}:"
        return f"Nothing for sale is called {plain(quoted(shop_page.title))}."
    if shop_page.view != OPENING:
        return bold(shop_page.title)
    if shop_page.groups:
        return (
            "-# This is what you have, and what your unspent points can buy. The rest is in the groups below."
        )
    return ""


def _offers_text(shop_page: ShopPage, room: Room) -> str:
    """A line for each offer. Their details share what room is left, and are whole in the preview."""
    # A phone shows the bottom of a message, so what can be bought goes last.
    offers = sorted(shop_page.offers, key=lambda offer: offer.is_open)
    has_one_payer = len({offer.pool and offer.pool.id for offer in offers if offer.is_open}) == 1
    lines = [_offer_line(shop_page, offer, has_one_payer) for offer in offers]
    details = [_detail(shop_page, offer) for offer in offers]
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


def _offer_line(shop_page: ShopPage, offer: Offer, has_one_payer: bool) -> str:
    sheet = shop_page.basket.after
    what, price = browsing.name_and_rise(sheet, offer), wording.price(offer, sheet)
    # The pool is named below the list. On each line too, it would make them all wrap on a phone.
    if has_one_payer and offer.is_open and offer.pool and offer.price and not offer.discounted:
        price = points_of(offer.pool, offer.price)
    return f"{plain(what)} · {bold(price)}"


def _detail(shop_page: ShopPage, offer: Offer) -> str:
    """Why it cannot be bought or, for something that the character lacks, what it does."""
    if not offer.is_open:
        locked = " ".join(map(worded, offer.locked))
        return " · ".join(filter(None, [locked, worded(offer.refusal) if offer.refusal else ""]))
    if shop_page.basket.after.values[offer.key] == 0:
        return first_sentence(browsing.description(shop_page.basket.after, offer.key))
    return ""


def _offers_menu(shop_page: ShopPage) -> Part:
    """A level's points are all spent in one pick: several offers can be ticked, and a stat taken twice."""
    custom_id = Route.PREVIEW(shop_page.character.id, shop_page.view, shop_page.page)
    if shop_page.view != FROM_LEVELS:
        options = [_offer_option(shop_page, offer) for offer in shop_page.offers]
        return menu(custom_id, "Pick one to preview it…", options)
    options, spare = [], MENU_SIZE - len(shop_page.offers)
    for offer in shop_page.offers:
        options.append(_offer_option(shop_page, offer))
        if spare and shop.may_buy_twice(shop_page.basket.after, offer):
            token = naming.token(offer.key)
            options.append(
                option(
                    f"{offer.name} {2 * offer.amount:+}",
                    f"{token} {token}",
                    f"{offer.name} {offer.amount:+}, bought twice",
                )
            )
            spare -= 1
    return menu(custom_id, "Tick what you want, to preview it…", options, most=shop_page.basket.room)


def _offer_option(shop_page: ShopPage, offer: Offer) -> SelectOption:
    label = f"{offer.name} {offer.amount:+}"
    if offer.is_first_taking or not offer.has_levels:
        label = offer.name if offer.amount > 0 else f"Buy off {offer.name}"
    facts = [wording.price(offer, shop_page.basket.after), _detail(shop_page, offer)]
    return option(label, naming.token(offer.key), " · ".join(filter(None, facts)))


def _status_lines(shop_page: ShopPage, room: Room) -> list[str]:
    basket, sheet = shop_page.basket, shop_page.basket.after
    lines = []
    if basket.wishes:
        goods = ledger_wording.goods([offer.entry for offer in basket.offers], sheet, just_bought=True)
        goods = clip(goods, 200) or "what is no longer for sale"
        lines.append(room.take(f"🧺 In your basket, not bought yet: {plain(goods)}"))
    means = [pool_text(balance) for balance in sheet.open_pools if balance.left or basket.wishes]
    if not all(upgrade.pool for upgrade in sheet.current.upgrades):
        means.insert(0, f"{bold(amount_of(sheet.progress.xp, sheet.current.xp_name))} in hand")
    text = room.fit(means, 700, " · ") or "There is nothing to spend at the moment."
    lines.append(f"After it: {text}" if basket.wishes else text)
    if shop_page.for_player:
        lines.append(room.take(wording.on_behalf(shop_page.character)))
    return lines


def _group_menu(shop_page: ShopPage) -> Part:
    if len(shop_page.groups) > MENU_SIZE:
        return None
    options = [_group_option(view, shop_group) for view, shop_group in shop_page.groups.items()]
    return menu(Route.OPEN_SHELF(shop_page.character.id), "Browse a group…", options)


def _group_option(view: str, shop_group: ShopGroup) -> SelectOption:
    facts = []
    if shop_group.keys:
        facts.append(f"{len(shop_group.keys):,} for sale")
    if shop_group.takes_own_entries:
        facts.append("write in your own")
    return option(shop_group.name, view, " · ".join(facts))


def _write_in_button(shop_page: ShopPage, blank: naming.Blank) -> ui.Button[Any]:
    return button(f"Write in: {blank.noun}", Route.ASK_BUY_OWN(shop_page.character.id, blank.step.id))


def _navigation(shop_page: ShopPage) -> Part:
    character_id, buttons = shop_page.character.id, []
    if shop_page.view == FROM_LEVELS and any(offer.is_open for offer in shop_page.offers):
        buttons.append(button("Suggested", Route.BASKET_SUGGEST(character_id), PRIMARY))
    if shop_page.on_request:
        steps = listed(shop_page.on_request, "or", most=2)
        buttons.append(button(f"Add {steps}", Route.LEVEL_UP(character_id, True)))
    if shop_page.basket.wishes:
        buttons.append(
            button(f"Basket ({len(shop_page.basket.wishes)})", Route.BASKET(character_id), SUCCESS)
        )
    if len(shop_page.groups) > MENU_SIZE:
        buttons.append(
            button(f"Browse {counted(len(shop_page.groups), 'group')}", Route.SHELVES(character_id, 0))
        )
    if shop_page.groups:
        buttons.append(button("Find", Route.ASK_SHOP_SEARCH(character_id)))
    if shop_page.view != OPENING:
        buttons.append(button("Back", Route.SHOP(character_id, 0)))
    return row(*buttons)
