"""The swaps that are open to a character."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("characters", sa.Column("swaps", sa.JSON(), nullable=False, server_default="{}"))
