"""Memory and drawing, measured in a process of their own that holds the bot and little else."""

import asyncio
import gc
import json
import os
import sys
import time
from pathlib import Path
from statistics import median

from bot import pictures
from bot.games.building import prepare_bundled_games
from bot.usecases.characters import sheets
from tests.bench import payloads, scenes
from tests.bench.payloads import Player
from tests.bench.report import Result, ms
from tests.bench.scenes import Drafter
from tests.bench.wire import real_bot


async def in_a_fresh_process(folder, size):
    arguments = map(str, (folder, size.servers, size.memory_clicks, size.drawings))
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, *arguments, stdout=asyncio.subprocess.PIPE, cwd=_ROOT
    )
    output, _ = await child.communicate()
    assert child.returncode == 0
    warm, worn, drawn, first, later = json.loads(output)
    yield Result(f"Memory with {size.servers:,} servers", "under 200 MB", f"{worn:.0f} MB", worn < 200)
    yield Result(
        f"Growth over {size.memory_clicks:,} clicks and dismissed modals",
        "under 5 MB",
        f"{worn - warm:.1f} MB",
        worn - warm < 5,
    )
    yield Result(f"Memory after drawing {size.drawings + 1} cards and PDFs", "none", f"{drawn:.0f} MB", None)
    yield Result(
        "Drawing a card and its PDF", "300 ms, warm", f"{ms(later)} (the first: {ms(first)})", later <= 0.3
    )


_ROOT = Path(__file__).parents[2]


def _megabytes():
    gc.collect()
    resident_pages = int(Path("/proc/self/statm").read_text().split()[1])
    return resident_pages * os.sysconf("SC_PAGE_SIZE") / 1e6


async def _click(wire, servers, clicks):
    """Every other click opens a modal that is never sent. Each draft has a new player on another server."""
    for number in range(clicks):
        if number % Drafter.CLICKS == 0:
            user_id = int(payloads.new_id())
            drafter = await Drafter.start(wire, Player(payloads.server_id(user_id % servers), user_id))
        await (drafter.dismiss_form(wire) if number % 2 else drafter.click(wire))


async def _draw(wire, number):
    # typst remembers what it has laid out, so each drawing is of another character.
    player, name = Player(payloads.server_id(0), 1 + number), f"Mira {number}"
    view = await scenes.run(wire, player, sheets.open_sheet, await scenes.premade(wire, player, name))
    subject, began = pictures.Subject(name, view.sheet, f"player{number}"), time.perf_counter()
    for draw in (pictures.draw_card, pictures.draw_pdf):
        await draw(subject)
    return time.perf_counter() - began


async def _measure(folder, servers, clicks, drawings):
    async with real_bot(f"sqlite:///{folder}/memory.db") as wire:
        prepare_bundled_games()
        for number in range(servers):
            wire.join(payloads.server_id(number))
        assert len(wire.client.guilds) == servers
        await _click(wire, servers, clicks // 100)
        warm = _megabytes()
        await _click(wire, servers, clicks)
        worn = _megabytes()
        first, *later = [await _draw(wire, number) for number in range(drawings + 1)]
        return warm, worn, _megabytes(), first, median(later)


if __name__ == "__main__":
    print(json.dumps(asyncio.run(_measure(sys.argv[1], *map(int, sys.argv[2:])))))
