"""Mistakes in counters and rests, apart from those in their formulas."""

from collections.abc import Iterator

from core_rules.engine.game import Game
from core_rules.rulebook.dice_audit import unrollable
from core_rules.rulebook.mistakes import Mistake, repeated, unknown
from core_rules.schema.counters import EMPTY, Counter
from core_rules.schema.rests import ALL
from core_rules.text.cleaning import name_key


def counter_mistakes(game: Game) -> Iterator[Mistake]:
    counters = {counter.id: counter for counter in game.counters}
    rests = game.definition.rests
    yield from repeated("counters", [counter.id for counter in game.counters])
    yield from repeated("rests", [rest.id for rest in rests]) or repeated(
        "rests", [name_key(each.name) for each in rests]
    )
    for counter in game.counters:
        place = f"counters.{counter.id}"
        yield from _ends(place, counter)
        yield from _links(place, counter, counters)
        yield from _track(place, counter, counters)
        yield from unknown(f"{place}.consequences", counter.consequences, game.text_names)
        yield from _on_rest(f"{place}.on_rest", counter.on_rest, game)
    for condition in game.conditions.values():
        yield from _on_rest(f"conditions.{condition.id}.on_rest", condition.on_rest, game)
        yield from unknown(f"conditions.{condition.id}.outlasts", condition.outlasts, condition.on_rest)


def _links(place: str, counter: Counter, counters: dict[str, Counter]) -> Iterator[Mistake]:
    links = {"spills_into": counter.spills_into, "absorbs": counter.absorbs, "follows": counter.follows}
    for key, target in links.items():
        if target is None:
            continue
        if target not in counters:
            yield from unknown(f"{place}.{key}", [target], counters)
        elif target == counter.id:
            yield Mistake(f"{place}.{key}", "it names the counter itself. Name another.")
        elif not counters[target].damage:
            yield Mistake(
                f"{place}.{key}", f'{counters[target].name} takes no damage. Give it damage = "lowers".'
            )
    if counter.spills_into and (counter.absorbs or not counter.damage):
        yield Mistake(
            f"{place}.spills_into", "only a counter that takes damage, and absorbs none, can spill."
        )
    if (counter.follows is None) != (counter.on_damage is None and counter.on_gain is None):
        yield Mistake(
            f"{place}.follows", "it goes together with on_damage or on_gain. Give both, or neither."
        )
    if counter.consequences and not counter.damage:
        yield Mistake(f"{place}.consequences", 'it takes no damage. Add damage = "lowers" or "fills".')
    following: Counter | None = counters.get(counter.spills_into or "")
    for _ in counters if following is not counter else ():
        following = counters.get(following.spills_into or "") if following else None
        if following is counter:
            yield Mistake(f"{place}.spills_into", "damage would spill in a circle. Remove one spills_into.")
            return


def _track(place: str, counter: Counter, counters: dict[str, Counter]) -> Iterator[Mistake]:
    if counter.track is None:
        return
    first, *others = [each for each in counters.values() if each.track == counter.track]
    if not others:
        yield Mistake(f"{place}.track", "no other counter is on this track. Check its spelling.")
    if not counter.fills or counter.start != EMPTY:
        yield Mistake(f"{place}.track", 'a counter on a track starts empty, and has damage = "fills".')
    elif (counter.max, counter.down) != (first.max, first.down):
        yield Mistake(f"{place}.track", f"give it the same max and down as {first.name}, which shares it.")


def _on_rest(place: str, on_rest: dict[str, int | str], game: Game) -> Iterator[Mistake]:
    if on_rest and not game.definition.rests:
        yield Mistake(place, "the game has no rests. Add a [[rests]] entry with that name.")
        return
    yield from unknown(place, on_rest, [rest.id for rest in game.definition.rests])
    for rest, amount in on_rest.items():
        if isinstance(amount, int) and amount < 1:
            yield Mistake(f"{place}.{rest}", f'must be at least 1, or "{ALL}".')
        elif isinstance(amount, str) and amount != ALL:
            yield from unrollable(f"{place}.{rest}", amount)


def _ends(place: str, counter: Counter) -> Iterator[Mistake]:
    if counter.max is None and counter.starts_full:
        yield Mistake(f"{place}.start", "a counter with no max cannot be full. Add a max.")
    if counter.max is None and counter.fills:
        yield Mistake(f"{place}.damage", "a counter with no max cannot fill. Add a max.")
    if counter.fills and counter.starts_full:
        yield Mistake(f"{place}.start", 'damage cannot fill what starts full. Write start = "empty".')
    if counter.down and counter.damage is None:
        yield Mistake(f"{place}.down", 'say which end means down: add damage = "lowers" or "fills".')
    if counter.damage == "lowers" and counter.start in (EMPTY, 0) and not (counter.absorbs or counter.min):
        yield Mistake(f"{place}.start", "damage cannot lower what starts empty. Give it a start.")
    if isinstance(counter.max, int) and counter.max < 1:
        yield Mistake(f"{place}.max", "must be at least 1. Leave it out for no maximum.")
    if isinstance(counter.start, int) and counter.start < 0:
        yield Mistake(f"{place}.start", "a start cannot be negative.")
    if isinstance(counter.start, int) and isinstance(counter.max, int) and counter.start > counter.max:
        yield Mistake(f"{place}.start", f"{counter.start:,} is above its max of {counter.max:,}.")
    if isinstance(counter.min, int) and counter.min > 0:
        yield Mistake(f"{place}.min", "must be below 0. Leave it out for a counter that stops at 0.")
    if counter.min and counter.fills:
        yield Mistake(f"{place}.min", "a counter that fills cannot go below zero. Remove min.")
