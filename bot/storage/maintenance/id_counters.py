"""The last id that each table handed out. Posted buttons hold ids, so no counter may ever go back."""

from collections.abc import Mapping

from sqlalchemy import Connection, text

# Buttons posted since a backup hold ids that it has not seen, and a lost database cannot say which.
GAP_AFTER_RESTORE = 1_000_000

_READ = text(
    "SELECT name, coalesce((SELECT seq FROM sqlite_sequence s WHERE s.name = m.name), 0) "
    "FROM sqlite_master m WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
)
_ANY = text("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'")
_FORGET = text("DELETE FROM sqlite_sequence WHERE name = :table")
_SET = text("INSERT INTO sqlite_sequence (name, seq) VALUES (:table, :last)")
_SET_POSTGRES = text(
    "SELECT setval(id, greatest(:last, nextval(id))) FROM pg_get_serial_sequence(:table, 'id') AS id"
)


def read(sqlite: Connection) -> dict[str, int]:
    """Each table's last id, on SQLite."""
    if not sqlite.execute(_ANY).first():
        return {}
    return {row[0]: row[1] for row in sqlite.execute(_READ)}


def advance(connection: Connection, last_ids: Mapping[str, int]) -> None:
    """Make each table's next id higher than the one given."""
    if connection.dialect.name == "postgresql":
        for table, last in last_ids.items():
            connection.execute(_SET_POSTGRES, {"table": table, "last": last})
        return
    for table, last in read(connection).items():
        if last_ids.get(table, 0) > last:
            connection.execute(_FORGET, {"table": table})
            connection.execute(_SET, {"table": table, "last": last_ids[table]})
