"""Which topics a game has, and in what order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from core_rules.engine.game import Game
from core_rules.engine.steps.step import Step
from core_rules.schema.extras import Ruling
from core_rules.schema.fields import Stat
from core_rules.text.cleaning import fold
from core_rules.text.searching import word_starts
from core_rules.wording.scaffolding import (
    is_described,
    is_scaffolding,
    trusts_descriptions,
)
from core_rules.wording.topics.checks import check_lines
from core_rules.wording.topics.counters import counter_lines, counters_lines, rest_lines
from core_rules.wording.topics.features import features_by_level
from core_rules.wording.topics.options import option_lines
from core_rules.wording.topics.pools import pool_lines, table_lines
from core_rules.wording.topics.prices import prices_lines
from core_rules.wording.topics.stats import StatTopics
from core_rules.wording.topics.steps import main_steps, overview_lines, side_topics, step_lines
from core_rules.wording.topics.swaps import swaps_lines
from core_rules.wording.topics.things import LISTS, thing_topics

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
        lines = (line for wording in self.wordings for line in wording() if line)
        return list(dict.fromkeys(lines)) if len(self.wordings) > 1 else list(lines)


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
    main = main_steps(game)
    yield from _step_topics(game, main)
    if game.definition.derived:
        yield "Derived stats", stats.all_derived
    yield "Prices", partial(prices_lines, game)
    yield "Checks", partial(check_lines, game)
    if game.counters:
        yield "Counters", partial(counters_lines, game)
    if game.definition.rulings:
        yield "Rulings", lambda: [f"{ruling.name}: {ruling.text}" for ruling in game.definition.rulings]
    yield "Overview", lambda: [game.definition.credit]
    things = list(thing_topics(game))
    yield from ((name, wording) for name, wording in things if name in LISTS)
    yield from _step_topics(game, [step for step in game.steps if step not in main])
    yield from _named_things(game, stats)
    yield from ((name, wording) for name, wording in things if name not in LISTS)
    for rest in game.definition.rests:
        for name in ("Rests", rest.name):
            yield name, partial(rest_lines, game, rest)
    if game.definition.swaps:
        yield "Swaps", partial(swaps_lines, game)


def _step_topics(game: Game, steps: Sequence[Step]) -> Iterator[tuple[str, Wording]]:
    for step in steps:
        yield step.name, partial(step_lines, game, step)
        for name, lines in side_topics(game, step).items():
            yield name, partial(list, lines)


def _named_things(game: Game, stats: StatTopics) -> Iterator[tuple[str, Wording]]:
    """Where several have one name, a description that says it all is not said again in other words."""
    told = {each.name for each in game.definition.features if is_described(game, each.description)}
    for choice in game.choice_steps:
        for option in () if is_scaffolding(game, choice.id) else choice.options:
            yield option.name, partial(option_lines, game, choice, option)
            yield option.name, partial(features_by_level, game, option.id)
            if is_described(game, option.description):
                told.add(option.name)
    for pool in () if trusts_descriptions(game) else game.pools:
        yield pool.name, partial(pool_lines, game, pool)
    for table in game.definition.tables:
        yield table.name, partial(table_lines, game, table)
    for step in game.scored_steps:
        for stat in step.all_stats:
            if stat.name not in told and not is_scaffolding(game, stat.id) and not _is_a_copy(game, stat):
                yield stat.name, partial(stats.stat, step, stat)
    for group in game.averages:
        yield group.name, partial(stats.average, group)
    for derived in game.definition.derived:
        if not is_scaffolding(game, derived.id):
            yield derived.name, partial(stats.derived, derived)
    for counter in game.counters:
        if counter.name not in told:
            yield counter.name, partial(counter_lines, game, counter)
    for ruling in game.definition.rulings:
        yield ruling.name, partial(_ruling_lines, ruling)


def _ruling_lines(ruling: Ruling) -> list[str]:
    return [f"Ruling: {ruling.text}"]


def _is_a_copy(game: Game, stat: Stat) -> bool:
    """Whether an entry stands for another, whose topic will do: a spell in a book, for one."""
    numbers = game.plan.numbers
    original = numbers.get(numbers[stat.id].linked or "") if stat.id in numbers else None
    return bool(
        stat.description and original and original.thing and original.thing.description == stat.description
    )
