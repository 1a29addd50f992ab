"""A player's own counters, actions and bonuses, and the numbers that a GM sets on an NPC."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    for name in ("own_things", "numbers"):
        op.add_column("characters", sa.Column(name, sa.JSON(), nullable=False, server_default="{}"))
