"""Looking up the rules that a server plays by. Each use case opens one game, since a server can have many."""

from dataclasses import dataclass

from bot.application.request import Request, reads
from bot.games.library import Listing
from bot.records.stored import Character, Status
from bot.storage.queries import characters
from bot.storage.queries.characters import Among
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.text.phrases import SLASH
from core_rules.wording.topics import Topic

MOST_MENTIONS = 25


@dataclass(frozen=True)
class ReadableGames:
    """The games that one reader can look up."""

    main: Listing | None
    """The game of their character, or else the server's default."""
    others: list[Listing]

    @property
    def games(self) -> list[Listing]:
        """All of them, the reader's own first."""
        if self.main:
            return [self.main, *self.others]
        return self.others


@dataclass(frozen=True)
class Place:
    """Where a topic is found."""

    game: Listing
    index: int
    name: str

    @property
    def label(self) -> str:
        """How autocomplete shows it."""
        return f"{self.name} ({self.game.name})"

    @property
    def value(self) -> str:
        """What autocomplete submits for it."""
        return f"{self.game.id}: {self.name}"


@dataclass(frozen=True)
class Mention:
    place: Place
    excerpt: str


@dataclass(frozen=True)
class Article:
    game: Game
    names: list[str]
    """Of all the game's topics."""
    index: int
    lines: list[str]
    games: list[Listing]
    outdated: str | None
    """The name of the reader's character, if its stats or formulas are not those described."""


@reads
def readable(request: Request) -> ReadableGames:
    """The offered games, and the reader's own whether or not it is offered."""
    games, main = request.games, None
    installed = games.listings()
    if character := _own_character(request):
        main = installed.get(character.game_id) or Listing.of(_game_of(request, character))
    elif default_id := games.default_id():
        main = installed[default_id]
    return ReadableGames(main, [each for each in games.offered_listings().values() if each != main])


@reads
def contents(request: Request, game: Listing) -> list[Place]:
    """The topics of a game that the reader can look up."""
    if game.id in request.games.listings():
        names = request.games.topic_names(game.id)
    else:
        names = [topic.name for topic in request.games.topics(_open(request, game.id))]
    return [Place(game, index, name) for index, name in enumerate(names)]


@reads
def unworded_topics(request: Request, game: Listing) -> list[Topic]:
    """A game's topics. Wording them all is long work, to be done outside the transaction."""
    return request.games.topics(_open(request, game.id))


@reads
def open_topic(request: Request, game_id: str, index: int) -> Article:
    """A topic in words. A button may ask for a position that no longer exists."""
    game = _open(request, game_id)
    found = request.games.topics(game)
    index = min(max(index, 0), len(found) - 1)
    names = [topic.name for topic in found]
    return Article(
        game, names, index, found[index].lines, readable.run(request).games, _outdated(request, game)
    )


def _open(request: Request, game_id: str) -> Game:
    character = _own_character(request)
    if character and character.game_id == game_id:
        return _game_of(request, character)
    if game_id not in request.games.offered_listings():
        raise Refusal(f"That game is no longer offered here. Run {SLASH}rules again.")
    return request.games.find(game_id)


def _own_character(request: Request) -> Character | None:
    """The one in use, or else another in play, or else the newest that is on its way into play."""
    statuses = [Status.ACTIVE, Status.PENDING, Status.DRAFT]
    mine = characters.among(request.store, Among(statuses, request.actor.user_id, npcs=False))
    with_a_game = [each for each in mine if not (each.draft and each.draft.asks_for_game)]
    return max(
        with_a_game, key=lambda each: (each.status is Status.ACTIVE, each.in_use, each.id), default=None
    )


def _game_of(request: Request, character: Character) -> Game:
    return request.games.latest_for(character) or request.games.version(character.game_digest)


def _outdated(request: Request, game: Game) -> str | None:
    character = _own_character(request)
    if character is None or character.game_id != game.id or character.status is Status.DRAFT:
        return None
    if _stats_and_formulas(request.games.version(character.game_digest)) == _stats_and_formulas(game):
        return None
    return character.name


def _stats_and_formulas(game: Game) -> dict[str, str | None]:
    return dict.fromkeys(game.names) | {each.id: each.formula for each in game.derived}
