"""/newchar, and the controls that move through the wizard."""

from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.wizard import moves, roll_moves, shortcuts, start_finish, suggestions
from bot.usecases.wizard.state import Wizard
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.kit.text import bold
from cogs.kit.widgets import Screen
from cogs.upgrades.shop_screens import shop_screen
from cogs.wizard import threads
from cogs.wizard.choice_page import NO_OPTION
from cogs.wizard.entries_cog import TakingEntries
from cogs.wizard.scores_cog import SettingScores
from cogs.wizard.screens import copy_notice, discard_question, finished_screen, updated_screen, wizard_screen
from core_rules import limits


class Building(Feature):
    @app_commands.command(description="Build a new character, or resume an unfinished one of that name")
    @app_commands.describe(
        name=f"The character's name, up to {limits.CHARACTER_NAME} characters",
        game="Which game; you are asked if it is not clear",
        npc="GMs: a character with no budget that players never see",
        copy="Start from one of your characters, as they were first built",
    )
    @app_commands.autocomplete(game=options.offered_game, copy=options.characters(access.MANAGE_FINISHED))
    async def newchar(
        self, interaction: Interaction, name: str, game: str | None = None, npc: bool = False, copy: str = ""
    ) -> None:
        async with Exchange(interaction) as exchange, threads.opening.of(interaction.user.id):
            opened = await exchange.run(start_finish.start, name, game, npc, interaction.channel_id, copy)
            await threads.present(exchange, opened)
            if opened.copy:
                await exchange.private(copy_notice(opened.copy))

    @handles(Route.RESUME)
    async def resume(self, exchange: Exchange, character_id: int) -> None:
        async with threads.opening.of(exchange.interaction.user.id):
            await threads.present(exchange, await exchange.run(start_finish.resume, character_id))

    @handles(Route.BUILD_HERE)
    async def build_here(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(wizard_screen(await exchange.run(moves.look, character_id)))

    @handles(Route.WIZARD, shared=True)
    async def look(self, exchange: Exchange, character_id: int, page_number: int, more: int = 0) -> None:
        wizard = await exchange.run(moves.look, character_id)
        await exchange.show(wizard_screen(wizard, page_number, more=more))

    @handles(Route.GAME, shared=True)
    async def choose_game(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(
            wizard_screen(await exchange.run(moves.choose_game, character_id, exchange.values[0]))
        )

    @handles(Route.GO_TO, shared=True)
    async def go_to(self, exchange: Exchange, character_id: int, token: int) -> None:
        await exchange.show(wizard_screen(await exchange.run(moves.go_to, character_id, token)))

    @handles(Route.OPEN_STEP, shared=True)
    async def open_step(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(wizard_screen(await exchange.run(moves.go_to, character_id, exchange.numbers[0])))

    @handles(Route.SKIP, shared=True)
    async def skip(self, exchange: Exchange, character_id: int, token: int) -> None:
        await exchange.show(wizard_screen(await exchange.run(moves.skip, character_id, token)))

    @handles(Route.RANDOM_BUILD, shared=True)
    async def randomise(self, exchange: Exchange, character_id: int, only_unfinished: bool) -> None:
        wizard = await exchange.run(shortcuts.randomise_build, character_id, only_unfinished)
        await exchange.show(wizard_screen(wizard))

    @handles(Route.SUGGEST, shared=True)
    async def suggest(self, exchange: Exchange, character_id: int, token: int) -> None:
        await exchange.show(wizard_screen(await exchange.run(suggestions.suggest, character_id, token)))

    @handles(Route.SUGGEST_REST, shared=True)
    async def suggest_rest(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(wizard_screen(await exchange.run(suggestions.suggest_rest, character_id)))

    @handles(Route.ROLL_STEP, shared=True)
    async def roll(self, exchange: Exchange, character_id: int, token: int, in_place_of: int) -> None:
        wizard = await exchange.run(roll_moves.roll, character_id, token, in_place_of)
        await exchange.show(wizard_screen(wizard))

    @handles(Route.SET_ROLL_ASIDE, shared=True)
    async def set_roll_aside(self, exchange: Exchange, character_id: int, token: int) -> None:
        await exchange.show(wizard_screen(await exchange.run(roll_moves.set_roll_aside, character_id, token)))

    @handles(Route.CHOOSE, shared=True)
    async def choose(self, exchange: Exchange, character_id: int, token: int) -> None:
        option_id = None if exchange.values[0] == NO_OPTION else exchange.values[0]
        await exchange.show(wizard_screen(await exchange.run(moves.choose, character_id, token, option_id)))

    @handles(Route.READ_OPTION, shared=True)
    async def read_about(self, exchange: Exchange, character_id: int, token: int, page_number: int) -> None:
        wizard = await exchange.run(moves.read_about, character_id, token, exchange.values[0])
        await exchange.show(wizard_screen(wizard, page_number))

    @handles(Route.UNDO_MOVE, shared=True)
    async def undo(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(wizard_screen(await exchange.run(moves.undo, character_id)))

    @handles(Route.START_OVER, shared=True)
    async def start_over(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(wizard_screen(await exchange.run(moves.start_over, character_id)))

    @handles(Route.FINISH, shared=True)
    async def finish(self, exchange: Exchange, character_id: int) -> None:
        result = await exchange.run(start_finish.finish, character_id)
        if isinstance(result, Wizard):
            await exchange.show(wizard_screen(result))
            return
        shop_follows = bool(result.shop)
        if isinstance(result, start_finish.Updated):
            await exchange.show(updated_screen(result.view, result.has_changed, shop_follows=shop_follows))
        else:
            await exchange.show(finished_screen(result.view, shop_follows=shop_follows))
        if result.shop:
            await exchange.private(shop_screen(result.shop))

    @handles(Route.ASK_DISCARD, shared=True)
    async def ask_discard(self, exchange: Exchange, character_id: int, from_list: bool) -> None:
        wizard = await exchange.run(moves.look, character_id)
        await exchange.show(discard_question(wizard.character, from_list))

    @handles(Route.DISCARD, shared=True)
    async def discard(self, exchange: Exchange, character_id: int) -> None:
        character = await exchange.run(start_finish.discard, character_id)
        await exchange.show(Screen(f"Discarded {bold(character.name)}. `/newchar` starts another."))
        await threads.archive(exchange, character)


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Building())
    await bot.add_cog(SettingScores())
    await bot.add_cog(TakingEntries())
