"""What a posted button will do. Using a ticket deletes it, which is what makes the button work once."""

from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from bot.storage.store import Store
from bot.storage.tables import tickets

c = tickets.c
Payload = dict[str, Any]

_KEPT_FOR_EACH_PERSON = 50


class TicketKind(StrEnum):
    AWARD = "award"
    EDIT = "edit"
    UPLOAD = "upload"
    WOUNDS = "wounds"


def issue(store: Store, kind: TicketKind, user_id: int | None, payload: Payload) -> int:
    """A ticket for one person, or with None, for anyone whom the use case allows."""
    if user_id is not None:
        newest = sa.select(c.id).where(_held_by(store, user_id)).order_by(c.id.desc())
        store.execute(sa.delete(tickets).where(c.id.in_(newest.offset(_KEPT_FOR_EACH_PERSON - 1))))
    new = sa.insert(tickets).values(server_id=store.server_id, kind=kind, user_id=user_id, payload=payload)
    return int(store.execute(new.returning(c.id)).scalar_one())


def get(store: Store, kind: TicketKind, user_id: int | None, ticket: int) -> Payload | None:
    query = sa.select(c.payload).where(_held_by(store, user_id), c.id == ticket, c.kind == kind)
    return store.execute(query).scalar()


def revise(store: Store, ticket: int, payload: Payload) -> None:
    store.execute(
        sa.update(tickets).where(c.server_id == store.server_id, c.id == ticket).values(payload=payload)
    )


def use(store: Store, ticket: int) -> None:
    store.execute(sa.delete(tickets).where(c.server_id == store.server_id, c.id == ticket))


def held_by(store: Store, user_id: int) -> list[Payload]:
    return list(store.execute(sa.select(c.payload).where(_held_by(store, user_id)).order_by(c.id)).scalars())


def erase_holder(store: Store, user_id: int) -> None:
    store.execute(sa.delete(tickets).where(_held_by(store, user_id)))


def _held_by(store: Store, user_id: int | None) -> sa.ColumnElement[bool]:
    return (c.server_id == store.server_id) & (c.user_id == user_id)
