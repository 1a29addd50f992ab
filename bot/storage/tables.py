"""The schema as the newest migration leaves it. Times are Unix seconds."""

import sqlalchemy as sa

from bot.storage.typed_columns import TypedJson, columns_of
from core_rules.character.belongings import Item
from core_rules.character.build import Build, OwnEntry
from core_rules.character.decided import Decided
from core_rules.character.ledger import Progress
from core_rules.character.rolls import LastRoll
from core_rules.play.counters import Move

metadata = sa.MetaData()

# Posted buttons hold these ids, so SQLite must never hand one out twice (sqlite_autoincrement).
RowId = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _owned_by(name: str, target: str, primary_key: bool = False) -> sa.Column[int]:
    parent = sa.ForeignKey(target, ondelete="CASCADE")
    return sa.Column(name, sa.BigInteger, parent, nullable=False, primary_key=primary_key)


meta = sa.Table(
    "meta",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("gm_role_id", sa.BigInteger),
    sa.Column("log_channel_id", sa.BigInteger),
    sa.Column("share_sheets", sa.Boolean, nullable=False),
    sa.Column("need_approval", sa.Boolean, nullable=False),
    sa.Column("default_game", sa.Text),
    sa.Column("hidden_games", sa.JSON, nullable=False),
    sa.Column("uploads", sa.JSON, nullable=False),
    sa.Column("house_rules", sa.JSON, nullable=False),
    sa.Column("removed_at", sa.BigInteger),
    sa.Column("add_ons", sa.JSON, nullable=False, server_default="{}"),
)

game_versions = sa.Table(
    "game_versions",
    metadata,
    _owned_by("server_id", "servers.id", primary_key=True),
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("definition", sa.Text, nullable=False),
    sa.Column("source", sa.Text),
    # If set, `definition` holds only how the version differs from this row of `bundled_versions`.
    sa.Column("bundled", sa.Text),
)

# The bundled games, as each release that ran here had them. They are no server's data, and are never deleted.
bundled_versions = sa.Table(
    "bundled_versions",
    metadata,
    sa.Column("hash", sa.Text, primary_key=True),
    sa.Column("definition", sa.Text, nullable=False),
)

add_ons = sa.Table(
    "add_ons",
    metadata,
    _owned_by("server_id", "servers.id", primary_key=True),
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("definition", sa.Text, nullable=False),
)

characters = sa.Table(
    "characters",
    metadata,
    sa.Column("id", RowId, primary_key=True),
    _owned_by("server_id", "servers.id"),
    sa.Column("owner_id", sa.BigInteger, nullable=False),
    sa.Column("owner_name", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("name_key", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("in_use", sa.Boolean, nullable=False),
    sa.Column("game_id", sa.Text, nullable=False),
    sa.Column("game_digest", sa.Text, nullable=False),
    *columns_of(Build),
    *columns_of(Progress),
    sa.Column("entries", sa.Integer, nullable=False),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("thread_id", sa.BigInteger),
    sa.Column("panel_id", sa.BigInteger),
    sa.Column("finished_at", sa.BigInteger),
    sa.Column("deleted_at", sa.BigInteger),
    sa.Column("restore_to", sa.Text),
    sa.Column("import_notes", sa.JSON, nullable=False),
    sa.Column("description", sa.Text, nullable=False),
    sa.Column("notes", sa.Text, nullable=False),
    sa.Column("draft", sa.JSON(none_as_null=True)),
    sa.Column("last_rules_digest", sa.Text),
    sa.Column("review_note", sa.Text, nullable=False, server_default=""),
    sa.Column("was_retired", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("open_update", sa.JSON(none_as_null=True)),
    sa.Column("update_waits", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("last_rolls", TypedJson(dict[str, LastRoll]), nullable=False),
    sa.Column("portrait", sa.Text, nullable=False, server_default=""),
    sa.CheckConstraint("xp >= 0", name="characters_xp_not_negative"),
    sa.ForeignKeyConstraint(
        ["server_id", "game_digest"], ["game_versions.server_id", "game_versions.digest"]
    ),
    sa.ForeignKeyConstraint(
        ["server_id", "last_rules_digest"], ["game_versions.server_id", "game_versions.digest"]
    ),
    sa.Index("characters_by_name", "server_id", "name_key"),
    sa.Index("characters_by_status", "server_id", "status", "npc", "name_key"),
    sa.Index("characters_by_owner", "owner_id", "server_id", "name_key"),
    sa.Index("characters_by_update", "server_id", "update_waits", "status", "npc", "name_key"),
    sa.Index(
        "characters_deleted",
        "deleted_at",
        sqlite_where=sa.text("deleted_at IS NOT NULL"),
        postgresql_where=sa.text("deleted_at IS NOT NULL"),
    ),
    sqlite_autoincrement=True,
)

portraits = sa.Table(
    "portraits",
    metadata,
    _owned_by("character_id", "characters.id", primary_key=True),
    _owned_by("server_id", "servers.id"),
    sa.Column("thumbnail", sa.LargeBinary, nullable=False),
    sa.Column("picture", sa.LargeBinary, nullable=False),
    sa.Index("portraits_by_server", "server_id"),
)

ledger = sa.Table(
    "ledger",
    metadata,
    sa.Column("id", RowId, primary_key=True),
    _owned_by("server_id", "servers.id"),
    _owned_by("character_id", "characters.id"),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("batch", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("xp", sa.BigInteger, nullable=False),
    sa.Column("balance", sa.BigInteger, nullable=False),
    sa.Column("stat", sa.Text),
    sa.Column("points", sa.Integer, nullable=False),
    sa.Column("reverses", sa.Integer),
    sa.Column("reason", sa.Text, nullable=False),
    sa.Column("made_at", sa.BigInteger),
    sa.Column("by_id", sa.BigInteger),
    sa.Column("by_name", sa.Text),
    sa.Column("own", sa.Boolean, nullable=False),
    sa.Column("for_player", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("party", sa.Text),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("pool", sa.Text),
    sa.Column("pool_points", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("written", TypedJson(OwnEntry | None)),
    sa.Column("decided", TypedJson(Decided | None)),
    sa.Index("ledger_by_age", "server_id", "id"),
    sa.Index("ledger_in_order", "character_id", "number", unique=True),
    sa.Index("ledger_reversed_once", "character_id", "reverses", unique=True),
    sa.Index("ledger_by_batch", "server_id", "batch"),
    sa.Index("ledger_by_author", "by_id", "server_id"),
    sqlite_autoincrement=True,
)

parties = sa.Table(
    "parties",
    metadata,
    sa.Column("id", RowId, primary_key=True),
    _owned_by("server_id", "servers.id"),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("name_key", sa.Text, nullable=False),
    sa.Index("parties_by_name", "server_id", "name_key", unique=True),
    sqlite_autoincrement=True,
)

party_members = sa.Table(
    "party_members",
    metadata,
    _owned_by("party_id", "parties.id", primary_key=True),
    _owned_by("character_id", "characters.id", primary_key=True),
    sa.Index("party_members_by_character", "character_id"),
)

# What a posted button will do when it is pressed, where that does not fit in its custom id.
tickets = sa.Table(
    "tickets",
    metadata,
    sa.Column("id", RowId, primary_key=True),
    _owned_by("server_id", "servers.id"),
    sa.Column("user_id", sa.BigInteger),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("payload", sa.JSON, nullable=False),
    sa.Column("issued_at", sa.BigInteger),  # null until the first sweep after the ticket was issued
    sa.Index("tickets_by_server", "server_id"),
    sa.Index("tickets_by_user", "user_id", "server_id"),
    sqlite_autoincrement=True,
)

# What each reply moved and used up, for an Undo to work through. A row lasts as long as its Undo's ticket.
counter_moves = sa.Table(
    "counter_moves",
    metadata,
    _owned_by("ticket_id", "tickets.id", primary_key=True),
    _owned_by("character_id", "characters.id", primary_key=True),
    sa.Column("moves", TypedJson(list[Move]), nullable=False, server_default="[]"),
    sa.Column("used", TypedJson(list[Item]), nullable=False, server_default="[]"),
    sa.Index("counter_moves_in_order", "character_id", "ticket_id"),
)

# How many times each player has rolled for each step. It outlasts their drafts, which is its purpose.
roll_counts = sa.Table(
    "roll_counts",
    metadata,
    _owned_by("server_id", "servers.id", primary_key=True),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("step", sa.Text, primary_key=True),
    sa.Column("times", sa.Integer, nullable=False),
    sa.Index("roll_counts_by_user", "user_id", "server_id"),
)

# A mark is a hash of an erased person's id and their server's. It outlasts the server's own rows.
erasures = sa.Table(
    "erasures",
    metadata,
    sa.Column("mark", sa.Text, primary_key=True),
    sa.Column("erased_at", sa.BigInteger, nullable=False),
)
