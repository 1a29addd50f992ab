"""The preview of one purchase or of a basket, and the receipt."""

from bot.usecases.xp import ledger_wording, naming
from bot.usecases.xp.shop_pages import OPENING
from bot.usecases.xp.upgrades import Preview, Purchase
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, Room, bold, clip, fit, length, plain
from cogs.kit.widgets import AMBER, BLUE, GREEN, SUCCESS, Part, Screen, button, menu, option, row
from cogs.upgrades import wording
from cogs.xp.effects import effect_lines
from core_rules.checks.report import percent
from core_rules.play import browsing
from core_rules.play.effects import Odds
from core_rules.text.cleaning import one_line
from core_rules.text.phrases import amount_of, counted, first_sentence

OUTDATED = "That offer was already used or is out of date, so this press charged nothing."
_GOODS_ROOM = 1400
# With more lines of changes than this, a phone no longer shows the goods beside Confirm.
_MOST_CHANGES_IN_VIEW = 6


def preview_screen(preview: Preview, view: str = OPENING, page: int = 0, *, notice: str = "") -> Screen:
    """All that Confirm would buy and change. `view` and `page` say which list to go back to."""
    character, basket = preview.character, preview.basket
    if not basket.wishes:
        shop_again = row(button("More upgrades", Route.SHOP(character.id, 0)))
        return Screen(f"⚠️ {notice} Your basket is empty.", shop_again, colour=AMBER)
    room = Room()
    status = room.fit(_status_lines(preview, notice), 1400)
    goods = room.fit(_single_lines(preview) if preview.is_single else _basket_lines(preview), _GOODS_ROOM)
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
    lines = [f"## {plain(goods)}\n-# {name} · {plain(price)}"]
    if description := browsing.description(basket.after, basket.offers[0].key):
        lines.append(plain(description))
    return lines


def _basket_lines(preview: Preview) -> list[str]:
    """Each purchase, with what it does under it while there is room for that."""
    basket, sheet = preview.basket, preview.basket.after
    title = f"## Basket\n-# {plain(preview.character.name)} · {counted(len(basket.wishes), 'purchase')}"
    bare, described = [], []
    for key, name in basket.names.items():
        line, about = bold(name), ""
        if entries := [entry for entry in preview.entries if entry.stat == key]:
            goods = ledger_wording.goods(entries, sheet, just_bought=True)
            line = f"{bold(goods)} · {plain(ledger_wording.cost(entries, sheet))}"
            about = first_sentence(browsing.description(sheet, key))
        bare.append(line)
        described.append(f"{line}\n-# {plain(one_line(about))}" if about else line)
    reasons = [f"💡 {plain(why)}" for why in preview.reasons]
    has_room = length("\n".join([title, *described, *reasons])) <= _GOODS_ROOM
    return [title, *(described if has_room else bare), *reasons]


def _status_lines(preview: Preview, notice: str) -> list[str]:
    basket, character = preview.basket, preview.character
    lines = [f"⚠️ {notice}"] if notice else []
    if basket.can_be_bought and len(preview.effect.changes) > _MOST_CHANGES_IN_VIEW:
        goods = ledger_wording.goods(preview.entries, basket.after, just_bought=True)
        lines.append(f"**Confirm** buys {clip(plain(goods), 120)}.")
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
