"""The wizard's click: against the floor, and in a crowd."""

import os
import time
from statistics import median

from bot.usecases.wizard import moves
from cogs.kit import routes
from core_rules.character.state import CharacterState
from core_rules.engine.evaluate import evaluate
from tests.bench import payloads, scenes
from tests.bench.floor import Floor
from tests.bench.payloads import Player
from tests.bench.report import Result, ms, ratio
from tests.bench.scenes import Drafter, Giver
from tests.bench.wire import DEFERRALS, connected, real_bot

SERVER = payloads.server_id(1)
# A game's id and name, who clicks in it, and how many times the floor's time a click may take
GAMES = [
    ("rainwall", "Rainwall", Drafter, 6),
    ("aptitude-scale", "Aptitude/Scale", Drafter, 6),
    ("arrays-and-clans", "Arrays and clans", Giver, 6),
]


async def against_the_floor(folder, size):
    async with (
        real_bot(f"sqlite:///{folder}/clicks.db") as real,
        connected(Floor(folder / "floor.db")) as floor,
    ):
        real.join(SERVER)
        floor.join(SERVER)
        await scenes.install(real, Player(SERVER, 1, gm=True), scenes.ARRAYS_AND_CLANS)
        await _medians(real, floor, "rainwall", Drafter, size.warm_up_writes)
        for game, name, kind, most in GAMES:
            seconds, least = await _medians(real, floor, game, kind, size.samples)
            yield ratio(f"Wizard click ({name}), median, against the floor", seconds, least, most)


async def _medians(real, floor, game, kind, clicks):
    """The bots take turns, a draft at a time. The floor gets the same events and sends the same panels."""
    ours, floors = [], []
    while len(ours) < clicks:
        drafter = await kind.start(real, Player(SERVER, int(payloads.new_id())), game)
        answers = [await drafter.click(real) for _ in range(kind.CLICKS)]
        for answer in answers:
            floor.client.prepare(answer.data["components"])
            echo = await floor.send(answer.event)
            assert echo.data["components"] == answer.data["components"]
            ours.append(answer.seconds)
            floors.append(echo.seconds)
    return median(ours), median(floors)


async def all_at_once(folder, size):
    url = f"sqlite:///{folder}/burst.db"
    async with real_bot(url) as wire:
        wire.join(SERVER)
        drafters = [await Drafter.start(wire, Player(SERVER, 1000 + n)) for n in range(size.burst)]
        before = [await _scores(wire, drafter) for drafter in drafters]
        answers = await wire.send_at_once([drafter.next_click() for drafter in drafters])
    lost = 0
    async with real_bot(url) as restarted:
        for drafter, scores, answer in zip(drafters, before, answers, strict=True):
            drafter.see(answer)
            *_, key, change = routes.parse(answer.event["data"]["custom_id"])[1]
            lost += await _scores(restarted, drafter) != scores | {key: scores[key] + int(change)}
    slowest = max(answer.seconds for answer in answers)
    deferred, sync = sum(answer.kind in DEFERRALS for answer in answers), ms(_sync_time(folder))
    yield Result(
        f"{size.burst} clicks by different players at once",
        "all acknowledged within 3 s, none lost",
        f"last after {slowest:.2f} s, {deferred} deferred, {lost} lost; a sync takes {sync}",
        slowest <= 3 and not lost,
    )


async def _scores(wire, drafter):
    wizard = await scenes.run(wire, drafter.player, moves.look, drafter.draft_id)
    return dict(evaluate(wizard.game, CharacterState(wizard.build)).chosen)


def _sync_time(folder):
    """The median time to write over one page and sync it, which is what a commit waits for."""
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(200):
            page, began = os.urandom(4096), time.perf_counter()
            os.pwrite(file.fileno(), page, 0)
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - began)
    return median(times)
