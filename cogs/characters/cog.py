import discord
from discord import app_commands

from bot.gateway.client import Charsmith
from bot.records.stored import GRACE_DAYS
from bot.usecases import access, sealed
from bot.usecases.characters import active, editing, lifecycle, portraits, reopening, sheets
from bot.usecases.characters.editing import Words
from bot.usecases.wizard import updates
from bot.usecases.wizard.start_finish import Opened
from bot.usecases.xp import adjustments
from cogs.characters import files, screens
from cogs.characters.portraits import portrait_screen, removed, uploaded
from cogs.characters.printing import printed
from cogs.kit import notices, options
from cogs.kit.exchange import Exchange, Interaction, name_of
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.wizard import threads
from cogs.wizard.screens import wizard_screen
from cogs.xp.adjustment_screens import adjusted_screen
from core_rules.errors import Refusal

_WHICH = "Which character"


class Characters(Feature):
    character = app_commands.Group(name="character", description="Look after characters")

    @character.command(name="list", description="Your characters and unfinished drafts")
    async def list_own(self, interaction: Interaction) -> None:
        async with Exchange(interaction) as exchange:
            await self.turn_page(exchange, 0)

    @handles(Route.CHARACTERS)
    async def turn_page(self, exchange: Exchange, page: int) -> None:
        await exchange.show(screens.list_screen(await exchange.run(sheets.list_own), page))

    @character.command(description="Choose your active character on this server")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=options.characters(access.OWN_ACTIVE))
    async def use(self, interaction: Interaction, character: str) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.chosen_screen(await exchange.run(active.use, character)))

    @handles(Route.READ_NOTICE)
    async def read_notice(self, exchange: Exchange, ticket: int) -> None:
        kept = await exchange.run(sealed.read_notice, ticket)
        screens = notices.notice_screens(kept.text, [], kept.offer, kept.character)
        await exchange.announce(*screens, private=True)

    @handles(Route.USE)
    async def make_active(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(screens.chosen_screen(await exchange.run(active.use, character_id)))

    @character.command(description="Change a character's name, description and notes")
    @app_commands.describe(character=options.WHICH_OR_ACTIVE)
    @app_commands.autocomplete(character=options.characters(access.MANAGE))
    async def edit(self, interaction: Interaction, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.ask(screens.edit_form(await exchange.run(editing.begin, character)))

    @character.command(description="Give a character a picture, for their sheet, card and rolls")
    @app_commands.describe(
        picture="A PNG, JPEG, WebP or GIF; leave it out to see the portrait",
        character=options.WHICH_OR_ACTIVE,
        remove="Take the portrait off",
    )
    @app_commands.autocomplete(character=options.characters(access.MANAGE))
    async def portrait(
        self,
        interaction: Interaction,
        picture: discord.Attachment | None = None,
        character: str | None = None,
        remove: bool = False,
    ) -> None:
        async with Exchange(interaction) as exchange:
            if picture and remove:
                raise Refusal("Give a picture or remove the portrait, not both. A new one replaces the old.")
            if picture:
                await exchange.show(await uploaded(exchange, character, picture))
            elif remove:
                await exchange.show(await removed(exchange, character))
            else:
                await exchange.show(portrait_screen(await exchange.run(portraits.look, character)))

    @handles(Route.EDIT_AGAIN)
    async def edit_again(self, exchange: Exchange, ticket: int) -> None:
        await exchange.ask(screens.edit_form(await exchange.run(editing.begin_again, ticket)))

    @handles(Route.EDITED)
    async def edited(self, exchange: Exchange, character_id: int, seen: str) -> None:
        words = Words(*(exchange.typed.get(key, "") for key in ("name", "description", "notes")))
        await exchange.show(screens.edit_result(await exchange.run(editing.save, character_id, words, seen)))

    @character.command(
        description="Bring a character up to the game's current rules, or add a step it skipped"
    )
    @app_commands.describe(character=options.WHICH_OR_ACTIVE)
    @app_commands.autocomplete(character=options.characters(access.OWN_UPDATABLE))
    async def update(self, interaction: Interaction, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange, threads.opening.of(interaction.user.id):
            wizard, resumed = await exchange.run(updates.begin, character, interaction.channel_id)
            await threads.present(exchange, Opened(wizard, resumed))

    @handles(Route.UPDATE, shared=True)
    async def update_here(self, exchange: Exchange, character_id: int) -> None:
        wizard, _ = await exchange.run(updates.begin, character_id, exchange.interaction.channel_id)
        await exchange.show(wizard_screen(wizard))

    @handles(Route.CANCEL_UPDATE, shared=True)
    async def cancel_update(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(screens.update_cancelled_screen(await exchange.run(updates.cancel, character_id)))

    @character.command(description="Take a character out of play, keeping the sheet")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=options.characters(access.PLAY))
    async def retire(self, interaction: Interaction, character: str) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.retire_result(await exchange.run(lifecycle.retire, character)))

    @handles(Route.RETIRE)
    async def confirm_retire(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(screens.retire_result(await exchange.run(lifecycle.retire, character_id)))

    @character.command(description=f"Delete a character; it can be restored for {GRACE_DAYS} days")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=options.characters(access.MANAGE))
    async def delete(self, interaction: Interaction, character: str) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.delete_question(await exchange.run(lifecycle.to_delete, character)))

    @handles(Route.DELETE)
    async def confirm_delete(self, exchange: Exchange, character_id: int) -> None:
        await exchange.show(screens.deleted_screen(await exchange.run(lifecycle.delete, character_id)))

    @character.command(description="Bring back a retired or deleted character")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=options.characters(access.RESTORE))
    async def restore(self, interaction: Interaction, character: str) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.restored_screen(await exchange.run(lifecycle.restore, character)))

    @character.command(name="print", description="A card to pin and a PDF to print")
    @app_commands.describe(character=options.WHICH_OR_ACTIVE, notes="Put the private notes on the card too")
    @app_commands.autocomplete(character=options.characters(access.VIEW))
    async def print_sheet(
        self, interaction: Interaction, character: str | None = None, notes: bool = False
    ) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(await printed(exchange, character, notes))

    @character.command(description="Download a character, with its ledger, as a file")
    @app_commands.describe(character=options.WHICH_OR_ACTIVE)
    @app_commands.autocomplete(character=options.characters(access.MANAGE_FINISHED))
    async def export(self, interaction: Interaction, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(await files.exported(exchange, character))

    @character.command(name="import", description="Bring in a character from a file")
    @app_commands.describe(
        file="A character file, as /character export gives", name="Import it under another name"
    )
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, name: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(await files.imported(exchange, file, name))

    @character.command(description="GMs: give a story bonus or penalty, or grant or remove an entry")
    @app_commands.describe(
        character=_WHICH,
        stat="Which score, entry or pool",
        amount="Such as 1 or -2; 1 grants an entry and -1 removes it",
        reason="Why, for the ledger",
        name="For a new entry that you write in: what it is called",
        note="For a new entry: what it does",
        link="For a new entry: the stat that it is linked to, if the game asks for one",
    )
    @app_commands.autocomplete(
        character=options.characters(access.GM_FINISHED), stat=options.of_character(adjustments.adjustable)
    )
    async def adjust(
        self,
        interaction: Interaction,
        character: str,
        stat: str,
        amount: int,
        reason: str,
        name: str = "",
        note: str = "",
        link: str = "",
    ) -> None:
        async with Exchange(interaction) as exchange:
            words = adjustments.Words(name, note, link)
            adjusted = await exchange.run(adjustments.adjust, character, stat, amount, reason, words)
            await exchange.show(adjusted_screen(adjusted))

    @character.command(description="GMs: send a mistaken build back to the wizard, refunding its purchases")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=options.characters(access.GM_FINISHED))
    async def reopen(self, interaction: Interaction, character: str) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.reopen_question(await exchange.run(reopening.to_reopen, character)))

    @handles(Route.REOPEN)
    async def confirm_reopen(self, exchange: Exchange, character_id: int, seen: str) -> None:
        await exchange.show(screens.reopened_screen(await exchange.run(reopening.reopen, character_id, seen)))

    @character.command(description="GMs: hand a character to another player")
    @app_commands.describe(character=_WHICH, player="The new player")
    @app_commands.autocomplete(character=options.characters(access.GM_ANY))
    async def transfer(self, interaction: Interaction, character: str, player: discord.User) -> None:
        async with Exchange(interaction) as exchange:
            moved = await exchange.run(lifecycle.transfer, character, player.id, name_of(player), player.bot)
            await exchange.show(screens.transferred_screen(moved))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Characters())
