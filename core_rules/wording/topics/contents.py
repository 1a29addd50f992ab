"""Which topics a game has, and in what order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from core_rules.engine.game import Game
from core_rules.schema.extras import Ruling
from core_rules.text.cleaning import fold
from core_rules.text.searching import word_starts
from core_rules.wording.topics.checks import check_lines
from core_rules.wording.topics.counters import counter_lines, counters_lines, rest_lines
from core_rules.wording.topics.options import option_lines
from core_rules.wording.topics.pools import pool_lines, table_lines
from core_rules.wording.topics.prices import prices_lines
from core_rules.wording.topics.stats import StatTopics
from core_rules.wording.topics.steps import overview_lines, side_topics, step_lines
from core_rules.wording.topics.swaps import swaps_lines
from core_rules.wording.topics.things import thing_topics

Wording = Callable[[], Iterable[str]]

# Every game answers to these names, so that a reader is never sent to another game's topic.
_WHEN_ABSENT = {
    "House rules": "This server has no house rules for this game.",
    "Quick sets": "This game has no quick sets.",
    "Derived stats": "This game has no derived stats.",
    "Rulings": "This game has no rulings.",
}


@dataclass
class Topic:
    """A name, with lines that are worded only when they are first read."""

    name: str
    wordings: list[Wording] = field(default_factory=list)

    @cached_property
    def lines(self) -> list[str]:
        """The topic's sentences, in plain text."""
        return [line for wording in self.wordings for line in wording() if line]


def topics(game: Game, house_rules: Sequence[str] = ()) -> list[Topic]:
    """Every topic, the overview first. `house_rules` has a line for each that the table has set."""
    merged: dict[str, Topic] = {}
    for name, wording in _wordings(game, house_rules):
        merged.setdefault(fold(name), Topic(name)).wordings.append(wording)
    for name, line in _WHEN_ABSENT.items():
        merged.setdefault(fold(name), Topic(name, [partial(list, [line])]))
    return list(merged.values())


def lines_mentioning(typed: str, topic: Topic) -> list[str]:
    """The topic's lines in which each typed word starts a word."""
    has_them_all = word_starts(typed)
    # One look at the whole rules out most topics, and costs much less than a look at each line.
    if not has_them_all("\n".join(topic.lines)):
        return []
    return list(filter(has_them_all, topic.lines))


def _wordings(game: Game, house_rules: Sequence[str]) -> Iterator[tuple[str, Wording]]:
    """Each topic's name, with the function that words it. Posted buttons hold positions in this order."""
    stats = StatTopics(game)
    yield "Overview", partial(overview_lines, game)
    if house_rules:
        yield "House rules", partial(list, house_rules)
    for step in game.steps:
        yield step.name, partial(step_lines, game, step)
        for name, lines in side_topics(game, step).items():
            yield name, partial(list, lines)
    if game.definition.derived:
        yield "Derived stats", stats.all_derived
    yield "Prices", partial(prices_lines, game)
    yield "Checks", partial(check_lines, game)
    if game.counters:
        yield "Counters", partial(counters_lines, game)
    if game.definition.rulings:
        yield "Rulings", lambda: [f"{ruling.name}: {ruling.text}" for ruling in game.definition.rulings]
    yield "Overview", lambda: [game.definition.credit]
    yield from _named_things(game, stats)
    yield from thing_topics(game)
    for rest in game.definition.rests:
        for name in ("Rests", rest.name):
            yield name, partial(rest_lines, game, rest)
    if game.definition.swaps:
        yield "Swaps", partial(swaps_lines, game)


def _named_things(game: Game, stats: StatTopics) -> Iterator[tuple[str, Wording]]:
    for pool in game.pools:
        yield pool.name, partial(pool_lines, game, pool)
    for table in game.definition.tables:
        yield table.name, partial(table_lines, game, table)
    for counter in game.counters:
        yield counter.name, partial(counter_lines, game, counter)
    for step in game.scored_steps:
        for stat in step.all_stats:
            yield stat.name, partial(stats.stat, step, stat)
    for group in game.averages:
        yield group.name, partial(stats.average, group)
    for derived in game.definition.derived:
        yield derived.name, partial(stats.derived, derived)
    for choice in game.choice_steps:
        for option in choice.options:
            yield option.name, partial(option_lines, game, choice, option)
    for ruling in game.definition.rulings:
        yield ruling.name, partial(_ruling_lines, ruling)


def _ruling_lines(ruling: Ruling) -> list[str]:
    return [f"Ruling: {ruling.text}"]
