import asyncio
import subprocess
import time
from importlib.resources import files

import pytest

from bot.fairness.worker import LARGE_GAME, Worker
from core_rules import Unreadable, read_game


async def test_a_child_gives_back_its_result_or_its_refusal():
    starter = (files("core_rules") / "starter.toml").read_bytes()
    assert (await Worker().run(LARGE_GAME, read_game, starter)).id == "lantern-road"
    with pytest.raises(Unreadable):
        await Worker().run(LARGE_GAME, read_game, b"id = ")


async def test_cancelling_a_job_ends_its_child(monkeypatch):
    started, loop, popen = asyncio.Queue(), asyncio.get_running_loop(), subprocess.Popen

    def watched(*args, **kwargs):
        child = popen(*args, **kwargs)
        communicate = child.communicate

        def announce(*args):
            loop.call_soon_threadsafe(started.put_nowait, child)
            return communicate(*args)

        child.communicate = announce
        return child

    monkeypatch.setattr(subprocess, "Popen", watched)
    job = asyncio.create_task(Worker().run(LARGE_GAME, time.sleep, 30))
    child = await started.get()
    job.cancel()
    with pytest.raises(asyncio.CancelledError):
        await job
    assert await asyncio.to_thread(child.wait) != 0


async def test_a_child_that_takes_too_long_or_crashes_is_an_error(monkeypatch):
    with pytest.raises(RuntimeError, match="invalid literal"):
        await Worker().run(LARGE_GAME, int, "x")
    monkeypatch.setattr("bot.fairness.child_process._PATIENCE_SECONDS", 0.1)
    with pytest.raises(subprocess.TimeoutExpired):
        await Worker().run(LARGE_GAME, time.sleep, 30)
