"""The servers, people and messages of the loopback Discord: SimCord's, with no bot in this process."""

import asyncio
import time
from contextlib import contextmanager
from datetime import UTC, datetime

import discord
import simcord
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.http import router

APPLICATION_ID = 424242
# View Channel, Send Messages, Attach Files, Create Private Threads, Send Messages in Threads
INVITED_WITH = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 36 | 1 << 38
_MANAGE_THREADS = 1 << 34


class _WallClock:
    """With this, SimCord refuses a first response that takes more than 3 real seconds."""

    def now(self):
        return datetime.now(UTC)


async def until(condition, seconds=30):
    """Wait for something that the other process does in its own time."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        await asyncio.sleep(0.01)


class World(simcord.Env):
    """Stands where `tests.table.Table` expects an `Env`."""

    def __init__(self):
        super().__init__(discord.Client(intents=discord.Intents(guilds=True)))
        self.backend.clock = _WallClock()
        self.backend.application_id = APPLICATION_ID
        self.patience_seconds = 30
        self._waits_for_replies = True
        self._followed_up = set()
        self._not_invitable = set()

    def create_guild(self, *arguments, **options):
        """The bot gets what its invite link asks for, and no more."""
        guild = super().create_guild(*arguments, **options)
        for role in self.backend.guilds[guild.id].roles.values():
            if role.managed:
                role.permissions = INVITED_WITH
        return guild

    @contextmanager
    def without_waiting(self):
        """Commands sent in here return at once, so that several can be under way together."""
        self._waits_for_replies = False
        try:
            yield
        finally:
            self._waits_for_replies = True

    def answer(self, method, path, body, query, files):
        """Raises `BackendError` where Discord would refuse."""
        parts = path.split("/")
        if method == "PUT" and "thread-members" in parts:
            self._check_invitation(self.backend.get_channel(int(parts[2])))
        if method == "PATCH" and body == {"archived": True}:
            # Discord's page on threads lets their creator archive them, which SimCord does not.
            thread = self.backend.edit_channel(int(parts[2]), {}, thread_metadata=body)
            return serializers.thread_payload(self.backend, thread)
        answer = router.dispatch(self.backend, method, path, json=body, params=query, files=files)
        if parts[-1] == "threads" and body.get("invitable") is False:
            self._not_invitable.add(int(answer["id"]))
        if parts[-1] == "messages" and self.backend.get_channel(int(parts[2])).is_thread:
            self.backend.edit_channel(int(parts[2]), {}, thread_metadata={"archived": False})
        if parts[1] == "webhooks":
            self._followed_up.add(parts[3])
        return answer

    def _check_invitation(self, thread):
        """The documentation read strictly: it makes no exception for the thread's creator."""
        if thread.thread_metadata.archived:
            raise BackendError(400, 50083, "Thread is archived")
        allowed = self.backend.compute_permissions(thread.guild_id, self.backend.bot_user.id, thread.id)
        if thread.id in self._not_invitable and not allowed & _MANAGE_THREADS:
            raise BackendError(403, 50001, "Missing Access")

    async def _settle_internal(self, **_):
        """Wait until every interaction so far has its reply, or is past the 3 seconds for a first one."""
        if self._waits_for_replies:
            sent = list(self.backend.interactions.values())
            await until(lambda: all(map(self.is_over, sent)), self.patience_seconds)

    def is_over(self, interaction):
        """Whether it has its reply, or can no longer get one."""
        if not interaction.responded:
            return self.backend.now_iso() > interaction.initial_response_deadline
        return not interaction.deferred or interaction.token in self._followed_up
