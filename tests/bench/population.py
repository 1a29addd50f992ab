"""Large databases, built in bulk by copying rows that the real bot wrote."""

import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random

from core_rules.text.cleaning import fold
from tests.bench import payloads, scenes
from tests.bench.payloads import Player
from tests.bench.wire import real_bot

SMALL_SERVER, CHARACTERS_EACH, PARTY_SIZE = 20, 2, 5
PARTY = "Night Shift"
LARGE = 0

_TEMPLATE = Player(payloads.server_id(-1), 1)
_SYLLABLES = "ka mi ro the an el du sha vor lin bre os ny gal fi zu".split()  # noqa: SIM905
_NAMES = ["".join(parts).title() for parts in product(_SYLLABLES, repeat=4)]
Random(0).shuffle(_NAMES)


@dataclass(frozen=True)
class World:
    """Server 0 is large and the rest are small. A character is known by its server and its seat there."""

    path: Path
    characters: int
    large_server: int

    @property
    def url(self):
        return f"sqlite:///{self.path}"

    @property
    def servers(self):
        return 1 + (self.characters - self.large_server) // SMALL_SERVER

    def size(self, server):
        return self.large_server if server == LARGE else SMALL_SERVER

    def player(self, server, seat, gm=False):
        return Player(payloads.server_id(server), 10**17 + server * 10**6 + seat // CHARACTERS_EACH, gm)

    def name(self, server, seat):
        return _NAMES[(server * SMALL_SERVER + seat) % len(_NAMES)]

    async def build(self):
        async with real_bot(self.url) as wire:
            await scenes.premade(wire, _TEMPLATE, "Template")
        seats = [(server, seat) for server in range(self.servers) for seat in range(self.size(server))]
        # Characters are made over years, so a server's rows lie all over the file.
        Random(0).shuffle(seats)
        ids = [payloads.server_id(server) for server in range(self.servers)]
        with _in_bulk(self.path) as db:
            _copy(db, "servers", ["id"], ([each] for each in ids))
            _copy(db, "game_versions", ["server_id"], ([each] for each in ids))
            columns = ["id", "server_id", "owner_id", "name", "name_key", "in_use"]
            _copy(db, "characters", columns, (self._row(n, *seat) for n, seat in enumerate(seats, 2)))
            db.execute("DELETE FROM characters WHERE server_id = ?", [_TEMPLATE.server_id])
            for server in range(self.servers):
                _add_party(db, payloads.server_id(server), PARTY, PARTY_SIZE)
            assert db.execute("SELECT count(*) FROM characters").fetchone() == (self.characters,)
        return self

    def add_party(self, name, size):
        with _in_bulk(self.path) as db:
            _add_party(db, payloads.server_id(LARGE), name, size)

    def add_ledgers(self, entries):
        """Give every character in use this many awards, with the totals to match."""
        with _in_bulk(self.path) as db:
            db.execute(_AWARDS, {"entries": entries})
            xp = 100_000 + entries
            db.execute(
                "UPDATE characters SET entries = ?, xp = ?, earned = ? WHERE in_use", [entries, xp, xp]
            )

    def _row(self, row_id, server, seat):
        player, name = self.player(server, seat), self.name(server, seat)
        return row_id, player.server_id, player.id, name, name.lower(), seat % CHARACTERS_EACH == 0


_AWARDS = """
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :entries)
    INSERT INTO ledger (server_id, character_id, number, batch, kind, xp, balance, points, reason, made_at,
                        by_id, by_name, own)
    SELECT server_id, id, n, lower(hex(randomblob(10))), 'award', 1 + 100000 * (n = 1), 100000 + n, 0,
           'A session', 1700000000 + n, 1, 'gm', 0
    FROM numbers CROSS JOIN characters WHERE in_use
"""


@contextmanager
def _in_bulk(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode=OFF; PRAGMA cache_size=-400000;")
        with db:
            yield db


def _copy(db, table, changed, rows):
    """Insert the table's one row again for each of `rows`, which gives the changed columns."""
    found = db.execute(f"SELECT * FROM {table}")
    (template,) = found.fetchall()
    kept = {key: value for (key, *_), value in zip(found.description, template, strict=True)}
    kept = {key: value for key, value in kept.items() if key not in changed}
    names, rest = [*changed, *kept], list(kept.values())
    insert = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
    db.executemany(insert, ([*row, *rest] for row in rows))


def _add_party(db, server_id, name, size):
    new = "INSERT INTO parties (server_id, name, name_key) VALUES (?, ?, ?)"
    party_id = db.execute(new, [server_id, name, fold(name)]).lastrowid
    members = "INSERT INTO party_members SELECT ?, id FROM characters WHERE server_id = ? LIMIT ?"
    db.execute(members, [party_id, server_id, size])
