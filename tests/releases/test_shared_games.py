"""Each release stored a copy of a bundled game for every server that played it."""

import sqlite3
from contextlib import closing

import pytest

from bot.storage.queries import servers
from bot.storage.store import Store
from tests.faults.stored import rows
from tests.hosting import transact
from tests.releases.frozen import FOLDER, load, open_database, read

NEIGHBOUR = 7
A_SECOND_SERVER = f"""
CREATE TEMP TABLE copied AS SELECT * FROM servers;
UPDATE copied SET id = {NEIGHBOUR};
INSERT INTO servers SELECT * FROM copied;
INSERT INTO game_versions SELECT {NEIGHBOUR}, digest, definition, source FROM game_versions;
"""


@pytest.mark.parametrize("release", ["1.0-campaign", "1.0-drafts", "2.0", "2.0-drafts"])
async def test_every_version_reads_as_it_was_stored_and_only_bundled_ones_are_shared(
    table, tmp_path, release, monkeypatch
):
    monkeypatch.setattr("bot.storage.queries.servers.with_unused_versions", lambda _: [])  # no sweep
    (tmp_path / "database.sql").write_text(read(FOLDER / release / "database.sql") + A_SECOND_SERVER, "utf-8")
    load(table, tmp_path, tmp_path / "before.db")
    with closing(sqlite3.connect(tmp_path / "before.db")) as database:
        before = database.execute(
            "SELECT server_id, digest, definition, source FROM game_versions"
        ).fetchall()
    await open_database(table, tmp_path, tmp_path)

    def reads_as_before(connection):
        for server_id, digest, definition, _ in before:
            assert servers.version_definition(Store(connection, server_id), digest) == definition

    await transact(table.url, reads_as_before)
    shared = [text for (text,) in await rows(table.url, "SELECT definition FROM bundled_versions")]
    kept_whole = [text for (text,) in await rows(table.url, "SELECT definition FROM game_versions")]
    uploads = {definition for _, _, definition, source in before if source}
    assert len(shared) == len(set(shared)) and set(shared).isdisjoint([*uploads, *kept_whole])
    assert shared or release == "2.0", "whose only game is an upload"
