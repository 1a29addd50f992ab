"""Sharing something scarce between servers."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class FairQueue:
    """Hands out places to one server after another, so a long queue delays only the server that made it.

    Work that belongs to no server queues under None.
    """

    def __init__(self, places: int, places_per_server: int) -> None:
        self._free = places
        self._places_per_server = places_per_server
        self._held: Counter[int | None] = Counter()
        self._waiting: dict[int | None, deque[asyncio.Future[None]]] = {}  # the next to be served is first

    @asynccontextmanager
    async def place(self, server_id: int) -> AsyncIterator[None]:
        """Hold a place for the length of a block."""
        await self.acquire(server_id)
        try:
            yield
        finally:
            self.release(server_id)

    async def acquire(self, server_id: int | None) -> None:
        """Wait for a place, which the caller must release. Holds none if it is cancelled."""
        place = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(server_id, deque()).append(place)
        self._hand_out()
        try:
            await place
        except asyncio.CancelledError:
            if not place.cancelled():  # it was granted at the same moment
                self.release(server_id)
            raise

    def release(self, server_id: int | None) -> None:
        """Give a place back. That server's other work goes behind every other server's."""
        self._free += 1
        self._held[server_id] -= 1
        if not self._held[server_id]:
            del self._held[server_id]
        if server_id in self._waiting:
            self._waiting[server_id] = self._waiting.pop(server_id)
        self._hand_out()

    def _hand_out(self) -> None:
        for server_id, queue in list(self._waiting.items()):
            if not self._free:
                return
            while queue and self._free and self._held[server_id] < self._places_per_server:
                place = queue.popleft()
                if not place.cancelled():
                    place.set_result(None)
                    self._free -= 1
                    self._held[server_id] += 1
            if not queue:
                del self._waiting[server_id]
