"""Portraits."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("characters", sa.Column("portrait", sa.Text(), nullable=False, server_default=""))
    character = sa.ForeignKey("characters.id", ondelete="CASCADE")
    op.create_table(
        "portraits",
        sa.Column("character_id", sa.BigInteger(), character, primary_key=True, autoincrement=False),
        sa.Column(
            "server_id", sa.BigInteger(), sa.ForeignKey("servers.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("thumbnail", sa.LargeBinary(), nullable=False),
        sa.Column("picture", sa.LargeBinary(), nullable=False),
    )
    op.create_index("portraits_by_server", "portraits", ["server_id"])
