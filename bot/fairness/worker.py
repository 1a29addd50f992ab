"""Work on a large game or file, in a child process. A thread would hold the GIL and slow every server."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import ParamSpec, TypeVar

from bot.fairness.child_process import in_a_child
from bot.fairness.fair_queue import FairQueue
from core_rules.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

# Work on a smaller game, in characters of TOML or JSON, is over before a process would have started.
LARGE_GAME = 20_000
_LARGE_FILE_BYTES = 200_000


class Worker:
    """Runs one child at a time, and only for as long as its job, so that its memory is given back."""

    def __init__(self) -> None:
        self._turn = asyncio.Semaphore()
        self._large_files = FairQueue(places=1, places_per_server=1)

    def turn_to_hold(self, file_bytes: int, server_id: int) -> AbstractAsyncContextManager[None]:
        """Servers take turns to have a large file in memory. A small one never waits."""
        if file_bytes < _LARGE_FILE_BYTES:
            return nullcontext()
        return self._large_files.place(server_id)

    async def run(self, size: int, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a pure, module-level function on a game of this size. A refusal is raised here too."""
        if size < LARGE_GAME:
            return await asyncio.to_thread(function, *args, **kwargs)
        return await self.run_apart(function, *args, **kwargs)

    async def run_apart(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """As `run`, but in a child however small the work looks."""
        job = partial(function, *args, **kwargs)
        async with self._turn:
            outcome = await in_a_child(partial(_result_or_refusal, job))
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome


def _result_or_refusal(job: Callable[[], T]) -> T | Refusal:
    try:
        return job()
    except Refusal as refusal:
        return refusal
