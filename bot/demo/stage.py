"""The simulated server, and the page that shows it."""

import asyncio
import signal
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

import discord
import simcord

from bot import Settings, create_bot
from bot.demo.sample import install_game, seed
from bot.errors import HostError
from bot.records.stored import Actor
from bot.storage.queries import instance
from core_rules.files.add_on_file import read_game_or_add_on
from core_rules.files.game_file import game_text

_SERVER_ID = 1_000_000_000_000_000
_WELCOME = """**This is the real Charsmith on a simulated Discord.** Type `/` below to see its commands.
1. As **Alice** or **Bob**, open `/sheet` to attack, cast and roll. Try `/damage` and `/rest` too.
2. Switch to **GM** under *Viewing as*, and try `/party show` and `/xp milestone`. \
The players can then press **Level up**.
3. As a player, run `/newchar` with any name. On Discord it opens a private thread; \
this page is one already, so the wizard appears here.

If a reply lands out of sight, press *jump to latest* at the bottom."""
_SAMPLES = """

**The Salt Road** is a level 5 party of fifth edition. Alice plays Hedda the Fighter and Anselm the Cleric, \
and Bob plays Wick the Wizard and Pim the Rogue. `/character use` switches. \
**The Lamplighters** play Rainwall, and Alice's Odile plays Fate."""


async def serve(database: Path, port: int, game_file: bytes | None, announce: Callable[[str], None]) -> None:
    """Run until Ctrl-C, SIGTERM, or the page's own End button."""
    game = None if game_file is None else read_game_or_add_on(game_file)
    bot = create_bot(
        Settings(
            database_url=f"sqlite:///{quote(str(database))}", shard_count=1, shard_ids=[0], http_port=None
        )
    )
    env = simcord.Env(bot, settle_timeout=30)
    env.backend.bot_user.name = "Charsmith"
    # Made before the bot starts, so that they get the same ids on every run and keep their characters.
    users = [env.create_user(name) for name in ("Alice", "Bob", "GM")]
    # The server too, or the bot would find itself removed from it, and in time erase it.
    guild = env.create_guild("Charsmith demo", id=_SERVER_ID, owner=users[-1])
    try:
        await bot.app.start()
        # To this bot every real server would look removed, and in time it would erase them.
        if (await bot.app.database.read(instance.removal_times)).keys() - {_SERVER_ID}:
            raise HostError(f"{database} holds real servers' data. Give the demo a file of its own.")
        await env.start()
        with env.time_context():
            members = [guild.add_member(user) for user in users[:-1]] + [
                simcord.MemberActor(env, guild, users[-1])
            ]
            alice, bob, gm = (Actor(guild.id, u.id, u.name, manages_server=u is users[-1]) for u in users)
            welcome = _WELCOME + (_SAMPLES if await seed(bot.app, gm, alice, bob) else "")
            if game and game_file:
                game_id = await install_game(bot.app, gm, game, game_text(game_file))
                welcome += f"\n\nYour game is installed: run `/newchar` with the game `{game_id}`."
            table = await _open_thread(env, guild, welcome)
            await _show(env.preview(table, viewers=members, layout="channel", port=port or None), announce)
    finally:
        await env.shutdown()
        await bot.app.close()


async def _open_thread(env: simcord.Env, guild: simcord.GuildHandle, welcome: str) -> simcord.ChannelHandle:
    """The page shows one channel, so it shows a thread: there the wizard runs in place."""
    handle = guild.create_text_channel("campaign")
    await env.settle()
    channel = env.bot.get_channel(handle.id)
    assert isinstance(channel, discord.TextChannel)
    thread = await channel.create_thread(name="game-night", type=discord.ChannelType.public_thread)
    await thread.send(welcome)
    await env.settle()
    return handle.threads[0]


async def _show(preview: "simcord.Preview", announce: Callable[[str], None]) -> None:
    loop = asyncio.get_running_loop()
    try:
        async with preview:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: asyncio.run_coroutine_threadsafe(preview.close(), loop))
            announce(preview.url)
            await preview.wait_closed()
    except (OSError, simcord.SetupError) as error:
        raise HostError(f"The demo's page could not be served: {error}") from None
