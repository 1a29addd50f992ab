"""Which call to Discord answers an interaction, given what has been sent so far."""

import asyncio
import logging
from collections.abc import Awaitable
from enum import Enum, auto

import discord

from bot.client import Charsmith
from cogs.kit.failures import ALREADY_ANSWERED, DISCORD_FAILURES, TOO_LATE, code_of
from cogs.kit.widgets import Form, Screen, done
from core_rules.errors import Refusal

log = logging.getLogger(__name__)


class _Stage(Enum):
    WAITING = auto()
    THINKING = auto()
    """A command was deferred, and shows a private placeholder."""
    ACKNOWLEDGED = auto()
    """A click was deferred, and shows nothing."""
    ANSWERED = auto()


class Replies:
    """A reply that Discord refuses is kept in `failure`, so the work that follows a commit still happens."""

    def __init__(self, interaction: discord.Interaction[Charsmith], *, shared: bool) -> None:
        self.interaction = interaction
        self.failure: Exception | None = None
        message = interaction.message
        self._editable = message is not None and (shared or message.flags.ephemeral)
        self._stage = _Stage.WAITING
        self._sending = asyncio.Lock()
        self._sent: list[Screen] = []

    async def show(self, screen: Screen) -> None:
        """Replace the screen that was clicked, or where that is not ours to change, reply privately."""
        if not self._editable:
            await self.private(screen)
        elif error := await self._attempt(self._edit(screen)):
            # Too late to answer the click, but a panel in a thread can still be brought up to date.
            message = self.interaction.message
            if code_of(error) == TOO_LATE and message and not message.flags.ephemeral:
                await self._attempt(message.edit(view=screen))

    async def private(self, screen: Screen) -> None:
        await self._attempt(self._send(screen, private=True))

    async def announce(self, *screens: Screen, private: bool = False) -> None:
        """Reply where the whole channel can see it."""
        channel_id = self.interaction.channel_id
        for screen in screens:
            if await self._attempt(self._send(screen, private=private)) and not private and channel_id:
                # Left unseen, an award or a wound would be made a second time.
                channel = self.interaction.client.get_partial_messageable(channel_id)
                await self._attempt(channel.send(view=screen, files=screen.uploads()))

    async def ask(self, form: Form) -> None:
        await self._attempt(self._open(form))

    async def _defer(self) -> None:
        try:
            async with self._sending:
                if self._stage is _Stage.WAITING:
                    thinking = self.interaction.message is None
                    await _first(self.interaction.response.defer(ephemeral=True, thinking=thinking))
                    self._stage = _Stage.THINKING if thinking else _Stage.ACKNOWLEDGED
                    self.interaction.client.app.metrics.deferrals += 1
        except DISCORD_FAILURES as error:
            log.warning("Could not defer interaction %s: %s", self.interaction.id, error)

    async def _attempt(self, call: Awaitable[object]) -> Exception | None:
        try:
            async with self._sending:
                await call
        except DISCORD_FAILURES as error:
            log.warning("Could not answer interaction %s: %s", self.interaction.id, error)
            self.failure = self.failure or error
            return error
        return None

    def _release(self) -> None:
        """Free the bulk of an interaction now; discord.py's reference cycles would let it pile up."""
        self.interaction.message = None
        while self._sent:
            self._sent.pop().dismantle()

    async def _edit(self, screen: Screen) -> None:
        self._sent.append(screen)
        if self._stage is _Stage.WAITING:
            await _first(self.interaction.response.edit_message(view=screen, attachments=screen.uploads()))
        else:
            await self.interaction.edit_original_response(view=screen, attachments=screen.uploads())
        self._stage = _Stage.ANSWERED

    async def _open(self, form: Form) -> None:
        if self._stage is not _Stage.WAITING:
            raise Refusal("The bot was too busy to open the form in time. Please try again.")
        await _first(self.interaction.response.send_modal(form))
        self._stage = _Stage.ANSWERED

    async def _send(self, screen: Screen, *, private: bool) -> None:
        self._sent.append(screen)
        interaction, files = self.interaction, screen.uploads()
        if self._stage is _Stage.WAITING:
            await _first(interaction.response.send_message(view=screen, files=files, ephemeral=private))
            self._editable = False  # the "original response" is now that reply
        elif self._stage is _Stage.THINKING and private:
            await interaction.edit_original_response(view=screen, attachments=files)
        else:
            # A deferral is private, so that errors are. A follow-up would take over its placeholder.
            if self._stage is _Stage.THINKING:
                await interaction.edit_original_response(view=done("Done."))
            await interaction.followup.send(view=screen, files=files, ephemeral=private)
        self._stage = _Stage.ANSWERED


async def _first(response: Awaitable[object]) -> None:
    """discord.py repeats a call after a 500. If the first try did arrive, the repeat is refused."""
    try:
        await response
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:
            raise
