"""The answers that an update added, on their ledger entry."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("ledger", sa.Column("decided", sa.JSON(none_as_null=True), nullable=True))
