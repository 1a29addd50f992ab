"""/item: a character's belongings."""

from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.play import belongings, handovers, purchases, sharing
from bot.usecases.play.belongings import ItemForm, Question, Token
from bot.usecases.play.item_changes import Belongings, ItemChange
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.play import item_screens as screens
from core_rules.character.belongings import Item

_HOW_MANY = "How many, or all; 1 if left out"

_items = options.of_character(belongings.suggest)
_players = options.characters(access.PLAY)
_recipients = options.completer(
    lambda interaction, typed: options.ask(interaction, handovers.suggest, typed), narrowed=True
)


class Items(Feature):
    item = app_commands.Group(name="item", description="A character's belongings and money")

    @item.command(name="list", description="Show a character's belongings, with buttons to change them")
    @app_commands.describe(character=options.WHICH_OR_ACTIVE)
    @app_commands.autocomplete(character=options.characters(access.VIEW))
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.list_screen(await exchange.run(belongings.show, character)))

    @item.command(description="Add an item or money to a character's belongings")
    @app_commands.describe(
        name="What, such as Rope, 20 Arrows, +5 gp or -3 gp",
        quantity="How many; 1 if left out",
        note="Anything to remember about it",
        character=options.WHICH_OR_ACTIVE,
    )
    @app_commands.autocomplete(name=options.of_character(belongings.suggest_new), character=_players)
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
            if isinstance(change, Question):
                await exchange.show(screens.question_screen(change))
            else:
                await exchange.show(screens.changed_screen(change))

    @item.command(description="Buy an item at the game's price")
    @app_commands.describe(
        name="Which item", quantity="How many; 1 if left out", character=options.WHICH_OR_ACTIVE
    )
    @app_commands.autocomplete(name=options.of_character(purchases.suggest), character=_players)
    async def buy(
        self, interaction: Interaction, name: str, quantity: str = "", character: str | None = None
    ) -> None:
        async with Exchange(interaction) as exchange:
            offer = await exchange.run(purchases.propose, character, name, quantity)
            await exchange.show(screens.purchase_question(*offer))

    @item.command(description="Wear or wield an item")
    @app_commands.describe(name="Which item", character=options.WHICH_OR_ACTIVE)
    @app_commands.autocomplete(name=_items, character=_players)
    async def equip(self, interaction: Interaction, name: str, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(
                screens.changed_screen(await exchange.run(belongings.equip, character, name, True))
            )

    @item.command(description="Take an item off, and keep it")
    @app_commands.describe(name="Which item", character=options.WHICH_OR_ACTIVE)
    @app_commands.autocomplete(name=_items, character=_players)
    async def unequip(self, interaction: Interaction, name: str, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(
                screens.changed_screen(await exchange.run(belongings.equip, character, name, False))
            )

    @item.command(description="GM: share money or items equally among a party")
    @app_commands.describe(
        loot="Such as 100 gp 5 sp, or 12 Torches", party="Which party, if there are several"
    )
    @app_commands.autocomplete(party=options.party)
    async def share(self, interaction: Interaction, loot: str, party: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.loot_question(await exchange.run(sharing.propose, loot, party)))

    @item.command(description="Use up, spend or drop an item")
    @app_commands.describe(name="Which item", quantity=_HOW_MANY, character=options.WHICH_OR_ACTIVE)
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
        held, item = await _item(exchange, character_id, exchange.values[0])
        await exchange.show(
            screens.item_screen(held, item, await exchange.run(handovers.recipients, character_id))
        )

    @handles(Route.ASK_NEW_ITEM)
    async def ask_new(self, exchange: Exchange, character_id: int) -> None:
        held = await exchange.run(belongings.to_change, character_id)
        await exchange.ask(screens.new_item_form(held.character))

    @handles(Route.NEW_ITEM)
    async def new(self, exchange: Exchange, character_id: int) -> None:
        name, quantity, note = _typed(exchange)
        change = await exchange.run(belongings.add, character_id, name, quantity, note)
        if isinstance(change, Question):
            await exchange.show(screens.question_screen(change))
        else:
            await exchange.show(screens.changed_list_screen(change))

    @handles(Route.ITEM_AS_MEANT)
    async def add_as_meant(self, exchange: Exchange, ticket: int, is_amount: bool) -> None:
        change = await exchange.run(belongings.add_as_meant, ticket, is_amount)
        await exchange.show(screens.changed_list_screen(change))

    @handles(Route.ASK_MONEY)
    async def ask_money(self, exchange: Exchange, character_id: int) -> None:
        await exchange.ask(screens.money_form(await exchange.run(belongings.to_change, character_id)))

    @handles(Route.MONEY)
    async def money(self, exchange: Exchange, character_id: int) -> None:
        change = await exchange.run(belongings.change_money, character_id, exchange.typed.get("name", ""))
        await exchange.show(screens.changed_list_screen(change))

    @handles(Route.ASK_BUY_ITEM)
    async def ask_buy(self, exchange: Exchange, character_id: int) -> None:
        held = await exchange.run(belongings.to_change, character_id)
        await exchange.ask(screens.buy_form(held.character))

    @handles(Route.BUY_ITEM)
    async def offer(self, exchange: Exchange, character_id: int) -> None:
        name, quantity, _ = _typed(exchange)
        offer = await exchange.run(purchases.propose, character_id, name, quantity)
        await exchange.show(screens.purchase_question(*offer))

    @handles(Route.PAY_FOR_ITEM)
    async def pay(self, exchange: Exchange, ticket: int) -> None:
        await exchange.show(screens.changed_screen(await exchange.run(purchases.confirm, ticket)))

    @handles(Route.SHARE_LOOT)
    async def share_out(self, exchange: Exchange, ticket: int) -> None:
        await exchange.show(screens.shared_screen(await exchange.run(sharing.confirm, ticket)))

    @handles(Route.EQUIP_ITEM)
    async def set_equipped(self, exchange: Exchange, character_id: int, token: str, on: bool) -> None:
        await _show_change(exchange, await exchange.run(belongings.equip, character_id, Token(token), on))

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
    return held, belongings.find(held, Token(token))


async def _show_change(exchange: Exchange, change: ItemChange) -> None:
    if change.item and change.item.quantity:
        held = change.belongings
        recipients = await exchange.run(handovers.recipients, held.character.id)
        await exchange.show(screens.item_screen(held, change.item, recipients, change.numbers, change.text))
    else:
        await exchange.show(screens.changed_list_screen(change))


async def _propose(exchange: Exchange, giver_id: int, token: str, quantity: str, recipient_id: int) -> None:
    to = access.reference(recipient_id)
    handover = await exchange.run(handovers.propose, giver_id, Token(token), quantity, to)
    await exchange.show(screens.handover_question(handover))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Items())
