"""Date each ticket, so that it can expire. The daily sweep dates those that are already stored."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tickets", sa.Column("issued_at", sa.BigInteger(), nullable=True))
