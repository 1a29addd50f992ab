"""The topics of features, items, conditions and the actions that everyone has."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from core_rules.engine.game import Game
from core_rules.engine.plan import Plan
from core_rules.schema.belongings import Slot
from core_rules.schema.counters import EMPTY, FULL, Counter
from core_rules.schema.rests import ALL, Rest
from core_rules.schema.things import Action, CatalogueItem, Condition, Feature, Thing
from core_rules.text.phrases import SLASH, listed, sentence
from core_rules.wording.numbers import amount_in_words, condition_in_words
from core_rules.wording.scaffolding import (
    can_be_told,
    is_described,
    is_scaffolding,
    shown_facts,
    shown_names,
    trusts_descriptions,
)
from core_rules.wording.terms import additions
from core_rules.wording.things import action_line, contents_line, facts_line, thing_lines

LISTS = ("Features", "Items", "Conditions", "Actions", "Money")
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
            yield title, partial(_names, game, things)
    for action in definition.actions:
        if action.each and not action.description:  # the topic of each thing that offers it says more
            continue
        for title in ("Actions", action.name):
            yield title, partial(_action_lines, game, action)
    patterns = [item for item in definition.items if item.id not in game.items]
    for thing in (*definition.features, *game.catalogue, *patterns, *definition.conditions):
        if not is_scaffolding(game, thing.id):
            yield thing.name, partial(_lines, game, thing)
    if definition.coins:
        for title in dict.fromkeys(["Money", *(coin.name for coin in definition.coins)]):
            yield title, partial(_money_lines, game)
    for slot in definition.slots:
        for title in ("Items", slot.name):
            yield title, partial(map, partial(_slot_line, game.plan), [slot])


def how_it_comes(game: Game, key: str) -> Iterator[str]:
    """What gives a feature, item, condition or counter, and what it waits for."""
    number = game.plan.numbers[key]
    givers = shown_names(game, (source.key for source, _ in game.plan.gifts.get(key, ())))
    if others := [name for name in givers if name != number.name]:
        yield f"It comes with {listed(others, 'or')}."
    if number.when and can_be_told(game, number.when):
        yield f"Only with: {condition_in_words(number.when, game.plan)}."


def effect_lines(game: Game, thing: Thing) -> Iterator[str]:
    """Its facts and, unless its description says so, all that it does apart from what it adds."""
    if is_described(game, thing.description):
        yield facts_line(shown_facts(game, thing))
    else:
        yield from thing_lines(shown_facts(game, thing) if trusts_descriptions(game) else thing, game.plan)


def _action_lines(game: Game, action: Action) -> Iterator[str]:
    if is_described(game, action.description):
        yield sentence(f"{action.name}: {action.description}")
    else:
        yield action_line(action, game.plan)


def _names(game: Game, things: tuple[Thing, ...]) -> Iterator[str]:
    names = list(dict.fromkeys(thing.name for thing in things if not is_scaffolding(game, thing.id)))
    for start in range(0, len(names), _NAMES_ON_A_LINE):
        yield ", ".join(names[start : start + _NAMES_ON_A_LINE])


def rest_effect(game: Game, recovering: Counter | Condition, rest: Rest) -> str:
    """What a rest does to a counter or a condition."""
    amount = recovering.on_rest[rest.id]
    if amount != ALL and not can_be_told(game, amount):
        return "recovered by some characters"
    words = "" if amount == ALL else amount_in_words(amount, game.plan)
    if amount in game.features:
        words = f"1 with {words}"
    if isinstance(recovering, Condition):
        return f"down by {words}" if words else "ended"
    if words:
        return f"{'down' if recovering.fills else 'up'} by {words}"
    return {FULL: "refilled", EMPTY: "cleared"}.get(str(recovering.start), "reset")


def _money_lines(game: Game) -> Iterator[str]:
    *larger, smallest = game.currency.coins.values()
    for coin in larger:
        yield f"1 {coin.name} is worth {coin.worth:,} {smallest.name}."
    for coin in (*larger, smallest):
        if coin.start:
            yield f"A new character's {coin.name}: {amount_in_words(coin.start, game.plan)}."
    yield (
        f"{SLASH}item add takes sums such as +5 {smallest.name} or -5 {smallest.name}, "
        f"and {SLASH}item buy pays prices."
    )


def _slot_line(plan: Plan, slot: Slot) -> str:
    return f"{slot.name}: at most {amount_in_words(slot.max, plan)} can be equipped at once."


def _lines(game: Game, thing: Thing) -> Iterator[str]:
    plan = game.plan
    yield sentence(f"{_kind(thing)}: {thing.description}" if thing.description else _kind(thing))
    if thing.id in plan.numbers:
        yield from how_it_comes(game, thing.id)
    else:
        yield f"It can be {listed([plan.name_of(key) for key in plan.members[thing.id]], 'or')}."
    if isinstance(thing, CatalogueItem):
        if thing.name in game.price_list:
            yield f"Its price is {game.price_list[thing.name]}."
        elif isinstance(thing.price, int):
            yield f"Its price is {thing.price:,}."
        if thing.contents:
            yield contents_line(thing, plan)
        if thing.equip:
            yield "It counts only while it is equipped."
        slots = [slot for slot in game.definition.slots if slot.tag in thing.tags and slot.name != thing.name]
        yield from (_slot_line(plan, slot) for slot in slots)
    if is_described(game, thing.description):
        yield from effect_lines(game, thing)
        return
    if added := additions(thing.adds, plan):
        yield f"Gives {listed(added)}."
    yield from effect_lines(game, thing)
    if isinstance(thing, Condition) and thing.ends_when:
        yield f"It ends with: {condition_in_words(thing.ends_when, plan)}."
    if isinstance(thing, Condition) and thing.on_damage:
        check, difficulty = (
            plan.name_of(thing.on_damage.check),
            amount_in_words(thing.on_damage.difficulty, plan),
        )
        yield f"Damage calls for {check} against {difficulty}, and a failure ends it."
    for rest in game.definition.rests:
        if isinstance(thing, Condition) and rest.id in thing.on_rest:
            yield f"{rest.name}: {rest_effect(game, thing, rest)}."


def _kind(thing: Thing) -> str:
    if isinstance(thing, Condition):
        return "A condition" if thing.max == 1 else f"A condition with {thing.max} levels"
    return "A feature" if isinstance(thing, Feature) else "An item"
