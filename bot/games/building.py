"""Making the games that the process will keep. A large one is made in a thread, outside any transaction.

A child process would not do: what is compiled cannot be sent back.
"""

import asyncio
from collections.abc import Callable

from bot.fairness.slow_work import SlowWork
from bot.fairness.worker import Worker
from core_rules.engine.game import Game
from core_rules.files.game_file import bundled_games
from core_rules.schema.parts import with_parts_of

# In characters of JSON. A smaller game is read, audited and compiled within about 70 ms.
_LARGE_GAME = 100_000

Builds = dict[str, asyncio.Future[Game]]
"""By a key that names what each is made from."""


class Builder:
    """Makes one game at a time, since each thread takes turns with the event loop."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._under_way: Builds = {}

    def built(self, key: str, size: int, make: Callable[[], Game], awaited: Builds) -> Game:
        """What `make` gives or raises. `awaited` outlasts the use case's runs, whatever the cache forgets."""
        if size < _LARGE_GAME:
            return make()
        if key in awaited:
            return awaited[key].result()

        async def wait(_: Worker) -> None:
            if key not in self._under_way:
                self._under_way[key] = asyncio.ensure_future(self._in_a_thread(make))
                self._under_way[key].add_done_callback(lambda _: self._under_way.pop(key))
            awaited[key] = self._under_way[key]
            await asyncio.wait([awaited[key]])

        raise SlowWork(wait)

    async def _in_a_thread(self, make: Callable[[], Game]) -> Game:
        async with self._turn:
            return await asyncio.to_thread(lambda: _compiled(_sharing_bundled_parts(make())))


def _sharing_bundled_parts(game: Game) -> Game:
    """The same game. One with a few house rules or add-ons then takes half the memory."""
    bundled = bundled_games().get(game.id)
    if bundled is None:
        return game
    return game.with_equal_definition(with_parts_of(bundled.definition, game.definition))


def prepare_bundled_games() -> None:
    """Read and compile them now, or everybody would wait for it at the first request."""
    for game in bundled_games().values():
        _compiled(game)


def _compiled(game: Game) -> Game:
    _ = game.digest, game.plan.schedule
    return game
