"""Finding or making a private thread for a draft."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from typing import Final

import discord

from bot.records.stored import Character
from bot.usecases.wizard import start_finish
from bot.usecases.wizard.start_finish import Opened
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.failures import DISCORD_FAILURES, THREAD_CAPS, code_of
from cogs.kit.mentions import mention_commands
from cogs.kit.text import clip
from cogs.kit.turns import Turns
from cogs.wizard.screens import thread_pointer, wizard_screen
from core_rules.text.phrases import SLASH, listed

log = logging.getLogger(__name__)

# A player is waiting, and the wizard works in place too, so no step here gets longer than this.
_PATIENCE_SECONDS = 4
_WEEK_IN_MINUTES: Final = 10080
_BOT_NEEDS = {
    "view_channel": "View Channel",
    "create_private_threads": "Create Private Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}

# A person opens one panel at a time, so that a second try finds the thread that the first made.
opening = Turns()
# asyncio keeps only weak references to its tasks.
_late_threads: set[asyncio.Task[None]] = set()


class NoThread(Exception):
    """Says why, in a clause for the player. `unused` is a thread that was made for nothing."""

    def __init__(self, why: str, unused: discord.Thread | None = None) -> None:
        super().__init__(why)
        self.unused = unused


async def present(exchange: Exchange, opened: Opened) -> None:
    """Put the panel in the draft's thread, or in a new one, or failing that show it privately in place."""
    character = opened.wizard.character
    try:
        panel = await _post_in_old_thread(exchange, opened) or await _post_in_new_thread(exchange, opened)
    except NoThread as why:
        in_place = replace(opened.wizard, aside=f"Building here, in private: {why}.")
        await exchange.private(wizard_screen(in_place))
        if why.unused and not await _put_away(why.unused):
            # It could not be deleted, so the next try uses it and makes no other.
            await exchange.run(start_finish.note_panel, character.id, why.unused.id, None)
        return
    await exchange.private(thread_pointer(character, panel.channel.id, panel.jump_url, opened.resumed))
    await exchange.run(start_finish.note_panel, character.id, panel.channel.id, panel.id)
    if character.thread_id and character.panel_id:
        old_thread = exchange.bot.get_partial_messageable(character.thread_id)
        await _delete_panel(old_thread.get_partial_message(character.panel_id))


async def fetch_thread(client: discord.Client, thread_id: int) -> discord.Thread | None:
    """The thread, unless it is gone or closed to the bot. An archived one is not cached, so this asks."""
    try:
        channel = await client.fetch_channel(thread_id)
    except (discord.NotFound, discord.Forbidden):
        return None
    if isinstance(channel, discord.Thread):
        return channel
    return None


async def archive(exchange: Exchange, character: Character) -> None:
    """Archive a character's thread, if it has one and Discord allows it."""
    if character.thread_id is None:
        return
    with suppress(*DISCORD_FAILURES):
        thread = await fetch_thread(exchange.bot, character.thread_id)
        if thread and not thread.archived:
            await thread.edit(archived=True)


async def _post_in_old_thread(exchange: Exchange, opened: Opened) -> discord.Message | None:
    """The new panel, or None where a new thread is worth trying."""
    character = opened.wizard.character
    if character.thread_id is None:
        return None
    thread = None
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            thread = await fetch_thread(exchange.bot, character.thread_id)
            if thread is None or thread.locked:
                return None
            return await _post(exchange, thread, opened)
    except DISCORD_FAILURES as error:
        log.info("Could not reuse thread %s: %s", character.thread_id, error)
        elsewhere = thread is not None and thread.parent_id != exchange.interaction.channel_id
        if isinstance(error, discord.Forbidden) and elsewhere:
            return None  # this channel may allow what that one does not
        if character.panel_id is None:
            raise NoThread(_cause(error), unused=thread) from None
        raise NoThread(_cause(error)) from None


async def _post_in_new_thread(exchange: Exchange, opened: Opened) -> discord.Message:
    character = opened.wizard.character
    if character.npc:  # even a private thread is open to anyone with Manage Threads
        raise NoThread("an NPC is for GMs' eyes only")
    channel = _thread_parent(exchange.interaction)
    if not exchange.app.thread_throttle.allows(exchange.interaction.user.id, exchange.app.clock()):
        raise NoThread("you have opened too many threads in the last minute")
    thread = None
    try:
        thread = await _create_thread(channel, character.name)
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await _post(exchange, thread, opened)
    except DISCORD_FAILURES as error:
        log.info("Could not open a thread in channel %s: %r", channel.id, error)
        raise NoThread(_cause(error), unused=thread) from None


def _thread_parent(interaction: Interaction) -> discord.TextChannel:
    if not interaction.client.is_member_of(interaction.guild_id):
        raise NoThread(
            f"this server has Charsmith's commands but not its bot. An admin can add it in {SLASH}setup"
        )
    channel = interaction.channel
    if isinstance(channel, discord.Thread):
        raise NoThread("a thread or forum post cannot hold another thread")
    if not isinstance(channel, discord.TextChannel):
        raise NoThread("a voice or stage chat has no threads")
    if channel.is_news():
        raise NoThread("an announcement channel has no private threads")
    missing = [name for flag, name in _BOT_NEEDS.items() if not getattr(interaction.app_permissions, flag)]
    if missing:
        raise NoThread(f"to open a thread in this channel, the bot needs {listed(missing)}")
    if not interaction.permissions.send_messages_in_threads:
        raise NoThread("to use a thread in this channel, you need Send Messages in Threads")
    return channel


def _cause(error: Exception) -> str:
    if isinstance(error, (discord.RateLimited, TimeoutError)):
        return "Discord is too busy to open a thread just now"
    if code_of(error) in THREAD_CAPS:
        return "this server is at Discord's limit on threads"
    return "Discord refused to open a thread"


async def _create_thread(channel: discord.TextChannel, name: str) -> discord.Thread:
    # It stays invitable: otherwise only someone with Manage Threads is sure to be able to add the player.
    creating = asyncio.create_task(
        channel.create_thread(
            name=clip(name, 100),
            type=discord.ChannelType.private_thread,
            auto_archive_duration=_WEEK_IN_MINUTES,
        )
    )
    await asyncio.wait([creating], timeout=_PATIENCE_SECONDS)
    if creating.done():
        return creating.result()
    # Discord may have the request already, so cancelling could leave a thread that nobody knows of.
    tidying = asyncio.create_task(_put_away_late_thread(creating))
    _late_threads.add(tidying)
    tidying.add_done_callback(_late_threads.discard)
    raise TimeoutError


async def _post(exchange: Exchange, thread: discord.Thread, opened: Opened) -> discord.Message:
    """Add the player and post the panel, leaving no panel where the player cannot go."""
    player, screen = exchange.interaction.user, wizard_screen(opened.wizard)
    mention_commands(screen, exchange.interaction.client.command_ids)
    if not thread.archived:
        await thread.add_user(player)
        return await thread.send(view=screen)
    # Nobody can be added to an archived thread, and a message reopens it.
    panel = await thread.send(view=screen)
    try:
        await thread.add_user(player)
    except DISCORD_FAILURES:
        await _delete_panel(panel)
        raise
    return panel


async def _delete_panel(panel: discord.PartialMessage) -> None:
    with suppress(*DISCORD_FAILURES):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await panel.delete()


async def _put_away(thread: discord.Thread) -> bool:
    """Delete an unused thread, which takes Manage Threads, or else archive it. Says if it was deleted."""
    with suppress(*DISCORD_FAILURES):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            with suppress(discord.Forbidden):
                await thread.delete()
                return True
            await thread.edit(archived=True)
    return False


async def _put_away_late_thread(creating: asyncio.Task[discord.Thread]) -> None:
    with suppress(*DISCORD_FAILURES):
        await _put_away(await creating)
