import discord
from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.characters import sheets
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction, name_of
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.sheets.detail_screen import detail_screen
from cogs.sheets.origins_screen import origins_screen
from cogs.sheets.screens import public_sheet, sheet_screen


class Sheets(Feature):
    def __init__(self, bot: Charsmith) -> None:
        menu = app_commands.ContextMenu(name="Character sheet", callback=self.from_menu)
        bot.tree.add_command(menu, override=True)

    @app_commands.command(description="Show a character sheet")
    @app_commands.describe(
        character="Whose sheet; your active character if left out",
        player="Open this player's character",
        public="Show it to the whole channel",
    )
    @app_commands.autocomplete(character=options.characters(access.VIEW))
    async def sheet(
        self,
        interaction: Interaction,
        character: str | None = None,
        player: discord.User | None = None,
        public: bool = False,
    ) -> None:
        async with Exchange(interaction) as exchange:
            player_id = player.id if player else None
            view = await exchange.run(sheets.look_up, character, player_id, public, _nickname(player))
            if public:
                await exchange.announce(*public_sheet(view))
            else:
                await exchange.show(sheet_screen(view))

    async def from_menu(self, interaction: Interaction, player: discord.User) -> None:
        async with Exchange(interaction) as exchange:
            view = await exchange.run(sheets.look_up, None, player.id, nickname=_nickname(player))
            await exchange.show(sheet_screen(view))

    @handles(Route.SHEET)
    async def turn_page(self, exchange: Exchange, character_id: int, page: int) -> None:
        await exchange.show(sheet_screen(await exchange.run(sheets.open_sheet, character_id), page))

    @handles(Route.SHEET_TAB)
    async def turn_to_tab(self, exchange: Exchange, character_id: int, tab: int, page: int) -> None:
        await exchange.show(sheet_screen(await exchange.run(sheets.open_sheet, character_id), page, tab=tab))

    @handles(Route.SHEET_MORE)
    async def more(self, exchange: Exchange, character_id: int, tab: int) -> None:
        view = await exchange.run(sheets.open_sheet, character_id)
        await exchange.show(sheet_screen(view, tab=tab, more=True))

    @handles(Route.READ_ABOUT)
    async def read_about(self, exchange: Exchange, character_id: int, tab: int) -> None:
        view = await exchange.run(sheets.open_sheet, character_id)
        await exchange.show(detail_screen(view, tab, exchange.values[0]))

    @handles(Route.MORE_TO_READ)
    async def more_to_read(self, exchange: Exchange, character_id: int, tab: int, part: int) -> None:
        await exchange.show(
            detail_screen(await exchange.run(sheets.open_sheet, character_id), tab, part=part)
        )

    @handles(Route.ORIGINS)
    async def explain(self, exchange: Exchange, character_id: int, page: int) -> None:
        await exchange.show(origins_screen(await exchange.run(sheets.open_sheet, character_id), page))

    @handles(Route.OPEN_SHEET)
    async def open(self, exchange: Exchange, character_id: int = 0) -> None:
        """From a button or a menu, in a message of its own so that the list stays."""
        view = await exchange.run(sheets.open_sheet, character_id or exchange.numbers[0])
        await exchange.private(sheet_screen(view))


def _nickname(player: discord.abc.User | None) -> str:
    """Somebody who has left the server keeps the nickname that they had on it."""
    if isinstance(player, discord.Member):
        return name_of(player)
    return ""


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Sheets(bot))
