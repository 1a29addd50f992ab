"""The real `charsmith` command, in a process that takes the loopback server for Discord."""

import asyncio
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

_CHECKOUT = str(Path(__file__).parents[2])
_REDIRECTED = """
import sys, discord, yarl
sys.path.insert(0, {checkout!r})
discord.http.Route.BASE = "http://127.0.0.1:{port}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{port}/gateway")
{prelude}
from bot.cli import app
app(prog_name="charsmith")
"""


class Command:
    def __init__(self, process):
        self.process, self.output = process, ""

    async def says(self, phrase):
        while phrase not in self.output:
            line = await self.process.stdout.readline()
            assert line, f"it ended without saying {phrase!r}:\n{self.output}"
            self.output += line.decode()

    async def ends(self, signal=None):
        if signal:
            self.process.send_signal(signal)
        self.output += (await self.process.stdout.read()).decode()
        return await self.process.wait()


@asynccontextmanager
async def charsmith(port, arguments, prelude, seconds, **options):
    script = _REDIRECTED.format(checkout=_CHECKOUT, port=port, prelude=prelude)
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-c",
        script,
        *arguments,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        **options,
    )
    try:
        async with asyncio.timeout(seconds):
            yield Command(process)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
