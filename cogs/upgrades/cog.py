from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.xp import baskets, shop_pages, upgrades
from bot.usecases.xp.basket_record import Typed
from bot.usecases.xp.upgrades import Preview, Purchase
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.upgrades import forms
from cogs.upgrades.checkout_screens import OUTDATED, preview_screen, receipt_screen
from cogs.upgrades.shop_screens import groups_screen, shop_screen
from cogs.upgrades.swap_cog import Swaps

_NOT_ADDED = "Your basket had changed, so this press added nothing."


class Upgrades(Feature):
    @app_commands.command(description="Spend XP and points at the rules' prices")
    @app_commands.describe(
        character="Which character; your active one if left out. GMs can name anyone's",
        stat="Go straight to this one",
    )
    @app_commands.autocomplete(
        character=options.characters(access.PLAY), stat=options.of_character(shop_pages.on_sale)
    )
    async def upgrade(
        self, interaction: Interaction, character: str | None = None, stat: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            found = await exchange.run(shop_pages.browse, character, stat)
            await exchange.show(preview_screen(found) if isinstance(found, Preview) else shop_screen(found))

    # Looking round.

    @handles(Route.SHOP)
    async def shop(self, exchange: Exchange, character_id: int, page: int) -> None:
        await self.shop_page(exchange, character_id, shop_pages.OPENING, page)

    @handles(Route.SHELF)
    async def shop_page(self, exchange: Exchange, character_id: int, view: str, page: int) -> None:
        await exchange.show(shop_screen(await exchange.run(shop_pages.shop_page, character_id, view, page)))

    @handles(Route.OPEN_SHELF)
    async def open_group(self, exchange: Exchange, character_id: int) -> None:
        await self.shop_page(exchange, character_id, exchange.values[0], 0)

    @handles(Route.SHELVES)
    async def list_groups(self, exchange: Exchange, character_id: int, page: int) -> None:
        await exchange.show(groups_screen(await exchange.run(shop_pages.shop_page, character_id), page))

    @handles(Route.ASK_SHOP_SEARCH)
    async def ask_search(self, exchange: Exchange, character_id: int) -> None:
        await exchange.run(shop_pages.check_access, character_id)
        await exchange.ask(forms.search_form(character_id))

    @handles(Route.SHOP_SEARCH)
    async def search(self, exchange: Exchange, character_id: int) -> None:
        typed = exchange.typed.get("name", "")
        await exchange.show(shop_screen(await exchange.run(shop_pages.search, character_id, typed)))

    @handles(Route.PREVIEW)
    async def preview(self, exchange: Exchange, character_id: int, view: str, page: int) -> None:
        tokens = [token for value in exchange.values for token in value.split()]
        if len(tokens) > 1:
            preview = await exchange.run(baskets.add_several, character_id, tokens)
        else:
            preview = await exchange.run(baskets.preview, character_id, exchange.values[0])
        await exchange.show(preview_screen(preview, view, page))

    # The basket.

    @handles(Route.BASKET)
    async def basket(self, exchange: Exchange, character_id: int) -> None:
        preview = await exchange.run(baskets.preview, character_id)
        if preview.basket.wishes:
            await exchange.show(preview_screen(preview))
        else:
            await self.shop(exchange, character_id, 0)

    @handles(Route.BASKET_ADD)
    async def add(
        self, exchange: Exchange, character_id: int, token: str, size_seen: int, view: str, page: int
    ) -> None:
        added = await exchange.run(baskets.add, character_id, token, size_seen)
        shop_page = await exchange.run(shop_pages.shop_page, character_id, view, page)
        await exchange.show(shop_screen(shop_page, notice="" if added else _NOT_ADDED))

    @handles(Route.BASKET_ADD_AGAIN)
    async def add_and_preview_again(
        self, exchange: Exchange, character_id: int, token: str, size_seen: int
    ) -> None:
        added = await exchange.run(baskets.add, character_id, token, size_seen)
        preview = await exchange.run(baskets.preview, character_id, token)
        await exchange.show(preview_screen(preview, notice="" if added else _NOT_ADDED))

    @handles(Route.BASKET_SUGGEST)
    async def add_suggested(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(preview_screen(await exchange.run(baskets.add_suggested, character_id)))

    @handles(Route.BASKET_REMOVE)
    async def take_out(self, exchange: Exchange, character_id: int) -> None:
        await exchange.run(baskets.take_out, character_id, exchange.values[0])
        await self.basket(exchange, character_id)

    @handles(Route.BASKET_EMPTY)
    async def empty(self, exchange: Exchange, character_id: int) -> None:
        await exchange.run(baskets.empty, character_id)
        await self.shop(exchange, character_id, 0)

    @handles(Route.ASK_BUY_OWN)
    async def ask_own_entry(self, exchange: Exchange, character_id: int, step_id: str) -> None:
        writing = await exchange.run(baskets.start_writing, character_id, step_id)
        await exchange.ask(forms.own_entry_form(writing))

    @handles(Route.BUY_OWN)
    async def write_in(self, exchange: Exchange, character_id: int, step_id: str) -> None:
        name, note, link = forms.own_entry_answers(exchange)
        words = Typed(step_id=step_id, name=name, note=note, link=link)
        if refused := await exchange.run(baskets.write_in, character_id, words):
            await exchange.show(forms.refused_entry_screen(refused))
        else:
            await self.basket(exchange, character_id)

    # Paying.

    @handles(Route.BUY)
    async def buy(self, exchange: Exchange, character_id: int, token: str, terms: str) -> None:
        await _answer_confirm(exchange, await exchange.run(upgrades.buy, character_id, token, terms))

    @handles(Route.BASKET_BUY)
    async def buy_basket(self, exchange: Exchange, character_id: int, token: str, terms: str) -> None:
        await _answer_confirm(exchange, await exchange.run(baskets.buy, character_id, token, terms))


async def _answer_confirm(exchange: Exchange, result: Purchase | Preview) -> None:
    if isinstance(result, Preview):
        # In a new message: in place, a double click would put a live Confirm under the same finger.
        await exchange.private(preview_screen(result, notice=OUTDATED))
        return
    await exchange.show(receipt_screen(result))
    if result.brought_points:
        character_id = result.preview.character.id
        page = await exchange.run(shop_pages.shop_page, character_id, shop_pages.FROM_LEVELS)
        await exchange.private(shop_screen(page))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Upgrades())
    await bot.add_cog(Swaps())
