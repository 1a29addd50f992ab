"""Rolls that only the roller and the GMs may see."""

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.storage.queries import tickets
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access, sealed
from bot.usecases.play.rolls import Rolled
from core_rules.checks.report import RollReport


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
    kept = _Kept.model_validate(sealed.unseal(request, TicketKind.ROLL, ticket, "whoever rolled it"))
    return Rolled(access.load(request, access.MANAGE, kept.character), kept.roll)
