"""Every use of a part of discord.py that is not public. Check each one before raising its version."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

import discord
from discord.http import HTTPClient, Ratelimit, Route

CALL_SECONDS = 30
UPLOAD_SECONDS = 300


def silence_voice_warnings() -> None:
    """Charsmith has no use for voice, and a host should not be told to install it."""
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False


def role_ids(member: discord.Member) -> frozenset[int]:
    """The roles that Discord sent with an interaction. `Member.roles` leaves out any that is not cached."""
    return frozenset(member._roles)


def forget_servers_missing_from_ready(client: discord.Client) -> None:
    """READY names all of a shard's servers, but a sharded discord.py keeps those that left meanwhile."""
    state = client._connection

    def parse_ready(ready: Any) -> None:
        named = {int(each["id"]) for each in ready["guilds"]}
        for guild in client.guilds:
            if guild.shard_id == ready["shard"][0] and guild.id not in named:
                state._remove_guild(guild)
        state.parse_ready(ready)

    state.parsers["READY"] = parse_ready


def time_limit(*, uploading: bool) -> asyncio.Timeout:
    """How long one call to Discord may take, with its retries and its waits for a rate limit."""
    if uploading:
        return asyncio.timeout(UPLOAD_SECONDS)
    return asyncio.timeout(CALL_SECONDS)


def limit_waiting(client: discord.Client) -> None:
    """Make every call that carries the bot's token end in time, with `TimeoutError` or `RateLimited`.

    discord.py waits out a rate limit of any length. Its `max_ratelimit_timeout` is no cure: that raises
    whenever a bucket resets later than the timeout, even one that is nearly full.
    """
    http = client.http
    request = http.request

    async def request_in_time(
        route: Route, *, files: Sequence[discord.File] | None = None, **options: Any
    ) -> Any:
        async with time_limit(uploading=bool(files)):
            return await request(route, files=files, **options)

    http.request = request_in_time  # type: ignore[method-assign]
    http.get_ratelimit = partial(_bucket_for, http)  # type: ignore[method-assign]


def _bucket_for(http: HTTPClient, key: str) -> Ratelimit:
    if key not in http._buckets:
        http._buckets[key] = _Bucket(http)
        http._try_clear_expired_ratelimits()
    return http._buckets[key]


class _Bucket(Ratelimit):
    """A rate-limit bucket that keeps no caller waiting in vain, and whose callers are safe to cancel."""

    def __init__(self, http: HTTPClient) -> None:
        super().__init__(max_ratelimit_timeout=None)
        self._http = http
        self._releases: set[asyncio.Task[None]] = set()

    async def acquire(self) -> None:
        if self.remaining <= 0 and self.expires is not None:
            refills_in = self.expires - self._loop.time()
            if refills_in > CALL_SECONDS:
                raise discord.RateLimited(refills_in)
        await super().acquire()

    async def __aexit__(self, kind: Any, error: Any, trace: Any) -> None:
        if kind is asyncio.CancelledError:
            # The call that meets a global limit holds all others back, and only it would let them go.
            self._http._global_over.set()
        # discord.py makes the call that empties a bucket sleep until the refill, though it has its answer.
        release = asyncio.create_task(super().__aexit__(kind, error, trace))
        self._releases.add(release)
        release.add_done_callback(self._releases.discard)
