"""The running application, without Discord."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom
from typing import ParamSpec, TypeVar

from bot.application.metrics import Metrics
from bot.application.request import Request, UseCase, WorkedOut, writes
from bot.errors import StorageError
from bot.fairness.fair_queue import FairQueue
from bot.fairness.slow_work import SlowWork
from bot.fairness.throttle import Throttle
from bot.fairness.worker import Worker
from bot.games.building import Builds
from bot.games.library import GameCache
from bot.records.stored import Actor, Notice
from bot.settings import Settings
from bot.storage.connections.database import Database
from bot.storage.maintenance import blank_start
from bot.storage.maintenance.migrate import migrate
from bot.storage.queries import characters, identity, servers, tickets
from bot.storage.queries.tickets import TicketKind
from bot.storage.store import Store

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


class App:
    def __init__(self, settings: Settings, *, beside_the_bot: bool = False) -> None:
        self.settings = settings
        self.database = Database(settings.database_url, beside_the_bot=beside_the_bot)
        self.rng: Random = SystemRandom()
        self.clock: Callable[[], float] = time.time
        self.metrics = Metrics()
        self.throttle = Throttle(settings.costly_per_minute)
        self.thread_throttle = Throttle(settings.costly_per_minute)
        self.worker = Worker()
        self.drawing = FairQueue(places=2, places_per_server=1)
        self._games = GameCache()
        self._started = False

    async def start(self) -> None:
        """Create or migrate the database, and say so if it seems to have been lost. Does this only once."""
        if self._started:
            return
        await migrate(self.database.url)
        await self.database.write(identity.establish)
        if warning := await self.database.read(partial(blank_start.warning, settings=self.settings)):
            log.error(warning)
        self._started = True

    async def close(self) -> None:
        self._started = False
        await self.database.close()

    async def run(
        self, actor: Actor, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> tuple[T, list[Notice]]:
        """Run a use case in one transaction. Gives its result and what it wants announced."""

        new_nicknames: dict[int, str] = {}
        worked_out: WorkedOut = {}
        builds: Builds = {}

        def work(store: Store) -> tuple[T, list[Notice], bool]:
            server = servers.lock(store) if use_case.writes else servers.load(store)
            request = Request(actor, store, server, self._games, int(self.clock()), self.rng)
            request.new_nicknames, request.worked_out, request.builds = new_nicknames, worked_out, builds
            return use_case.run(request, *args, **kwargs), request.notices, request.is_gm_to_remember()

        transact = self.database.write if use_case.writes else self.database.read
        while True:
            try:
                result, notices, is_new_gm = await transact(
                    lambda connection: work(Store(connection, actor.server_id)), actor.server_id
                )
                break
            except SlowWork as slow:
                await slow.do(self.worker)
        with suppress(StorageError):  # the action stands, and the next one tries again
            if new_nicknames:
                await self.run(actor, _store_nicknames, new_nicknames)
            if is_new_gm:
                await self.run(actor, _remember_gm)
        return result, notices


@writes
def _remember_gm(request: Request) -> None:
    tickets.issue(request.store, TicketKind.GM, request.actor.user_id, {}, keep=1)


@writes
def _store_nicknames(request: Request, nicknames: dict[int, str]) -> None:
    for owner_id, name in nicknames.items():
        characters.rename_owner(request.store, owner_id, name)
