"""Stands in for the gateway and for aiohttp's session, so all of discord.py runs and no socket opens."""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import discord

from bot import Settings, create_bot
from tests.bench import payloads

MESSAGE, EDIT, CHOICES, MODAL = 4, 7, 8, 9
DEFERRALS = (5, 6)


@dataclass
class Answer:
    """What came of one interaction."""

    event: dict
    answered_at: float | None = None
    seconds: float | None = None
    """From the event's JSON coming in to the first response's JSON going out."""
    kind: int | None = None
    data: dict = field(default_factory=dict)
    """The last thing that was shown."""
    requests: int = 0
    message: dict | None = None

    @property
    def text(self):
        return "\n".join(part.get("content", "") for part in payloads.walk(self.data["components"]))


class _Response:
    status = 200
    headers = {"content-type": "application/json"}

    def __init__(self, body):
        self._body = body

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        pass

    async def text(self, encoding):
        return json.dumps(self._body)


class Wire:
    def __init__(self, client):
        self.client = client
        self._answers = {}
        self._requests = 0

    async def send(self, event):
        """Deliver an interaction, and wait for everything that it sets off. Counts every request made."""
        before = self._requests
        (answer,) = await self.send_at_once([event])
        answer.requests = self._requests - before
        return answer

    async def send_at_once(self, events):
        answers, texts = [Answer(event) for event in events], [json.dumps(event) for event in events]
        self._answers = {answer.event["token"]: answer for answer in answers}
        idle, began = asyncio.all_tasks(), time.perf_counter()
        for text in texts:
            self.dispatch("INTERACTION_CREATE", text)
        while busy := asyncio.all_tasks() - idle:
            await asyncio.wait(busy)
        for answer in answers:
            assert answer.answered_at, f"no answer to {answer.event['data']}"
            answer.seconds = answer.answered_at - began
        return answers

    def dispatch(self, name, text):
        self.client._connection.parsers[name](json.loads(text))

    def join(self, server_id):
        self.dispatch("GUILD_CREATE", json.dumps(payloads.guild(server_id)))

    def request(self, method, url, *, data=None, **_):
        now = time.perf_counter()
        self._requests += 1
        path = url.removeprefix(discord.http.Route.BASE).split("/")[1:]
        if path[-1] == "commands":
            return _Response([])
        answer, body = self._answers[path[2]], json.loads(data)
        if path[-1] != "callback":
            return _Response(self._show(answer, body))
        answer.answered_at, answer.kind = now, body["type"]
        reply = {"interaction": {"id": answer.event["id"]}, "resource": {"type": answer.kind}}
        if answer.kind in (MESSAGE, EDIT):
            reply["resource"]["message"] = self._show(answer, body["data"])
        else:
            answer.data = body.get("data", {})
        return _Response(reply)

    def _show(self, answer, data):
        clicked = answer.event.get("message") if answer.kind != MESSAGE else None
        kept = {"flags": clicked["flags"]} if clicked else {}
        answer.data = data
        answer.message = payloads.message(answer.event["channel_id"], data | kept, clicked and clicked["id"])
        return answer.message

    async def close(self):
        pass


@asynccontextmanager
async def connected(client):
    """The client as it is after logging in."""
    wire, state = Wire(client), client._connection
    async with client:
        client.http._HTTPClient__session = wire
        client.http._global_over = asyncio.Event()
        client.http._global_over.set()
        state.user = discord.ClientUser(state=state, data=payloads.user(payloads.APPLICATION_ID))
        state.application_id = payloads.APPLICATION_ID
        await client.setup_hook()
        yield wire


def real_bot(url):
    return connected(create_bot(Settings(database_url=url, http_port=None, _env_file=None)))
