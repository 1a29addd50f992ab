"""Finding or making a private thread for a draft."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.records import Character
from bot.usecases.wizard import start_finish
from bot.usecases.wizard.start_finish import Opened
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.failures import DISCORD_FAILURES
from cogs.kit.text import clip
from cogs.wizard.screens import thread_pointer, wizard_screen
from core_rules.text.wording import listed

log = logging.getLogger(__name__)

_THREAD_CAP = (160006, 160007)
_BOT_NEEDS = {
    "view_channel": "View Channel",
    "create_private_threads": "Create Private Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}


class NoThread(Exception):
    """Says why, in a clause for the player."""


async def present(exchange: Exchange, opened: Opened) -> None:
    """Put the panel in the draft's thread, or in a new one, or failing that show it privately in place."""
    wizard, character = opened.wizard, opened.wizard.character
    try:
        panel = await _post_in_old_thread(exchange, opened) or await _post_in_new_thread(exchange, opened)
    except NoThread as why:
        await exchange.private(wizard_screen(replace(wizard, aside=f"Building here, in private: {why}.")))
        return
    try:
        await exchange.private(thread_pointer(character, panel.channel.id, panel.jump_url, opened.resumed))
    finally:  # even if the reply is lost, resuming must find this thread and not make another
        await exchange.run(start_finish.note_panel, character.id, panel.channel.id, panel.id)
    await _remove_old_panel(exchange, character)


async def fetch_thread(client: discord.Client, thread_id: int) -> discord.Thread | None:
    """Archived threads are not cached, so this asks Discord."""
    try:
        channel = await client.fetch_channel(thread_id)
    except (discord.NotFound, discord.Forbidden):
        return None
    return channel if isinstance(channel, discord.Thread) else None


async def archive(exchange: Exchange, character: Character) -> None:
    if character.thread_id:
        with suppress(*DISCORD_FAILURES):
            if thread := await fetch_thread(exchange.bot, character.thread_id):
                await thread.edit(archived=True)


async def _post_in_old_thread(exchange: Exchange, opened: Opened) -> discord.Message | None:
    thread_id = opened.wizard.character.thread_id
    try:
        thread = await fetch_thread(exchange.bot, thread_id) if thread_id else None
        return await _post(exchange, thread, opened) if thread and not thread.locked else None
    except DISCORD_FAILURES as error:
        log.info("Could not reuse thread %s: %s", thread_id, error)
        return None


async def _post_in_new_thread(exchange: Exchange, opened: Opened) -> discord.Message:
    if opened.wizard.character.npc:  # even a private thread is open to anyone with Manage Threads
        raise NoThread("an NPC is for GMs' eyes only")
    channel = _thread_parent(exchange.interaction)
    if not exchange.app.thread_throttle.allows(exchange.interaction.user.id, exchange.app.clock()):
        raise NoThread("you have opened too many threads in the last minute")
    try:
        thread = await channel.create_thread(
            name=clip(opened.wizard.character.name, 100),
            type=discord.ChannelType.private_thread,
            invitable=False,
            auto_archive_duration=10080,  # a week, the longest
        )
        return await _post(exchange, thread, opened)
    except DISCORD_FAILURES as error:
        log.info("Could not make a thread in channel %s: %s", channel.id, error)
        full = isinstance(error, discord.HTTPException) and error.code in _THREAD_CAP
        raise NoThread(
            "this server is at Discord's limit on threads" if full else "Discord refused to open a thread"
        ) from None


def _thread_parent(interaction: Interaction) -> discord.TextChannel:
    channel = interaction.channel
    if isinstance(channel, discord.Thread):
        raise NoThread("a thread or forum post cannot hold another thread")
    if not isinstance(channel, discord.TextChannel):
        raise NoThread("a voice or stage chat has no threads")
    if channel.is_news():
        raise NoThread("an announcement channel has no private threads")
    if missing := [
        name for flag, name in _BOT_NEEDS.items() if not getattr(interaction.app_permissions, flag)
    ]:
        raise NoThread(f"to open a thread in this channel, the bot needs {listed(missing)}")
    if not interaction.permissions.send_messages_in_threads:
        raise NoThread("to use a thread in this channel, you need Send Messages in Threads")
    return channel


async def _post(exchange: Exchange, thread: discord.Thread, opened: Opened) -> discord.Message:
    # Sending comes first: it reopens an archived thread, and nobody can be added to one that is not open.
    panel = await thread.send(view=wizard_screen(opened.wizard))
    await thread.add_user(exchange.interaction.user)
    return panel


async def _remove_old_panel(exchange: Exchange, character: Character) -> None:
    if character.thread_id and character.panel_id:
        with suppress(*DISCORD_FAILURES):
            thread = exchange.bot.get_partial_messageable(character.thread_id)
            await thread.get_partial_message(character.panel_id).delete()
