"""What the process remembers about games. Keys name content, so no entry is stale or another server's."""

import asyncio
from typing import Self

from cachetools import LRUCache
from pydantic import BaseModel, ConfigDict

from bot.games.building import Builder
from core_rules.engine.game import Game
from core_rules.files.add_on_file import Extended, Misfits
from core_rules.rulebook.add_ons import AddOn

# Room for a server's 20 uploads at their largest.
GAME_BYTES = 72_000_000
TOPIC_NAME_BYTES = 4_000_000
LISTINGS = 5_000
ADD_ON_BYTES = 8_000_000

# A compiled game takes this much for each character of its JSON, and this much more for each number.
_BYTES_PER_JSON_CHARACTER = 13
_BYTES_PER_STAT = 2_000
_BYTES_PER_STRING = 64


class Listing(BaseModel):
    """What a menu shows of a game. It is read from the game's JSON without checking the rest."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    id: str
    name: str
    description: str = ""

    @classmethod
    def of(cls, game: Game) -> Self:
        """The listing of a game that is already parsed."""
        return cls(id=game.id, name=game.name, description=game.description)


class GameCache:
    """Each part forgets what was used longest ago. The small parts outlast the games that they describe."""

    def __init__(self, game_bytes: int = GAME_BYTES) -> None:
        self.games = LRUCache[str, Game](game_bytes, getsizeof=_game_bytes)
        self.topic_names = LRUCache[str, list[str]](TOPIC_NAME_BYTES, getsizeof=_name_bytes)
        self.listings = LRUCache[str, Listing](LISTINGS)
        self.add_ons = LRUCache[str, AddOn](ADD_ON_BYTES, getsizeof=_add_on_bytes)
        self.made_from = LRUCache[str, str](LISTINGS)
        """The digest of the game that a file, add-ons and house rules give, so that it is held only once."""
        self.misfits = LRUCache[str, Misfits](LISTINGS)
        self.searches: dict[str, asyncio.Future[Extended]] = {}
        """Those for misfits that are under way."""
        self.builder = Builder()

    def keep(self, key: str, game: Game) -> Game:
        """Remember a game, unless it alone would overfill the cache. Gives the game."""
        if _game_bytes(game) <= self.games.maxsize:
            self.games[key] = game
        return game


def _game_bytes(game: Game) -> int:
    return len(game.as_json) * _BYTES_PER_JSON_CHARACTER + len(game.names) * _BYTES_PER_STAT


def _add_on_bytes(add_on: AddOn) -> int:
    return len(add_on.source) * _BYTES_PER_JSON_CHARACTER


def _name_bytes(names: list[str]) -> int:
    return sum(len(name) + _BYTES_PER_STRING for name in names)
