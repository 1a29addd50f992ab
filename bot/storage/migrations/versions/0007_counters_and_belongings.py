"""Counters that are kept as their value and not as damage, and belongings."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for name in ("counters", "inventory"):
        op.add_column("characters", sa.Column(name, sa.JSON(), nullable=False, server_default="{}"))
    op.alter_column("counter_moves", "damage_before", new_column_name="tally_before")
    op.add_column(
        "counter_moves", sa.Column("is_damage", sa.Boolean(), nullable=False, server_default=sa.true())
    )
