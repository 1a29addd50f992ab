"""Work on a large game or file, in a child process. A thread would hold the GIL and slow every server."""

import asyncio
import io
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from subprocess import PIPE
from typing import Any, ParamSpec, TypeVar, cast

from pydantic import BaseModel

from bot.fairness.fair_queue import FairQueue
from core_rules.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

# Work on a smaller game, in characters of TOML or JSON, is over before a process would have started.
LARGE_GAME = 20_000
_LARGE_FILE_BYTES = 200_000
_PATIENCE_SECONDS = 60


class Worker:
    """Runs one child at a time, and only for as long as its job, so that its memory is given back."""

    def __init__(self) -> None:
        self._turn = asyncio.Semaphore()
        self._large_files = FairQueue(places=1, places_per_server=1)

    @asynccontextmanager
    async def turn_to_hold(self, file_bytes: int, server_id: int) -> AsyncIterator[None]:
        """Servers take turns to have a large file in memory. A small one never waits."""
        if file_bytes < _LARGE_FILE_BYTES:
            yield
            return
        await self._large_files.acquire(server_id)
        try:
            yield
        finally:
            self._large_files.release(server_id)

    async def run(self, size: int, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a pure, module-level function on a game of this size. A refusal is raised here too."""
        job = partial(function, *args, **kwargs)
        if size < LARGE_GAME:
            return await asyncio.to_thread(job)
        async with self._turn:
            output = await _in_a_child(_pickled(job))
        outcome = pickle.loads(output)
        if isinstance(outcome, Refusal):
            raise outcome
        return cast(T, outcome)


async def _in_a_child(job: bytes) -> bytes:
    # The child imports from exactly the same places; -P keeps it from adding the working folder.
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", __name__]
    child = await asyncio.to_thread(subprocess.Popen, command, env=env, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    try:
        output, errors = await asyncio.to_thread(child.communicate, job, _PATIENCE_SECONDS)
    finally:
        child.kill()  # if the job was cancelled, or a stopping bot would wait for it
    if child.returncode:
        raise RuntimeError(f"The worker exited with {child.returncode}: {errors.decode()}")
    return output


class _Pickler(pickle.Pickler):
    """Sends a model's fields alone. Its cached indexes are large, and are rebuilt on demand."""

    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, BaseModel):
            return NotImplemented
        fields = {name: getattr(value, name) for name in type(value).model_fields}
        return partial(type(value).model_construct, **fields), ()


def _pickled(value: object) -> bytes:
    buffer = io.BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()


def _outcome(job: bytes) -> bytes:
    try:
        return _pickled(pickle.loads(job)())
    except Refusal as refusal:
        return _pickled(refusal)


if __name__ == "__main__":
    sys.stdout.buffer.write(_outcome(sys.stdin.buffer.read()))
