"""The topics of features, items, conditions and the actions that everyone has."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from core_rules.engine.game import Game
from core_rules.engine.plan import Plan
from core_rules.schema.things import CatalogueItem, Condition, Feature, Thing
from core_rules.text.phrases import listed, sentence
from core_rules.wording.numbers import formula_in_words
from core_rules.wording.terms import additions
from core_rules.wording.things import action_line, thing_lines

_NAMES_ON_A_LINE = 20


def thing_topics(game: Game) -> Iterator[tuple[str, Callable[[], Iterable[str]]]]:
    """A list of each kind, and then a topic for each one."""
    definition = game.definition
    kinds: dict[str, tuple[Thing, ...]] = {
        "Features": definition.features,
        "Items": definition.items,
        "Conditions": definition.conditions,
    }
    for title, things in kinds.items():
        if things:
            yield title, partial(_names, things)
    for action in definition.actions:
        for title in ("Actions", action.name):
            yield title, partial(map, partial(action_line, plan=game.plan), [action])
    for things in kinds.values():
        for thing in things:
            yield thing.name, partial(_lines, game.plan, thing)


def how_it_comes(plan: Plan, key: str) -> Iterator[str]:
    """What gives a feature, item, condition or counter, and what it waits for."""
    if givers := dict.fromkeys(source.name for source, _ in plan.gifts.get(key, ())):
        yield f"It comes with {listed(list(givers), 'or')}."
    if when := plan.numbers[key].when:
        yield f"Only with: {formula_in_words(when, plan)}."


def _names(things: tuple[Thing, ...]) -> Iterator[str]:
    for start in range(0, len(things), _NAMES_ON_A_LINE):
        yield ", ".join(thing.name for thing in things[start : start + _NAMES_ON_A_LINE])


def _lines(plan: Plan, thing: Thing) -> Iterator[str]:
    yield sentence(f"{_kind(thing)}: {thing.description}" if thing.description else _kind(thing))
    yield from how_it_comes(plan, thing.id)
    if isinstance(thing, CatalogueItem):
        if thing.price is not None:
            yield f"Its price is {thing.price:,}."
        if thing.equip:
            yield "It counts only while it is equipped."
    if added := additions(thing.adds, plan):
        yield f"Gives {listed(added)}."
    yield from thing_lines(thing, plan)


def _kind(thing: Thing) -> str:
    if isinstance(thing, Condition):
        return "A condition" if thing.max == 1 else f"A condition with {thing.max} levels"
    return "A feature" if isinstance(thing, Feature) else "An item"
