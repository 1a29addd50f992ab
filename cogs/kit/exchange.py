"""The one responder: whatever a handler does, its interaction is answered, once and in time."""

import asyncio
import logging
import time
import uuid
from contextlib import suppress
from types import TracebackType
from typing import Any, ParamSpec, Self, TypeVar

import discord

from bot.application.request import UseCase
from bot.errors import StorageError, UnconfirmedCommit
from bot.gateway import discord_internals
from bot.gateway.client import Charsmith
from bot.records.stored import Actor, Notice
from bot.usecases import refused_forms
from bot.usecases.refused_forms import RefusedForm
from cogs.kit import forms, notices, picks
from cogs.kit.failures import apology
from cogs.kit.replies import Replies
from cogs.kit.turns import Turn
from cogs.kit.widgets import refusal
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.text.cleaning import one_line

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Interaction = discord.Interaction[Charsmith]

DEFER_AFTER_SECONDS = 1.8
_FORM_IS_KEPT = "-# Open the form again to correct what you typed."


def name_of(user: discord.abc.User) -> str:
    """The name that is stored and shown for a person."""
    return one_line(user.display_name)[: limits.NAME] or one_line(user.name)


def actor_of(interaction: Interaction) -> Actor:
    """Who is acting, with the roles and permissions that Discord sent just now."""
    user = interaction.user
    if interaction.guild_id is None or not isinstance(user, discord.Member):
        raise Refusal("Charsmith keeps characters by server. Use it in one, not in a direct message.")
    permissions = interaction.permissions
    manages = permissions.manage_guild or permissions.administrator
    return Actor(interaction.guild_id, user.id, name_of(user), discord_internals.role_ids(user), manages)


class Exchange(Replies):
    """Use as `async with`. `shared` lets a click edit a message that others can see."""

    def __init__(self, interaction: Interaction, *, shared: bool = False, turn: Turn | None = None) -> None:
        super().__init__(interaction, shared=shared, turn=turn or Turn())
        self.bot = interaction.client
        self.app = interaction.client.app
        self._notices: list[Notice] = []
        self._wrote = False
        self._costly = False
        self._kept_form = False
        self._deferral: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._began = time.perf_counter()
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._start_deferral)
        if task := asyncio.current_task():
            self.bot.answering.add(task)
            task.add_done_callback(self.bot.answering.discard)
        server_id = self.interaction.guild_id
        if server_id and not self.bot.is_member_of(server_id):
            self.bot.dispatch("use_without_bot", server_id)
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if self._costly:
            self.app.throttle.finish(self.interaction.user.id)
        try:
            if error is not None and not isinstance(error, Exception):
                return False
            outcome = await self._explain(error or self.failure)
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
    def offered(self) -> list[str]:
        """What could have been picked: the values in the message's menus."""
        message = self.interaction.message
        menus = picks.menus_in(message.components if message else [])
        return [option.value for menu in menus for option in menu.options]

    @property
    def numbers(self) -> list[int]:
        """What was picked in a menu of ids."""
        return [int(value) for value in self.values]

    @property
    def typed(self) -> dict[str, str]:
        """What was typed in a modal, by field."""
        return {answer.key: answer.typed for answer in forms.answers_in(self._data["components"])}

    @property
    def picked(self) -> dict[str, list[str]]:
        """What was picked in a modal's menus, by field."""
        return {answer.key: answer.picked for answer in forms.answers_in(self._data["components"])}

    @property
    def _data(self) -> dict[str, Any]:
        return dict(self.interaction.data or {})

    async def run(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a use case as the user. What it announces is posted after the reply."""
        return await self.run_as(self.actor, use_case, *args, **kwargs)

    async def run_as(self, actor: Actor, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `run`, for an actor other than the user on this server."""
        try:
            result, announced = await self.app.run(actor, use_case, *args, **kwargs)
        except UnconfirmedCommit:
            self._wrote = True  # a connection can be lost just after its commit
            raise
        self._notices += announced
        self._wrote |= use_case.writes
        return result

    async def ask(self, form: forms.Form) -> None:
        """Open a form, with what this person typed in it if that was refused."""
        refused = await self.run(refused_forms.last)
        if refused is None or refused.stamp != form.stamp:
            await self._offer(form)
            return
        form.refill(refused)
        if await self._offer(form):
            # Only once, so that closing the form is a way back to what it first showed.
            await self._keep(None)

    async def keep_form(self) -> None:
        """Keep a submitted form's answers for when it is next opened. Raising `Refusal` does this too."""
        stamp = forms.stamp_in(str(self.interaction.custom_id))
        if stamp and self.interaction.type is discord.InteractionType.modal_submit:
            answers = list(forms.answers_in(self._data["components"]))
            await self._keep(RefusedForm(stamp=stamp, answers=answers))

    async def _keep(self, form: RefusedForm | None) -> None:
        with suppress(StorageError):  # the reply matters more
            await self.run(refused_forms.keep, form)
            self._kept_form = form is not None

    def count_as_costly(self) -> None:
        """Take one of this person's turns at pictures and files, until the exchange is over."""
        if not self._costly:
            self.app.throttle.begin(self.interaction.user.id, self.app.clock())
            self._costly = True

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer_if_unanswered())

    async def _explain(self, error: Exception | None) -> str:
        """Tell the user what went wrong, if anything did. Gives the outcome, for the metrics."""
        if error is None:
            return "ok"
        if isinstance(error, Refusal):
            await self.private(refusal(error.reasons, _FORM_IS_KEPT if self._kept_form else None))
            return "refused"
        await self.private(refusal([self._report(error)]))
        return "error"

    def _report(self, error: Exception) -> str:
        error_id = uuid.uuid4().hex[:8]
        source = self._data.get("custom_id")
        if self.interaction.command:
            source = self.interaction.command.qualified_name
        log.error("Error %s in %s", error_id, source, exc_info=error)
        return apology(error, error_id, wrote=self._wrote)

    async def _deliver_notices(self) -> None:
        for notice in self._notices:
            if warning := await notices.deliver(self.interaction, notice):
                await self.private(refusal([warning]))
