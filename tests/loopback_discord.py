"""Just enough of Discord's API and gateway, on 127.0.0.1, for a real process to log in and stay connected."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager, suppress

from aiohttp import web

TOKEN = "pretend.bot-token.for_tests"
APPLICATION_ID = 424242
_USER = {"id": str(APPLICATION_ID), "username": "Smithy", "discriminator": "0", "avatar": None}
_REDIRECTED = """
import discord, yarl
discord.http.Route.BASE = "http://127.0.0.1:{port}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{port}/gateway")
{prelude}
from bot.cli import app
app(prog_name="charsmith")
"""


def _json(body, status=200):
    # discord.py takes it for JSON only without a charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


class LoopbackDiscord:
    def __init__(self):
        self.application = {
            "id": str(APPLICATION_ID),
            "name": "Smithy",
            "description": "",
            "icon": None,
            "bot_public": False,
            "bot_require_code_grant": False,
            "owner": _USER,
            "verify_key": "",
        }
        self.logins_left = 1000
        self.outage = self.gateway_outage = False
        self.refuses_with = None
        self.requests, self.identified = [], []
        self.close_codes = asyncio.Queue()

    async def answer(self, request):
        self.requests.append((request.method, request.path))
        if self.outage or (self.gateway_outage and request.path == "/gateway"):
            return web.Response(status=503, text="<html>upstream is down</html>")
        if request.path == "/gateway":
            return await self._gateway(request)
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 3_600_000, "max_concurrency": 1}
        answers = {
            "/users/@me": _USER,
            "/oauth2/applications/@me": self.application,
            f"/applications/{APPLICATION_ID}/commands": [],
            "/gateway/bot": {"url": self.gateway_url, "shards": 1, "session_start_limit": limit},
        }
        return _json(answers[request.path])

    @property
    def gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for message in socket:
            sent = message.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif self.refuses_with:
                await socket.close(code=self.refuses_with)
            else:
                self.identified.append(sent["d"])
                ready = {"user": _USER, "guilds": [], "session_id": "s", "shard": sent["d"]["shard"]}
                ready["resume_gateway_url"] = self.gateway_url
                await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
        self.close_codes.put_nowait(socket.close_code)
        return socket

    @asynccontextmanager
    async def charsmith(self, *arguments, prelude="", python=sys.executable):
        """The real command in a process of its own, which takes this server for Discord."""
        script = _REDIRECTED.format(port=self.port, prelude=prelude)
        process = await asyncio.create_subprocess_exec(
            python, "-c", script, *arguments, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
        )
        try:
            async with asyncio.timeout(120):
                yield Command(process)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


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
async def loopback_discord():
    discord = LoopbackDiscord()
    discord.runner = web.ServerRunner(web.Server(discord.answer, access_log=None), shutdown_timeout=1)
    await discord.runner.setup()
    await web.TCPSite(discord.runner, "127.0.0.1", 0).start()
    discord.port = discord.runner.addresses[0][1]
    try:
        yield discord
    finally:
        await discord.runner.cleanup()
