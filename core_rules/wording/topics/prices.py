"""What is sold in play, and who pays less."""

import ast
from collections.abc import Iterable, Iterator
from itertools import islice

from core_rules.engine.game import Game
from core_rules.schema.extras import Upgrade
from core_rules.schema.steps import Option
from core_rules.text.phrases import amount_of, listed
from core_rules.wording.formulas import FormulaWords

_MOST_DISCOUNTS_LISTED = 200
_WORDS = {
    "score": "score is the score before buying",
    "new_score": "new score is the score after buying",
    "cost": "cost is what it would cost at creation",
}


def working_discounts(game: Game, option: Option) -> dict[str, int]:
    """Those that still save something, now that a house rule may have lowered the standard price."""
    return {key: price for key, price in option.discounts.items() if _saves(game.upgrade_of[key], price)}


def prices_lines(game: Game) -> Iterator[str]:
    """Every upgrade, then the discounts."""
    if not game.upgrades:
        yield f"Nothing is sold for {game.xp_name}."
    for upgrade in game.upgrades:
        line = price_line(game, upgrade)
        names = [game.plan.name_of(each) for each in upgrade.stats]
        if not names[0].startswith(upgrade.name) or len(names) > 1:
            line += f" For {listed(names)}."
        yield line
    options = discounting_options(game)
    discounts = (line for key in game.upgrade_of for line in discount_lines(game, options, key))
    yield from islice(discounts, _MOST_DISCOUNTS_LISTED)
    if next(discounts, None):
        yield "There are more discounts. Each stat's topic lists all of its own."


def price_line(game: Game, upgrade: Upgrade) -> str:
    """What one purchase gives and costs, and how far purchases can go."""
    text = f"{upgrade.name} {upgrade.amount:+}: {_price(game, upgrade)}."
    if upgrade.pool:
        text += f" It is paid from {listed([game.plan.name_of(each) for each in upgrade.pool], 'or')}."
    if upgrade.limit is not None:
        text += f" At most {upgrade.limit} above the score at creation."
    if upgrade.max is not None:
        text += f" Purchases stop at {upgrade.max}."
    if upgrade.past_max:
        text += f" {listed([game.plan.name_of(each) for each in upgrade.past_max])} can go past that."
    return text


def discounting_options(game: Game) -> list[Option]:
    """The options that can be picked and that have any discount."""
    return [option for step in game.choice_steps for option in step.allowed_options if option.discounts]


def discount_lines(game: Game, options: Iterable[Option], key: str) -> Iterator[str]:
    """Which of these options pay less for a number."""
    for option in options:
        price = option.discounts.get(key)
        if price is not None and _saves(game.upgrade_of[key], price):
            yield f"{option.name} pays {price:,} for {game.names[key]}."


def _saves(upgrade: Upgrade, price: int) -> bool:
    return not isinstance(upgrade.price, int) or price < upgrade.price


def _price(game: Game, upgrade: Upgrade) -> str:
    price, unit = upgrade.price, game.xp_name
    if upgrade.pool:
        unit = game.plan.pools[upgrade.pool[0]].unit or "points"
    if isinstance(price, int):
        return amount_of(price, unit)
    if isinstance(price, dict):
        return ", ".join(f"{amount_of(each, unit)} to reach {score}" for score, each in sorted(price.items()))
    if price == "cost":
        return f"as many {unit} as it would cost at creation"
    text = _formula_price(game.plan.formula(price).tree, FormulaWords(game.plan), unit)
    if meanings := [_WORDS[name] for name in game.plan.formula(price).names if name in _WORDS]:
        text += f", where {listed(meanings)}"
    return text


def _formula_price(price: ast.expr, words: FormulaWords, unit: str) -> str:
    """Such as "2,000 XP with Outlaw, otherwise 2,500 XP"."""
    if not isinstance(price, ast.IfExp):
        return f"{words.of(price)} {unit}"
    joint = "" if isinstance(price.orelse, ast.IfExp) else "otherwise "
    then, otherwise = (_formula_price(each, words, unit) for each in (price.body, price.orelse))
    return f"{then} with {words.condition(price.test)}, {joint}{otherwise}"
