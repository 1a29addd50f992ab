"""The last form that was refused to a person, kept so that it opens again with what they typed."""

from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.storage.queries import tickets
from bot.storage.queries.tickets import TicketKind


class Answer(BaseModel, frozen=True):
    """One field of a form: what was typed in a box, or picked in a menu."""

    key: str
    typed: str = ""
    picked: list[str] = []


class RefusedForm(BaseModel, frozen=True):
    """The payload of a form's ticket."""

    version: Literal[1] = 1
    stamp: str
    """Tells the form from others, and from itself once what it edits has changed."""
    answers: list[Answer]


@reads
def last(request: Request) -> RefusedForm | None:
    """None if there is none, or if it has been opened again since."""
    payloads = tickets.held_by(request.store, request.actor.user_id, [TicketKind.FORM])
    return RefusedForm.model_validate(payloads[-1]) if payloads else None


@writes
def keep(request: Request, form: RefusedForm | None) -> None:
    """Keep this form, or none, in place of the last."""
    tickets.use_all(request.store, TicketKind.FORM, request.actor.user_id)
    if form:
        tickets.issue(request.store, TicketKind.FORM, request.actor.user_id, form.model_dump())
