"""Sends every click, pick and modal to its handler by custom id, so none depends on what is in memory."""

from functools import cached_property

import discord
from discord import app_commands

from bot.gateway.client import Charsmith
from cogs.kit import routes
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import UNKNOWN_CONTROL, Feature, Handler, handles
from cogs.kit.routes import Route
from cogs.kit.turns import Turns
from cogs.kit.widgets import Screen
from core_rules.errors import Refusal

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_OUTDATED = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)


class Routing(Feature):
    def __init__(self, bot: Charsmith) -> None:
        self.bot = bot
        self._turns = Turns()
        bot.tree.error(self.on_command_failure)

    @cached_property
    def table(self) -> dict[str, Handler]:
        """Every cog's handlers, by route. It is built at the first click, when all cogs are loaded."""
        table: dict[str, Handler] = {}
        for cog in self.bot.cogs.values():
            if isinstance(cog, Feature):
                table.update(cog.handlers())
        return table

    @Feature.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Answer a click, pick or form. Commands reach their cogs through discord.py."""
        if interaction.type not in _ROUTED or interaction.data is None:
            return
        name, arguments = routes.parse(str(interaction.data.get("custom_id")))
        handler = self.table.get(name)
        shared = handler is not None and handler.shared
        # Clicks on one message take turns through to the reply, so it ends on the latest state.
        turn = self._turns.of((interaction.message or interaction).id)
        async with Exchange(interaction, shared=shared, turn=turn) as exchange, turn:
            try:
                if handler is None:
                    raise Refusal(UNKNOWN_CONTROL)
                await handler(exchange, arguments)
            except Exception as error:
                await exchange.clear_pick()  # within the turn, so that it overwrites no later click
                if isinstance(error, Refusal):
                    await exchange.keep_form()
                raise

    async def on_command_failure(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Reached only when discord.py could not get as far as a command's body."""
        if interaction.type is discord.InteractionType.autocomplete:
            return
        async with Exchange(interaction):
            if isinstance(error, _OUTDATED):
                raise Refusal("That command has just been updated. Type it again.")
            if isinstance(error, app_commands.TransformerError):
                raise Refusal("One of those options could not be read. Pick it from the list and try again.")
            raise error

    @handles(Route.DISMISS)
    async def dismiss(self, exchange: Exchange) -> None:
        await exchange.show(Screen("Closed."))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Routing(bot))
