"""Rolls that are kept for a button: those to the GMs, an NPC's, and what is too long for Roll again."""

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.storage.queries import tickets
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access, sealed
from bot.usecases.play import results
from bot.usecases.play.rolls import Rolled, pictured
from core_rules.checks.report import RollReport
from core_rules.errors import Refusal
from core_rules.play.deeds import Deed
from core_rules.text.phrases import SLASH


class _Kept(BaseModel):
    character: int | None
    roll: RollReport | None
    more: tuple[RollReport, ...] = ()
    comment: str = ""
    roller: str = ""
    """The person's name, if no character rolled."""
    deed: Deed | None = None
    result_ticket: int | None = None


@writes
def keep(request: Request, rolled: Rolled, kind: TicketKind = TicketKind.ROLL) -> int:
    """Store the actor's roll. Gives the ticket that opens it."""
    kept = _Kept(
        character=rolled.character.id if rolled.character else None,
        roll=rolled.reports[0] if rolled.reports else None,
        more=rolled.reports[1:],
        comment=rolled.comment,
        roller="" if rolled.character else rolled.name,
        deed=rolled.deed,
        result_ticket=rolled.result_ticket,
    )
    return tickets.issue(request.store, kind, request.actor.user_id, kept.model_dump(mode="json"))


@writes
def keep_npcs(request: Request, rolled: Rolled) -> int:
    """Store an NPC's roll. Gives the ticket that shows it."""
    return keep.run(request, rolled, TicketKind.NPC_ROLL)


@reads
def look(request: Request, ticket: int) -> Rolled:
    """The roll as it fell, whatever has happened to the sheet or the rules since."""
    payload = sealed.unseal(request, TicketKind.ROLL, ticket, "whoever rolled it")
    return pictured(request, _opened(request, payload))


@writes
def show_npcs(request: Request, ticket: int) -> Rolled:
    """An NPC's roll as it fell, for the whole table, once. Its portrait stays with the GMs."""
    request.require_gm()
    payload = tickets.get(request.store, TicketKind.NPC_ROLL, tickets.holder(request.store, ticket), ticket)
    if payload is None:
        raise Refusal("That roll has been shown already, or is too old to show.")
    tickets.use(request.store, ticket)
    rolled = _opened(request, payload)
    if rolled.result_ticket:
        results.reveal(request, rolled.result_ticket)
    return rolled


def _opened(request: Request, payload: tickets.Payload) -> Rolled:
    kept = _Kept.model_validate(payload)
    character = access.load(request, access.MANAGE, kept.character) if kept.character else None
    name = character.name if character else kept.roller
    reports = (kept.roll, *kept.more) if kept.roll else ()
    return Rolled(character, name, reports, kept.comment, deed=kept.deed, result_ticket=kept.result_ticket)


@writes
def keep_asked(request: Request, character_id: int, packed: str) -> int:
    """Store what a Roll again button has no room for."""
    payload = {"character": character_id or None, "asked": packed}
    return tickets.issue(request.store, TicketKind.ROLL_AGAIN, request.actor.user_id, payload)


@reads
def asked(request: Request, ticket: int) -> tuple[int, str]:
    """What `keep_asked` stored. Anyone may have it, since rolling it checks their rights."""
    payload = tickets.get(request.store, TicketKind.ROLL_AGAIN, tickets.holder(request.store, ticket), ticket)
    if payload is None:
        raise Refusal(f"That roll is too old to repeat. Type it again with {SLASH}roll.")
    return payload["character"] or 0, payload["asked"]
