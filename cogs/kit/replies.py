"""Which call to Discord answers an interaction, given what has been sent so far."""

import asyncio
import logging
from collections.abc import Awaitable
from enum import Enum, auto
from typing import Any

import discord
from discord.utils import MISSING

from bot.files.portraits import THUMBNAIL_BYTES
from bot.gateway.client import Charsmith
from bot.gateway.discord_internals import time_limit
from cogs.kit import picks
from cogs.kit.failures import ALREADY_ANSWERED, DISCORD_FAILURES, TOO_LATE, code_of
from cogs.kit.forms import Form
from cogs.kit.mentions import mention_commands
from cogs.kit.turns import Turn
from cogs.kit.widgets import PORTRAIT, Screen, done
from core_rules.errors import Refusal

log = logging.getLogger(__name__)


class _Stage(Enum):
    WAITING = auto()
    THINKING = auto()
    """Deferred, and showing a private placeholder."""
    ACKNOWLEDGED = auto()
    """A click was deferred, and shows nothing."""
    ANSWERED = auto()


class Replies:
    """A reply that Discord refuses is kept in `failure`, so the work that follows a commit still happens.

    The first response must arrive whole within 3 seconds, however slow the uplink, so the only file that
    it carries is a portrait's thumbnail, which is no larger than a long message.
    Whatever answers a pick also edits the menu's message, or that option could not be picked again.
    """

    def __init__(self, interaction: discord.Interaction[Charsmith], *, shared: bool, turn: Turn) -> None:
        self.interaction = interaction
        self.failure: Exception | None = None
        message = interaction.message
        self._editable = message is not None and (shared or message.flags.ephemeral)
        self._stage = _Stage.WAITING
        self._sending = asyncio.Lock()
        self._sent: list[Screen] = []
        self._is_pick = picks.is_pick(interaction)
        self._turn = turn
        self._edits_at_first = turn.edits

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        return list(data.get("values", self.ticked_before))

    @property
    def ticked_before(self) -> list[str]:
        """What was ticked in the menu that was used, as it was posted."""
        menu = picks.menu_used(self.interaction)
        if menu is None:
            return []
        return [option.value for option in menu.options if option.default]

    async def show(self, screen: Screen) -> None:
        """Replace the screen that was clicked, or where that is not ours to change, reply privately."""
        if not self._editable:
            await self.private(screen)
            return
        error = await self._attempt(self._edit(screen), screen)
        if error and code_of(error) == TOO_LATE:
            # The click cannot be answered, but a panel in a thread can still be brought up to date.
            message = self.interaction.message
            if message and not message.flags.ephemeral:
                await self._attempt(self._edit_as_the_bot(message, screen), screen)

    async def private(self, screen: Screen) -> None:
        """Reply with a new message that only this person sees."""
        await self.clear_pick()
        await self._attempt(self._send(screen, private=True), screen)

    async def announce(self, *screens: Screen, private: bool = False) -> None:
        """Reply where the whole channel can see it."""
        await self.clear_pick()
        channel_id = self.interaction.channel_id
        for screen in screens:
            error = await self._attempt(self._send(screen, private=private), screen)
            if error and not private and channel_id:
                # Left unseen, an award or a wound would be made a second time.
                channel = self.interaction.client.get_partial_messageable(channel_id)
                await self._attempt(channel.send(view=screen, files=screen.uploads()), screen)

    async def _offer(self, form: Form) -> bool:
        """Open a form, which Discord allows only as the first response. Gives whether it is now open."""
        message, custom_id = self.interaction.message, str(self.interaction.custom_id)
        if self._is_pick and message and message.flags.ephemeral:
            # Only a response can edit a private message, and the form would use that up.
            await self.show(picks.with_button_for_pick(message, custom_id, self.values, form.opener))
            return False
        if await self._attempt(self._open(form)):
            return False
        await self.clear_pick()
        return True

    async def clear_pick(self) -> None:
        """Redraw a menu's message as it was, unless it has been edited since the pick."""
        message = self.interaction.message
        if not self._is_pick or message is None or self._turn.edits != self._edits_at_first:
            return
        self._is_pick = False  # one try is enough
        screen, failure = picks.as_posted(message), self.failure
        if self._stage is _Stage.ANSWERED:  # with a form
            await self._attempt(self._edit_as_the_bot(message, screen))
        else:
            await self._attempt(self._edit(screen))
        self.failure = failure  # the user hears only of a failure to answer them

    async def _defer_if_unanswered(self) -> None:
        try:
            async with self._sending, time_limit(uploading=False):
                if self._stage is _Stage.WAITING:
                    await self._defer(placeholder=self.interaction.message is None)
                    self.interaction.client.app.metrics.deferrals += 1
        except DISCORD_FAILURES as error:
            log.warning("Could not defer interaction %s: %r", self.interaction.id, error)

    async def _attempt(self, call: Awaitable[object], screen: Screen | None = None) -> Exception | None:
        """Make a call in its turn. Gives the failure, if there is one."""
        uploading = screen is not None and _is_heavy(screen)
        try:
            async with self._sending, time_limit(uploading=uploading):
                await call
        except DISCORD_FAILURES as error:
            log.warning("Could not answer interaction %s: %r", self.interaction.id, error)
            self.failure = self.failure or error
            return error
        return None

    def _release(self) -> None:
        """Free the bulk of an interaction now; discord.py's reference cycles would let it pile up."""
        self.interaction.message = None
        while self._sent:
            self._sent.pop().dismantle()

    async def _defer(self, *, placeholder: bool) -> None:
        # A deferral is private, so that an error after it is private too.
        await _first_response(self.interaction.response.defer(ephemeral=True, thinking=placeholder))
        if placeholder:
            self._stage = _Stage.THINKING
            self._editable = False  # the "original response" is now the placeholder
        else:
            self._stage = _Stage.ACKNOWLEDGED

    def _check_size(self, screen: Screen) -> None:
        """Discord would refuse too large a file only after the whole upload, and no second try could help."""
        limit = self.interaction.filesize_limit
        for name, data in screen.files.items():
            if len(data) > limit:
                raise Refusal(
                    f"{name} would be {len(data) / 1e6:.1f} MB, and Discord takes at most "
                    f"{limit / 1e6:.1f} MB here. Ask for less at once, such as a smaller party."
                )

    def _prepare(self, screen: Screen) -> None:
        mention_commands(screen, self.interaction.client.command_ids)
        self._sent.append(screen)

    async def _edit(self, screen: Screen) -> None:
        self._check_size(screen)
        self._prepare(screen)
        picks.renumber_menus(screen)
        if self._stage is _Stage.WAITING and _is_heavy(screen):
            await self._defer(placeholder=False)
        if self._stage is _Stage.WAITING:
            response = self.interaction.response
            await _first_response(response.edit_message(view=screen, attachments=_attachments(screen)))
        else:
            await self.interaction.edit_original_response(view=screen, attachments=_attachments(screen))
        self._stage = _Stage.ANSWERED
        self._turn.edits += 1

    async def _edit_as_the_bot(self, message: discord.Message, screen: Screen) -> None:
        self._prepare(screen)
        picks.renumber_menus(screen)
        # discord.py applies the client's default only to an edit that has content.
        no_pings = discord.AllowedMentions.none()
        await message.edit(view=screen, attachments=_attachments(screen), allowed_mentions=no_pings)
        self._turn.edits += 1

    async def _open(self, form: Form) -> None:
        if self._stage is not _Stage.WAITING:
            raise Refusal("The bot was too busy to open the form in time. Please try again.")
        await _first_response(self.interaction.response.send_modal(form))
        self._stage = _Stage.ANSWERED

    async def _send(self, screen: Screen, *, private: bool) -> None:
        self._check_size(screen)
        self._prepare(screen)
        interaction = self.interaction
        if self._stage is _Stage.WAITING and _is_heavy(screen):
            await self._defer(placeholder=True)
        if self._stage is _Stage.WAITING:
            files = screen.uploads() or MISSING
            await _first_response(
                interaction.response.send_message(view=screen, files=files, ephemeral=private)
            )
            self._editable = False  # the "original response" is now that reply
        elif self._stage is _Stage.THINKING and private:
            await interaction.edit_original_response(view=screen, attachments=screen.uploads())
        else:
            if self._stage is _Stage.THINKING:
                # A follow-up would take over the placeholder, and so be private.
                await interaction.edit_original_response(view=done("Done."))
            await interaction.followup.send(view=screen, files=screen.uploads(), ephemeral=private)
        self._stage = _Stage.ANSWERED


def _is_heavy(screen: Screen) -> bool:
    return sum(map(len, screen.files.values())) > THUMBNAIL_BYTES or bool(screen.files.keys() - {PORTRAIT})


def _attachments(screen: Screen) -> list[discord.File]:
    """For an edit. Left out, they stay as they are."""
    return MISSING if screen.keeps_files else screen.uploads()


async def _first_response(response: Awaitable[object]) -> None:
    """discord.py repeats a call after a 500. If the first try did arrive, the repeat is refused."""
    try:
        await response
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:
            raise
