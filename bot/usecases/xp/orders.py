"""An award that is not made yet, kept in a ticket while a GM picks its recipients or confirms it."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, Status
from bot.storage.queries import characters, tickets
from bot.storage.queries.characters import Among
from bot.storage.queries.tickets import TicketKind
from bot.usecases.bookkeeping import xp_name_of
from bot.usecases.paging import Page, read_page
from bot.usecases.parties.parties import MOST_MEMBERS
from core_rules.errors import Refusal
from core_rules.text.phrases import SLASH


class Order(BaseModel, frozen=True):
    """The payload of an award's ticket. Release 1.0 stored `xp`, `reason`, `ids` and `party`."""

    version: Literal[1] = 1
    xp: int
    """Negative for a take."""
    reason: str
    ids: list[int] = []
    party: str = ""
    split: bool = False
    """Whether `xp` is a total to share out, rather than each recipient's."""
    milestone: bool = False
    """If so `xp` is 0, and each recipient gets what their level takes."""
    level: int | None = None
    """The level that a milestone brings, if not each recipient's next."""


@dataclass(frozen=True)
class Picking:
    ticket: int
    order: Order
    page: Page[Character]
    picked_names: list[str]
    xp_names: dict[int, str]
    """What the game of each character on the page calls XP."""


def keep(request: Request, order: Order) -> int:
    """Store an order for the GM who began it. Gives its ticket."""
    return tickets.issue(request.store, TicketKind.AWARD, request.actor.user_id, order.model_dump())


def kept(request: Request, ticket: int) -> Order:
    """The order that a button names."""
    request.require_gm()
    gone = f"That award is no longer open, and nothing more was changed. {SLASH}xp undo lists what was made."
    payload = request.own_ticket(TicketKind.AWARD, ticket, if_gone=gone)
    return Order.model_validate(payload)


def start_picking(request: Request, order: Order) -> Picking:
    """The first page of the picker, for an order that names nobody."""
    return _picking(request, keep(request, order), order, 0)


@reads
def turn_page(request: Request, ticket: int, page: int) -> Picking:
    """Another page of the picker."""
    return _picking(request, ticket, kept(request, ticket), page)


@writes
def pick(
    request: Request, ticket: int, page: int, shown: Collection[int], picked: Collection[int]
) -> Picking:
    """Replace the picks among those that one page showed."""
    order = kept(request, ticket)
    ids = sorted(set(order.ids).difference(shown).union(picked))
    if len(ids) > max(MOST_MEMBERS, len(order.ids)):
        raise Refusal(f"One award can go to at most {MOST_MEMBERS} characters. Make another for the rest.")
    order = order.model_copy(update={"ids": ids})
    tickets.revise(request.store, ticket, order.model_dump())
    return _picking(request, ticket, order, page)


def _picking(request: Request, ticket: int, order: Order, page_number: int) -> Picking:
    page = read_page(
        partial(characters.among, request.store, Among([Status.ACTIVE], npcs=False)), page_number
    )
    if not page.items:
        raise Refusal("Nobody has a character in play yet.")
    names = []
    if order.ids:
        names = characters.names(request.store, Among([Status.ACTIVE], ids=order.ids))
    xp_names = {each.id: xp_name_of(request, each) for each in page.items}
    return Picking(ticket, order, page, names, xp_names)
