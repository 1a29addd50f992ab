"""The one responder: whatever a handler does, its interaction is answered, once and in time."""

import asyncio
import logging
import time
import uuid
from collections.abc import Iterator
from types import TracebackType
from typing import Any, ParamSpec, Self, TypeVar

import discord
from discord import ui

from bot.client import Charsmith
from bot.errors import StorageError
from bot.records import Actor, Notice
from bot.request import UseCase
from cogs.kit import notices
from cogs.kit.failures import apology
from cogs.kit.replies import Replies
from cogs.kit.widgets import refusal
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.text.cleaning import one_line

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Interaction = discord.Interaction[Charsmith]

DEFER_AFTER_SECONDS = 1.8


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


class Exchange(Replies):
    """Use as `async with`. `shared` lets a click edit a message that others can see."""

    def __init__(self, interaction: Interaction, *, shared: bool = False) -> None:
        super().__init__(interaction, shared=shared)
        self.bot = interaction.client
        self.app = interaction.client.app
        self._notices: list[Notice] = []
        self._wrote = False
        self._costly = False
        self._deferral: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._began = time.perf_counter()
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._start_deferral)
        if task := asyncio.current_task():
            self.bot.answering.add(task)
            task.add_done_callback(self.bot.answering.discard)
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if self._costly:
            self.app.throttle.finish(self.interaction.user.id)
        try:
            if error is not None and not isinstance(error, Exception):
                return False
            if error := error or self.failure:
                reasons = error.reasons if isinstance(error, Refusal) else [self._report(error)]
                await self.private(refusal(reasons))
            outcome = "ok" if error is None else "refused" if isinstance(error, Refusal) else "error"
            self.app.metrics.observe(self.interaction.type.name, outcome, time.perf_counter() - self._began)
            await self._deliver_notices()
            return True
        finally:
            self._timer.cancel()
            if self._deferral:
                self._deferral.cancel()
            self._release()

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
        try:
            result, announced = await self.app.run(actor, use_case, *args, **kwargs)
        except StorageError:
            self._wrote |= use_case.writes  # a connection can be lost just after its commit
            raise
        self._notices += announced
        self._wrote |= use_case.writes
        return result

    def count_as_costly(self) -> None:
        """Take one of this person's turns at pictures and files, until the exchange is over."""
        if not self._costly:
            self.app.throttle.begin(self.interaction.user.id, self.app.clock())
            self._costly = True

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    def _report(self, error: Exception) -> str:
        error_id = uuid.uuid4().hex[:8]
        command = self.interaction.command
        source = command.qualified_name if command else self._data.get("custom_id")
        log.error("Error %s in %s", error_id, source, exc_info=error)
        return apology(error, error_id, wrote=self._wrote)

    async def _deliver_notices(self) -> None:
        for notice in self._notices:
            if not await notices.deliver(self.bot, notice) and notice.for_user:
                await self.private(
                    refusal(
                        ["That is done, but the bot could not reach the player. Please tell them yourself."]
                    )
                )


def _text_boxes(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for component in components:
        if "custom_id" in component:
            yield component
        yield from _text_boxes(
            [component["component"]] if "component" in component else component.get("components", [])
        )
