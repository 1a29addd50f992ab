"""The conditions that are switched on for a character."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("characters", sa.Column("conditions", sa.JSON(), nullable=False, server_default="{}"))
