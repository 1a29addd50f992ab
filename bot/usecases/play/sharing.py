"""/item share: a GM divides money or items among a party, and nothing is lost to rounding."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request, writes
from bot.records.stored import Character, Status, fingerprint
from bot.storage.queries import tickets, totals
from bot.storage.queries.characters import Among
from bot.storage.queries.tickets import TicketKind
from bot.usecases.group_limit import load_together
from bot.usecases.parties import parties
from bot.usecases.play.item_changes import Belongings, with_numbers
from core_rules.character.belongings import Inventory
from core_rules.errors import Refusal
from core_rules.play import carrying
from core_rules.play.typed_items import TypedItems, is_spending
from core_rules.text.names import checked_reason
from core_rules.text.phrases import SLASH, listed

# Each one's sheet is worked out twice inside the transaction.
MOST_SHARING = 25


class LootTicket(BaseModel, frozen=True):
    """Loot that waits for Confirm."""

    version: Literal[1] = 1
    loot: str
    """As it was typed."""
    ids: list[int]
    """Shuffled, since the first get what will not divide."""
    seen: str = ""
    """A fingerprint of the shares that were shown."""


@dataclass(frozen=True)
class Share:
    before: Belongings
    after: Belongings
    text: str
    """Empty if there was too little to go round."""


@dataclass(frozen=True)
class Sharing:
    loot: str
    shares: list[Share]
    """In order of name."""
    left_out: tuple[Character, ...] = ()
    ticket: int = 0

    @property
    def stamp(self) -> str:
        return fingerprint([(share.before.character.id, share.text) for share in self.shares])


@writes
def propose(request: Request, loot: str, typed_party: str | None) -> Sharing:
    """Work out the shares of a party's players' characters in play, and keep them for Confirm."""
    request.require_gm()
    party = parties.find(request, typed_party)
    members = parties.members(request, party)
    ids = [each.id for each in members if each.status is Status.ACTIVE and not each.npc]
    if not ids:
        raise Refusal(f"Nobody in {party.name} is in play, so there is nobody to share it among.")
    if len(ids) > MOST_SHARING:
        raise Refusal(f"Loot is shared among at most {MOST_SHARING}, and {party.name} has {len(ids)}.")
    request.rng.shuffle(ids)
    kept = LootTicket(loot=checked_reason(loot), ids=ids)
    sharing = _worked_out(request, kept)
    payload = kept.model_dump() | {"seen": sharing.stamp}
    ticket = tickets.issue(request.store, TicketKind.LOOT, request.actor.user_id, payload)
    return replace(sharing, left_out=tuple(each for each in members if each.id not in ids), ticket=ticket)


@writes
def confirm(request: Request, ticket: int) -> Sharing:
    request.require_gm()
    gone = "That has already been shared out, or is too old."
    payload = request.own_ticket(TicketKind.LOOT, ticket, if_gone=gone)
    kept = LootTicket.model_validate(payload)
    sharing = _worked_out(request, kept)
    if sharing.stamp != kept.seen:
        raise Refusal(f"The game's coins have changed, so nothing was shared. Run {SLASH}item share again.")
    tickets.use(request.store, ticket)
    shares = [share for share in sharing.shares if share.text]
    totals.save(request.store, [share.after.character for share in shares])
    for share in shares:
        character = share.after.character
        if not request.is_player_of(character):
            news = f"A GM shared out {sharing.loot}. {character.name} gets {share.text}."
            request.tell_player(
                character, with_numbers(news, share.after.numbers_changed_since(share.before))
            )
    request.log(f"shared out {sharing.loot} among {listed([each.after.character.label for each in shares])}.")
    return sharing


def _worked_out(request: Request, kept: LootTicket) -> Sharing:
    found = {
        each.id: each for each in load_together(request, Among((Status.ACTIVE,), npcs=False, ids=kept.ids))
    }
    if len(found) < len(kept.ids):
        raise Refusal(f"Somebody is no longer in play, so nothing was shared. Run {SLASH}item share again.")
    if is_spending(kept.loot):
        raise Refusal(f"Loot cannot be less than nothing. {SLASH}item remove takes from one character.")
    party = [Belongings(found[each], request.sheet(found[each])) for each in kept.ids]
    loot, shares = _of_money(party, kept.loot) or _of_items(party, kept.loot)
    return Sharing(loot, sorted(shares, key=lambda share: list(found).index(share.before.character.id)))


def _of_money(party: list[Belongings], typed: str) -> tuple[str, list[Share]] | None:
    currency = party[0].game.currency
    sums = [held.game.currency.read(typed.removeprefix("+").strip()) for held in party]
    if not any(sums):
        return None
    if not sums[0] or any(held.game.currency.coins != currency.coins for held in party):
        raise Refusal(
            f"These characters' games have different coins. Give each their part with {SLASH}item add."
        )
    shares = []
    for held, coins in zip(party, currency.shares(sums[0], len(party)), strict=True):
        after = held.holding(held.purse.after_gaining(coins).inventory)
        shares.append(Share(held, after, currency.text(coins) if coins else ""))
    return currency.text(sums[0]), shares


def _of_items(party: list[Belongings], typed: str) -> tuple[str, list[Share]]:
    """Loot has an amount, and Confirm shows how it was read."""
    reader = TypedItems(party[0].game, Inventory())
    loot = reader.item(reader.to_add(typed, "")[0], "")
    if any(map(str.isdigit, loot.name)) and any(mark in loot.name for mark in (", ", " and ")):
        raise Refusal("Share one kind of item at a time, or a sum of the game's coins.")
    each, left_over = divmod(loot.quantity, len(party))
    shares = []
    for place, held in enumerate(party):
        item = replace(loot, quantity=each + (place < left_over))
        if item.quantity:
            usual = held.sheet.gear.usual_note(item.name)
            inventory = carrying.with_added(held.inventory, item, held.character.name, usual)
            shares.append(Share(held, held.holding(inventory), item.text))
        else:
            shares.append(Share(held, held, ""))
    return loot.text, shares
