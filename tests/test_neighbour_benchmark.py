"""The noisy-neighbour benchmark still runs. Its figures are judged by `make bench`, not here."""

import re
import sys

import pytest

from tests.bench import databases, neighbours
from tests.bench.heavy_work import SCENARIOS
from tests.bench.report import Size
from tests.sweeps import only_in_full

TINY = Size(junk_bytes=3000, seconds_after_work=0.3)


@pytest.mark.skipif(sys.platform != "linux", reason="The benchmark reads /proc")
@only_in_full
async def test_a_neighbours_wait_and_the_bots_memory_are_measured(tmp_path, monkeypatch):
    monkeypatch.setattr(databases, "AVAILABLE", [databases.SQLITE])
    (result,) = [each async for each in neighbours.beside(SCENARIOS["junk"])(tmp_path, TINY)]
    wait, megabytes = re.match(r"([\d.]+) s, (\d+) MB", result.measured).groups()
    assert float(wait) > 0
    assert int(megabytes) > 50
