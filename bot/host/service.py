"""The life of the process: start, stay connected, and stop when asked."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress

from bot.games.building import prepare_bundled_games
from bot.gateway.client import Charsmith, discord_failures_explained
from bot.settings import Settings

log = logging.getLogger(__name__)

_LONGEST_PAUSE_SECONDS = 15 * 60


async def serve(settings: Settings) -> None:
    """Run until Ctrl-C or SIGTERM."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with Charsmith(settings) as bot:
        running = asyncio.create_task(_connect(bot, settings))
        running.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if running.cancel():
            log.info("Stopping")
        with suppress(asyncio.CancelledError):
            await running
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)  # the loop that the handlers wake is about to close
    log.info("Stopped")


def login_pause(total: int, remaining: int, resets_in: float, shards: int) -> float:
    """Seconds to wait before connecting.

    Discord resets the token of a bot that uses up its daily logins, as one in a restart loop would. Once
    half are gone, the rest are spread over what is left of the day.
    """
    if remaining <= shards:
        return resets_in
    if remaining > total / 2:
        return 0
    return min(resets_in * shards / remaining, _LONGEST_PAUSE_SECONDS)


async def _connect(bot: Charsmith, settings: Settings) -> None:
    @bot.listen()
    async def on_ready() -> None:
        if not bot.guilds:
            log.warning("The bot is on no server yet. Open this link to add it: %s", bot.invite_link)

    await bot.app.start()  # first, so that a database's fault is reported whether or not Discord answers
    with discord_failures_explained():
        await bot.login(settings.require_token())
        prepare_bundled_games()
        gc.freeze()  # or each full collection stops the loop to walk every module and game loaded by now
        logins = await bot.fetch_session_start_limits()
        resets_in, shards = logins.reset_after / 1000, len(settings.own_shards)
        if pause := login_pause(logins.total, logins.remaining, resets_in, shards):
            log.warning(
                "Only %d of today's %d logins are left, so connecting in %d s. Is the bot in a restart loop?",
                *(logins.remaining, logins.total, pause),
            )
            await asyncio.sleep(pause)
        await bot.connect()
