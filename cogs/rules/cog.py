from functools import partial

from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases.games import rules_lookup, rules_search
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.rules.screens import article_screen, results_screen


async def _topics(interaction: Interaction, _: str) -> options.Pairs:
    return await rules_search.suggest(partial(options.ask, interaction))


class Rules(Feature):
    @app_commands.command(
        description="Look up stats, formulas, prices and rulings, as this server plays them"
    )
    @app_commands.describe(topic="What to look up")
    @app_commands.autocomplete(topic=options.completer(_topics))
    async def rules(self, interaction: Interaction, topic: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            found = await rules_search.find(exchange.run, topic)
            if isinstance(found, rules_search.Results):
                await exchange.show(results_screen(found))
            else:
                await self.turn_page(exchange, found.game.id, found.index, 0)

    @handles(Route.TOPIC)
    async def turn_page(self, exchange: Exchange, game_id: str, index: int, page: int) -> None:
        await exchange.show(article_screen(await exchange.run(rules_lookup.open_topic, game_id, index), page))

    @handles(Route.OPEN_TOPIC)
    async def open_topic(self, exchange: Exchange, game_id: str) -> None:
        await self.turn_page(exchange, game_id, exchange.numbers[0], 0)

    @handles(Route.OPEN_RULES)
    async def open_game(self, exchange: Exchange) -> None:
        """The value is a game's id, and after a search also a topic's position."""
        game_id, _, index = exchange.values[0].partition(":")
        await self.turn_page(exchange, game_id, int(index or 0), 0)


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Rules())
