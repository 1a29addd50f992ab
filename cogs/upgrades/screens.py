"""The shop, the preview and the receipt."""

from itertools import groupby

from bot.usecases.xp.upgrades import Preview, Purchase, Shelf
from cogs.kit.numbers import change_lines
from cogs.kit.routes import Route
from cogs.kit.text import bold, fit, length, page_of, paginate, plain
from cogs.kit.widgets import AMBER, BLUE, GREEN, MENU_SIZE, SUCCESS, Screen, button, menu, option, pager, row
from core_rules.checks.check import percent
from core_rules.play.shop import Odds, Offer

_BODY_ROOM = 3500


def _price(offer: Offer) -> str:
    return "no price" if offer.price is None else f"{offer.price:,} XP{' (discount)' * offer.discounted}"


def _offer_line(offer: Offer, value: int) -> str:
    line = f"{plain(offer.name)} {value} → {value + offer.amount} · {bold(_price(offer))}"
    return f"{line}\n-# {plain(offer.refusal)}" if offer.refusal else line


def shelf_screen(shelf: Shelf, page: int = 0) -> Screen:
    character = shelf.character
    affordable_first = sorted(shelf.offers, key=lambda offer: offer.refusal is not None)
    lines = [(offer, _offer_line(offer, shelf.values[offer.key])) for offer in affordable_first]
    pages = paginate(lines, _BODY_ROOM, lambda pair: length(pair[1]) + 1, MENU_SIZE)
    shown, page = page_of(pages, page)
    options = [
        option(f"{o.name} +{o.amount}", o.key, " · ".join(filter(None, [_price(o), o.refusal])))
        for o, _ in shown
    ]
    body = []
    for locked, some in groupby(shown, lambda pair: pair[0].refusal is not None):
        body += ["### 🔒 Not now" if locked else "### 🟢 You can buy", *(line for _, line in some)]
    return Screen(
        f"## Upgrade {plain(character.name)}\n**{character.progress.xp:,} XP** in hand",
        *body,
        menu(Route.PREVIEW(character.id), "Pick one to preview it…", options),
        pager(Route.SHOP, character.id, page=page, pages=len(pages)),
    )


def preview_screen(preview: Preview, *, outdated: bool = False) -> Screen:
    character, offer = preview.character, preview.offer
    balance, buyable = character.progress.xp, offer.refusal is None
    after = f"XP in hand: {balance:,} → **{balance - (offer.price or 0):,}**"
    return Screen(
        "⚠️ That offer was already used or is out of date, so this press charged nothing. As things stand:"
        if outdated
        else "",
        f"## {plain(offer.name)} +{offer.amount}\n-# {plain(character.name)} · {_price(offer)}",
        fit(change_lines(preview.changes), 2800),
        _odds(preview.odds) if preview.odds else "",
        f"🔒 Not now: {plain(offer.refusal)}." if offer.refusal else after,
        row(
            button("Confirm", Route.BUY(character.id, offer.key, preview.terms), SUCCESS, enabled=buyable),
            button("Back", Route.SHOP(character.id, 0)),
        ),
        colour=BLUE if buyable and not outdated else AMBER,
    )


def _odds(odds: Odds) -> str:
    skill = f"skill {odds.typical.skill}, " if odds.typical.skill else ""
    return (
        f"A typical check ({skill}Difficulty {odds.typical.difficulty}): {percent(odds.before)} → "
        f"**{percent(odds.after)}**"
    )


def receipt_screen(purchase: Purchase) -> Screen:
    character, offer = purchase.preview.character, purchase.preview.offer
    return Screen(
        f"✅ {bold(character.name)} bought {plain(offer.name)} +{offer.amount} for {_price(offer)}.",
        fit(change_lines(purchase.preview.changes), 3000),
        f"**{purchase.balance:,} XP** left.",
        row(button("More upgrades", Route.SHOP(character.id, 0))),
        colour=GREEN,
    )
