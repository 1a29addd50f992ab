"""Looking up the rules that a server plays by."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.records import Status
from bot.request import Request, reads
from bot.storage import characters
from bot.storage.characters import Among
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.rulebook.topics import Topic
from core_rules.text.cleaning import fold
from core_rules.text.names import matches, near_misses
from core_rules.text.wording import listed, quoted


@dataclass(frozen=True)
class Article:
    game: Game
    topics: list[Topic]
    index: int
    games: list[Game]
    outdated: str | None = None
    """The name of the reader's character, if its stats or formulas are not those described."""


@dataclass(frozen=True)
class _Shelf:
    """What one reader can look up. Their own game, if they have one, comes first."""

    request: Request
    own: Game | None
    outdated: str | None = None

    @cached_property
    def games(self) -> list[Game]:
        return list((({self.own.id: self.own} if self.own else {}) | self.request.games.offered()).values())

    def article(self, game: Game, index: int) -> Article:
        found = self.request.games.topics(game)
        outdated = self.outdated if self.own and game.id == self.own.id else None
        return Article(game, found, min(max(index, 0), len(found) - 1), self.games, outdated)


@reads
def look_up(request: Request, typed: str | None) -> Article:
    """A topic in the reader's own game, or else in the one game that has it."""
    shelf = _shelf(request)
    own, games = shelf.own, shelf.games
    if typed is None or not fold(typed):
        return shelf.article(games[0], 0)
    articles = {game.id: shelf.article(game, 0) for game in games}
    spellings = {
        (game.id, index): [
            _label(game, topic),
            topic.name,
            _value(game, topic),
            *([game.name, game.id] * (index == 0)),
        ]
        for game in games
        for index, topic in enumerate(articles[game.id].topics)
    }
    found = matches(typed, spellings)
    found = [key for key in found if own and key[0] == own.id] or found
    if len(found) == 1:
        return replace(articles[found[0][0]], index=found[0][1])
    if found:
        raise Refusal(f"{quoted(typed)} could be {listed([spellings[key][0] for key in found], 'or')}.")
    near = near_misses(typed, [names[1] for names in spellings.values()])
    hint = f"Did you mean {listed(near, 'or')}?" if near else "/rules on its own lists the topics."
    raise Refusal(f"The rules have no topic called {quoted(typed)}. {hint}")


@reads
def open_topic(request: Request, game_id: str, index: int) -> Article:
    shelf = _shelf(request)
    game = next((each for each in shelf.games if each.id == game_id), None)
    if game is None:
        raise Refusal("That game is no longer offered here. Run /rules again.")
    return shelf.article(game, index)


@reads
def suggest(request: Request) -> list[tuple[str, str]]:
    return [(_label(g, t), _value(g, t)) for g in _shelf(request).games for t in request.games.topics(g)]


def _label(game: Game, topic: Topic) -> str:
    return f"{topic.name} ({game.name})"


def _value(game: Game, topic: Topic) -> str:
    return f"{game.id}: {topic.name}"


def _shelf(request: Request) -> _Shelf:
    mine = characters.among(request.store, Among([Status.ACTIVE], request.actor.user_id, npcs=False))
    active = max(mine, key=lambda each: each.in_use, default=None)
    if active is None:
        return _Shelf(request, request.games.default())
    sheet = request.sheet(active)
    same = _stats_and_formulas(sheet.made_under) == _stats_and_formulas(sheet.current)
    return _Shelf(request, sheet.current, None if same else active.name)


def _stats_and_formulas(game: Game) -> dict[str, str | None]:
    return dict.fromkeys(game.labels) | {each.id: each.formula for each in game.derived}
