"""The topics of counters and rests."""

from collections.abc import Iterator

from core_rules.engine.game import Game
from core_rules.engine.numbers import counter_key
from core_rules.schema.counters import EMPTY, FULL, Counter
from core_rules.schema.rests import Rest
from core_rules.schema.things import Condition
from core_rules.text.phrases import SLASH, listed, sentence
from core_rules.wording.numbers import amount_in_words, formula_in_words
from core_rules.wording.scaffolding import (
    can_be_told,
)
from core_rules.wording.topics.things import how_it_comes, rest_effect


def counters_lines(game: Game) -> Iterator[str]:
    """A line for each counter."""
    for counter in game.counters:
        yield f"{counter.name}: {' '.join(counter_lines(game, counter))}"


def counter_lines(game: Game, counter: Counter) -> Iterator[str]:
    """Where a counter starts, and what moves it."""
    if counter.description:
        yield sentence(counter.description)
    yield from how_it_comes(game, counter_key(counter.id))
    start = counter.start
    if start not in (FULL, EMPTY):
        start = f"at {amount_in_words(start, game.plan)}"
    if counter.max is None:
        yield f"It starts {start}, and has no maximum."
    elif (
        can_be_told(game, counter.max)
        and (most := formula_in_words(str(counter.max), game.plan)) != counter.name
    ):
        yield f"It starts {start}, and its maximum is {most}."
    else:
        yield f"It starts {start}."
    if counter.damage:
        yield f"{SLASH}damage {counter.damage} it, and {SLASH}heal does the opposite."
    if counter.min:
        yield f"It can fall to {amount_in_words(counter.min, game.plan)}."
    names = {each.id: each.name for each in game.counters}
    if counter.absorbs:
        yield f"It takes damage before {names[counter.absorbs]} does."
    if counter.spills_into:
        yield f"Damage for which it has no room goes to {names[counter.spills_into]}."
    if counter.follows:
        yield f"It moves by itself when {names[counter.follows]} does."
    if counter.full_means:
        yield f"At its maximum: {counter.full_means}."
    if counter.track:
        others = [each.name for each in game.counters if each.track == counter.track and each is not counter]
        yield f"It shares its maximum with {listed(others)}."
    if not counter.stacks:
        yield "Gains do not add up: the higher total stays."
    if counter.consequences:
        texts = [f"{game.text_names[key]} ({amount})" for key, amount in counter.consequences.items()]
        yield f"When a hit overflows it, a consequence can absorb some: {listed(texts, 'or', most=10)}."
    for rest in game.definition.rests:
        if rest.id in counter.on_rest:
            yield f"{rest.name}: {rest_effect(game, counter, rest)}."
    if counter.down:
        yield "When it is full the character is down." if counter.fills else "At 0 the character is down."
    if not counter.reset_lowers:
        yield "A reset raises it to its start, and never lowers it."
    if counter.gm_gives:
        yield "Only a GM raises it."


def rest_lines(game: Game, rest: Rest) -> Iterator[str]:
    """What a rest does to each counter and condition."""
    yield sentence(f"{rest.name}: {rest.description or 'a rest'}") + f" {SLASH}rest takes it."
    if not rest.while_down:
        yield "A character who is down cannot take it."
    recovering: list[Counter | Condition] = [*game.counters, *game.definition.conditions]
    by_effect: dict[str, dict[str, None]] = {}
    for each in recovering:
        if rest.id in each.on_rest:
            by_effect.setdefault(rest_effect(game, each, rest), {})[each.name] = None
    for effect, names in by_effect.items():
        yield f"{listed(list(names), most=len(names))}: {effect}."
