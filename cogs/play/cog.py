from discord import app_commands

from bot.client import Charsmith
from bot.usecases import access
from bot.usecases.play import counter_undo, counters
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.play.counter_screens import changed_screens, undone_screens
from core_rules.errors import Refusal
from core_rules.play.counters import MoveKind

_WHICH_OR_ACTIVE = "Which character; your active one if left out"
_TRACKER = "For a game that tracks more than one thing; the first if left out"


class Play(Feature):
    @app_commands.command(description="Take damage")
    @app_commands.describe(amount="How much", character=_WHICH_OR_ACTIVE, tracker=_TRACKER)
    @app_commands.autocomplete(
        character=options.characters(access.PLAY), tracker=options.of_character(counters.names)
    )
    async def damage(
        self, interaction: Interaction, amount: int, character: str | None = None, tracker: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            result = await exchange.run(counters.change_counter, character, MoveKind.DAMAGE, amount, tracker)
            await exchange.announce(*changed_screens(result), private=result.secret)

    @app_commands.command(description="Heal a character; a GM can heal a whole party")
    @app_commands.describe(
        amount="How much",
        character=_WHICH_OR_ACTIVE,
        party="GMs: each member of this party",
        tracker=_TRACKER,
    )
    @app_commands.autocomplete(
        character=options.characters(access.PLAY),
        party=options.party,
        tracker=options.of_character(counters.names),
    )
    async def heal(
        self,
        interaction: Interaction,
        amount: int,
        character: str | None = None,
        party: str | None = None,
        tracker: str | None = None,
    ) -> None:
        async with Exchange(interaction) as exchange:
            if party is None:
                results = [
                    await exchange.run(counters.change_counter, character, MoveKind.HEALING, amount, tracker)
                ]
            elif character is None:
                party_id, sheets = await exchange.run(counters.party_sheets, party)
                evaluated = await counters.evaluate(sheets)
                results = await exchange.run(
                    counters.change_party_counters, party_id, MoveKind.HEALING, amount, tracker, evaluated
                )
            else:
                raise Refusal("Name a character or a party, not both.")
            for result in results:
                await exchange.announce(*changed_screens(result), private=result.secret)

    @handles(Route.UNDO_WOUNDS, shared=True)
    async def undo(self, exchange: Exchange, ticket: int) -> None:
        evaluated = await counters.evaluate(await exchange.run(counter_undo.sheets, ticket))
        first, *rest = undone_screens(await exchange.run(counter_undo.undo, ticket, evaluated))
        await exchange.show(first)
        await exchange.announce(*rest)


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Play())
