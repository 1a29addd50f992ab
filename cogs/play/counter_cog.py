"""/counter, and its short forms /damage and /heal."""

from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.play import consequences, counter_panels, counter_undo, counters, moving
from bot.usecases.play.counter_panels import CounterPanel
from bot.usecases.play.moving import Changed
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.play.counter_panel import change_form, panel_screen
from cogs.play.counter_screens import changed_screens, consequence_form, undone_screens
from cogs.play.sheet_numbers import show_numbers
from core_rules.errors import Refusal
from core_rules.play.counter_changes import AskedChange, read_change, read_harm
from core_rules.play.counters import MoveKind

_HOW_MUCH = "How much: a number, or dice such as 2d6+3"
_PARTY = "GMs: each member of this party"
_TRACKER = "For a game that tracks more than one thing; the first if left out"

Who = str | int | None
"""A character or a party: what was typed, or the id that a control holds."""


def _counter_names(*, for_damage: bool) -> options.Completer:
    async def source(interaction: Interaction, _: str) -> options.Pairs:
        character, party = interaction.namespace.character, interaction.namespace.party
        return await options.ask(interaction, counter_panels.suggest, character, party, for_damage)

    return options.completer(source)


class Counters(Feature):
    @app_commands.command(description="Change, set or reset a counter, such as Luck or stress")
    @app_commands.describe(
        name="Which counter",
        change="+2, -1, -1d4, a new total such as 3, or reset; leave it out for buttons",
        character=options.WHICH_OR_ACTIVE,
        party=_PARTY,
    )
    @app_commands.autocomplete(
        name=_counter_names(for_damage=False), character=options.characters(access.PLAY), party=options.party
    )
    async def counter(
        self,
        interaction: Interaction,
        name: str | None = None,
        change: str | None = None,
        character: str | None = None,
        party: str | None = None,
    ) -> None:
        async with Exchange(interaction) as exchange:
            if change is None:
                panel = await _panel(exchange, character, party)
                showing = panel.counter(name).key if name else None
                await exchange.show(panel_screen(panel, showing=showing))
            else:
                await _announce(
                    exchange, await _change(exchange, character, party, read_change(change), name)
                )

    @app_commands.command(description="Take damage")
    @app_commands.describe(amount=_HOW_MUCH, character=options.WHICH_OR_ACTIVE, tracker=_TRACKER)
    @app_commands.autocomplete(
        character=options.characters(access.PLAY), tracker=_counter_names(for_damage=True)
    )
    async def damage(
        self, interaction: Interaction, amount: str, character: str | None = None, tracker: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            change = read_harm(MoveKind.DAMAGE, amount)
            await _announce(exchange, await _change(exchange, character, None, change, tracker))

    @app_commands.command(description="Heal a character; a GM can heal a whole party")
    @app_commands.describe(
        amount=_HOW_MUCH, character=options.WHICH_OR_ACTIVE, party=_PARTY, tracker=_TRACKER
    )
    @app_commands.autocomplete(
        character=options.characters(access.PLAY),
        party=options.party,
        tracker=_counter_names(for_damage=True),
    )
    async def heal(
        self,
        interaction: Interaction,
        amount: str,
        character: str | None = None,
        party: str | None = None,
        tracker: str | None = None,
    ) -> None:
        async with Exchange(interaction) as exchange:
            change = read_harm(MoveKind.HEALING, amount)
            await _announce(exchange, await _change(exchange, character, party, change, tracker))

    @handles(Route.COUNTERS)
    async def open_panel(self, exchange: Exchange, character_id: int) -> None:
        await exchange.private(panel_screen(await _panel(exchange, character_id, None)))

    @handles(Route.COUNTER_PAGE)
    async def turn_page(self, exchange: Exchange, is_party: bool, row_id: int, page: int) -> None:
        await exchange.show(panel_screen(await _panel(exchange, *_who(is_party, row_id)), page=page))

    @handles(Route.JUMP_TO_COUNTER)
    async def jump(self, exchange: Exchange, is_party: bool, row_id: int) -> None:
        await self.turn_page(exchange, is_party, row_id, exchange.numbers[0])

    @handles(Route.MOVE_COUNTER)
    async def press(self, exchange: Exchange, is_party: bool, row_id: int, key: str, change: str) -> None:
        character, party = _who(is_party, row_id)
        results = await _change(exchange, character, party, read_change(change), key)
        try:
            await exchange.show(panel_screen(await _panel(exchange, character, party), showing=key))
        finally:  # the change stands, so it is announced even if the panel can no longer be drawn
            await _announce(exchange, results)

    @handles(Route.ASK_COUNTER)
    async def ask(self, exchange: Exchange, is_party: bool, row_id: int, key: str) -> None:
        panel = await _panel(exchange, *_who(is_party, row_id))
        await exchange.ask(change_form(panel, key))

    @handles(Route.COUNTER_TYPED)
    async def typed(self, exchange: Exchange, is_party: bool, row_id: int, key: str) -> None:
        await self.press(exchange, is_party, row_id, key, exchange.typed.get("change", ""))

    @handles(Route.UNDO_WOUNDS, shared=True)
    async def undo(self, exchange: Exchange, ticket: int) -> None:
        evaluated = await moving.evaluate(await exchange.run(counter_undo.sheets, ticket))
        changed, cleared = await exchange.run(counter_undo.undo, ticket, evaluated)
        first, *rest = undone_screens(changed, cleared)
        await exchange.show(first)
        await exchange.announce(*rest, private=changed.secret)
        await show_numbers(exchange, changed)

    @handles(Route.ASK_CONSEQUENCE)
    async def ask_consequence(self, exchange: Exchange, ticket: int, field_id: str) -> None:
        offer = await exchange.run(consequences.offer, ticket, field_id)
        await exchange.ask(consequence_form(offer.character.name, ticket, offer.consequence))

    @handles(Route.CONSEQUENCE, shared=True)
    async def take_consequence(self, exchange: Exchange, ticket: int, field_id: str) -> None:
        typed = exchange.typed.get("text", "")
        taken, changed = await exchange.run(consequences.take, ticket, field_id, typed)
        await exchange.show(changed_screens(changed, taken)[-1])


def _who(is_party: bool, row_id: int) -> tuple[Who, Who]:
    """The character and the party that a control means. One of them is None."""
    if is_party:
        return None, row_id
    return row_id, None


async def _evaluated_party(exchange: Exchange, character: Who, party: str | int) -> tuple[int, moving.Sheets]:
    if character is not None:
        raise Refusal("Name a character or a party, not both.")
    party_id, sheets = await exchange.run(counters.party_sheets, party)
    return party_id, await moving.evaluate(sheets)


async def _panel(exchange: Exchange, character: Who, party: Who) -> CounterPanel:
    if party is None:
        return await exchange.run(counter_panels.of_character, character)
    return await exchange.run(counter_panels.of_party, *await _evaluated_party(exchange, character, party))


async def _change(
    exchange: Exchange, character: Who, party: Who, change: AskedChange, counter: str | None
) -> list[Changed]:
    if party is None:
        return [await exchange.run(counters.change_counter, character, change, counter)]
    party_id, evaluated = await _evaluated_party(exchange, character, party)
    return await exchange.run(counters.change_party_counters, party_id, change, counter, evaluated)


async def _announce(exchange: Exchange, results: list[Changed]) -> None:
    for result in results:
        await exchange.announce(*changed_screens(result), private=result.secret)


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Counters())
