from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases.server import server_setup
from bot.usecases.server.server_setup import Setup
from cogs.kit import notices
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.setup.screens import ASK_EACH_TIME, add_bot_screen, setup_screen
from core_rules.errors import Refusal


class Configuring(Feature):
    @app_commands.command(
        name="setup", description="Admins: the GM role, games, privacy of sheets, approval and log"
    )
    async def open(self, interaction: Interaction) -> None:
        async with Exchange(interaction) as exchange:
            await _show(exchange, await exchange.run(server_setup.look))
            if not exchange.bot.is_member_of(interaction.guild_id):
                await exchange.private(add_bot_screen(exchange.bot.invite_link))

    @handles(Route.SETUP_ROLE)
    async def choose_role(self, exchange: Exchange) -> None:
        await _change(exchange, gm_role_id=next(iter(exchange.numbers), None))

    @handles(Route.SETUP_LOG)
    async def choose_log(self, exchange: Exchange) -> None:
        channel_id = next(iter(exchange.numbers), None)
        await _change(exchange, log_channel_id=channel_id)
        # Later failures are only logged, so this is the moment to find a missing permission.
        test_line = notices.notice_screens("Charsmith keeps its log here.")
        if channel_id and not await notices.post(exchange.bot, channel_id, test_line):
            raise Refusal(
                "Saved, but the bot cannot post there. Give it View Channel and Send Messages "
                "in that channel."
            )

    @handles(Route.SETUP_GAMES)
    async def choose_games(self, exchange: Exchange) -> None:
        await _show(exchange, await exchange.run(server_setup.offer_games, exchange.values))

    @handles(Route.SETUP_DEFAULT)
    async def choose_default(self, exchange: Exchange) -> None:
        await _change(
            exchange, default_game=None if exchange.values[0] == ASK_EACH_TIME else exchange.values[0]
        )

    @handles(Route.SETUP_SHARING)
    async def switch_sharing(self, exchange: Exchange, on: bool) -> None:
        await _change(exchange, share_sheets=on)

    @handles(Route.SETUP_APPROVAL)
    async def switch_approval(self, exchange: Exchange, on: bool) -> None:
        await _change(exchange, need_approval=on)


async def _change(exchange: Exchange, **settings: object) -> None:
    await _show(exchange, await exchange.run(server_setup.change, **settings))


async def _show(exchange: Exchange, setup: Setup) -> None:
    guild = exchange.interaction.guild
    role = guild.get_role(setup.server.gm_role_id or 0) if guild else None
    role_is_silent = role is not None and not notices.can_ping(role, exchange.interaction.app_permissions)
    await exchange.show(setup_screen(setup, role_is_silent))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Configuring())
