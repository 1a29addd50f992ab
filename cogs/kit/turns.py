"""Making interactions about one thing wait for each other."""

import asyncio
from weakref import WeakValueDictionary


class Turns:
    """A lock for each Discord id, kept only while somebody holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def of(self, key: int) -> asyncio.Lock:
        """The lock for a message or a person. Use it with `async with`."""
        return self._locks.setdefault(key, asyncio.Lock())
