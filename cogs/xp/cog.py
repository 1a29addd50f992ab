from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.wizard import level_up
from bot.usecases.xp import awards, history, orders, undo, upgrades
from bot.usecases.xp.awards import Awarded, Outcome, SpansGames
from bot.usecases.xp.orders import Picking
from bot.usecases.xp.shop_pages import ShopPage
from bot.usecases.xp.swaps import Choosing
from cogs.kit import notices, options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.kit.widgets import done, refusal
from cogs.upgrades.shop_screens import shop_screen
from cogs.upgrades.swap_screens import choosing_screen
from cogs.wizard.screens import wizard_screen
from cogs.xp import award_screens, log_screens, undo_screens
from cogs.xp.announcing import announce_award
from core_rules.errors import Refusal

_AMOUNT = "Such as 1200, 25,000 or 1.2k"
_AWARD_OPTIONS = {
    "amount": _AMOUNT,
    "character": "One name, or several with commas; with no character or party, you pick from a list",
    "party": "Each member of this party",
    "reason": "Why, for the ledger",
}


class Experience(Feature):
    xp = app_commands.Group(name="xp", description="Experience points")

    @xp.command(description="GMs: award XP to a character, a party, or those you pick")
    @app_commands.describe(
        **_AWARD_OPTIONS, split="Share the amount out evenly, instead of giving it to each"
    )
    @app_commands.autocomplete(character=options.several_characters(access.GM_APPROVED), party=options.party)
    async def give(
        self,
        interaction: Interaction,
        amount: str,
        character: str | None = None,
        party: str | None = None,
        reason: str = "",
        split: bool = False,
    ) -> None:
        async with Exchange(interaction) as exchange:
            outcome = await exchange.run(
                awards.give, amount, character, party, reason, split=split, channel_id=interaction.channel_id
            )
            await _answer(exchange, outcome)

    @xp.command(description="GMs: take XP from a character, a party, or those you pick")
    @app_commands.describe(**_AWARD_OPTIONS)
    @app_commands.autocomplete(character=options.several_characters(access.GM_APPROVED), party=options.party)
    async def take(
        self,
        interaction: Interaction,
        amount: str,
        character: str | None = None,
        party: str | None = None,
        reason: str = "",
    ) -> None:
        async with Exchange(interaction) as exchange:
            outcome = await exchange.run(
                awards.take, amount, character, party, reason, channel_id=interaction.channel_id
            )
            await _answer(exchange, outcome)

    @xp.command(description="GMs: give a character or a party a milestone: their next level, or a swap")
    @app_commands.describe(
        level="Go straight to this level",
        **{key: text for key, text in _AWARD_OPTIONS.items() if key != "amount"},
    )
    @app_commands.autocomplete(character=options.several_characters(access.GM_APPROVED), party=options.party)
    async def milestone(
        self,
        interaction: Interaction,
        character: str | None = None,
        party: str | None = None,
        level: int | None = None,
        reason: str = "",
    ) -> None:
        async with Exchange(interaction) as exchange:
            outcome = await exchange.run(
                awards.milestone, level, character, party, reason, channel_id=interaction.channel_id
            )
            await _answer(exchange, outcome)

    @xp.command(description="Mark XP for your own character, in a game that lets players")
    @app_commands.describe(
        amount="1 if left out", reason="Why, for the ledger", character=options.WHICH_OR_ACTIVE
    )
    @app_commands.autocomplete(character=options.characters(access.OWN_ACTIVE))
    async def mark(
        self, interaction: Interaction, amount: str = "1", reason: str = "", character: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            await _answer(
                exchange, await exchange.run(awards.mark, amount, character, reason, interaction.channel_id)
            )

    @handles(Route.LEVEL_UP)
    async def open_level(self, exchange: Exchange, character_id: int, wants_optional: bool = False) -> None:
        opened = await exchange.run(
            level_up.begin, character_id, exchange.interaction.channel_id, wants_optional
        )
        if isinstance(opened, level_up.NothingToDecide):
            await exchange.show(award_screens.nothing_to_decide(opened))
        elif isinstance(opened, ShopPage):
            await exchange.show(shop_screen(opened))
        elif isinstance(opened, Choosing):
            await exchange.show(choosing_screen(opened))
        else:
            await exchange.show(wizard_screen(opened))

    @handles(Route.AWARD_PAGE)
    async def turn_picking_page(self, exchange: Exchange, ticket: int, page: int) -> None:
        await _answer(exchange, await exchange.run(orders.turn_page, ticket, page))

    @handles(Route.AWARD_PICK)
    async def pick(self, exchange: Exchange, ticket: int, page: int) -> None:
        shown = [int(value) for value in exchange.offered]
        await _answer(exchange, await exchange.run(orders.pick, ticket, page, shown, exchange.numbers))

    @handles(Route.AWARD)
    async def confirm_award(self, exchange: Exchange, ticket: int, sure: bool) -> None:
        result = await exchange.run(awards.confirm, ticket, sure, exchange.interaction.channel_id)
        if isinstance(result, Awarded):
            await exchange.show(done("Done. `/xp undo` reverses it."))
        await _answer(exchange, result)

    @xp.command(description="Record a purchase that the bot does not sell, such as a favour")
    @app_commands.describe(amount=_AMOUNT, reason="What it bought", character=options.WHICH_OR_ACTIVE)
    @app_commands.autocomplete(character=options.characters(access.OWN_ACTIVE))
    async def spend(
        self, interaction: Interaction, amount: str, reason: str, character: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(
                log_screens.spent_screen(await exchange.run(upgrades.spend, character, amount, reason))
            )

    @xp.command(description="A character's XP history, newest first")
    @app_commands.describe(character=options.WHICH_OR_ACTIVE)
    @app_commands.autocomplete(character=options.characters(access.MANAGE))
    async def log(self, interaction: Interaction, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(log_screens.log_screen(await exchange.run(history.log, character)))

    @handles(Route.LOG)
    async def turn_log_page(self, exchange: Exchange, character_id: int, page: int, part: int = 0) -> None:
        await exchange.show(log_screens.log_screen(await exchange.run(history.log, character_id, page), part))

    @xp.command(name="undo", description="GMs: reverse an award, a purchase or an adjustment")
    @app_commands.describe(character="Only list what involves this character")
    @app_commands.autocomplete(character=options.characters(access.GM_ANY))
    async def list_undoable(self, interaction: Interaction, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(undo_screens.undoable_screen(await exchange.run(undo.undoable, character)))

    @handles(Route.UNDOABLE)
    async def turn_undo_page(self, exchange: Exchange, character_id: int, page: int) -> None:
        undoable = await exchange.run(undo.undoable, character_id, page)
        await exchange.show(undo_screens.undoable_screen(undoable))

    @handles(Route.ASK_UNDO)
    async def ask_undo(self, exchange: Exchange) -> None:
        handle = exchange.values[0]
        purchases = await exchange.run(undo.single_purchases, handle)
        try:
            reversal = await exchange.run(undo.preview, handle, await undo.look_ahead(exchange.run, handle))
        except Refusal as obstacle:
            if not purchases:
                raise
            await exchange.private(refusal(obstacle.reasons, undo_screens.purchase_menu(purchases)))
            return
        await exchange.show(undo_screens.undo_question(reversal, await undo.hints(reversal), purchases))

    @handles(Route.UNDO)
    async def confirm_undo(self, exchange: Exchange, handle: str) -> None:
        reversal = await exchange.run(undo.confirm, handle, await undo.look_ahead(exchange.run, handle))
        hints = await undo.hints(reversal)
        await exchange.show(undo_screens.undone_screen(reversal, hints))
        if reversal.is_announced:
            await _announce_undo(exchange, reversal, hints)


async def _answer(exchange: Exchange, outcome: Outcome) -> None:
    if isinstance(outcome, Picking):
        await exchange.show(award_screens.picking_screen(outcome))
    elif isinstance(outcome, SpansGames):
        await exchange.show(award_screens.spans_games_question(outcome))
    else:
        await announce_award(exchange, outcome)


async def _announce_undo(exchange: Exchange, reversal: undo.Reversal, hints: undo_screens.Hints) -> None:
    """In the channel where the award was announced or, failing that, in this one."""
    screens = undo_screens.undone_announcement(reversal, hints)
    channel_id = reversal.action.channel_id
    elsewhere = channel_id != exchange.interaction.channel_id
    if channel_id and elsewhere and await notices.post(exchange.bot, channel_id, screens):
        return
    await exchange.announce(*screens)


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Experience())
