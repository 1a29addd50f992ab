"""Rolls that only the roller and the GMs may see.

Discord shows a private message to one person, so the roll is kept, and a button in the channel opens it.
"""

from pydantic import BaseModel

from bot.request import Request, reads, writes
from bot.storage import tickets
from bot.storage.tickets import TicketKind
from bot.usecases import access
from bot.usecases.play.rolls import Rolled
from core_rules.checks.report import RollReport
from core_rules.errors import Refusal


class _Kept(BaseModel):
    character: int
    roll: RollReport


@writes
def keep(request: Request, rolled: Rolled) -> int:
    """Store the actor's roll. Gives the ticket that opens it."""
    kept = _Kept(character=rolled.character.id, roll=rolled.report)
    return tickets.issue(request.store, TicketKind.ROLL, request.actor.user_id, kept.model_dump(mode="json"))


@reads
def look(request: Request, ticket: int) -> Rolled:
    """The roll as it fell, whatever has happened to the sheet or the rules since."""
    roller_id = tickets.holder(request.store, ticket)
    if roller_id is not None and roller_id != request.actor.user_id and not request.is_gm:
        raise Refusal("That roll is secret. Only a GM and whoever rolled it can see it.")
    payload = tickets.get(request.store, TicketKind.ROLL, roller_id, ticket)
    if payload is None:
        raise Refusal(
            f"That roll is no longer kept. The bot keeps each person's last {tickets.KEPT_FOR_EACH_PERSON} "
            f"secret rolls, for {tickets.LIFETIME_DAYS} days."
        )
    kept = _Kept.model_validate(payload)
    return Rolled(access.load(request, access.MANAGE, kept.character), kept.roll)
