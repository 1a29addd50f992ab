"""The topics of counters."""

from collections.abc import Iterator

from core_rules.engine.game import Game
from core_rules.engine.numbers import counter_key
from core_rules.schema.counters import EMPTY, FULL, Counter
from core_rules.text.phrases import sentence
from core_rules.wording.numbers import amount_in_words
from core_rules.wording.topics.things import how_it_comes


def counters_lines(game: Game) -> Iterator[str]:
    """A line for each counter."""
    for counter in game.counters:
        yield f"{counter.name}: {' '.join(counter_lines(game, counter))}"


def counter_lines(game: Game, counter: Counter) -> Iterator[str]:
    """Where a counter starts, and what moves it."""
    if counter.description:
        yield sentence(counter.description)
    yield from how_it_comes(game.plan, counter_key(counter.id))
    start = counter.start
    if start not in (FULL, EMPTY):
        start = f"at {amount_in_words(start, game.plan)}"
    if counter.max is None:
        yield f"It starts {start}, and has no maximum."
    else:
        yield f"It starts {start}, and its maximum is {amount_in_words(counter.max, game.plan)}."
    if counter.damage:
        yield f"/damage {counter.damage} it, and /heal does the opposite."
    if counter.down:
        yield "When it is full the character is down." if counter.fills else "At 0 the character is down."
    if not counter.reset_lowers:
        yield "A reset raises it to its start, and never lowers it."
    if counter.gm_gives:
        yield "Only a GM raises it."
