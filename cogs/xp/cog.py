from discord import app_commands

from bot.client import Charsmith
from bot.usecases import access
from bot.usecases.access import reference
from bot.usecases.xp import awards, history, upgrades
from bot.usecases.xp.awards import Awarded, Picking, SpansGames
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.kit.widgets import done
from cogs.xp import screens

_AMOUNT = "Such as 1200, 25,000 or 1.2k"
_AWARD_OPTIONS = {
    "amount": _AMOUNT,
    "character": "One name, or several with commas; with no character or party, you pick from a list",
    "party": "Each member of this party",
    "reason": "Why, for the ledger",
}
_WHICH_OR_ACTIVE = "Which character; your active one if left out"


class Experience(Feature):
    xp = app_commands.Group(name="xp", description="Experience points")

    @xp.command(description="GMs: award XP to a character, a party, or those you pick")
    @app_commands.describe(**_AWARD_OPTIONS)
    @app_commands.autocomplete(character=options.several_characters(access.GM_FINISHED), party=options.party)
    async def give(
        self,
        interaction: Interaction,
        amount: str,
        character: str | None = None,
        party: str | None = None,
        reason: str = "",
    ) -> None:
        async with Exchange(interaction) as exchange:
            await _answer(exchange, await exchange.run(awards.award, False, amount, character, party, reason))

    @xp.command(description="GMs: take XP from a character, a party, or those you pick")
    @app_commands.describe(**_AWARD_OPTIONS)
    @app_commands.autocomplete(character=options.several_characters(access.GM_FINISHED), party=options.party)
    async def take(
        self,
        interaction: Interaction,
        amount: str,
        character: str | None = None,
        party: str | None = None,
        reason: str = "",
    ) -> None:
        async with Exchange(interaction) as exchange:
            await _answer(exchange, await exchange.run(awards.award, True, amount, character, party, reason))

    @handles(Route.AWARD_PAGE)
    async def turn_picking_page(self, exchange: Exchange, ticket: int, page: int) -> None:
        await exchange.show(screens.picking_screen(await exchange.run(awards.picking, ticket), page))

    @handles(Route.AWARD_PICK)
    async def pick(self, exchange: Exchange, ticket: int, page: int) -> None:
        shown = [int(value) for value in exchange.offered]
        await exchange.show(
            screens.picking_screen(await exchange.run(awards.pick, ticket, shown, exchange.numbers), page)
        )

    @handles(Route.AWARD)
    async def confirm_award(self, exchange: Exchange, ticket: int, sure: bool) -> None:
        result = await exchange.run(awards.confirm, ticket, sure)
        if isinstance(result, Awarded):
            await exchange.show(done("Done. `/xp undo` reverses it."))
        await _answer(exchange, result)

    @xp.command(description="Record a purchase that the bot does not sell, such as a skill")
    @app_commands.describe(amount=_AMOUNT, reason="What it bought", character=_WHICH_OR_ACTIVE)
    @app_commands.autocomplete(character=options.characters(access.OWN_ACTIVE))
    async def spend(
        self, interaction: Interaction, amount: str, reason: str, character: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(
                screens.spent_screen(*await exchange.run(upgrades.spend, character, amount, reason))
            )

    @xp.command(description="A character's XP history, newest first")
    @app_commands.describe(character=_WHICH_OR_ACTIVE)
    @app_commands.autocomplete(character=options.characters(access.MANAGE))
    async def log(self, interaction: Interaction, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.log_screen(await exchange.run(history.log, character)))

    @handles(Route.LOG)
    async def turn_log_page(self, exchange: Exchange, character_id: int, page: int, part: int = 0) -> None:
        await exchange.show(screens.log_screen(await exchange.run(history.log, character_id, page), part))

    @xp.command(description="GMs: reverse an award, a purchase or an adjustment")
    @app_commands.describe(character="Only list what involves this character")
    @app_commands.autocomplete(character=options.characters(access.GM_ANY))
    async def undo(self, interaction: Interaction, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.undoable_screen(await exchange.run(history.undoable, character)))

    @handles(Route.UNDOABLE)
    async def turn_undo_page(self, exchange: Exchange, character_id: int, page: int) -> None:
        undoable = await exchange.run(
            history.undoable, reference(character_id) if character_id else None, page
        )
        await exchange.show(screens.undoable_screen(undoable))

    @handles(Route.ASK_UNDO)
    async def ask_undo(self, exchange: Exchange) -> None:
        await exchange.show(
            screens.undo_question(await exchange.run(history.preview_undo, exchange.values[0]))
        )

    @handles(Route.UNDO)
    async def confirm_undo(self, exchange: Exchange, batch: str) -> None:
        await exchange.show(screens.undone_screen(await exchange.run(history.undo, batch)))


async def _answer(exchange: Exchange, result: Awarded | SpansGames | Picking) -> None:
    if isinstance(result, Picking):
        await exchange.show(screens.picking_screen(result))
    elif isinstance(result, SpansGames):
        await exchange.show(screens.spans_games_question(result))
    else:
        await exchange.announce(*screens.awarded_screens(result), private=result.secret)
        if aside := screens.npcs_left_out(result):
            await exchange.private(aside)


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Experience())
