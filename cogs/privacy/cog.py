import asyncio

from discord import app_commands

from bot.client import Charsmith
from bot.downloads import archive
from bot.usecases.server import privacy
from bot.usecases.server.privacy import Bundle
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.kit.widgets import done, download
from cogs.privacy import screens
from core_rules.errors import Refusal
from core_rules.text.wording import counted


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
        exchange.count_as_costly()
        bundle: Bundle = {}
        for actor in await privacy.appearances(exchange.app, exchange.actor, everywhere):
            found = await exchange.run_as(actor, privacy.own_data)
            bundle |= {f"server-{actor.server_id}/{name}": content for name, content in found.items()}
        await _send(
            exchange, "Your data. `/character import` takes the file of any finished character.", bundle
        )

    @handles(Route.ASK_ERASE_OWN)
    async def ask_erase_own(self, exchange: Exchange, everywhere: bool) -> None:
        await exchange.show(screens.erase_own_question(everywhere))

    @handles(Route.ERASE_OWN)
    async def erase_own(self, exchange: Exchange, everywhere: bool) -> None:
        actors = await privacy.appearances(exchange.app, exchange.actor, everywhere)
        erased = sum([await exchange.run_as(actor, privacy.erase_own) for actor in actors])
        where = "every server" if everywhere else "this server"
        including = f", including {counted(erased, 'character')}" if erased else ""
        await exchange.show(done(f"Your data on {where} is erased{including}."))
        await privacy.clear_residue(exchange.app)

    @handles(Route.DOWNLOAD_SERVER)
    async def download_server(self, exchange: Exchange) -> None:
        exchange.count_as_costly()
        await _send(exchange, "Everything stored for this server.", await exchange.run(privacy.server_data))

    @handles(Route.ASK_ERASE_SERVER)
    async def ask_erase_server(self, exchange: Exchange) -> None:
        await exchange.show(screens.erase_server_question(await exchange.run(privacy.may_erase_server)))

    @handles(Route.ERASE_SERVER)
    async def erase_server(self, exchange: Exchange) -> None:
        await exchange.run(privacy.erase_server)
        await exchange.show(done("Everything stored for this server is erased."))
        await privacy.clear_residue(exchange.app)


async def _send(exchange: Exchange, text: str, bundle: Bundle) -> None:
    data = await asyncio.to_thread(archive, bundle)
    if len(data) > exchange.interaction.filesize_limit:
        raise Refusal(
            f"The archive is {len(data):,} bytes, more than Discord takes here. Ask the bot's "
            "host for a copy."
        )
    await exchange.private(download(text, "charsmith-data.zip", data))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Privacy())
