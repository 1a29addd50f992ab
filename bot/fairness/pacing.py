"""Long work on the event loop, done so that other servers' players are served in between."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

_WORK_SECONDS = 0.004
_LONGEST_REST_SECONDS = 0.03


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with a rest whenever making or using them has taken a few milliseconds.

    Use it outside any transaction: a rest would keep that transaction open.
    """
    rested_at = time.perf_counter()
    for item in items:
        yield item
        worked = time.perf_counter() - rested_at
        if worked > _WORK_SECONDS:
            # As long as the work: another request needs dozens of turns of the loop, not just one.
            await asyncio.sleep(min(worked, _LONGEST_REST_SECONDS))
            rested_at = time.perf_counter()
