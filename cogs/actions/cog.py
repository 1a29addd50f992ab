from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.characters import sheets
from bot.usecases.play import actions, results
from bot.usecases.play.actions import Used, Ways
from cogs.actions.menus import MORE, all_actions_screen, ways_screen
from cogs.actions.screens import applied_screens, targets_screen, used_screens
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.play.counter_screens import undone_screens
from cogs.play.sheet_numbers import show_numbers
from cogs.rolls.options import DESCRIPTIONS, EdgeChoice, terms_of
from cogs.sheets.screens import sheet_screen


async def _ways_to_pay(interaction: Interaction, _: str) -> options.Pairs:
    given = interaction.namespace
    return await options.ask(interaction, actions.suggest_ways, given.character or None, given.action or "")


class Actions(Feature):
    @app_commands.command(description="Attack, cast or use something: it rolls, and pays what it costs")
    @app_commands.describe(
        action="A weapon, spell, move or other action",
        pay="Where there is a choice, what to pay with, or its rank; the lowest if left out",
        difficulty=DESCRIPTIONS["difficulty"],
        bonus="Added to its check, or with no check to its result, such as 2 or 1d4",
        advantage="Roll twice and keep the better or the worse",
        critical="Double the dice of its result, whatever is rolled",
        skill="A skill score to roll under, if its check needs one",
        character=options.WHICH_OR_ACTIVE,
        secret="Show it only to you",
    )
    @app_commands.autocomplete(
        action=options.of_character(actions.suggest),
        pay=options.completer(_ways_to_pay),
        character=options.characters(access.PLAY),
    )
    async def use(
        self,
        interaction: Interaction,
        action: str,
        pay: str = "",
        difficulty: int | None = None,
        bonus: str = "",
        advantage: EdgeChoice | None = None,
        critical: bool = False,
        skill: int | None = None,
        character: str | None = None,
        secret: bool = False,
    ) -> None:
        async with Exchange(interaction) as exchange:
            asked = actions.Asked(terms_of(skill, difficulty, bonus, advantage), pay, critical, secret)
            await _tell(exchange, await exchange.run(actions.use, character, action, asked), secret)

    @handles(Route.USE_ACTION)
    async def pick(self, exchange: Exchange, character_id: int, tab: int, drawing: str) -> None:
        if exchange.values == [MORE]:
            await self.turn_page(exchange, character_id, 0)
        else:
            await _use_picked(exchange, character_id, tab, drawing, "".join(exchange.values), "")

    @handles(Route.PAY_FOR_ACTION)
    async def pay(self, exchange: Exchange, character_id: int, tab: int, drawing: str, handle: str) -> None:
        await _use_picked(exchange, character_id, tab, drawing, handle, "".join(exchange.values))

    @handles(Route.ACTIONS)
    async def turn_page(self, exchange: Exchange, character_id: int, page: int) -> None:
        sheet = await exchange.run(actions.sheet_in_play, character_id)
        await exchange.show(all_actions_screen(character_id, sheet, page))

    @handles(Route.UNDO_ACTION, shared=True)
    async def undo(self, exchange: Exchange, ticket: int, result_ticket: int) -> None:
        changed = await exchange.run(actions.undo, ticket, result_ticket)
        first, *rest = undone_screens(changed, [])
        await exchange.show(first)
        await exchange.announce(*rest, private=True)
        await show_numbers(exchange, changed)

    @handles(Route.APPLY_RESULT)
    async def apply_to_own(self, exchange: Exchange, ticket: int) -> None:
        if applied := await exchange.run(results.apply_to_own, ticket):
            await exchange.announce(*applied_screens(*applied))
        else:
            await self.ask_target(exchange, ticket)

    @handles(Route.ASK_RESULT_TARGET)
    async def ask_target(self, exchange: Exchange, ticket: int) -> None:
        """In a message of its own, so that a private roll stays."""
        await exchange.private(targets_screen(await exchange.run(results.targets, ticket, 0), ticket, False))

    @handles(Route.RESULT_TARGETS)
    async def targets(self, exchange: Exchange, ticket: int, halved: bool, counted: int, page: int) -> None:
        found = await exchange.run(results.targets, ticket, page)
        await exchange.show(targets_screen(found, ticket, halved, counted))

    @handles(Route.APPLY_RESULT_TO)
    async def apply(self, exchange: Exchange, ticket: int, halved: bool, counted: int, page: int) -> None:
        result, changed = await exchange.run(results.apply, ticket, exchange.numbers[0], halved, counted)
        try:
            await self.targets(exchange, ticket, halved, counted, page)
        finally:  # the change stands, so it is announced even if the list can no longer be drawn
            await exchange.announce(*applied_screens(result, changed, halved), private=changed.secret)


async def _use_picked(
    exchange: Exchange, character_id: int, tab: int, drawing: str, handle: str, pay: str
) -> None:
    """The sheet comes back on the tab that it was on.

    Reaching a later tab took one round trip, so there the pick is the last: it pays as /use would.
    """

    async def redraw() -> None:
        await exchange.show(sheet_screen(await exchange.run(sheets.open_sheet, character_id), tab=tab))

    try:
        used = await exchange.run(actions.use_picked, character_id, drawing, handle, pay, tab > 0)
    except actions.OutOfDate:
        await redraw()
        raise
    if isinstance(used, Ways):
        await exchange.show(ways_screen(used, tab))
        return
    try:
        await redraw()
    finally:  # the cost is paid, so it is announced even if the sheet can no longer be drawn
        await _tell(exchange, used)


async def _tell(exchange: Exchange, used: Used, secret: bool = False) -> None:
    await exchange.announce(*used_screens(used), private=secret or used.rolled.by_npc)
    await show_numbers(exchange, used.changed)


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Actions())
