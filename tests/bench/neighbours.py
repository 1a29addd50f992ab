"""Whether one server's heavy work hurts another, measured on the real process over the loopback Discord."""

import asyncio
import os
import signal
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.bench import databases, heavy_work
from tests.bench.report import Result
from tests.faults.watching import screens, send_command
from tests.loopback_discord import TOKEN, loopback_discord
from tests.table import Table

LONGEST_WAIT_SECONDS = 0.5
MOST_MEGABYTES = 350
# The 8 s that interactions under way are given, and time to disconnect.
STOP_SECONDS = 9

_BETWEEN_COMMANDS_SECONDS = 0.2
_BETWEEN_LOOKS_SECONDS = 0.01
_BETWEEN_SAMPLES_SECONDS = 0.05
_PATIENCE_SECONDS = 900
_IMPORTERS = 10


def beside(scenario):
    """The part of the benchmark that runs one of `heavy_work.SCENARIOS` on each database."""

    async def part(folder, size):
        for engine in databases.AVAILABLE:
            async with _two_servers(engine, folder) as host:
                yield await _measure(host, scenario, size, engine)

    return part


async def _measure(host, scenario, size, engine):
    async with host.running():
        await host.neighbour.premade("Mira")
        title, work = await scenario(host.busy, size)
    # A new process has cached nothing, and its peak of memory owes nothing to the setup.
    async with host.running() as bot:
        watch = _Watch(host.neighbour, bot.process.pid)
        async with watch.running():
            began = time.perf_counter()
            await work()
            took = time.perf_counter() - began
            await asyncio.sleep(size.seconds_after_work)  # some work goes on after its reply
        peak = _megabytes(bot.process.pid, "VmHWM")
    errors = [line for line in bot.output.splitlines() if "ERROR" in line]
    wait, together = watch.longest_wait, max(peak, watch.most_megabytes)
    measured = f"{wait:.2f} s, {peak:.0f} MB ({together:.0f} with children); took {took:.1f} s"
    if failures := watch.failures():
        measured += f"; {failures} commands failed"
    if errors:
        measured += f"; logged {len(errors)} errors, first: {errors[0]}"
    return Result(
        f"{title}, {engine}",
        f"a wait of at most {LONGEST_WAIT_SECONDS} s, under {MOST_MEGABYTES} MB",
        measured,
        wait <= LONGEST_WAIT_SECONDS and peak < MOST_MEGABYTES and not failures and not errors,
    )


async def stopping(folder, size):
    """SIGTERM, with more imports under way than there is time to finish."""
    file = heavy_work.long_ledger_file(size.ledger)
    for engine in databases.AVAILABLE:
        async with _two_servers(engine, folder) as host:
            async with host.running():
                await _start_imports(host.busy, file)
                await asyncio.sleep(size.seconds_after_work)
                began = time.perf_counter()
            took = time.perf_counter() - began
        yield Result(
            f"SIGTERM during {_IMPORTERS} imports of {size.ledger:,} entries, {engine}",
            f"exits 0 within {STOP_SECONDS} s",
            f"{took:.1f} s",
            took <= STOP_SECONDS,
        )


async def _start_imports(table, file):
    with table.env.without_waiting():
        for number in range(_IMPORTERS):
            player = table.join(f"importer{number}").actor
            await player.slash(table.channel, "character import", file=("veteran.json", file))


class _Host:
    """A busy server, a neighbour on another, and the bot that serves both."""

    def __init__(self, discord, url, folder):
        self.discord, self._url, self._folder = discord, url, folder
        self.busy = Table(discord.world, url)
        self.neighbour = Table(discord.world, url).alice

    @asynccontextmanager
    async def running(self):
        """`charsmith run`, away from the host's own settings. It gets SIGTERM at the end, and must exit 0."""
        env = {name: value for name, value in os.environ.items() if not name.startswith("CHARSMITH_")}
        env |= {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": self._url, "XDG_DATA_HOME": str(self._folder)}
        env["CHARSMITH_COSTLY_PER_MINUTE"] = "1000"
        async with self.discord.charsmith("run", seconds=_PATIENCE_SECONDS, env=env, cwd=self._folder) as bot:
            await bot.says("Ready on 2 servers")
            ended = asyncio.create_task(bot.ends())  # reads its log, or a full pipe would stop it
            yield bot
            bot.process.send_signal(signal.SIGTERM)
            assert await ended == 0, bot.output


@asynccontextmanager
async def _two_servers(engine, folder):
    async with databases.empty(engine, folder) as url, loopback_discord() as discord:
        discord.world.patience_seconds = _PATIENCE_SECONDS
        yield _Host(discord, url, folder)


class _Watch:
    """Sends the neighbour's commands on time, whether or not the last were answered, and samples memory."""

    def __init__(self, neighbour, pid):
        self._neighbour, self._world, self._pid = neighbour, neighbour.table.env, pid
        self._stopped = False
        self._results = []
        self._unanswered = []  # each interaction, with when it was sent
        self.longest_wait = 0
        self.most_megabytes = 0

    @asynccontextmanager
    async def running(self):
        loops = asyncio.gather(self._keep_sending(), self._keep_timing(), self._keep_sampling())
        try:
            yield
        finally:
            self._stopped = True
            await loops

    def failures(self):
        """How many commands were not answered with the character's Life Points."""
        failed = 0
        for result in self._results:
            if not any("Life Points" in each.text for each in screens(self._neighbour, result)):
                failed += 1
        return failed

    async def _keep_sending(self):
        while not self._stopped:
            self._send("sheet")
            self._send("damage", amount=1)
            await asyncio.sleep(_BETWEEN_COMMANDS_SECONDS)

    def _send(self, command, **options):
        sent_at = time.perf_counter()
        self._results.append(send_command(self._neighbour, command, **options))
        newest = next(reversed(self._world.backend.interactions.values()))
        self._unanswered.append((newest, sent_at))

    async def _keep_timing(self):
        """A deferral does not end a wait. A missed deadline does, after 3 s."""
        while self._unanswered or not self._stopped:
            await asyncio.sleep(_BETWEEN_LOOKS_SECONDS)
            if self._unanswered:
                _, oldest_sent_at = self._unanswered[0]
                self.longest_wait = max(self.longest_wait, time.perf_counter() - oldest_sent_at)
            self._unanswered = [each for each in self._unanswered if not self._world.is_over(each[0])]

    async def _keep_sampling(self):
        while not self._stopped:
            together = sum(_megabytes(pid, "VmRSS") for pid in [self._pid, *_children(self._pid)])
            self.most_megabytes = max(self.most_megabytes, together)
            await asyncio.sleep(_BETWEEN_SAMPLES_SECONDS)


def _children(pid):
    """Those that run a program of their own. Until then, a child reports its parent's memory."""
    found = []
    with suppress(FileNotFoundError, ProcessLookupError):  # a thread or a child has just ended
        own_command = Path(f"/proc/{pid}/cmdline").read_bytes()
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in listing.read_text().split():
                if Path(f"/proc/{child}/cmdline").read_bytes() != own_command:
                    found.append(child)
    return found


def _megabytes(pid, field):
    """A figure from the process's status. One that has ended has none."""
    with suppress(FileNotFoundError, ProcessLookupError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith(f"{field}:"):
                return int(line.split()[1]) * 1024 / 1e6
    return 0
