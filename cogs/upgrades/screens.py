"""The shop, the preview and the receipt."""

from bot.records import Character
from bot.usecases.xp.upgrades import Preview, Purchase, Shelf
from cogs.kit.routes import Route
from cogs.kit.text import bold, length, page_of, paginate, plain
from cogs.kit.widgets import AMBER, BLUE, GREEN, MENU_SIZE, SUCCESS, Screen, button, menu, option, pager, row
from cogs.xp.effects import effect_lines
from core_rules.checks.report import percent
from core_rules.play.effects import Odds
from core_rules.play.shop import Offer

_BODY_ROOM = 3500


def shelf_screen(shelf: Shelf, page: int = 0) -> Screen:
    """Every offer, those that can be bought first."""
    character = shelf.character
    affordable_first = sorted(shelf.offers, key=lambda offer: offer.refusal is not None)
    pages = paginate(
        affordable_first, _BODY_ROOM, lambda offer: length(_offer_line(shelf, offer)) + 1, MENU_SIZE
    )
    shown, page = page_of(pages, page)
    lines, options = [], []
    for offer in shown:
        heading = "### 🔒 Not now" if offer.refusal else "### 🟢 You can buy"
        if heading not in lines:
            lines.append(heading)
        lines.append(_offer_line(shelf, offer))
        facts = " · ".join(filter(None, [_price(offer), offer.refusal]))
        options.append(option(f"{offer.name} +{offer.amount}", offer.key, facts))
    return Screen(
        f"## Upgrade {plain(character.name)}\n**{character.progress.xp:,} XP** in hand",
        *lines,
        _on_behalf(character) if shelf.for_player else None,
        menu(Route.PREVIEW(character.id), "Pick one to preview it…", options),
        pager(Route.SHOP, character.id, page=page, pages=len(pages)),
    )


def preview_screen(preview: Preview, *, outdated: bool = False) -> Screen:
    """One offer with all that it would change, and Confirm."""
    character, offer = preview.character, preview.offer
    lines = []
    if outdated:
        lines.append(
            "⚠️ That offer was already used or is out of date, so this press charged nothing. As things stand:"
        )
    lines.append(f"## {plain(offer.name)} +{offer.amount}\n-# {plain(character.name)} · {_price(offer)}")
    lines += effect_lines(character.name, preview.effect)
    if preview.odds:
        lines.append(_odds(preview.odds))
    if offer.refusal:
        lines.append(f"🔒 Not now: {plain(offer.refusal)}.")
    else:
        balance = character.progress.xp
        lines.append(f"XP in hand: {balance:,} → **{balance + offer.entry.xp:,}**")
    if preview.for_player:
        lines.append(_on_behalf(character))
    buyable = offer.refusal is None
    return Screen(
        *lines,
        row(
            button("Confirm", Route.BUY(character.id, offer.key, preview.terms), SUCCESS, enabled=buyable),
            button("Back", Route.SHOP(character.id, 0)),
        ),
        colour=BLUE if buyable and not outdated else AMBER,
    )


def receipt_screen(purchase: Purchase) -> Screen:
    """What was bought, and the XP that is left."""
    character, offer = purchase.preview.character, purchase.preview.offer
    return Screen(
        f"✅ {bold(character.name)} bought {plain(offer.name)} +{offer.amount} for {_price(offer)}.",
        *effect_lines(character.name, purchase.preview.effect),
        f"**{purchase.balance:,} XP** left.",
        row(button("More upgrades", Route.SHOP(character.id, 0))),
        colour=GREEN,
    )


def _price(offer: Offer) -> str:
    if offer.price is None:
        return "no price"
    if offer.discounted:
        return f"{offer.price:,} XP (discount)"
    return f"{offer.price:,} XP"


def _offer_line(shelf: Shelf, offer: Offer) -> str:
    value = shelf.values[offer.key]
    line = f"{plain(offer.name)} {value} → {value + offer.amount} · {bold(_price(offer))}"
    if offer.refusal:
        line += f"\n-# {plain(offer.refusal)}"
    return line


def _on_behalf(character: Character) -> str:
    return f"You are buying on behalf of {bold(character.owner_name)}, who will be told."


def _odds(odds: Odds) -> str:
    terms = f"Difficulty {odds.typical.difficulty}"
    if odds.typical.skill:
        terms = f"skill {odds.typical.skill}, {terms}"
    return f"A typical check ({terms}): {percent(odds.before)} → **{percent(odds.after)}**"
