"""The dice that were rolled for a character, and how often each player has rolled."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    for name in ("rolls", "last_rolls"):
        op.add_column("characters", sa.Column(name, sa.JSON(), nullable=False, server_default="{}"))
    server = sa.ForeignKey("servers.id", ondelete="CASCADE")
    op.create_table(
        "roll_counts",
        sa.Column("server_id", sa.BigInteger(), server, primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("step", sa.Text(), primary_key=True),
        sa.Column("times", sa.Integer(), nullable=False),
    )
    op.create_index("roll_counts_by_user", "roll_counts", ["user_id", "server_id"])
