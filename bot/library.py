"""Which version of a game applies: the bundled or uploaded file, house rules on top, and old versions."""

import json
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from bot.records import Server
from bot.storage import servers
from bot.storage.store import Store
from core_rules import house_rules
from core_rules.errors import Refusal
from core_rules.game import Game
from core_rules.game_file import bundled_games
from core_rules.names import pick


class GameCache:
    """Parsed games by their content, so an entry can never be stale or belong to the wrong server."""

    def __init__(self, size: int = 128) -> None:
        self._games: OrderedDict[str, Game] = OrderedDict()
        self._size = size

    def get(self, key: str, make: Callable[[], Game]) -> Game:
        game = self._games.get(key) or make()
        self._games[key] = game
        self._games.move_to_end(key)
        if len(self._games) > self._size:
            self._games.popitem(last=False)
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
        return self.cache.get(game.digest + json.dumps(house), lambda: house_rules.apply(game, house))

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
