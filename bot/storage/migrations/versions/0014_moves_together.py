"""One row for all that a reply did to a character, where there was one for its one counter."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_AT_A_TIME = 5000


def upgrade() -> None:
    op.add_column("counter_moves", sa.Column("moves", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("counter_moves", sa.Column("used", sa.JSON(), nullable=False, server_default="[]"))
    connection = op.get_bind()
    table = sa.Table("counter_moves", sa.MetaData(), autoload_with=connection, resolve_fks=False)
    tickets = sa.table("tickets", sa.column("id"), sa.column("payload", sa.JSON))
    place = sa.tuple_(table.c.ticket_id, table.c.character_id)
    query = sa.select(table, tickets.c.payload).join(tickets, tickets.c.id == table.c.ticket_id)
    query = query.order_by(*place.clauses).limit(_AT_A_TIME)
    update = sa.update(table).where(
        table.c.ticket_id == sa.bindparam("ticket"), table.c.character_id == sa.bindparam("character")
    )
    last = (0, 0)
    while rows := connection.execute(query.where(place > last)).all():
        connection.execute(update, [_values(row) for row in rows])
        last = (rows[-1].ticket_id, rows[-1].character_id)

    with op.batch_alter_table("counter_moves") as batch:
        if name := table.primary_key.name:  # SQLite's has none, and goes when the table is rebuilt
            batch.drop_constraint(str(name), type_="primary")
        for column in ("counter", "kind", "amount", "maximum", "tally_before", "is_damage"):
            batch.drop_column(column)
        batch.create_primary_key("counter_moves_pkey", ["ticket_id", "character_id"])


def _values(row: sa.Row[Any]) -> dict[str, object]:
    filled = row.payload.get("filled")
    move = {
        "key": row.counter,
        "kind": row.kind,
        "amount": row.amount,
        "maximum": row.maximum,
        "before": {"number": row.tally_before, "is_damage": row.is_damage},
        "fills": None if filled is None else row.character_id in filled,
    }
    return {"ticket": row.ticket_id, "character": row.character_id, "moves": [move]}
