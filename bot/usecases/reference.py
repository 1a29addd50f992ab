"""Looking up the rules that a server plays by."""

from dataclasses import dataclass

from bot.records import Status
from bot.request import Request, reads
from bot.storage import characters
from bot.storage.characters import Among
from core_rules.errors import Refusal
from core_rules.game import Game
from core_rules.lookup import Topic
from core_rules.names import fold, listed, matches, near_misses, quoted


@dataclass(frozen=True)
class Article:
    game: Game
    topics: list[Topic]
    index: int
    games: list[Game]


@reads
def look_up(request: Request, typed: str | None) -> Article:
    """A topic in the reader's own game, or else in the one game that has it."""
    own, games = _games(request)
    if typed is None or not fold(typed):
        return _article(request, games[0], 0, games)
    articles = {game.id: _article(request, game, 0, games) for game in games}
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
        return Article(articles[found[0][0]].game, articles[found[0][0]].topics, found[0][1], games)
    if found:
        raise Refusal(f"{quoted(typed)} could be {listed([spellings[key][0] for key in found], 'or')}.")
    near = near_misses(typed, [names[1] for names in spellings.values()])
    hint = f"Did you mean {listed(near, 'or')}?" if near else "/rules on its own lists the topics."
    raise Refusal(f"The rules have no topic called {quoted(typed)}. {hint}")


@reads
def open_topic(request: Request, game_id: str, index: int) -> Article:
    _, games = _games(request)
    game = next((each for each in games if each.id == game_id), None)
    if game is None:
        raise Refusal("That game is no longer offered here. Run /rules again.")
    return _article(request, game, index, games)


@reads
def suggest(request: Request) -> list[tuple[str, str]]:
    _, games = _games(request)
    return [(_label(g, t), _value(g, t)) for g in games for t in request.games.topics(g)]


def _label(game: Game, topic: Topic) -> str:
    return f"{topic.name} ({game.name})"


def _value(game: Game, topic: Topic) -> str:
    return f"{game.id}: {topic.name}"


def _games(request: Request) -> tuple[Game | None, list[Game]]:
    """The reader's own game, if they have one, and all that they can look up, with that one first."""
    mine = characters.among(request.store, Among([Status.ACTIVE], request.actor.user_id, npcs=False))
    active = max(mine, key=lambda each: each.in_use, default=None)
    own = request.sheet(active).rules if active else request.games.default()
    return own, list((({own.id: own} if own else {}) | request.games.offered()).values())


def _article(request: Request, game: Game, index: int, games: list[Game]) -> Article:
    found = request.games.topics(game)
    return Article(game, found, min(max(index, 0), len(found) - 1), games)
