"""/item: listing, adding, removing, equipping and editing a character's belongings."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, Status, fingerprint
from bot.storage.queries import tickets
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access
from bot.usecases.play.item_changes import Belongings, ItemChange, save, save_item, save_money
from core_rules.character.belongings import Inventory, Item
from core_rules.engine.money import Coins
from core_rules.errors import Refusal
from core_rules.play import carrying
from core_rules.play.counter_changes import read_number_change
from core_rules.play.counters import MoveKind
from core_rules.play.typed_items import Reading, TypedItems, is_spending
from core_rules.text.cleaning import name_key, one_line
from core_rules.text.phrases import SLASH, listed, quoted

Which = str | int | None
"""A character: what was typed, or the id that a control holds."""


@dataclass(frozen=True)
class Token:
    """How a control names an item. A name may not fit in a custom id, and a place in the list can shift."""

    text: str

    @staticmethod
    def of(item: Item) -> "Token":
        return Token(fingerprint(item.identity))


class ReadingsTicket(BaseModel, frozen=True):
    """An addition that could mean two things, and waits to be told which."""

    version: Literal[1] = 1
    character: int
    readings: list[Reading]
    note: str


@dataclass(frozen=True)
class Question:
    character: Character
    readings: list[Reading]
    ticket: int


@dataclass(frozen=True)
class ItemForm:
    """What was typed in an item's form, with the `stamp_of` the item that the form showed."""

    name: str
    quantity: str
    note: str
    seen: str


def stamp_of(item: Item) -> str:
    """A fingerprint of the quantity and of the note, by which saving can tell who changed what."""
    return f"{fingerprint(item.quantity)}-{fingerprint(item.note)}"


@reads
def show(request: Request, which: Which) -> Belongings:
    character = access.typed_or_pressed(request, access.VIEW, which or "")
    may_change = character.status is Status.ACTIVE and access.may(request, access.Right.MANAGE, character)
    return Belongings(character, request.sheet(character), may_change)


@reads
def to_change(request: Request, character_id: int) -> Belongings:
    """As `show`, for someone who is about to change them."""
    return open_for_change(request, character_id)


@reads
def suggest(request: Request, typed_character: str | None) -> list[tuple[str, str]]:
    """For autocomplete: each of a character's items."""
    held = open_for_change(request, typed_character)
    return [(label, label) for label in carrying.labels(held.inventory).values()]


@reads
def suggest_new(request: Request, typed_character: str | None) -> list[tuple[str, str]]:
    """For autocomplete: a character's items, and then the game's."""
    held = open_for_change(request, typed_character)
    carried = carrying.labels(held.inventory).values()
    keys = set(map(name_key, carried))
    others = [name for name in held.game.gear_names.values() if name_key(name) not in keys]
    return [(name, name) for name in (*carried, *others)]


@writes
def add(request: Request, which: Which, name: str, quantity: str, note: str) -> ItemChange | Question:
    """Gain an item or money or, with a minus sign, lose some."""
    held = open_for_change(request, which)
    typed = TypedItems(held.game, held.inventory)
    coins = typed.money(name, quantity)
    if coins and not one_line(note):
        return _paid_or_gained(request, held, coins, name)
    if coins and (len(coins) > 1 or is_spending(name)):
        raise Refusal("A note can go only on one kind of coin that is gained. Leave it out.")
    readings = (
        [Reading(key, count) for key, count in coins.items()] if coins else typed.to_add(name, quantity)
    )
    if len(readings) == 1:
        return _added(request, held, readings[0], note)
    for reading in readings:
        typed.item(reading, note)  # what is too long is refused now, while the form is kept
    kept = ReadingsTicket(character=held.character.id, readings=readings, note=one_line(note))
    ticket = tickets.issue(request.store, TicketKind.READINGS, request.actor.user_id, kept.model_dump())
    return Question(held.character, readings, ticket)


@writes
def change_money(request: Request, character_id: int, typed: str) -> ItemChange:
    """As `add`, where only a sum of the game's coins will do."""
    held = open_for_change(request, character_id)
    if coins := TypedItems(held.game, held.inventory).money(typed):
        return _paid_or_gained(request, held, coins, typed)
    names = listed([coin.name for coin in held.game.currency.coins.values()] or ["coins"], "or")
    raise Refusal(f"{quoted(typed)} is no sum of {names}. Write a number and then the coin.")


def _paid_or_gained(request: Request, held: Belongings, coins: Coins, typed: str) -> ItemChange:
    purse = held.purse.after_paying(coins) if is_spending(typed) else held.purse.after_gaining(coins)
    return save_money(request, held, purse)


@writes
def add_as_meant(request: Request, ticket: int, is_amount: bool) -> ItemChange:
    """Answer a `Question`."""
    gone = f"That has already been added, or is too old. {SLASH}item list shows the belongings."
    payload = request.own_ticket(TicketKind.READINGS, ticket, if_gone=gone)
    kept = ReadingsTicket.model_validate(payload)
    held = open_for_change(request, kept.character)
    tickets.use(request.store, ticket)
    return _added(request, held, kept.readings[0 if is_amount else 1], kept.note)


def _added(request: Request, held: Belongings, reading: Reading, note: str) -> ItemChange:
    inventory, owner = held.inventory, held.character.name
    if reading.quantity < 0:
        item = carrying.find(inventory, reading.name, owner)
        return save_item(request, held, carrying.with_taken(inventory, item, -reading.quantity, owner), item)
    item = TypedItems(held.game, inventory).item(reading, note)
    usual = held.sheet.gear.usual_note(item.name)
    added = carrying.with_added(inventory, item, owner, usual)
    return save_item(request, held, added, inventory.stack_for(item, usual))


@writes
def remove(request: Request, which: Which, name: str, quantity: str) -> ItemChange:
    held = open_for_change(request, which)
    if coins := TypedItems(held.game, held.inventory).money(name, quantity, held_first=True):
        return save_money(request, held, held.purse.after_paying(coins))
    item, share = find_share(held, name, quantity)
    return save_item(
        request, held, carrying.with_taken(held.inventory, item, share, held.character.name), item
    )


@writes
def nudge(request: Request, character_id: int, token: Token, step: int) -> ItemChange:
    """One more, or one fewer."""
    held = open_for_change(request, character_id)
    item = find(held, token)
    inventory = _with_quantity(held.inventory, item, item.quantity + step, held.character)
    return save_item(request, held, inventory, item)


@writes
def equip(request: Request, which: Which, wanted: str | Token, on: bool) -> ItemChange:
    """Equip or unequip an item. Doing either again changes nothing."""
    held = open_for_change(request, which)
    item = find(held, wanted)
    if held.purse.coin_of(item) and on:
        raise Refusal("Money cannot be equipped.")
    inventory, text = held.inventory.with_item(replace(item, equipped=False)), f"{item.name} is not equipped"
    if on:
        inventory, taken_off = carrying.with_equipped(held.sheet.gear, item, held.character.name)
        text = f"{item.name} is equipped"
        if taken_off:
            text += f", in place of {listed([each.name for each in taken_off])}"
    after = held.holding(inventory)
    return save(request, held, after, text, after.as_held(item))


@writes
def edit(request: Request, character_id: int, token: Token, form: ItemForm) -> ItemChange:
    """Save an item's form, keeping whatever others have changed since it was opened."""
    held = open_for_change(request, character_id)
    item, character = find(held, token), held.character
    seen_quantity, _, seen_note = form.seen.partition("-")
    note = _merged_note(item, one_line(form.note), seen_note)
    typed = carrying.checked_item(form.name, item.quantity, note)
    edited = replace(item if typed.name == item.name else item.renamed(typed.name), note=typed.note)
    quantity = _merged_quantity(item, form, seen_quantity)
    others = held.inventory.with_item(replace(item, quantity=0))
    stack = others.stack_for(edited)
    if stack.quantity and edited.key != item.key:
        raise Refusal(f"{character.name} already has {edited.name}. Give this one another name.")
    if stack.quantity:  # it no longer differs from another
        edited = replace(
            stack, quantity=stack.quantity + item.quantity, equipped=stack.equipped or item.equipped
        )
        quantity += stack.quantity
    elif edited.key != item.key:
        edited = replace(edited, variant=stack.variant)
    inventory = (held.inventory if edited.identity == item.identity else others).with_item(edited)
    if quantity < stack.quantity:
        raise Refusal(f"{character.name} has only {item.quantity:,} of {item.name}.")
    return save_item(request, held, _with_quantity(inventory, edited, quantity, character), item, edited)


def character_for_change(request: Request, which: Which) -> Character:
    """A character in play that the actor may change."""
    return access.typed_or_pressed(request, access.PLAY, which or "")


def open_for_change(request: Request, which: Which) -> Belongings:
    character = character_for_change(request, which)
    return Belongings(character, request.sheet(character))


def find(held: Belongings, wanted: str | Token) -> Item:
    """The item that was typed, or that a control names."""
    if isinstance(wanted, str):
        return carrying.find(held.inventory, wanted, held.character.name)
    for item in held.inventory.items:
        if Token.of(item) == wanted:
            return item
    raise Refusal(f"{held.character.name} no longer has that item. {SLASH}item list shows what they have.")


def find_share(held: Belongings, wanted: str | Token, quantity: str) -> tuple[Item, int]:
    """The item that is meant, and how many of it."""
    if isinstance(wanted, str):
        labels = list(carrying.labels(held.inventory).values())
        wanted, quantity = TypedItems(held.game, held.inventory).name_and_count(wanted, quantity, labels)
    item = find(held, wanted)
    return item, carrying.share_of(item, quantity)


def _with_quantity(inventory: Inventory, item: Item, quantity: int, owner: Character) -> Inventory:
    if quantity > item.quantity:
        return carrying.with_added(inventory, replace(item, quantity=quantity - item.quantity), owner.name)
    return carrying.with_taken(inventory, item, item.quantity - quantity, owner.name)


def _merged_quantity(item: Item, form: ItemForm, seen: str) -> int:
    if form.quantity.strip() == str(item.quantity):
        return item.quantity
    kind, amount = read_number_change(form.quantity)
    if kind is MoveKind.GAIN:
        return item.quantity + amount
    if kind is MoveKind.LOSS:
        return item.quantity - amount
    if fingerprint(amount) == seen:  # left as the form showed it
        return item.quantity
    if fingerprint(item.quantity) != seen:
        raise _clash(f"the quantity to {item.quantity:,}", form.note)
    return amount


def _merged_note(item: Item, typed: str, seen: str) -> str:
    if fingerprint(typed) == seen:
        return item.note
    if fingerprint(item.note) != seen and item.note != typed:
        raise _clash(f"the note to “{item.note}”", typed)
    return typed


def _clash(what: str, typed_note: str) -> Refusal:
    reasons = [f"While your form was open, someone changed {what}. Nothing was saved; press Edit again."]
    if typed_note:
        reasons.append(f"Your note was: {typed_note}")
    return Refusal(*reasons)
