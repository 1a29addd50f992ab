"""Finding what was typed in /rules. Each game gets a transaction of its own, and others run in between."""

import re
from dataclasses import dataclass
from itertools import groupby

from bot.fairness.pacing import paced
from bot.games.library import Listing
from bot.usecases.games import rules_lookup
from bot.usecases.games.rules_lookup import MOST_MENTIONS, Mention, Place, ReadableGames
from bot.usecases.runner import Run
from core_rules.errors import Refusal
from core_rules.text.cleaning import fold
from core_rules.text.names import initials, matches, near_misses
from core_rules.text.phrases import SLASH, listed, quoted
from core_rules.wording.topics import lines_mentioning

_OPENING_LINES = 5
_LONGEST_INITIALS = 2
# Without it, "concentration" finds Concentrating, and "death saves" finds Death Save.
_ENDING = re.compile(r"(?<=\w{4})(?:ion|ing|ed|s)$", re.IGNORECASE)


@dataclass(frozen=True)
class Results:
    """Several topics for the reader to choose from."""

    typed: str
    mentions: list[Mention]
    by_name: bool
    """Whether it is their names that match, and not their text."""


async def suggest(run: Run) -> list[tuple[str, str]]:
    """Labels and values for autocomplete. Another game's topic is left out if the reader's has its name."""
    readable = await run(rules_lookup.readable)
    places = await _contents(run, readable.games)
    taken = {place.name for place in places if place.game == readable.main}
    return [
        (each.label, each.value) for each in places if each.game == readable.main or each.name not in taken
    ]


async def find(run: Run, typed: str | None) -> Place | Results:
    """The topic of that name, or else those that mention it. The reader's own game is searched first."""
    readable = await run(rules_lookup.readable)
    if typed is None or not fold(typed):
        return Place(readable.games[0], 0, "Overview")
    searched = []
    for games in _search_order(readable, typed):
        places = await _contents(run, games)
        named = _named(typed, places)
        if len(named) == 1:
            return named[0]
        if named:
            return Results(typed, await _openings(run, named), by_name=True)
        if mentions := await _mentions(run, games, typed):
            return Results(typed, mentions, by_name=False)
        searched += places
    hint = f"{SLASH}rules on its own lists the topics."
    if near := near_misses(typed, [place.name for place in searched]):
        hint = f"Did you mean {listed(near, 'or')}?"
    raise Refusal(f"The rules have no topic called {quoted(typed)}, and do not mention it. {hint}")


def _search_order(readable: ReadableGames, typed: str) -> list[list[Listing]]:
    """Text that names a game, as a topic's label and value do, is looked for in that game alone."""
    wanted = fold(typed)
    for game in readable.games:
        name = fold(game.name)
        if wanted in (game.id, name) or wanted.startswith(f"{game.id}:") or wanted.endswith(f"({name})"):
            return [[game]]
    if readable.main:
        return [[readable.main], readable.others]
    return [readable.others]


def _named(typed: str, places: list[Place]) -> list[Place]:
    spellings = {}
    for place in places:
        spellings[place] = [place.label, place.name, place.value]
        if place.index == 0:
            spellings[place] += [place.game.name, place.game.id]
    if len(typed) <= _LONGEST_INITIALS and not any(fold(place.name) == fold(typed) for place in places):
        shortened = [place for place in places if " " in place.name and initials(place.name) == typed.upper()]
        if shortened:
            return shortened
    return matches(typed, spellings) or matches(_ENDING.sub("", typed.strip()), spellings)


async def _openings(run: Run, places: list[Place]) -> list[Mention]:
    """How each of the topics starts."""
    openings = []
    for game, in_game in groupby(places[:MOST_MENTIONS], lambda place: place.game):
        topics = await run(rules_lookup.unworded_topics, game)
        async for place in paced(in_game):
            # The game may have been replaced since its topics were named.
            if place.index < len(topics):
                openings.append(Mention(place, " · ".join(topics[place.index].lines[:_OPENING_LINES])))
    return openings


async def _contents(run: Run, games: list[Listing]) -> list[Place]:
    places = []
    for game in games:
        places += await run(rules_lookup.contents, game)
    return places


async def _mentions(run: Run, games: list[Listing], typed: str) -> list[Mention]:
    """The first topics whose text has the typed words."""
    found = []
    for game in games:
        topics = await run(rules_lookup.unworded_topics, game)
        async for index, topic in paced(enumerate(topics)):
            if lines := lines_mentioning(typed, topic):
                found.append(Mention(Place(game, index, topic.name), lines[0]))
            if len(found) == MOST_MENTIONS:
                return found
    return found
