"""The one responder: whatever a handler does, its interaction is answered, once and in time."""

import asyncio
import logging
import time
import uuid
from collections.abc import Awaitable, Callable, Iterator
from enum import Enum, auto
from functools import partial
from types import TracebackType
from typing import Any, ParamSpec, Self, TypeVar

import discord
from discord import ui

from bot.client import Charsmith
from bot.errors import StorageError
from bot.records import Actor, Notice
from bot.request import UseCase
from cogs.kit import notices
from cogs.kit.failures import DISCORD_FAILURES
from cogs.kit.widgets import Form, Screen, done, refusal
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.names import one_line

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Interaction = discord.Interaction[Charsmith]

DEFER_AFTER_SECONDS = 1.8
_TOO_LATE = 10062


class _Stage(Enum):
    WAITING = auto()
    THINKING = auto()
    """A command was deferred, and shows a private placeholder."""
    ACKNOWLEDGED = auto()
    """A click was deferred, and shows nothing."""
    ANSWERED = auto()


def name_of(user: discord.abc.User) -> str:
    return one_line(user.display_name)[: limits.NAME] or one_line(user.name)


def actor_of(interaction: Interaction) -> Actor:
    user = interaction.user
    if interaction.guild_id is None or not isinstance(user, discord.Member):
        raise Refusal("Charsmith keeps characters by server. Use it in one, not in a direct message.")
    # Member.roles leaves out any role that is not cached; _roles is what Discord sent just now.
    permissions = interaction.permissions
    manages = permissions.manage_guild or permissions.administrator
    return Actor(interaction.guild_id, user.id, name_of(user), frozenset(user._roles), manages)


class Exchange:
    """Use as `async with`. `shared` lets a click edit a message that others can see."""

    def __init__(self, interaction: Interaction, *, shared: bool = False) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.app = interaction.client.app
        message = interaction.message
        self._editable = message is not None and (shared or message.flags.ephemeral)
        self._stage = _Stage.WAITING
        self._sending = asyncio.Lock()
        self._notices: list[Notice] = []
        self._committed = False
        self._deferral: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._began = time.perf_counter()
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._start_deferral)
        if task := asyncio.current_task():
            self.bot.answering.add(task)
            task.add_done_callback(self.bot.answering.discard)
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        try:
            if error is not None and not isinstance(error, Exception):
                return False
            if error is not None:
                await self._explain(error)
            outcome = "ok" if error is None else "refused" if isinstance(error, Refusal) else "error"
            self.app.metrics.observe(self.interaction.type.name, outcome, time.perf_counter() - self._began)
            await self._deliver_notices()
            return True
        finally:
            self._timer.cancel()

    @property
    def actor(self) -> Actor:
        return actor_of(self.interaction)

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        return list(self._data.get("values", []))

    @property
    def offered(self) -> list[str]:
        """What could have been picked: the values in the message's menus."""
        message = self.interaction.message
        items = ui.LayoutView.from_message(message).walk_children() if message else ()
        return [each.value for item in items if isinstance(item, ui.Select) for each in item.options]

    @property
    def numbers(self) -> list[int]:
        return [int(value) for value in self.values]

    @property
    def typed(self) -> dict[str, str]:
        """What was typed in a modal, by field."""
        return {box["custom_id"]: box.get("value") or "" for box in _text_boxes(self._data["components"])}

    @property
    def _data(self) -> dict[str, Any]:
        return dict(self.interaction.data or {})

    async def run(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.run_as(self.actor, use_case, *args, **kwargs)

    async def run_as(self, actor: Actor, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        result, announced = await self.app.run(actor, use_case, *args, **kwargs)
        self._notices += announced
        self._committed |= use_case.writes
        return result

    def count_as_costly(self) -> None:
        self.app.throttle.check(self.interaction.user.id, self.app.clock())

    async def show(self, screen: Screen) -> None:
        """Replace the screen that was clicked, or where that is not ours to change, reply privately."""
        if not self._editable:
            return await self.private(screen)
        async with self._sending:
            interaction = self.interaction
            waiting = self._stage is _Stage.WAITING
            edit = interaction.response.edit_message if waiting else interaction.edit_original_response
            try:
                await edit(view=screen, attachments=screen.uploads())
            except discord.NotFound as error:
                # Too late to answer the click, but a panel in a thread can still be brought up to date.
                message = interaction.message
                if error.code != _TOO_LATE or message is None or message.flags.ephemeral:
                    raise
                await message.edit(view=screen)
            self._stage = _Stage.ANSWERED
            return None

    async def private(self, screen: Screen) -> None:
        await self._send(screen, private=True)

    async def announce(self, *screens: Screen, private: bool = False) -> None:
        """Reply where the whole channel can see it."""
        for screen in screens:
            await self._send(screen, private=private)

    async def ask(self, form: Form) -> None:
        async with self._sending:
            if self._stage is not _Stage.WAITING:
                raise Refusal("The bot was too busy to open the form in time. Please try again.")
            await self.interaction.response.send_modal(form)
            self._stage = _Stage.ANSWERED

    async def _send(self, screen: Screen, *, private: bool) -> None:
        async with self._sending:
            interaction, files = self.interaction, screen.uploads()
            if self._stage is _Stage.WAITING:
                await interaction.response.send_message(view=screen, files=files, ephemeral=private)
                self._editable = False  # the "original response" is now that reply
            elif self._stage is _Stage.THINKING and private:
                await interaction.edit_original_response(view=screen, attachments=files)
            else:
                # A deferral is private, so that errors are. A follow-up would take over its placeholder.
                if self._stage is _Stage.THINKING:
                    await interaction.edit_original_response(view=done("Done."))
                await interaction.followup.send(view=screen, files=files, ephemeral=private)
            self._stage = _Stage.ANSWERED

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._attempt(self._defer))

    async def _defer(self) -> None:
        async with self._sending:
            if self._stage is _Stage.WAITING:
                thinking = self.interaction.message is None
                await self.interaction.response.defer(ephemeral=True, thinking=thinking)
                self._stage = _Stage.THINKING if thinking else _Stage.ACKNOWLEDGED
                self.app.metrics.deferrals += 1

    async def _explain(self, error: Exception) -> None:
        reasons = error.reasons if isinstance(error, Refusal) else (self._report(error),)
        await self._attempt(lambda: self.private(refusal(reasons)))

    def _report(self, error: Exception) -> str:
        error_id = uuid.uuid4().hex[:8]
        command = self.interaction.command
        source = command.qualified_name if command else self._data.get("custom_id")
        log.error("Error %s in %s", error_id, source, exc_info=error)
        if self._committed:
            what = (
                "Your change was saved, but the reply failed. Do not repeat it; open the screen "
                "again to see it."
            )
        elif isinstance(error, StorageError):
            what = (
                "The database is not taking requests just now. Check whether it went through, and "
                "try again soon."
            )
        else:
            what = "Something went wrong, and nothing was changed. Please try again."
        return f"{what} If this keeps happening, tell the bot's host: error {error_id}."

    async def _deliver_notices(self) -> None:
        for notice in self._notices:
            if not await notices.deliver(self.bot, notice) and notice.for_user:
                warning = refusal(
                    ["That is done, but the bot could not reach the player. Please tell them yourself."]
                )
                await self._attempt(partial(self.private, warning))

    async def _attempt(self, call: Callable[[], Awaitable[None]]) -> None:
        try:
            await call()
        except DISCORD_FAILURES as error:
            log.warning("Could not answer interaction %s: %s", self.interaction.id, error)


def _text_boxes(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for component in components:
        if "custom_id" in component:
            yield component
        yield from _text_boxes(
            [component["component"]] if "component" in component else component.get("components", [])
        )
