"""Copies that outlast what was deleted."""

import sqlalchemy as sa

from bot.storage.queries.tickets import TicketKind
from bot.storage.tables import characters, tickets


def drop_orphaned_tickets(connection: sa.Connection, server_id: int | None = None) -> None:
    """A basket, refused edit, notice or secret roll holds some of a character, and must not outlive it."""
    subject = sa.cast(tickets.c.payload["character"].as_string(), sa.BigInteger)
    orphans = sa.delete(tickets).where(
        tickets.c.kind.in_(
            [
                TicketKind.BASKET,
                TicketKind.EDIT,
                TicketKind.NOTICE,
                TicketKind.PICK,
                TicketKind.RESULT,
                TicketKind.ROLL,
                TicketKind.NPC_ROLL,
                TicketKind.ROLL_AGAIN,
            ]
        ),
        subject.is_not(None),  # plain dice are no character's
        ~sa.exists().where(characters.c.id == subject),
    )
    connection.execute(orphans if server_id is None else orphans.where(tickets.c.server_id == server_id))
