"""The items of a game, with one for each item that another is made from."""

from collections.abc import Sequence
from itertools import islice

from core_rules import limits
from core_rules.schema.things import ITS_NAME, CatalogueItem
from core_rules.text.cleaning import snake_case


def catalogue_of(items: Sequence[CatalogueItem]) -> list[CatalogueItem]:
    """The plain items come first. It stops just past the limit, which the audit then reports."""
    plain = [item for item in items if not item.made_from]
    made = (
        _made(pattern, base)
        for pattern in items
        if pattern.made_from
        for base in plain
        if not {base.id, *base.tags}.isdisjoint(pattern.made_from)
    )
    return [*plain, *islice(made, limits.CATALOGUE + 1)]


def _made(pattern: CatalogueItem, base: CatalogueItem) -> CatalogueItem:
    """It has the pattern's price. The only one keeps the pattern's name, and several have its id as a tag."""
    name, key, tags = pattern.name, pattern.id, (*base.tags, *pattern.tags)
    if pattern.made_from != (base.id,):
        name = (pattern.called or f"{pattern.name} ({ITS_NAME})").replace(ITS_NAME, base.name)
        key, tags = snake_case(name), (*tags, pattern.id)
    also = [each.replace(ITS_NAME, other) for each in pattern.also for other in (base.name, *base.also)]
    also += [name.replace(base.name, each) for each in base.also if base.name in name]
    adds = dict(base.adds)
    for target, amount in pattern.adds.items():
        adds[target] = _sum(adds[target], amount) if target in adds else amount
    actions = [
        action.model_copy(update={"name": name}) if action.name == owner.name else action
        for owner in (base, pattern)
        for action in owner.actions
    ]
    keys = {
        "name": name,
        "id": key,
        "also": tuple(also),
        "description": f"{pattern.description} {base.description}".strip(),
        "tags": tags,
        "equip": base.equip or pattern.equip,
        "adds": adds,
        "rolls": (*base.rolls, *pattern.rolls),
        "actions": tuple(actions),
    }
    for table in ("facts", "at_least", "becomes", "gives"):
        keys[table] = getattr(base, table) | getattr(pattern, table)
    return pattern.model_copy(update=keys)


def _sum(first: int | str, second: int | str) -> int | str:
    if isinstance(first, int) and isinstance(second, int):
        return first + second
    return f"({first}) + {second}" if isinstance(second, int) else f"({first}) + ({second})"
