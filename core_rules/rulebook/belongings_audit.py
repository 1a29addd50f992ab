"""Mistakes in a game's coins, prices and slots."""

from collections.abc import Iterator

from core_rules import limits
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.rulebook.mistakes import Mistake, repeated, unknown
from core_rules.schema.things import ITEMS, CatalogueItem
from core_rules.text.cleaning import name_key
from core_rules.text.phrases import listed, quoted


def belongings_mistakes(game: Game) -> Iterator[Mistake]:
    definition = game.definition
    coins = definition.coins
    if coins and not any(coin.worth == 1 for coin in coins):
        yield Mistake("coins", "none is worth 1, so change could not be made. Give the smallest worth = 1.")
    if coins:
        spellings = [key for coin in coins for key in set(map(name_key, (coin.name, coin.id, *coin.also)))]
        others = {name_key(name) for key, name in game.gear_names.items() if key not in game.currency.coins}
        yield from repeated("coins", [*spellings, *others])
    for coin in coins:
        if isinstance(coin.start, int) and coin.start < 0:
            yield Mistake(f"coins.{coin.id}.start", "cannot be below 0.")
    tags = dict.fromkeys([ITEMS, *(tag for item in definition.items for tag in item.tags)])
    yield from repeated("slots", [slot.id for slot in definition.slots])
    for slot in definition.slots:
        yield from unknown(f"slots.{slot.id}.tag", [slot.tag], tags)
    plain = [item for item in definition.items if not item.made_from]
    bases = dict.fromkeys(name for item in plain for name in (item.id, *item.tags))
    loose = dict.fromkeys(item.id for item in game.catalogue if not item.contents)
    for item in game.catalogue:
        if len(item.name) > limits.ITEM_NAME or not item.id:
            text = f"{quoted(item.name)} needs a name of 1 to {limits.ITEM_NAME} letters. Change called."
            yield Mistake("items", text)
    for item in definition.items:
        yield from unknown(f"items.{item.id}.made_from", item.made_from, bases)
        yield from unknown(f"items.{item.id}.contents", item.contents, loose)
        if text := _price_mistake(game, item):
            yield Mistake(f"items.{item.id}.price", text)


def _price_mistake(game: Game, item: CatalogueItem) -> str:
    if not isinstance(item.price, str):
        return ""
    names = [coin.name for coin in game.currency.coins.values()]
    if not names:
        return f"{quoted(item.price)} is no number, and the game has no [[coins]]. Add them."
    try:
        coins = game.currency.read(item.price)
    except Refusal as refusal:
        return str(refusal)
    if coins is None:
        return f'{quoted(item.price)} is no sum of {listed(names, "or")}. Write it like "15 {names[0]}".'
    if game.currency.worth(coins) > limits.FORMULA_RESULT:
        return f"a price can be at most {limits.FORMULA_RESULT:,} of the smallest coin."
    return ""
