"""Calling a function in a process that ends with it, and so gives back all the memory that it used."""

import asyncio
import os
import pickle
import pkgutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from subprocess import PIPE
from typing import TypeVar

T = TypeVar("T")

_PATIENCE_SECONDS = 60
# It imports only what its job names, so that it starts quickly.
_PROGRAM = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)"


@dataclass(frozen=True)
class ImportedByTheChild:
    """Stands in a job for a function, such as "typst:compile", whose module this process need not load."""

    name: str

    def __reduce__(self) -> tuple[Callable[[str], object], tuple[str]]:
        return pkgutil.resolve_name, (self.name,)


async def in_a_child(job: Callable[[], T]) -> T:
    """The job and its result must pickle. The child is killed if it takes too long, or this is cancelled."""
    # The child imports from exactly the same places; -P keeps it from adding the working folder.
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-c", _PROGRAM]
    child = await asyncio.to_thread(subprocess.Popen, command, env=env, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    try:
        output, errors = await asyncio.to_thread(child.communicate, pickle.dumps(job), _PATIENCE_SECONDS)
    finally:
        child.kill()
    if child.returncode:
        raise RuntimeError(f"A child process exited with {child.returncode}: {errors[-4000:]!r}")
    result: T = pickle.loads(output)
    return result
