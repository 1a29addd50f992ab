"""Wider name keys, what a reopened character must remember, and an index for the roster."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# What `name_key` adds to 1.0's keys, as it stands at this migration.
_REPLACEMENTS = {
    "[“”„‟«»〝〞\u05f4]|′′": '"',
    "[‚‛‹›′ʼʻ\u05f3]": "'",
    "[\u2010-\u2015\u2212\u05be]": "-",
    "ı": "i",
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]": "",
    "[\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed]": "",
}

_characters = sa.table(
    "characters",
    *map(sa.column, ("id", "server_id", "owner_id", "name_key", "status", "review_note")),
    sa.column("npc", sa.Boolean),
    sa.column("in_use", sa.Boolean),
    sa.column("draft", sa.JSON),
)
_parties = sa.table("parties", *map(sa.column, ("id", "server_id", "name_key")))


def upgrade() -> None:
    op.add_column("characters", sa.Column("review_note", sa.Text(), nullable=False, server_default=""))
    op.add_column(
        "characters", sa.Column("was_retired", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_index("characters_by_status", "characters", ["server_id", "status", "npc", "name_key"])
    _rekey_characters()
    _rekey_parties()
    _keep_notes_sent()
    _mark_only_characters_active()


def _new_key(old: str) -> str:
    key = old
    for pattern, replacement in _REPLACEMENTS.items():
        key = re.sub(pattern, replacement, key)
    return " ".join(key.split()) or old


def _set_key(table: sa.TableClause, row_id: int, key: str) -> None:
    op.get_bind().execute(sa.update(table).where(table.c.id == row_id).values(name_key=key))


def _rekey_characters() -> None:
    for row_id, old in op.get_bind().execute(sa.select(_characters.c.id, _characters.c.name_key)).all():
        if (key := _new_key(old)) != old:
            _set_key(_characters, row_id, key)


def _rekey_parties() -> None:
    """A party's key must be unique. It is never searched, so one that would clash gets its id added."""
    rows = op.get_bind().execute(sa.select(_parties).order_by(_parties.c.id)).all()
    taken = {(server_id, old) for _, server_id, old in rows}
    for row_id, server_id, old in rows:
        key = _new_key(old)
        if key == old:
            continue
        if (server_id, key) in taken:
            key = f"{key}\t{row_id}"
        taken.add((server_id, key))
        _set_key(_parties, row_id, key)


def _keep_notes_sent() -> None:
    note = _characters.c.draft["gm_note"].as_string()
    op.execute(sa.update(_characters).where(note != "").values(review_note=note))


def _mark_only_characters_active() -> None:
    """Commands already went to a player's only character in play. Marked, it stays so if another comes."""
    c = _characters.c
    only_ones = (
        sa.select(sa.func.min(c.id))
        .where(c.status == "active", ~c.npc)
        .group_by(c.server_id, c.owner_id)
        .having(sa.func.count() == 1)
        .correlate(None)
    )
    op.execute(sa.update(_characters).where(c.id.in_(only_ones), ~c.in_use).values(in_use=True))
