"""/roll: plain dice against a stat's roll, and the largest rolls that the limits allow."""

from statistics import median

from core_rules.dice import odds
from tests.bench import payloads, scenes
from tests.bench.payloads import Player
from tests.bench.report import Result, ms, ratio
from tests.bench.wire import real_bot

SERVER = payloads.server_id(1)
LONGEST_SECONDS = 0.1
SMALL = ["2d6+3", "4d6kh3", "1d8 + strength"]
# The first three have odds, and are near the bound on that work. The rest are past it.
LARGE = [
    "80d6",
    "d20! + 2d6!",
    "Strength + 96",
    "100d100",
    "1000d10000kl500",
    "1000d6ro<3!>3",
    "20x 40d10>=8!",
]


async def small_and_large(folder, size):
    async with real_bot(f"sqlite:///{folder}/dice.db") as wire:
        wire.join(SERVER)
        player = Player(SERVER, 1)
        await scenes.premade(wire, player, "Mira")
        for text in SMALL:
            dice, stats = [], []
            for _ in range(size.samples):
                stats.append((await scenes.roll(wire, player)).seconds)
                dice.append(await _seconds(wire, player, stat=text))
            yield ratio(f"`/roll {text}`, median, against a stat's roll", median(dice), median(stats), 1.5)
        for text in LARGE:
            times = []
            for _ in range(5):
                odds.ways.cache_clear()
                odds.ways_with_top_faces.cache_clear()
                times.append(await _seconds(wire, player, stat=text, skill=5, difficulty=9))
            yield Result(
                f"`/roll {text}` against a Difficulty, with nothing cached, median",
                f"at most {LONGEST_SECONDS} s",
                ms(median(times)),
                median(times) <= LONGEST_SECONDS,
            )


async def _seconds(wire, player, **options):
    answer = await wire.send(player.command("roll", **options))
    assert "Roll again" in str(answer.data["components"]), answer.text
    return answer.seconds
