"""Features, items and conditions as named numbers, and what a character has in force."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from core_rules.engine.evaluation import Evaluation
from core_rules.engine.money import Currency
from core_rules.engine.numbers import Number, Role, with_thing
from core_rules.schema.game import GameDefinition
from core_rules.schema.things import ITEMS, PRICE, CatalogueItem, Thing


class InForce(NamedTuple):
    number: Number
    """Work the thing's formulas out with `number.subject`."""
    thing: Thing
    level: int
    """Its score, quantity or level, or else 1."""


def things_in_force(evaluation: Evaluation) -> list[InForce]:
    """All that the character has and that is doing what it does, in the order of the game's file."""
    found = []
    for key in evaluation.held:
        number = evaluation.number(key)
        if number.thing is not None and (level := evaluation.in_force(key)):
            found.append(InForce(number, number.thing, level))
    places = evaluation.plan.places
    return sorted(found, key=lambda each: places.get(each.number.key, len(places)))


def numbers_of_things(game: GameDefinition, catalogue: Iterable[CatalogueItem]) -> Iterator[Number]:
    for feature in game.features:
        yield _number(feature, Role.FEATURE, "features", 1, when=feature.when)
    currency = Currency(game.coins)
    for item in catalogue:
        number = _number(item, Role.ITEM, ITEMS, None, must_be_equipped=item.equip)
        price = currency.worth(currency.price(item.price)) if isinstance(item.price, str) else item.price
        yield replace(number, facts={**number.facts, PRICE: price or 0})
    for coin in game.coins:
        yield _number(coin.as_item, Role.ITEM, "coins", None)
    for condition in game.conditions:
        yield _number(condition, Role.CONDITION, "conditions", condition.max)


def _number(
    thing: Thing,
    role: Role,
    table: str,
    highest: int | None,
    when: str | None = None,
    must_be_equipped: bool = False,
) -> Number:
    is_item = role is Role.ITEM
    number = Number(
        thing.id,
        thing.name,
        role,
        place=f"{table}.{thing.id}",
        when=when,
        highest=(highest,) if highest else (),
        subject=thing.id,
        tags=frozenset([ITEMS] if table == ITEMS else []),
        may_be_left_out=True,
        is_gear=is_item,
        must_be_equipped=must_be_equipped,
    )
    return with_thing(number, thing)
