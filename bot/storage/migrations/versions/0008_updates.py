"""A finished character's open update, and whether it waits for a GM."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("characters", sa.Column("open_update", sa.JSON(none_as_null=True), nullable=True))
    op.add_column(
        "characters", sa.Column("update_waits", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_index(
        "characters_by_update", "characters", ["server_id", "update_waits", "status", "npc", "name_key"]
    )
