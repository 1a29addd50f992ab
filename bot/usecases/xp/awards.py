"""Giving and taking XP."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from bot.records import Character, Status
from bot.request import Request, reads, writes
from bot.storage import characters, tickets
from bot.storage.characters import Among
from bot.storage.tickets import TicketKind
from bot.usecases import access
from bot.usecases.bookkeeping import new_batch, record
from bot.usecases.parties import parties
from core_rules.errors import Refusal
from core_rules.model.ledger import Entry, Kind
from core_rules.play import shop
from core_rules.text.amounts import read_amount
from core_rules.text.names import checked_reason
from core_rules.text.wording import listed

_LEFT_OUT = {
    Status.DRAFT: "being built",
    Status.PENDING: "not approved yet",
    Status.RETIRED: "retired",
    Status.DELETED: "deleted",
}


@dataclass(frozen=True)
class Order:
    """An award before it is made. The XP is negative for a take."""

    xp: int
    reason: str
    ids: list[int] = field(default_factory=list)
    party: str = ""


@dataclass(frozen=True)
class Picking:
    ticket: int
    order: Order
    candidates: list[Character]


@dataclass(frozen=True)
class SpansGames:
    ticket: int
    order: Order
    names_by_game: dict[str, list[str]]


@dataclass(frozen=True)
class Awarded:
    order: Order
    recipients: list[Character]
    can_upgrade: list[Character]
    left_out: list[tuple[Character, str]]
    by_id: int

    @property
    def secret(self) -> bool:
        return any(each.npc for each in self.recipients)


@writes
def award(
    request: Request, taking: bool, typed_amount: str, typed: str | None, typed_party: str | None, reason: str
) -> Awarded | SpansGames | Picking:
    request.require_gm()
    order = Order(read_amount(typed_amount) * (-1 if taking else 1), checked_reason(reason))
    if typed is not None and typed_party is not None:
        raise Refusal("Name a character or a party, not both. With neither, you pick from a list.")
    if typed_party is not None:
        party = parties.find(request, typed_party)
        order = replace(order, ids=[each.id for each in parties.members(request, party)], party=party.name)
    elif typed is None:
        return _picking(request, _keep(request, order), order)
    else:
        named = access.find_several(request, access.GM_ANY, typed)
        order = replace(order, ids=[each.id for each in named])
        if len(named) == 1 and named[0].finished_at is not None:  # named alone, even a retired one or an NPC
            return _pay(request, order, named, [])
    return _settle(request, order, None, sure=False)


@reads
def picking(request: Request, ticket: int) -> Picking:
    return _picking(request, ticket, _kept(request, ticket))


@writes
def pick(request: Request, ticket: int, shown: Collection[int], picked: Collection[int]) -> Picking:
    """Replace the picks among those that one page showed."""
    order = _kept(request, ticket)
    order = replace(
        order, ids=[*(each for each in order.ids if each not in shown and each not in picked), *picked]
    )
    tickets.revise(request.store, ticket, vars(order))
    return _picking(request, ticket, order)


@writes
def confirm(request: Request, ticket: int, sure: bool) -> Awarded | SpansGames:
    return _settle(request, _kept(request, ticket), ticket, sure)


def _keep(request: Request, order: Order) -> int:
    return tickets.issue(request.store, TicketKind.AWARD, request.actor.user_id, vars(order))


def _kept(request: Request, ticket: int) -> Order:
    request.require_gm()
    payload = tickets.get(request.store, TicketKind.AWARD, request.actor.user_id, ticket)
    if payload is None:
        raise Refusal(
            "That award is no longer open, and nothing more was changed. /xp undo lists what was made."
        )
    return Order(**payload)


def _picking(request: Request, ticket: int, order: Order) -> Picking:
    candidates = characters.among(request.store, Among([Status.ACTIVE], npcs=False))
    if not candidates:
        raise Refusal("Nobody has a character in play yet.")
    return Picking(ticket, order, candidates)


def _settle(request: Request, order: Order, ticket: int | None, sure: bool) -> Awarded | SpansGames:
    everyone = characters.among(request.store, Among(ids=order.ids))
    recipients = [each for each in everyone if each.status is Status.ACTIVE and not each.npc]
    left_out = [
        (each, "an NPC" if each.npc else _LEFT_OUT[each.status])
        for each in everyone
        if each not in recipients
    ]
    if not recipients:
        why = [f"{each.name} is {state}." for each, state in left_out]
        raise Refusal(
            f"Nobody {f'in {order.party}' if order.party else 'chosen'} is in play, so no XP changed hands.",
            *why,
        )
    if not sure and len({each.game_id for each in recipients}) > 1:
        by_game: dict[str, list[str]] = {}
        for each in recipients:
            by_game.setdefault(request.games.version(each.game_digest).name, []).append(each.name)
        return SpansGames(ticket or _keep(request, order), order, by_game)
    if ticket:
        tickets.use(request.store, ticket)
    return _pay(request, order, recipients, left_out)


def _pay(
    request: Request, order: Order, recipients: list[Character], left_out: list[tuple[Character, str]]
) -> Awarded:
    if short := [
        f"{each.label} has only {each.progress.xp:,} XP."
        for each in recipients
        if each.progress.xp < -order.xp
    ]:
        raise Refusal(f"A balance cannot go below zero, so {-order.xp:,} XP was taken from nobody.", *short)
    entry, batch = (
        Entry(Kind.AWARD if order.xp > 0 else Kind.TAKE, order.xp, reason=order.reason),
        new_batch(),
    )
    paid = [record(request, each, entry, batch=batch) for each in recipients]
    can_upgrade = [each for each in paid if order.xp > 0 and _can_upgrade(request, each)]
    me = request.actor.user_id
    names = listed(
        [f"{each.name} (their own character)" if each.owner_id == me else each.label for each in paid],
        most=len(paid),
    )
    deed = f"gave {order.xp:,} XP to" if order.xp > 0 else f"took {-order.xp:,} XP from"
    request.log(f"{deed} {names}{': ' + order.reason if order.reason else '.'}", paid[0])
    return Awarded(order, paid, can_upgrade, left_out, me)


def _can_upgrade(request: Request, character: Character) -> bool:
    sheet = request.sheet(character)
    affordable = (shop.offer(sheet, key).refusal is None for key in shop.for_sale(sheet))
    return character.status is Status.ACTIVE and any(affordable)
