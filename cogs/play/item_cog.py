"""/item: a character's belongings."""

from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.play import belongings, handovers
from bot.usecases.play.belongings import Belongings, ItemChange, ItemForm, Token
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.play import item_screens as screens
from core_rules.character.belongings import Item

_WHICH_OR_ACTIVE = "Which character; your active one if left out"
_HOW_MANY = "How many, or all; 1 if left out"

_items = options.of_character(belongings.suggest)
_players = options.characters(access.PLAY)
_recipients = options.completer(
    lambda interaction, typed: options.ask(interaction, handovers.suggest, typed), narrowed=True
)


class Items(Feature):
    item = app_commands.Group(name="item", description="A character's belongings and money")

    @item.command(name="list", description="Show a character's belongings, with buttons to change them")
    @app_commands.describe(character=_WHICH_OR_ACTIVE)
    @app_commands.autocomplete(character=options.characters(access.VIEW))
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.list_screen(await exchange.run(belongings.show, character)))

    @item.command(description="Add an item or money to a character's belongings")
    @app_commands.describe(
        name="What, such as Rope or Gold",
        quantity="How many; 1 if left out",
        note="Anything to remember about it",
        character=_WHICH_OR_ACTIVE,
    )
    @app_commands.autocomplete(name=_items, character=_players)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        quantity: str = "",
        note: str = "",
        character: str | None = None,
    ) -> None:
        async with Exchange(interaction) as exchange:
            change = await exchange.run(belongings.add, character, name, quantity, note)
            await exchange.show(screens.changed_screen(change))

    @item.command(description="Use up, spend or drop an item")
    @app_commands.describe(name="Which item", quantity=_HOW_MANY, character=_WHICH_OR_ACTIVE)
    @app_commands.autocomplete(name=_items, character=_players)
    async def remove(
        self, interaction: Interaction, name: str, quantity: str = "", character: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            change = await exchange.run(belongings.remove, character, name, quantity)
            await exchange.show(screens.changed_screen(change))

    @item.command(description="Hand an item or money to another character")
    @app_commands.describe(
        name="Which item",
        to="The character who gets it",
        quantity=_HOW_MANY,
        character="Who gives it; your active character if left out",
    )
    @app_commands.autocomplete(name=_items, to=_recipients, character=_players)
    async def give(
        self, interaction: Interaction, name: str, to: str, quantity: str = "", character: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            handover = await exchange.run(handovers.propose, character, name, quantity, to)
            await exchange.show(screens.handover_question(handover))

    @handles(Route.BELONGINGS)
    async def open_list(self, exchange: Exchange, character_id: int) -> None:
        await exchange.private(screens.list_screen(await exchange.run(belongings.show, character_id)))

    @handles(Route.ITEM_PAGE)
    async def turn_page(self, exchange: Exchange, character_id: int, page: int) -> None:
        await exchange.show(screens.list_screen(await exchange.run(belongings.show, character_id), page))

    @handles(Route.ITEM)
    async def open_item(self, exchange: Exchange, character_id: int) -> None:
        await _show_item(exchange, *await _item(exchange, character_id, exchange.values[0]))

    @handles(Route.ASK_NEW_ITEM)
    async def ask_new(self, exchange: Exchange, character_id: int) -> None:
        held = await exchange.run(belongings.to_change, character_id)
        await exchange.ask(screens.new_item_form(held.character))

    @handles(Route.NEW_ITEM)
    async def new(self, exchange: Exchange, character_id: int) -> None:
        name, quantity, note = _typed(exchange)
        change = await exchange.run(belongings.add, character_id, name, quantity, note)
        await exchange.show(screens.changed_list_screen(change))

    @handles(Route.NUDGE_ITEM)
    async def nudge(self, exchange: Exchange, character_id: int, token: str, step: int) -> None:
        await _show_change(exchange, await exchange.run(belongings.nudge, character_id, Token(token), step))

    @handles(Route.ASK_EDIT_ITEM)
    async def ask_edit(self, exchange: Exchange, character_id: int, token: str) -> None:
        held, item = await _item(exchange, character_id, token)
        await exchange.ask(screens.edit_form(held.character, item))

    @handles(Route.EDIT_ITEM)
    async def edit(self, exchange: Exchange, character_id: int, token: str, seen: str) -> None:
        form = ItemForm(*_typed(exchange), seen)
        change = await exchange.run(belongings.edit, character_id, Token(token), form)
        await exchange.show(screens.changed_list_screen(change))

    @handles(Route.ASK_GIVE)
    async def ask_give(self, exchange: Exchange, character_id: int, token: str) -> None:
        held, item = await _item(exchange, character_id, token)
        if item.quantity > 1:
            await exchange.ask(screens.share_form(held.character, item, exchange.numbers[0]))
        else:
            await _propose(exchange, character_id, token, "1", exchange.numbers[0])

    @handles(Route.GIVE)
    async def give_some(self, exchange: Exchange, character_id: int, token: str, recipient_id: int) -> None:
        await _propose(exchange, character_id, token, exchange.typed.get("quantity", ""), recipient_id)

    @handles(Route.HAND_OVER)
    async def hand_over(self, exchange: Exchange, ticket: int) -> None:
        await exchange.show(screens.handed_over_screen(await exchange.run(handovers.confirm, ticket)))


def _typed(exchange: Exchange) -> tuple[str, str, str]:
    """The name, the quantity and the note in an item's form."""
    typed = exchange.typed
    return typed.get("name", ""), typed.get("quantity", ""), typed.get("note", "")


async def _item(exchange: Exchange, character_id: int, token: str) -> tuple[Belongings, Item]:
    held = await exchange.run(belongings.to_change, character_id)
    return held, belongings.find(held.items, Token(token), held.character)


async def _show_item(exchange: Exchange, held: Belongings, item: Item) -> None:
    recipients = await exchange.run(handovers.recipients, held.character.id)
    await exchange.show(screens.item_screen(held, item, recipients))


async def _show_change(exchange: Exchange, change: ItemChange) -> None:
    if change.after.quantity:
        await _show_item(exchange, change.belongings, change.after)
    else:
        await exchange.show(screens.changed_list_screen(change))


async def _propose(exchange: Exchange, giver_id: int, token: str, quantity: str, recipient_id: int) -> None:
    to = access.reference(recipient_id)
    handover = await exchange.run(handovers.propose, giver_id, Token(token), quantity, to)
    await exchange.show(screens.handover_question(handover))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Items())
