"""/item buy: buying from the game's catalogue, at the table's prices."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.storage.queries import tickets
from bot.storage.queries.tickets import TicketKind
from bot.usecases.play import belongings, item_changes
from bot.usecases.play.belongings import Which
from bot.usecases.play.item_changes import Belongings, ItemChange
from core_rules.character.belongings import Item
from core_rules.engine.game import Game
from core_rules.engine.money import Coins
from core_rules.errors import Refusal
from core_rules.play import carrying
from core_rules.play.typed_items import TypedItems
from core_rules.schema.things import CatalogueItem
from core_rules.text.amounts import read_amount
from core_rules.text.names import pick
from core_rules.text.phrases import SLASH

_BEFORE_PRICE = " · "


class PurchaseTicket(BaseModel, frozen=True):
    """A purchase that waits for Confirm."""

    version: Literal[1] = 1
    character: int
    item: str
    """Its id in the catalogue."""
    quantity: int
    cost: str
    """As it was shown."""


@dataclass(frozen=True)
class Purchase:
    before: Belongings
    after: Belongings
    item: Item
    """What is bought."""
    cost: str


@reads
def suggest(request: Request, typed_character: str | None) -> list[tuple[str, str]]:
    """For autocomplete: all that is for sale, with its price."""
    game = request.sheet(belongings.character_for_change(request, typed_character)).current
    return [(f"{name}{_BEFORE_PRICE}{price}", name) for name, price in game.price_list.items()]


@writes
def propose(request: Request, which: Which, typed: str, quantity: str) -> tuple[Purchase, int]:
    """Check a purchase, and keep it for Confirm. Also gives its ticket."""
    held = belongings.open_for_change(request, which)
    game = held.game
    if not game.price_list:
        raise Refusal(
            f"{game.name} has no list of prices. {SLASH}item add and {SLASH}item remove keep the account."
        )
    name, _, price = typed.rpartition(_BEFORE_PRICE)  # autocomplete may send its label
    spellings = {item.id: [item.name, item.id, *item.also] for item in game.catalogue}
    names = [item.name for item in game.catalogue]
    if name in names and price[:1].isalnum():
        typed = name
    typed, quantity = TypedItems(game, held.inventory).name_and_count(typed, quantity, names)
    listed = game.items[pick(typed, spellings, f"item in {game.name}")]
    purchase = _worked_out(held, listed, read_amount(quantity))
    kept = PurchaseTicket(
        character=held.character.id, item=listed.id, quantity=purchase.item.quantity, cost=purchase.cost
    )
    return purchase, tickets.issue(
        request.store, TicketKind.PURCHASE, request.actor.user_id, kept.model_dump()
    )


@writes
def confirm(request: Request, ticket: int) -> ItemChange:
    gone = f"That has already been bought, or is too old. {SLASH}item list shows the belongings."
    payload = request.own_ticket(TicketKind.PURCHASE, ticket, if_gone=gone)
    kept = PurchaseTicket.model_validate(payload)
    held = belongings.open_for_change(request, kept.character)
    if kept.item not in held.game.items:
        raise Refusal(f"{held.game.name} no longer has that item. Nothing was bought.")
    purchase = _worked_out(held, held.game.items[kept.item], kept.quantity)
    if purchase.cost != kept.cost:
        raise Refusal(f"The price is now {purchase.cost}, not {kept.cost}. Nothing was bought.")
    tickets.use(request.store, ticket)
    after = purchase.after
    text = f"bought {purchase.item.text} for {purchase.cost}, leaving {after.purse.text}"
    return item_changes.save(request, held, after, text, after.inventory.stack_for(purchase.item))


def _worked_out(held: Belongings, listed: CatalogueItem, quantity: int) -> Purchase:
    """A quantity is rounded up to whole bundles."""
    bundles = -(-quantity // listed.bundle)
    cost, quantity = _cost(held.game, listed, bundles), bundles * listed.bundle
    # Under the name that the character's own version has for it, which is what its belongings go by.
    names = held.game.gear_names | held.sheet.made_under.gear_names
    item, inventory = Item(names[listed.id], quantity), held.purse.after_paying(cost).inventory
    for key, count in listed.unpacked(quantity).items():
        inventory = carrying.with_added(inventory, Item(names[key], count), held.character.name)
    return Purchase(held, held.holding(inventory), item, held.game.currency.text(cost))


def _cost(game: Game, listed: CatalogueItem, bundles: int) -> Coins:
    if listed.price is None or not game.currency.coins:
        raise Refusal(f"{listed.name} has no price, so it is not for sale. {SLASH}item add gives one.")
    return {key: count * bundles for key, count in game.currency.price(listed.price).items()}
