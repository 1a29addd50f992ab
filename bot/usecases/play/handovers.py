"""/item give: handing belongings to another character, once and whole."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, Status
from bot.storage.queries import characters, tickets, totals
from bot.storage.queries.characters import Among
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access
from bot.usecases.play import belongings, moving
from bot.usecases.play.belongings import Token, Which
from bot.usecases.play.item_changes import Belongings, with_numbers
from core_rules.character.belongings import Item
from core_rules.engine.money import Coins
from core_rules.errors import Refusal
from core_rules.play import carrying, charges
from core_rules.play.effects import Change
from core_rules.play.typed_items import TypedItems, is_spending
from core_rules.text.cleaning import name_key
from core_rules.text.phrases import SLASH, listed, quoted

_IN_PLAY = (Status.ACTIVE,)


class HandoverTicket(BaseModel, frozen=True):
    """A handover that waits for Confirm. It holds no words, so erasing a character leaves none behind."""

    version: Literal[1] = 1
    giver: int
    recipient: int
    item: str = ""
    """The item's token."""
    quantity: int = 0
    coins: dict[str, int] = {}
    """A sum of money, in place of an item."""


@dataclass(frozen=True)
class Handover:
    giver: Character
    recipient: Character
    """Both as they would stand afterwards."""
    what: str
    left: str
    """How much of it the giver keeps."""
    givers_numbers: list[Change]
    recipients_numbers: list[Change]
    """What follows on each sheet. The actor may have no right to see the recipient's."""
    charges: list[moving.Target]
    """The moves that take the item's counters along."""
    ticket: int = 0


@reads
def recipients(request: Request, giver_id: int) -> list[Character]:
    """Those to offer in a menu: the giver's party members first, then others whom the actor can see."""
    giver = access.load(request, access.PLAY, giver_id)
    known = _known(request)
    found = []
    for group in (replace(known, companions_of=giver.owner_id), known):
        found += characters.among(request.store, group, most=access.MOST_CHOICES + 1)
    others = {each.id: each for each in found if each.id != giver.id}
    return list(others.values())[: access.MOST_CHOICES]


@reads
def suggest(request: Request, typed: str) -> list[tuple[str, str]]:
    """Autocomplete for the recipient: the members of the actor's parties, and others whom they can see."""
    return access.choices(request, _known(request), typed)


@writes
def propose(request: Request, which: Which, wanted: str | Token, quantity: str, to: str) -> Handover:
    """Check a handover, and keep it for Confirm."""
    giver = belongings.open_for_change(request, which)
    typed, token, share, coins = TypedItems(giver.game, giver.inventory), "", 0, None
    if isinstance(wanted, str):
        if is_spending(wanted) and not giver.inventory.get(wanted):
            raise Refusal(f"{quoted(wanted)} is negative. Give the amount without a sign.")
        coins = typed.money(wanted, quantity, held_first=True)
    if not coins:
        item, share = belongings.find_share(giver, wanted, quantity)
        token = Token.of(item).text
    recipient = _recipient(request, giver.character, to)
    kept = HandoverTicket(
        giver=giver.character.id, recipient=recipient.id, item=token, quantity=share, coins=dict(coins or {})
    )
    handover = _worked_out(request, giver, recipient, kept)
    ticket = tickets.issue(request.store, TicketKind.HANDOVER, request.actor.user_id, kept.model_dump())
    return replace(handover, ticket=ticket)


@writes
def confirm(request: Request, ticket: int) -> Handover:
    """Move the items from one character to the other."""
    gone = f"That has already been handed over, or is too old. {SLASH}item list shows who has what."
    payload = request.own_ticket(TicketKind.HANDOVER, ticket, if_gone=gone)
    kept = HandoverTicket.model_validate(payload)
    giver = belongings.open_for_change(request, kept.giver)
    found = characters.among(request.store, Among(_IN_PLAY, npcs=request.is_gm, ids=[kept.recipient]))
    if not found:
        raise Refusal("The character who was to get it is no longer in play. Nothing was handed over.")
    handover = _worked_out(request, giver, found[0], kept)
    tickets.use(request.store, ticket)
    totals.save(request.store, [handover.giver, handover.recipient])
    if handover.charges:  # as moves, so that undoing an earlier use refills nothing
        moving.make(request, handover.charges)
    _tell(request, handover)
    return handover


def _worked_out(request: Request, giver: Belongings, to: Character, kept: HandoverTicket) -> Handover:
    if to.id == giver.character.id:
        raise Refusal(f"{to.name} has it already. Name another character.")
    if kept.coins:
        mine, given = _money_taken(giver, kept.coins)
        what, left = giver.game.currency.text(kept.coins), mine.purse.text
    else:
        item = belongings.find(giver, Token(kept.item))
        mine = giver.holding(carrying.with_taken(giver.inventory, item, kept.quantity, giver.character.name))
        given = [replace(item, quantity=kept.quantity, equipped=False)]
        what, left = (
            given[0].text,
            f"{item.quantity - kept.quantity:,}" if item.quantity > kept.quantity else "none",
        )
    recipient = Belongings(to, request.sheet(to))
    inventory = recipient.inventory
    for item in given:
        inventory = carrying.with_added(inventory, item, to.name, recipient.sheet.gear.usual_note(item.name))
    theirs = recipient.holding(inventory)
    numbers = mine.numbers_changed_since(giver), theirs.numbers_changed_since(recipient)
    moved = []
    if brought := charges.of(giver.sheet, item := given[0]):
        what += f" ({listed([f'{each.name} {each.text}' for each in brought])})"
        leaving = charges.leaving(brought, mine.sheet, item)
        arriving = charges.arriving(brought, recipient.sheet, theirs.sheet, item)
        moved.append(moving.Target(mine.character, mine.sheet, leaving))
        moved.append(moving.Target(theirs.character, theirs.sheet, arriving))
    return Handover(mine.character, theirs.character, what, left, *numbers, moved)


def _money_taken(giver: Belongings, coins: Coins) -> tuple[Belongings, list[Item]]:
    """The giver makes change, so that the very coins that were named arrive."""
    known = giver.game.currency.coins
    if not coins.keys() <= known.keys():
        raise Refusal(f"{giver.game.name} no longer has that coin. Nothing was handed over.")
    given = [Item(known[key].name, count) for key, count in coins.items()]
    return giver.holding(giver.purse.after_paying(coins).inventory), given


def _tell(request: Request, handover: Handover) -> None:
    """Tell each player but the actor, who has the reply. Nobody is told the name of an NPC."""
    giver, recipient, what = handover.giver, handover.recipient, handover.what
    if giver.npc:
        news = f"A GM gave {what} to {recipient.name}."
    elif recipient.npc:
        news = f"A GM took {what} from {giver.name}."
    elif request.is_player_of(giver):
        news = f"{giver.name} gave {what} to {recipient.name}."
    else:
        news = f"A GM moved {what} from {giver.name} to {recipient.name}."
    players = [each for each in (giver, recipient) if not each.npc]
    for character in {each.owner_id: each for each in players}.values():
        if not request.is_player_of(character):
            other = recipient if character is giver else giver
            numbers = handover.givers_numbers if character is giver else handover.recipients_numbers
            also_about = None if other.npc else other.owner_id
            request.tell_player(character, with_numbers(news, numbers), also_about=also_about)
    if players:
        ends = [f"{word} {each.label}" for word, each in (("from", giver), ("to", recipient)) if not each.npc]
        request.log(f"handed {what} {' '.join(ends)}.")


def _known(request: Request) -> Among:
    """Those in play whose names the actor may look through."""
    if request.is_gm:
        return Among(_IN_PLAY)
    if request.server.share_sheets:
        return Among(_IN_PLAY, npcs=False)
    return Among(_IN_PLAY, npcs=False, companions_of=request.actor.user_id)


def _recipient(request: Request, giver: Character, typed: str) -> Character:
    """One of those whom the actor knows or, by its whole name, any player's character in play."""
    found = []
    if name_key(typed):
        found = _candidates(request, giver, typed)
    if len(found) == 1:
        return found[0]
    advice = "Pick one from the list that appears as you type"
    if found:
        raise Refusal(f"{quoted(typed)} could be several characters. {advice}, or type Name (player).")
    raise Refusal(f"No character called {quoted(typed)} is in play. {advice}, or give their whole name.")


def _candidates(request: Request, giver: Character, typed: str) -> list[Character]:
    """Whole names come first. The giver's own name means its namesake, if it has one."""
    known = _known(request)
    named = access.exactly(request, known, typed)
    if all(each.id == giver.id for each in named):
        named += access.called(request, Among(_IN_PLAY, npcs=False), typed)
    others = [each for each in named if each.id != giver.id]
    return others or named[:1] or characters.starting(request.store, known, typed, 2)
