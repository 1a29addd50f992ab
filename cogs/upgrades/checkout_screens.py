"""The preview of one purchase or of a basket, and the receipt."""

from bot.usecases.xp import ledger_wording, naming
from bot.usecases.xp.shop_pages import OPENING
from bot.usecases.xp.upgrades import Preview, Purchase
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, Room, bold, clip, fit, plain
from cogs.kit.widgets import AMBER, BLUE, GREEN, SUCCESS, Part, Screen, button, menu, option, row
from cogs.upgrades import wording
from cogs.xp.effects import effect_lines
from core_rules.checks.report import percent
from core_rules.play import browsing
from core_rules.play.effects import Odds
from core_rules.text.phrases import amount_of, counted

OUTDATED = "That offer was already used or is out of date, so this press charged nothing."


def preview_screen(preview: Preview, view: str = OPENING, page: int = 0, *, notice: str = "") -> Screen:
    """All that Confirm would buy and change. `view` and `page` say which list to go back to."""
    character, basket = preview.character, preview.basket
    if not basket.wishes:
        shop_again = row(button("More upgrades", Route.SHOP(character.id, 0)))
        return Screen(f"⚠️ {notice} Your basket is empty.", shop_again, colour=AMBER)
    room = Room()
    status = room.fit(_status_lines(preview, notice), 1400)
    goods = room.fit(_single_lines(preview) if preview.is_single else _basket_lines(preview), 1400)
    effect = effect_lines(character.name, preview.effect, room.left * 2 // 3)
    if preview.odds:
        effect.append(_odds(preview.odds))
    return Screen(
        goods,
        room.fit(effect, room.left),
        status,
        _take_out_menu(preview),
        _buttons(preview, view, page),
        colour=BLUE if basket.can_be_bought and not notice else AMBER,
    )


def receipt_screen(purchase: Purchase) -> Screen:
    """What was bought, and the XP that is left."""
    preview = purchase.preview
    character, sheet, entries = preview.character, preview.basket.after, preview.entries
    goods, cost = (
        ledger_wording.goods(entries, sheet, just_bought=True),
        ledger_wording.cost(entries, sheet),
    )
    if preview.is_single:
        cost = wording.price(preview.basket.offers[0], sheet)
    lines = [
        clip(f"✅ {bold(character.name)} bought {plain(goods)} for {plain(cost)}.", MESSAGE_ROOM // 2),
        *effect_lines(character.name, preview.effect, MESSAGE_ROOM // 3),
    ]
    if any(entry.xp for entry in entries):
        lines.append(f"{bold(amount_of(purchase.balance, sheet.current.xp_name))} left.")
    buttons = [button("More upgrades", Route.SHOP(character.id, 0))]
    if purchase.level_goes_on:
        lines.append("There is more to decide for this level.")
        buttons.insert(0, button("Level up", Route.LEVEL_UP(character.id), SUCCESS))
    return Screen(fit(lines, MESSAGE_ROOM), row(*buttons), colour=GREEN)


def _single_lines(preview: Preview) -> list[str]:
    basket, name = preview.basket, plain(preview.character.name)
    if not basket.offers:
        return [f"## {plain(basket.names[preview.picked])}\n-# {name}"]
    goods = ledger_wording.goods(preview.entries, basket.after, just_bought=True)
    price = wording.price(basket.offers[0], basket.after)
    return [f"## {plain(goods)}\n-# {name} · {plain(price)}", *_description(preview)]


def _basket_lines(preview: Preview) -> list[str]:
    basket, sheet = preview.basket, preview.basket.after
    lines = [f"## Basket\n-# {plain(preview.character.name)} · {counted(len(basket.wishes), 'purchase')}"]
    for key, name in basket.names.items():
        entries = [entry for entry in preview.entries if entry.stat == key]
        if entries:
            goods, cost = (
                ledger_wording.goods(entries, sheet, just_bought=True),
                ledger_wording.cost(entries, sheet),
            )
            lines.append(f"- {bold(goods)} · {plain(cost)}")
        else:
            lines.append(f"- {bold(name)}")
    return lines + _description(preview) + [f"💡 {plain(why)}" for why in preview.reasons]


def _description(preview: Preview) -> list[str]:
    """What the last thing wished for does."""
    basket, key = preview.basket, preview.basket.wishes[-1].key
    if not any(offer.key == key for offer in basket.offers):
        return []
    text = browsing.description(basket.after, key)
    if not text:
        return []
    if len(basket.names) > 1:
        text = f"{basket.names[key]}: {text}"
    return [f"> {plain(text)}"]


def _status_lines(preview: Preview, notice: str) -> list[str]:
    basket, character = preview.basket, preview.character
    lines = [f"⚠️ {notice}"] if notice else []
    before, after = character.progress.xp, basket.after.progress.xp
    if after != before and not basket.obstacles:
        lines.append(f"{plain(basket.after.xp_title)} in hand: {before:,} → **{after:,}**")
    if preview.for_player:
        lines.append(wording.on_behalf(character))
    if preview.is_single and preview.kept:
        lines.append(f"-# Your basket has {counted(preview.kept, 'purchase')}. Confirm leaves it as it is.")
    lines += [f"🔒 {plain(reason)}" for reason in basket.refusals]
    if basket.unmet and not basket.obstacles:
        lines.append("-# Purchases in one basket are judged together, so another may make this legal.")
    return lines


def _take_out_menu(preview: Preview) -> Part:
    if preview.is_single:
        return None
    basket = preview.basket
    keys = dict.fromkeys(wish.key for wish in basket.wishes[: preview.kept])
    options = [option(basket.names[key], naming.token(key)) for key in keys]
    return menu(Route.BASKET_REMOVE(preview.character.id), "Take one out…", options)


def _buttons(preview: Preview, view: str, page: int) -> Part:
    character_id, basket = preview.character.id, preview.basket
    token = naming.token(preview.picked) if preview.picked else ""
    buy = Route.BUY if preview.is_single else Route.BASKET_BUY
    buttons = [
        button("Confirm", buy(character_id, token, preview.terms), SUCCESS, enabled=basket.can_be_bought)
    ]
    if not preview.picked:
        buttons.append(button("Add more", Route.SHOP(character_id, 0)))
        buttons.append(button("Empty basket", Route.BASKET_EMPTY(character_id)))
        return row(*buttons)
    last = basket.offers[-1] if basket.offers else None
    if last and last.key == preview.picked and last.has_levels and not basket.obstacles:
        again = Route.BASKET_ADD_AGAIN(character_id, token, preview.kept)
        buttons.append(button(f"{last.amount:+} more", again, enabled=preview.kept + 2 <= basket.room))
    add = Route.BASKET_ADD(character_id, token, preview.kept, view, page)
    buttons.append(button("Add to basket", add, enabled=preview.kept < basket.room))
    buttons.append(button("Back", Route.SHELF(character_id, view, page)))
    return row(*buttons)


def _odds(odds: Odds) -> str:
    terms = f"Difficulty {odds.typical.difficulty}"
    if odds.typical.skill:
        terms = f"skill {odds.typical.skill}, {terms}"
    return f"A typical check ({terms}): {percent(odds.before)} → **{percent(odds.after)}**"
