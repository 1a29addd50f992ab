from discord import app_commands

from bot.client import Charsmith
from bot.usecases import access
from bot.usecases.xp import upgrades
from bot.usecases.xp.upgrades import Preview
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.upgrades.screens import preview_screen, receipt_screen, shelf_screen


class Upgrades(Feature):
    @app_commands.command(description="Spend XP at the rules' prices")
    @app_commands.describe(
        character="Which character; your active one if left out. GMs can name anyone's",
        stat="Go straight to this one",
    )
    @app_commands.autocomplete(
        character=options.characters(access.PLAY), stat=options.of_character(upgrades.on_sale)
    )
    async def upgrade(
        self, interaction: Interaction, character: str | None = None, stat: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            found = await exchange.run(upgrades.browse, character, stat)
            await exchange.show(preview_screen(found) if isinstance(found, Preview) else shelf_screen(found))

    @handles(Route.SHOP)
    async def shop(self, exchange: Exchange, character_id: int, page: int) -> None:
        await exchange.show(shelf_screen(await exchange.run(upgrades.shelf, character_id), page))

    @handles(Route.PREVIEW)
    async def preview(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(
            preview_screen(await exchange.run(upgrades.preview, character_id, exchange.values[0]))
        )

    @handles(Route.BUY)
    async def buy(self, exchange: Exchange, character_id: int, key: str, terms: str) -> None:
        result = await exchange.run(upgrades.buy, character_id, key, terms)
        if isinstance(result, Preview):
            # In a new message: in place, a double click would put a live Confirm under the same finger.
            await exchange.private(preview_screen(result, outdated=True))
        else:
            await exchange.show(receipt_screen(result))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Upgrades())
