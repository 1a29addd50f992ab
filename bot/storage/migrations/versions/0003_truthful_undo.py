"""What an undo needs to know: where an award was announced, and each move of a counter."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("ledger", sa.Column("for_player", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("ledger", sa.Column("party", sa.Text(), nullable=True))
    op.add_column("ledger", sa.Column("channel_id", sa.BigInteger(), nullable=True))
    op.create_index("ledger_by_age", "ledger", ["server_id", "id"])
    moves = op.create_table(
        "counter_moves",
        sa.Column("ticket_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("counter", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("maximum", sa.BigInteger(), nullable=True),
        sa.Column("damage_before", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["ticket_id"], ["tickets.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["character_id"], ["characters.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("ticket_id", "character_id", "counter"),
    )
    op.create_index("counter_moves_in_order", "counter_moves", ["character_id", "ticket_id"])
    op.bulk_insert(moves, _moves_of_open_tickets())


def _moves_of_open_tickets() -> list[dict[str, object]]:
    """A ticket of 1.0 lists what it changed. Work back from each counter's total, newest ticket first."""
    characters = sa.table("characters", sa.column("id"), sa.column("damage", sa.JSON))
    tickets = sa.table("tickets", sa.column("id"), sa.column("kind"), sa.column("payload", sa.JSON))
    connection = op.get_bind()
    damage = {row.id: row.damage for row in connection.execute(sa.select(characters))}
    newest_first = sa.select(tickets).where(tickets.c.kind == "wounds").order_by(tickets.c.id.desc())

    moves: list[dict[str, object]] = []
    for ticket in connection.execute(newest_first):
        for character_id, counter, change in ticket.payload["changes"]:
            if character_id not in damage:  # erased since
                continue
            before = max(damage[character_id].get(counter, 0) - change, 0)
            damage[character_id][counter] = before
            moves.append(
                {
                    "ticket_id": ticket.id,
                    "character_id": character_id,
                    "counter": counter,
                    "kind": "damage" if change > 0 else "healing",
                    "amount": abs(change),
                    "maximum": None,
                    "damage_before": before,
                }
            )
    return moves
