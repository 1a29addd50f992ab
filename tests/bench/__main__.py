"""Runs the benchmark and prints its table. Exits with 1 if a target was missed."""

import argparse
import asyncio
import logging
import os
import platform
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

from tests.bench import (
    actions,
    clicks,
    counts,
    databases,
    dice,
    evaluation,
    fifth,
    footprint,
    growth,
    heavy_work,
    neighbours,
    whole_work,
)
from tests.bench.report import HEADING, QUICK, Size

PARTS = {
    "counts": counts.counted,
    "click": clicks.against_the_floor,
    "dice": dice.small_and_large,
    "actions": actions.against_a_roll,
    "fifth": fifth.at_level_20,
    "evaluation": evaluation.with_the_game,
    "catalogue": evaluation.with_the_catalogue,
    "characters": growth.with_characters,
    "server": growth.with_one_server,
    "ledger": growth.with_entries,
    "burst": clicks.all_at_once,
    "memory": footprint.in_a_fresh_process,
}
SCENARIOS = heavy_work.SCENARIOS | whole_work.SCENARIOS
NEIGHBOURS = {name: neighbours.beside(scenario) for name, scenario in SCENARIOS.items()}
NEIGHBOURS["stop"] = neighbours.stopping
EVERYTHING = PARTS | NEIGHBOURS
_BYTES_PER_CHARACTER, _OTHER_BYTES = 1500, 300_000_000


async def run(parts, folder, size):
    """Prints each row as it is measured, and gives them all."""
    print(HEADING)
    results = []
    for part in parts:
        async for result in EVERYTHING[part](folder, size):
            print(result, flush=True)
            results.append(result)
    return results


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller databases and fewer samples")
    parser.add_argument("--only", nargs="+", choices=[*EVERYTHING, "neighbours"], default=list(EVERYTHING))
    # The system's temporary folder may be in memory, where a sync costs nothing.
    parser.add_argument("--folder", type=Path, default=Path(), help="on the disk to measure (default: here)")
    options = parser.parse_args()
    wanted = set(options.only)
    if "neighbours" in wanted:
        wanted.update(NEIGHBOURS)
    parts = [name for name in EVERYTHING if name in wanted]
    size = QUICK if options.quick else Size()
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    needed = sum(size.characters) * _BYTES_PER_CHARACTER + _OTHER_BYTES
    if shutil.disk_usage(options.folder).free < needed:
        parser.error(f"{needed / 1e9:.1f} GB must be free in {options.folder.resolve()}; try --folder")
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # its warnings about voice support
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n"
    )
    if databases.POSTGRESQL not in databases.AVAILABLE:
        print("PostgreSQL is not measured: TEST_POSTGRES_URL names no server.\n")
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=options.folder) as folder:
        results = asyncio.run(run(parts, Path(folder).resolve(), size))
    return int(any(result.met is False for result in results))


if __name__ == "__main__":
    sys.exit(main())
