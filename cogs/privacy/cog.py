"""/privacy and its buttons."""

from functools import partial

from discord import app_commands

from bot.files import archives
from bot.gateway.client import Charsmith
from bot.usecases.server import data_download, privacy
from bot.usecases.server.data_download import Files
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.privacy import screens
from core_rules.errors import Refusal


class Privacy(Feature):
    @app_commands.command(
        name="privacy", description="What is stored about you, and how to download or erase it"
    )
    async def open(self, interaction: Interaction) -> None:
        async with Exchange(interaction) as exchange:
            holdings = await exchange.run(privacy.holdings)
            await exchange.show(screens.privacy_screen(holdings, exchange.app.settings.privacy_url))

    @handles(Route.DOWNLOAD_OWN)
    async def download_own(self, exchange: Exchange, everywhere: bool) -> None:
        await _send(exchange, "Your data.", _own_files(exchange, everywhere))

    @handles(Route.ASK_ERASE_OWN)
    async def ask_erase_own(self, exchange: Exchange, everywhere: bool) -> None:
        await exchange.show(screens.erase_own_question(everywhere))

    @handles(Route.ERASE_OWN)
    async def erase_own(self, exchange: Exchange, everywhere: bool) -> None:
        erased = 0
        for actor in await privacy.appearances(exchange.app, exchange.actor, everywhere):
            erased += await privacy.erase_own(partial(exchange.run_as, actor), everywhere)
        await exchange.show(screens.erased_own_screen(erased, everywhere))
        await exchange.app.database.empty_log()

    @handles(Route.DOWNLOAD_SERVER)
    async def download_server(self, exchange: Exchange) -> None:
        await _send(exchange, "Everything stored for this server.", data_download.server_files(exchange.run))

    @handles(Route.ASK_ERASE_SERVER)
    async def ask_erase_server(self, exchange: Exchange) -> None:
        await exchange.show(screens.erase_server_question(await exchange.run(privacy.may_erase_server)))

    @handles(Route.ERASE_SERVER)
    async def erase_server(self, exchange: Exchange) -> None:
        await privacy.erase_server(exchange.run)
        await exchange.show(screens.erased_server_screen())
        await exchange.app.database.empty_log()


async def _own_files(exchange: Exchange, everywhere: bool) -> Files:
    for actor in await privacy.appearances(exchange.app, exchange.actor, everywhere):
        async for path, data in data_download.own_files(partial(exchange.run_as, actor)):
            yield f"server-{actor.server_id}/{path}", data


async def _send(exchange: Exchange, title: str, files: Files) -> None:
    exchange.count_as_costly()
    limit, number = exchange.interaction.filesize_limit, 0
    async for archive in archives.in_parts(files, limit):
        if len(archive) > limit:
            raise Refusal(
                f"One file is {len(archive):,} bytes even when zipped, more than Discord takes here, so the "
                "download is not complete. Ask the bot's host for a copy."
            )
        number += 1
        screen = screens.archive_screen(title, archive, number)
        await exchange.private(screen)
        screen.dismantle()  # or every part would stay in memory until the last is sent
        if exchange.failure:
            return


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Privacy())
