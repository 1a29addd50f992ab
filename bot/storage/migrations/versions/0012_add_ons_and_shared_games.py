"""Add-ons, and one copy of each bundled game for all servers."""

import hashlib
import json

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

# The digests of the games that came with 1.0 and 2.0. Any other may be a server's own, and stays whole.
_RELEASED = (
    "8a9ea78c11bb8667bf957765e038f048",
    "17ce55927d9be62779221492e4fadf76",
    "272a0c552276f107c0d8c43ad5503f89",
    "1e8db66ff000c3bfd98f39bdd24b20f8",
    "039bbbeb5b4a8419d2dfb277661d02e1",
    "7474182a5419d1f057b6eb03666067ec",
)

_versions = sa.table("game_versions", sa.column("digest"), sa.column("definition"), sa.column("bundled"))


def upgrade() -> None:
    op.add_column("servers", sa.Column("add_ons", sa.JSON(), nullable=False, server_default="{}"))
    op.create_table(
        "add_ons",
        sa.Column(
            "server_id", sa.BigInteger(), sa.ForeignKey("servers.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "digest"),
    )
    op.add_column("game_versions", sa.Column("bundled", sa.Text()))
    shared = op.create_table(
        "bundled_versions",
        sa.Column("hash", sa.Text(), primary_key=True),
        sa.Column("definition", sa.Text(), nullable=False),
    )
    connection = op.get_bind()
    released = _versions.c.digest.in_(_RELEASED)
    for text in (
        connection.execute(sa.select(_versions.c.definition).where(released).distinct()).scalars().all()
    ):
        key = hashlib.sha256(text.encode()).hexdigest()[:32]
        connection.execute(sa.insert(shared).values(hash=key, definition=text))
        copies = sa.update(_versions).where(released, _versions.c.definition == text)
        connection.execute(copies.values(bundled=key, definition=json.dumps([[0, len(text)]])))
