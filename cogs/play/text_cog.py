"""/write: the texts that change in play, such as aspects and consequences."""

from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.play import texts
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.play import text_screens as screens


class Texts(Feature):
    @app_commands.command(description="Rewrite a character's texts, such as aspects, consequences or stunts")
    @app_commands.describe(
        name="Which text; leave it out to see them all",
        character=options.WHICH_OR_ACTIVE,
    )
    @app_commands.autocomplete(
        name=options.of_character(texts.suggest), character=options.characters(access.PLAY)
    )
    async def write(
        self, interaction: Interaction, name: str | None = None, character: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            await _begin(exchange, await exchange.run(texts.writable, character, name))

    @handles(Route.TEXTS)
    async def open_texts(self, exchange: Exchange, character_id: int) -> None:
        await _begin(exchange, await exchange.run(texts.writable, character_id))

    @handles(Route.TEXT_PAGE)
    async def turn_page(self, exchange: Exchange, character_id: int, page: int) -> None:
        await exchange.show(screens.chooser_screen(await exchange.run(texts.writable, character_id), page))

    @handles(Route.ASK_TEXTS)
    async def ask(self, exchange: Exchange, character_id: int, tokens: str) -> None:
        writable = await exchange.run(texts.writable, character_id)
        await exchange.ask(screens.text_form(writable.character, screens.named_by(tokens, writable)))

    @handles(Route.WRITE_TEXTS)
    async def save(self, exchange: Exchange, character_id: int) -> None:
        result = await exchange.run(texts.save, character_id, screens.read_form(exchange.typed))
        # A new message, since the one that opened the form may be a sheet, or hold words that are not saved.
        await exchange.announce(*screens.written_screens(result), private=True)

    @handles(Route.SHOW_TEXTS)
    async def tell_the_table(self, exchange: Exchange, character_id: int, tokens: str) -> None:
        writable = await exchange.run(texts.writable, character_id)
        shown = screens.public_screens(writable.character, screens.named_by(tokens, writable))
        await exchange.announce(*shown, private=writable.character.npc)


async def _begin(exchange: Exchange, writable: texts.Writable) -> None:
    """Open the form or, where the texts need several, ask which."""
    first, *more = screens.forms_of(writable)
    if more:
        await exchange.private(screens.chooser_screen(writable))
    else:
        await exchange.ask(screens.text_form(writable.character, first))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Texts())
