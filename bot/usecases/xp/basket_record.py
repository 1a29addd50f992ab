"""A person's basket for one character, kept in a ticket so that it outlasts the panel and a restart."""

from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request
from bot.storage.queries import tickets
from bot.storage.queries.tickets import TicketKind
from core_rules.play.basket import Wish


class Typed(BaseModel, frozen=True):
    """The form for an own entry, as it was sent."""

    step_id: str
    name: str = ""
    note: str = ""
    link: str = ""


class Kept(BaseModel, frozen=True):
    """The payload of a basket's ticket."""

    version: Literal[1] = 1
    character: int
    wishes: tuple[Wish, ...] = ()
    refused: Typed | None = None
    """A form that was refused, so that its words need not be typed again."""


def load(request: Request, character_id: int) -> Kept:
    """The actor's basket for a character. It is empty if there is none."""
    found = tickets.about(request.store, TicketKind.BASKET, request.actor.user_id, character_id)
    if found is None:
        return Kept(character=character_id)
    return Kept.model_validate(found.payload)


def save(request: Request, kept: Kept) -> None:
    """Replace the actor's basket. An empty one is not stored."""
    store, user_id = request.store, request.actor.user_id
    if found := tickets.about(store, TicketKind.BASKET, user_id, kept.character):
        tickets.use(store, found.id)
    if kept.wishes or kept.refused:
        tickets.issue(store, TicketKind.BASKET, user_id, kept.model_dump(mode="json"))
