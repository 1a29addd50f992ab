"""Long work on the event loop, done so that other servers' players are served in between."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

_WORK_SECONDS = 0.004
# More than zero, because another request needs many turns of the loop, and its database thread the GIL.
_REST_SECONDS = 0.002


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with a rest whenever making or using them has taken a few milliseconds.

    Use it outside any transaction: a rest would keep that transaction open.
    """
    rested_at = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - rested_at > _WORK_SECONDS:
            await asyncio.sleep(_REST_SECONDS)
            rested_at = time.perf_counter()
