import discord
from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases.characters import approval, roster
from bot.usecases.wizard import updates
from cogs.characters.screens import reopened_screen
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.kit.text import bold
from cogs.kit.widgets import done
from cogs.roster.screens import approved_screen, roster_screen, send_back_form, update_answered_screen
from cogs.roster.update_review import update_review_screen
from cogs.wizard.threads import fetch_thread
from core_rules.errors import Refusal


class Overseeing(Feature):
    @app_commands.command(description="GMs: everyone on the server, and who is waiting for approval")
    async def roster(self, interaction: Interaction) -> None:
        async with Exchange(interaction) as exchange:
            await self.turn_page(exchange, 0)

    @handles(Route.ROSTER)
    async def turn_page(self, exchange: Exchange, page: int) -> None:
        await exchange.show(roster_screen(await exchange.run(roster.show, page)))

    @handles(Route.JOIN_THREAD)
    async def join_thread(self, exchange: Exchange, character_id: int) -> None:
        thread = await fetch_thread(exchange.bot, await exchange.run(roster.thread_of, character_id))
        if thread is None or thread.locked:
            raise Refusal("That thread is gone or locked. The player gets a new one by resuming the draft.")
        try:
            if thread.archived:
                await thread.send("A GM is looking in.")  # a message reopens it without Manage Threads
            await thread.add_user(exchange.interaction.user)
        except discord.Forbidden:
            raise Refusal(
                "Discord would not add you. You need to see the thread's channel, and the bot needs "
                "Send Messages in Threads there."
            ) from None
        await exchange.private(done(f"You are in the thread: {thread.mention}"))

    @handles(Route.APPROVE)
    async def approve(self, exchange: Exchange, character_id: int, seen: str) -> None:
        character = await exchange.run(approval.approve, character_id, seen)
        await exchange.show(approved_screen(character))

    @handles(Route.ASK_SEND_BACK)
    async def ask_for_note(self, exchange: Exchange, character_id: int, seen: str) -> None:
        character = await exchange.run(approval.awaiting, character_id, seen)
        await exchange.ask(send_back_form(character, Route.SEND_BACK(character_id, seen)))

    @handles(Route.SEND_BACK)
    async def send_back(self, exchange: Exchange, character_id: int, seen: str) -> None:
        await exchange.show(
            reopened_screen(
                await exchange.run(approval.send_back, character_id, seen, exchange.typed["note"])
            )
        )

    @handles(Route.REVIEW_UPDATE)
    async def review_update(self, exchange: Exchange, character_id: int, page: int = 0) -> None:
        await exchange.show(update_review_screen(await exchange.run(updates.review, character_id), page))

    @handles(Route.APPROVE_UPDATE)
    async def approve_update(self, exchange: Exchange, character_id: int, seen: str) -> None:
        character = await exchange.run(updates.approve, character_id, seen)
        await exchange.show(update_answered_screen(f"Approved the update of {bold(character.name)}."))

    @handles(Route.ASK_SEND_UPDATE_BACK)
    async def ask_for_note_on_update(self, exchange: Exchange, character_id: int) -> None:
        wizard = await exchange.run(updates.review, character_id)
        await exchange.ask(send_back_form(wizard.character, Route.SEND_UPDATE_BACK(character_id)))

    @handles(Route.SEND_UPDATE_BACK)
    async def send_update_back(self, exchange: Exchange, character_id: int) -> None:
        character = await exchange.run(updates.send_back, character_id, exchange.typed["note"])
        text = f"Sent the update back. {bold(character.name)} stays in play, unchanged."
        await exchange.show(update_answered_screen(text))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Overseeing())
