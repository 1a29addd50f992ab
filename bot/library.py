"""Which version of a game applies: the bundled or uploaded file, house rules on top, and old versions."""

import json
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from threading import Lock
from typing import Generic, TypeVar

from bot.records import Character, Server
from bot.storage import servers
from bot.storage.store import Store
from core_rules.errors import Refusal
from core_rules.files.game_file import bundled_games
from core_rules.game.definition import Game
from core_rules.rulebook import house_rules
from core_rules.rulebook.topics import Topic, topics
from core_rules.text.names import pick

T = TypeVar("T")


class _Recent(Generic[T]):
    def __init__(self, size: int) -> None:
        self._kept: OrderedDict[str, T] = OrderedDict()
        self._size = size
        self._lock = Lock()

    def get(self, key: str, make: Callable[[], T]) -> T:
        value = self._kept.get(key) or make()
        with self._lock:  # on SQLite, use cases run in several threads
            self._kept[key] = value
            self._kept.move_to_end(key)
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)
        return value


class GameCache(_Recent[Game]):
    """Parsed games by their content, so an entry can never be stale or belong to the wrong server."""

    def __init__(self, size: int = 128) -> None:
        super().__init__(size)
        self.topics = _Recent[list[Topic]](size)


def _under(game: Game, house: Mapping[str, house_rules.Value]) -> Game:
    try:
        return house_rules.apply(game, house)
    except Refusal:  # a release changed a bundled game under them; the server must stay usable
        return game


@dataclass(frozen=True)
class Library:
    store: Store
    server: Server
    cache: GameCache

    def version(self, digest: str) -> Game:
        def load() -> Game:
            game = Game.model_validate_json(servers.version_definition(self.store, digest))
            # A later release may add keys to the model; the version still goes by its stored digest.
            vars(game)["digest"] = digest
            return game

        return self.cache.get(digest, load)

    def standard(self, game_id: str) -> Game | None:
        """The game as its file has it."""
        digest = self.server.uploads.get(game_id)
        return self.version(digest) if digest else bundled_games().get(game_id)

    def current(self, game_id: str) -> Game | None:
        """The game as this server plays it now."""
        game, house = self.standard(game_id), self.server.house_rules.get(game_id)
        if game is None or not house:
            return game
        return self.cache.get(game.digest + json.dumps(house), lambda: _under(game, house))

    def latest_for(self, character: Character) -> Game | None:
        """The current version of a character's game, or if the server lacks it, the last one played."""
        last = character.last_rules_digest
        return self.current(character.game_id) or (self.version(last) if last else None)

    def topics(self, game: Game) -> list[Topic]:
        """A game's rules in words. Autocomplete asks for every game's at each keystroke."""
        standard = self.standard(game.id) or game
        return self.cache.topics.get(game.digest + standard.digest, lambda: topics(game, standard))

    def installed(self) -> dict[str, Game]:
        games = filter(None, map(self.current, {*bundled_games(), *self.server.uploads}))
        return {game.id: game for game in sorted(games, key=lambda game: (game.name.casefold(), game.id))}

    def offered(self) -> dict[str, Game]:
        installed = self.installed()
        return {
            key: game for key, game in installed.items() if key not in self.server.hidden_games
        } or installed

    def default(self) -> Game | None:
        offered = self.offered()
        return (
            next(iter(offered.values())) if len(offered) == 1 else offered.get(self.server.default_game or "")
        )

    def find(self, typed: str, *, offered_only: bool = False) -> Game:
        games = self.installed()
        key = typed if typed in games else pick(typed, {k: [g.name, k] for k, g in games.items()}, "game")
        if offered_only and key not in self.offered():
            raise Refusal(
                f"{games[key].name} is not offered on this server. An admin can offer it in /setup."
            )
        return games[key]
