"""What only one person and the GMs may see.

Discord shows a private message to one person, so the words are kept, and a button in the channel opens them.
"""

from bot.application.request import Request, reads
from bot.records.stored import KeptNotice
from bot.storage.queries import tickets
from bot.storage.queries.tickets import Payload, TicketKind
from core_rules.errors import Refusal


def unseal(request: Request, kind: TicketKind, ticket: int, reader: str) -> Payload:
    """What a ticket holds, for its holder or a GM. `reader` is what a refusal calls the holder."""
    holder_id = tickets.holder(request.store, ticket)
    if holder_id is not None and holder_id != request.actor.user_id and not request.is_gm:
        raise Refusal(f"That {kind} is secret. Only a GM and {reader} can see it.")
    payload = tickets.get(request.store, kind, holder_id, ticket)
    if payload is None:
        raise Refusal(
            f"That {kind} is no longer kept. The bot keeps each person's last {tickets.KEPT_FOR_EACH_PERSON} "
            f"secret {kind}s, for {tickets.LIFETIME_DAYS} days."
        )
    return payload


@reads
def read_notice(request: Request, ticket: int) -> KeptNotice:
    return KeptNotice.model_validate(unseal(request, TicketKind.NOTICE, ticket, "the player it mentions"))
