"""The running application, without Discord."""

import time
from collections.abc import Callable
from random import Random, SystemRandom
from typing import ParamSpec, TypeVar

from sqlalchemy import Connection

from bot.host.metrics import Metrics
from bot.library import GameCache
from bot.records import Actor, Notice
from bot.request import Request, UseCase
from bot.settings import Settings
from bot.storage import servers
from bot.storage.database import Database
from bot.storage.migrate import migrate
from bot.storage.store import Store
from bot.throttle import Throttle

P = ParamSpec("P")
T = TypeVar("T")


class App:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database_url)
        self.rng: Random = SystemRandom()
        self.clock: Callable[[], float] = time.time
        self.metrics = Metrics()
        self.throttle = Throttle(settings.costly_per_minute)
        self.thread_throttle = Throttle(settings.costly_per_minute)
        self._games = GameCache()

    async def start(self) -> None:
        await migrate(self.database.url)
        await self.database.write(lambda _: None)  # switches a new SQLite file to WAL

    async def close(self) -> None:
        await self.database.close()

    async def run(
        self, actor: Actor, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> tuple[T, list[Notice]]:
        """Run a use case in one transaction. Gives its result and what it wants announced."""

        def work(connection: Connection) -> tuple[T, list[Notice]]:
            store = Store(connection, actor.server_id)
            server = servers.lock(store) if use_case.writes else servers.load(store)
            request = Request(actor, store, server, self._games, int(self.clock()), self.rng)
            return use_case.run(request, *args, **kwargs), request.notices

        if use_case.writes:
            return await self.database.write(work, actor.server_id)
        return await self.database.read(work, actor.server_id)
