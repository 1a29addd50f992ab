"""What a posted button will do. Using a ticket deletes it, which is what makes the button work once."""

from collections.abc import Collection
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.storage.store import Store
from bot.storage.tables import tickets

c = tickets.c
Payload = dict[str, Any]

LIFETIME_DAYS = 90
_LIFETIME_SECONDS = LIFETIME_DAYS * 24 * 60 * 60
KEPT_FOR_EACH_PERSON = 50
"""Of each kind."""


class TicketKind(StrEnum):
    ADD_ON = "add_on"
    AWARD = "award"
    BASKET = "basket"
    EDIT = "edit"
    GM = "gm"
    """Has no button. It notes that its holder is a GM, and expires and is erased as the others are."""
    FORM = "form"
    HANDOVER = "handover"
    LOOT = "loot"
    NOTICE = "notice"
    NPC_ROLL = "npc_roll"
    PICK = "pick"
    """Has no button. It notes a pick that paid for an action, so that a double click pays once."""
    PURCHASE = "purchase"
    READINGS = "readings"
    RESULT = "result"
    ROLL = "roll"
    ROLL_AGAIN = "roll_again"
    UPLOAD = "upload"
    WOUNDS = "wounds"


class Ticket(NamedTuple):
    id: int
    payload: Payload


def issue(
    store: Store, kind: TicketKind, user_id: int | None, payload: Payload, keep: int | None = None
) -> int:
    """A ticket for one person, or with None, for anyone whom the use case allows."""
    if user_id is not None:
        newest = sa.select(c.id).where(_held_by(store, user_id), c.kind == kind).order_by(c.id.desc())
        store.execute(sa.delete(tickets).where(c.id.in_(newest.offset((keep or KEPT_FOR_EACH_PERSON) - 1))))
    new = sa.insert(tickets).values(server_id=store.server_id, kind=kind, user_id=user_id, payload=payload)
    return int(store.execute(new.returning(c.id)).scalar_one())


def get(store: Store, kind: TicketKind, user_id: int | None, ticket: int) -> Payload | None:
    """None if the ticket was used, has expired, or is somebody else's."""
    query = sa.select(c.payload).where(_held_by(store, user_id), c.id == ticket, c.kind == kind)
    return store.execute(query).scalar()


def about(store: Store, kind: TicketKind, user_id: int, character_id: int) -> Ticket | None:
    """A person's ticket whose payload names this character, for a kind of which there is one at most."""
    query = sa.select(c.id, c.payload).where(_held_by(store, user_id), c.kind == kind)
    for ticket, payload in store.execute(query).all():
        if payload["character"] == character_id:
            return Ticket(ticket, payload)
    return None


def holder(store: Store, ticket: int) -> int | None:
    """Whose ticket it is. None if it is anyone's, or is gone."""
    return store.execute(sa.select(c.user_id).where(c.server_id == store.server_id, c.id == ticket)).scalar()


def latest_holders(store: Store, kind: TicketKind, most: int) -> list[int]:
    """Who holds the newest tickets of a kind."""
    query = sa.select(c.user_id).where(c.server_id == store.server_id, c.kind == kind)
    return list(store.execute(query.order_by(c.id.desc()).limit(most)).scalars())


def has_recent(store: Store, kind: TicketKind, user_id: int, now: int) -> bool:
    """Whether a person was issued such a ticket in about the last week."""
    is_recent = sa.func.coalesce(c.issued_at, now) > now - 7 * 24 * 60 * 60
    query = sa.select(c.id).where(_held_by(store, user_id), c.kind == kind, is_recent)
    return store.execute(query).first() is not None


def revise(store: Store, ticket: int, payload: Payload) -> None:
    """Change what a ticket will do."""
    store.execute(
        sa.update(tickets).where(c.server_id == store.server_id, c.id == ticket).values(payload=payload)
    )


def use(store: Store, ticket: int) -> None:
    """Spend a ticket, so that its button does nothing the next time."""
    store.execute(sa.delete(tickets).where(c.server_id == store.server_id, c.id == ticket))


def use_all(store: Store, kind: TicketKind, user_id: int) -> None:
    """Spend all of a person's tickets of one kind."""
    store.execute(sa.delete(tickets).where(_held_by(store, user_id), c.kind == kind))


def held_by(store: Store, user_id: int, kinds: Collection[TicketKind]) -> list[Payload]:
    """What a person's tickets of these kinds hold, oldest first."""
    query = sa.select(c.payload).where(_held_by(store, user_id), c.kind.in_(kinds)).order_by(c.id)
    return list(store.execute(query).scalars())


def erase_holder(store: Store, user_id: int) -> None:
    """Delete all of a person's tickets, and others' notices that speak of them."""
    theirs = (c.user_id == user_id) | speaks_of(user_id)
    store.execute(sa.delete(tickets).where(c.server_id == store.server_id, theirs))


def speaks_of(user_id: int) -> sa.ColumnElement[bool]:
    """True of a notice to somebody else that names this person, or a character of theirs."""
    return sa.and_(c.kind == TicketKind.NOTICE, c.payload["also_about"].as_string() == str(user_id))


def expire(connection: sa.Connection, now: int) -> None:
    """Delete every server's old tickets. One with no date gets its whole lifetime, starting now."""
    connection.execute(sa.update(tickets).where(c.issued_at.is_(None)).values(issued_at=now))
    connection.execute(sa.delete(tickets).where(c.issued_at < now - _LIFETIME_SECONDS))


def _held_by(store: Store, user_id: int | None) -> sa.ColumnElement[bool]:
    return (c.server_id == store.server_id) & (c.user_id == user_id)
