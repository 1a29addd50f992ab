import asyncio

import discord
from discord import app_commands

from bot.client import Charsmith
from bot.downloads import file_name
from bot.usecases.games import house_rule_settings, rulesets
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.kit.text import bold
from cogs.kit.widgets import done
from cogs.rulesets import screens
from core_rules.errors import Unreadable
from core_rules.files.game_file import check_game_size, game_text, read_game


class Rulesets(Feature):
    ruleset = app_commands.Group(name="ruleset", description="Admins: house rules and your own games")

    @ruleset.command(name="list", description="Admins: the games on this server")
    async def list_games(self, interaction: Interaction) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.games_screen(await exchange.run(rulesets.installed)))

    @ruleset.command(name="house", description="Admins: set house rules for a game")
    @app_commands.describe(game="Which game")
    @app_commands.autocomplete(game=options.installed_game)
    async def house_rules(self, interaction: Interaction, game: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            found = await exchange.run(house_rule_settings.look, game)
            await exchange.show(
                screens.which_game_screen(found) if isinstance(found, list) else screens.house_screen(found)
            )

    @handles(Route.OPEN_HOUSE)
    async def open_house(self, exchange: Exchange) -> None:
        await self.turn_page(exchange, exchange.values[0], 0)

    @handles(Route.HOUSE)
    async def turn_page(self, exchange: Exchange, game_id: str, page: int) -> None:
        await exchange.show(
            screens.house_screen(await exchange.run(house_rule_settings.of_game, game_id), page)
        )

    @handles(Route.HOUSE_RULE)
    async def pick_rule(self, exchange: Exchange, game_id: str, page: int) -> None:
        token, _, switch = exchange.values[0].partition(":")
        if switch:
            await exchange.show(
                screens.house_screen(
                    await exchange.run(house_rule_settings.change, game_id, token, switch == "1"), page
                )
            )
        else:
            found = await exchange.run(house_rule_settings.of_game, game_id)
            await exchange.ask(screens.house_rule_form(found.game, found.rule(token), page))

    @handles(Route.HOUSE_TYPED)
    async def set_rule(self, exchange: Exchange, game_id: str, token: str, page: int) -> None:
        changed = await exchange.run(
            house_rule_settings.change, game_id, token, exchange.typed.get("value", "")
        )
        await exchange.show(screens.house_screen(changed, page))

    @handles(Route.ASK_RESET)
    async def ask_reset(self, exchange: Exchange, game_id: str) -> None:
        await exchange.show(screens.reset_question(await exchange.run(house_rule_settings.of_game, game_id)))

    @handles(Route.RESET)
    async def reset(self, exchange: Exchange, game_id: str) -> None:
        await exchange.show(screens.house_screen(await exchange.run(house_rule_settings.reset, game_id)))

    @ruleset.command(description="Admins: a commented game file to start your own from")
    @app_commands.describe(game="Which game; a small starter if left out")
    @app_commands.autocomplete(game=options.installed_game)
    async def export(self, interaction: Interaction, game: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            name, data = await exchange.run(rulesets.source, game)
            exchange.count_as_costly()
            await exchange.show(screens.source_screen(file_name(name, "toml"), data, starter=game is None))

    @ruleset.command(description="Admins: check a game file and install it on this server")
    @app_commands.describe(file="A TOML game file")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.run(rulesets.may_upload)
            check_game_size(file.size)
            exchange.count_as_costly()
            data = await file.read()
            try:
                game = await asyncio.to_thread(read_game, data)
            except Unreadable as mistakes:
                await exchange.show(screens.mistakes_screen(mistakes.reasons))
                return
            await exchange.show(
                screens.proposal_screen(await exchange.run(rulesets.propose, game, game_text(data)))
            )

    @handles(Route.INSTALL)
    async def install(self, exchange: Exchange, ticket: int) -> None:
        await exchange.show(screens.installed_screen(await exchange.run(rulesets.install, ticket)))

    @ruleset.command(description="Admins: remove an uploaded game; its characters play on")
    @app_commands.describe(game="Which game")
    @app_commands.autocomplete(
        game=options.completer(lambda interaction, _: options.ask(interaction, rulesets.suggest_uploads))
    )
    async def remove(self, interaction: Interaction, game: str) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.removal_question(*await exchange.run(rulesets.to_remove, game)))

    @handles(Route.UNINSTALL)
    async def uninstall(self, exchange: Exchange, game_id: str) -> None:
        game = await exchange.run(rulesets.remove, game_id)
        await exchange.show(done(f"Removed {bold(game.name)}."))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Rulesets())
