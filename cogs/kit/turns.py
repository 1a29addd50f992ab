"""Making interactions about one thing wait for each other."""

import asyncio
from weakref import WeakValueDictionary


class Turn(asyncio.Lock):
    """Use it with `async with`."""

    edits = 0
    """For a message, how often those who held the turn have edited it."""


class Turns:
    """A lock for each Discord id, kept only while somebody holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, Turn] = WeakValueDictionary()

    def of(self, key: int) -> Turn:
        """The lock for a message or a person."""
        return self._locks.setdefault(key, Turn())
