import discord
from discord import app_commands

from bot.files.downloads import file_name
from bot.gateway.client import Charsmith
from bot.usecases.games import add_ons, house_rule_settings, rulesets, uploads
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.kit.text import bold
from cogs.kit.widgets import done
from cogs.rulesets import add_on_screens, house_screens, screens
from cogs.rulesets.knockouts import warning_of_knockouts
from core_rules.errors import Refusal, Unreadable
from core_rules.files.add_on_file import read_game_or_add_on
from core_rules.files.game_file import check_game_size, game_text
from core_rules.rulebook.add_ons import AddOn


def _files(*, only_own: bool) -> options.Completer:
    return options.completer(
        lambda interaction, _: options.ask(interaction, rulesets.suggest_files, only_own)
    )


class Rulesets(Feature):
    ruleset = app_commands.Group(
        name="ruleset", description="Admins: house rules, add-ons and your own games"
    )

    @ruleset.command(name="list", description="Admins: the games on this server")
    async def list_games(self, interaction: Interaction) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.games_screen(await exchange.run(rulesets.installed)))

    @ruleset.command(name="house", description="Admins: set house rules for a game")
    @app_commands.describe(game="Which game", find="Show only the settings that mention this")
    @app_commands.autocomplete(game=options.installed_game)
    async def house_rules(
        self, interaction: Interaction, game: str | None = None, find: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            games = await exchange.run(house_rule_settings.which_games, game)
            if len(games) > 1 and find:
                raise Refusal("This server has several games. Give game as well, to say which to search.")
            if len(games) > 1:
                await exchange.show(house_screens.which_game_screen(games))
            elif find:
                found = await house_rule_settings.search(exchange.run, exchange.app.worker, games[0].id, find)
                await exchange.show(house_screens.found_screen(found))
            else:
                await self.turn_page(exchange, games[0].id, 0)

    @handles(Route.OPEN_HOUSE)
    async def open_house(self, exchange: Exchange) -> None:
        await self.turn_page(exchange, exchange.values[0], 0)

    @handles(Route.HOUSE)
    async def turn_page(self, exchange: Exchange, game_id: str, page: int) -> None:
        found = await house_rule_settings.page(exchange.run, exchange.app.worker, game_id, page)
        await exchange.show(house_screens.house_screen(found))

    @handles(Route.HOUSE_RULE)
    async def pick_rule(self, exchange: Exchange, game_id: str, page: int) -> None:
        token, _, switch = exchange.values[0].partition(":")
        if switch:
            await self._change(exchange, game_id, token, switch == "1")
        else:
            game, rule = await house_rule_settings.rule(exchange.run, game_id, token)
            await exchange.ask(house_screens.house_rule_form(game, rule, page))

    @handles(Route.HOUSE_TYPED)
    async def set_rule(self, exchange: Exchange, game_id: str, token: str, page: int) -> None:
        await self._change(exchange, game_id, token, exchange.typed.get("value", ""))

    async def _change(self, exchange: Exchange, game_id: str, token: str, typed: str | bool) -> None:
        async with warning_of_knockouts(exchange, game_id):
            changed = await house_rule_settings.change(
                exchange.run, exchange.app.worker, game_id, token, typed
            )
            await exchange.show(house_screens.house_screen(changed))

    @handles(Route.ASK_RESET)
    async def ask_reset(self, exchange: Exchange, game_id: str) -> None:
        found = await house_rule_settings.page(exchange.run, exchange.app.worker, game_id)
        await exchange.show(house_screens.reset_question(found))

    @handles(Route.RESET)
    async def reset(self, exchange: Exchange, game_id: str) -> None:
        async with warning_of_knockouts(exchange, game_id):
            await exchange.run(house_rule_settings.reset, game_id)
            await self.turn_page(exchange, game_id, 0)

    @ruleset.command(description="Admins: a commented game file to start your own from")
    @app_commands.describe(game="Which game or add-on; a small starter if left out")
    @app_commands.autocomplete(game=_files(only_own=False))
    async def export(self, interaction: Interaction, game: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            wanted = None if game is None else await exchange.run(rulesets.find, game)
            exchange.count_as_costly()
            name, data = await rulesets.source(exchange.run, exchange.app.worker, wanted)
            await exchange.show(screens.source_screen(file_name(name, "toml"), data, wanted))

    @ruleset.command(description="Admins: check a game file or an add-on, and install it")
    @app_commands.describe(file="A TOML game file, or an add-on")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.run(uploads.may_upload)
            check_game_size(file.size)
            exchange.count_as_costly()
            data = await file.read()
            run, worker = exchange.run, exchange.app.worker
            try:
                read = await worker.run(len(data), read_game_or_add_on, data)
                if isinstance(read, AddOn):
                    screen = add_on_screens.question(await add_ons.propose_install(run, worker, read))
                else:
                    screen = screens.proposal_screen(
                        await uploads.propose(run, worker, read, game_text(data))
                    )
            except Unreadable as mistakes:
                screen = screens.mistakes_screen(mistakes.reasons)
            await exchange.show(screen)

    @handles(Route.BUNDLED_ADD_ON)
    async def offer_add_on(self, exchange: Exchange, game_id: str, add_on_id: str) -> None:
        exchange.count_as_costly()
        proposal = await add_ons.propose_bundled(exchange.run, exchange.app.worker, game_id, add_on_id)
        await exchange.show(add_on_screens.question(proposal))

    @handles(Route.CHANGE_ADD_ONS)
    async def change_add_ons(self, exchange: Exchange, ticket: int) -> None:
        change = await exchange.run(add_ons.proposed, ticket)
        async with warning_of_knockouts(exchange, change.game_id):
            try:
                again = await add_ons.confirm(exchange.run, exchange.app.worker, ticket, change)
            except Unreadable as mistakes:  # the rules have changed, so that it no longer fits
                await exchange.show(screens.mistakes_screen(mistakes.reasons))
                return
            if again:
                await exchange.show(add_on_screens.question(again, has_changed=True))
            else:
                await exchange.show(add_on_screens.done_screen(change))

    @handles(Route.INSTALL)
    async def install(self, exchange: Exchange, ticket: int) -> None:
        async with warning_of_knockouts(exchange, await exchange.run(uploads.proposed_game_id, ticket)):
            installed = await uploads.install(exchange.run, exchange.app.worker, ticket)
            await exchange.show(screens.installed_screen(installed))

    @ruleset.command(description="Admins: remove an uploaded game or an add-on; characters play on")
    @app_commands.describe(game="Which game or add-on")
    @app_commands.autocomplete(game=_files(only_own=True))
    async def remove(self, interaction: Interaction, game: str) -> None:
        async with Exchange(interaction) as exchange:
            found = await exchange.run(rulesets.find, game)
            if isinstance(found, AddOn):
                exchange.count_as_costly()
                proposal = await add_ons.propose_removal(exchange.run, exchange.app.worker, found)
                await exchange.show(add_on_screens.question(proposal))
            else:
                await self._ask_removal(exchange, found.id)

    @handles(Route.UNINSTALL)
    async def uninstall(self, exchange: Exchange, game_id: str, seen: str) -> None:
        async with warning_of_knockouts(exchange, game_id):  # a bundled game may take its place
            if game := await rulesets.remove(exchange.run, exchange.app.worker, game_id, seen):
                await exchange.show(done(f"Removed {bold(game.name)}."))
            else:
                await self._ask_removal(exchange, game_id, has_changed=True)

    async def _ask_removal(self, exchange: Exchange, game_id: str, has_changed: bool = False) -> None:
        removal = await exchange.run(rulesets.to_remove, game_id)
        _, losses = await rulesets.outcome_of(exchange.app.worker, removal)
        await exchange.show(screens.removal_question(removal, losses, has_changed))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Rulesets())
