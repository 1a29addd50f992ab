"""Texts, entries that a player writes in, and purchases from a lasting pool."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for name in ("texts", "own", "spent", "written"):
        op.add_column("characters", sa.Column(name, sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("ledger", sa.Column("pool", sa.Text(), nullable=True))
    op.add_column("ledger", sa.Column("pool_points", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("ledger", sa.Column("written", sa.JSON(none_as_null=True), nullable=True))
