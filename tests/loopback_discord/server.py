"""The loopback Discord's HTTP API, file server and gateway."""

import asyncio
import io
import itertools
import json
from contextlib import asynccontextmanager
from fnmatch import fnmatch
from functools import partial

from aiohttp import web
from discord import File
from simcord.backend import serializers
from simcord.backend.cdn import CDN_BASE
from simcord.backend.errors import BackendError

from tests.loopback_discord import process
from tests.loopback_discord.buckets import Buckets
from tests.loopback_discord.world import APPLICATION_ID, World

TOKEN = "pretend.bot-token.for_tests"
_EVENTS = ("INTERACTION_CREATE", "GUILD_CREATE", "GUILD_DELETE", "CHANNEL_", "THREAD_")
_HEARTBEAT, _HELLO, _HEARTBEAT_ACK = 1, 10, 11
_UPLOAD_BYTES = 25 * 1024 * 1024  # the limit that SimCord's interactions state


class LoopbackDiscord:
    def __init__(self):
        self.world = World()
        self.user = serializers.user_payload(self.world.backend.bot_user)
        self.application = {
            "id": str(APPLICATION_ID),
            "name": "Smithy",
            "description": "",
            "icon": None,
            "bot_public": False,
            "bot_require_code_grant": False,
            "owner": self.user,
            "verify_key": "",
        }
        self.logins_left = 1000
        self.outage = self.gateway_outage = False
        self.refuses_with = None
        self.buckets = Buckets()
        self.global_limit_seconds = None
        """If set, the next call with the bot's token meets a global rate limit of this length."""
        self.uplink_bits_per_second = None
        self.delays = {}
        """Seconds that an answer takes to come back, by a pattern such as "POST /channels/*/threads"."""
        self.requests, self.identified = [], []
        self.close_codes = asyncio.Queue()

    @property
    def gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    def charsmith(self, *arguments, prelude="", seconds=120, **options):
        """The real command in a process of its own, which is given `seconds`. Use as `async with`."""
        return process.charsmith(self.port, arguments, prelude, seconds, **options)

    async def answer(self, request):
        self.requests.append((request.method, request.path))
        if self.outage or (self.gateway_outage and request.path == "/gateway"):
            return web.Response(status=503, text="<html>upstream is down</html>")
        if request.path == "/gateway":
            return await self._gateway(request)
        if request.path.startswith("/attachments/"):
            return web.Response(body=self.world.backend.cdn.get(CDN_BASE + request.path))
        if not request.path.startswith(("/interactions/", "/webhooks/")):
            if request.headers["Authorization"] != f"Bot {TOKEN}":
                return self._json({"message": "401: Unauthorized", "code": 0}, 401)
            if self.global_limit_seconds:
                seconds, self.global_limit_seconds = self.global_limit_seconds, None
                return self._json({"retry_after": seconds, "global": True}, 429)
        return await self._within_rate_limit(request)

    async def _within_rate_limit(self, request):
        call = f"{request.method} {request.path}"
        bucket = self.buckets.of(call)
        if bucket is None or bucket.take():
            response = await self._api(request)
        else:
            response = self._json({"retry_after": bucket.resets_in, "global": False}, 429)
        if bucket:
            response.headers.update(bucket.headers)
        for pattern, seconds in self.delays.items():
            if fnmatch(call, pattern):
                await asyncio.sleep(seconds)
        return response

    async def _api(self, request):
        if request.path == "/oauth2/applications/@me":
            return self._json(self.application)
        if request.path == "/gateway/bot":
            logins = {"total": 1000, "remaining": self.logins_left, "reset_after": 3_600_000}
            logins["max_concurrency"] = 1
            return self._json({"url": self.gateway_url, "shards": 1, "session_start_limit": logins})
        body, files = await _read(request)
        if self.uplink_bits_per_second:
            await asyncio.sleep(request.content.total_bytes * 8 / self.uplink_bits_per_second)
        try:
            answer = self.world.answer(request.method, request.path, body, dict(request.query), files)
        except BackendError as error:
            return self._json(error.to_json(), error.status)
        if answer is None:
            return web.Response(status=204)
        return self._json(answer)

    def _encode(self, body):
        return json.dumps(body).replace(CDN_BASE, f"http://127.0.0.1:{self.port}")

    def _json(self, body, status=200):
        # discord.py takes it for JSON only without a charset, and a 429 for Discord's own only with Via.
        headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
        return web.Response(body=self._encode(body).encode(), status=status, headers=headers)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 40_000}})
        sessions = []
        try:
            async for message in socket:
                sent = message.json()
                if sent["op"] == _HEARTBEAT:
                    await socket.send_json({"op": _HEARTBEAT_ACK})
                elif self.refuses_with:
                    await socket.close(code=self.refuses_with)
                else:
                    self.identified.append(sent["d"])
                    sessions.append(asyncio.create_task(self._send_events(socket, sent["d"]["shard"])))
        finally:
            for session in sessions:
                session.cancel()
        self.close_codes.put_nowait(socket.close_code)
        return socket

    async def _send_events(self, socket, shard):
        backend, events, numbers = self.world.backend, asyncio.Queue(), itertools.count(1)

        def queue(name, payload):
            if name == "READY" or name.startswith(_EVENTS):
                events.put_nowait(self._encode({"op": 0, "s": next(numbers), "t": name, "d": payload}))

        ready = {"user": self.user, "session_id": "s", "shard": shard, "resume_gateway_url": self.gateway_url}
        ready["guilds"] = [{"id": str(each), "unavailable": True} for each in backend.guilds]
        queue("READY", ready)
        for guild in backend.guilds.values():
            queue("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
        backend.subscribers.append(queue)
        try:
            while True:
                await socket.send_str(await events.get())
        finally:
            backend.subscribers.remove(queue)


async def _read(request):
    """A request's JSON, and the files that came with it."""
    if not request.body_exists:
        return None, []
    if request.content_type == "application/json":
        return await request.json(), []
    body, files = None, []
    async for part in await request.multipart():
        if part.filename:
            files.append(File(io.BytesIO(await part.read()), part.filename))
        else:
            body = await part.json()
    return body, files


@asynccontextmanager
async def loopback_discord():
    discord = LoopbackDiscord()
    request = partial(web.BaseRequest, loop=asyncio.get_running_loop(), client_max_size=_UPLOAD_BYTES)
    server = web.Server(discord.answer, request_factory=request, access_log=None)
    discord.runner = web.ServerRunner(server, shutdown_timeout=1)
    await discord.runner.setup()
    await web.TCPSite(discord.runner, "127.0.0.1", 0).start()
    discord.port = discord.runner.addresses[0][1]
    try:
        yield discord
    finally:
        await discord.runner.cleanup()
