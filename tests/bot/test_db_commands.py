import asyncio
import shutil
import stat

import pytest

from bot.storage.maintenance.migrate import revisions
from tests.engines import empty_postgres_database, needs_postgres
from tests.hosting import (
    ALICE,
    GM,
    charsmith,
    contents,
    damage,
    execute,
    files,
    give,
    populate,
    query,
    running,
    start_draft,
)

XP = "SELECT xp FROM characters WHERE name = 'Mira'"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "charsmith.db"


@pytest.fixture
async def url(path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{path}")
    await populate(f"sqlite:///{path}")
    return f"sqlite:///{path}"


@pytest.fixture
async def backup(url, tmp_path):
    await succeeds("backup", tmp_path / "a #1 copy?.db")
    return tmp_path / "a #1 copy?.db"


@pytest.fixture
async def postgres():
    async with empty_postgres_database() as url:
        yield url


async def succeeds(*arguments):
    result = await charsmith("db", *arguments)
    assert result.exit_code == 0, result.output
    return result.output


async def refused(*arguments):
    result = await charsmith("db", *arguments)
    assert result.exit_code == 1, result.output
    return result.output


async def test_backups_taken_while_the_bot_writes_are_whole_and_up_to_date(url, tmp_path):
    acknowledged, done = 0, asyncio.Event()

    async def keep_awarding():
        nonlocal acknowledged
        while not done.is_set():
            await give(app, 1)
            acknowledged += 1

    async with running(url) as app:
        writer = asyncio.create_task(keep_awarding())
        while acknowledged < 30 and not writer.done():
            least = acknowledged
            await succeeds("backup", "--keep", 1)
            (backup,) = (tmp_path / "backups").iterdir()
            [(xp,)] = query(backup, XP)
            assert xp >= 60_000 + least
            assert query(backup, "SELECT sum(xp) FROM ledger") == [(xp,)]
        done.set()
        await writer
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


async def test_keep_deletes_only_this_databases_oldest_dated_backups(url, tmp_path):
    old = [f"charsmith-2020010{day}-000000-000.db" for day in (1, 2, 3)]
    others = ["notes.txt", "charsmith-mine.db", "demo-20190101-000000-000.db", f"{old[0]}.gz"]
    others += [f"charsmith-{why}-20190101-000000-000.db" for why in ("before-0002", "replaced")]
    for name in old + others:
        (tmp_path / name).touch()
    before = set(files(tmp_path))
    await succeeds("backup", tmp_path, "--keep", 2)
    assert before - set(files(tmp_path)) == set(old[:2])
    (new,) = set(files(tmp_path)) - before
    assert query(tmp_path / new, XP) == [(60_000,)]


@pytest.mark.parametrize(
    ("spoil", "phrase"),
    [
        (damage, "Could not copy"),
        (lambda path: path.write_bytes(b""), "not a Charsmith"),
        (lambda path: path.unlink(), "no database"),
    ],
)
async def test_a_backup_that_fails_prunes_nothing(url, path, tmp_path, spoil, phrase):
    await succeeds("backup")
    good = files(tmp_path / "backups")
    spoil(path)
    assert phrase in await refused("backup", "--keep", 1)
    assert files(tmp_path / "backups") == good


async def test_a_backup_overwrites_nothing(backup, path, tmp_path):
    before = files(tmp_path)
    assert "exists" in await refused("backup", backup)
    assert "exists" in await refused("backup", path)
    assert "folder" in await refused("backup", "new.db", "--keep", 3)
    assert "Could not" in await refused("backup", backup / "inside-a-file")
    assert files(tmp_path) == before


@needs_postgres
async def test_copy_from_postgresql_asks_for_a_file(postgres, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", postgres)
    assert "--source" in await refused("copy", postgres)


async def test_restore_waits_for_the_bot_to_stop_and_keeps_what_it_replaced(url, backup, tmp_path):
    then, original = await contents(url), backup.read_bytes()
    async with running(url) as app:
        assert "Stop the bot" in await refused("restore", backup)
        await give(app, 7)
        lost_draft = await start_draft(app, "Lost")
    now = await contents(url)

    output = await succeeds("restore", backup)
    (kept,) = tmp_path.glob("charsmith-replaced-*")
    assert str(kept) in output
    assert await contents(url) == then
    assert await contents(f"sqlite:///{kept}") == now
    assert backup.read_bytes() == original
    async with running(url) as app:
        assert await start_draft(app, "New") > lost_draft


async def test_a_crashed_bots_log_is_kept_and_not_replayed_into_the_restored_file(
    url, path, backup, tmp_path
):
    wal = tmp_path / "charsmith.db-wal"
    async with running(url) as app:
        await give(app, 7)
        at_the_crash = {each: each.read_bytes() for each in (path, wal)}
    for each, data in at_the_crash.items():
        each.write_bytes(data)
    await succeeds("restore", backup)
    assert query(path, XP) == [(60_000,)]
    assert query(next(tmp_path.glob("charsmith-replaced-*.db")), XP) == [(60_007,)]

    path.unlink()
    wal.write_bytes(at_the_crash[wal])
    await succeeds("restore", backup)
    assert query(path, XP) == [(60_000,)]


async def test_restore_replaces_a_ruined_file_without_reusing_its_ids(url, path, backup, tmp_path):
    async with running(url) as app:
        lost_draft = await start_draft(app, "Lost")
    path.write_bytes(b"ruined" * 1000)
    await succeeds("restore", backup)
    assert next(tmp_path.glob("charsmith-replaced-*.db")).read_bytes() == b"ruined" * 1000
    async with running(url) as app:
        assert await start_draft(app, "New") > lost_draft


async def test_restore_on_a_new_machine(backup, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "sqlite:///new/machine/bot.db")
    assert "replaced" not in await succeeds("restore", backup)
    assert query(tmp_path / "new/machine/bot.db", XP) == [(60_000,)]


@pytest.mark.parametrize(
    ("spoil", "phrase"),
    [
        (damage, "Could not copy"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "malformed"),
        (lambda file: file.write_text("Session notes. " * 20), "not a database"),
        (lambda file: file.write_bytes(b""), "not a Charsmith"),
        (lambda file: file.unlink(), "no database"),
        (lambda file: query(file, "DELETE FROM characters"), "damaged"),
        (lambda file: query(file, "UPDATE alembic_version SET version_num = '9999'"), "newer Charsmith"),
    ],
)
async def test_a_bad_backup_is_refused_and_nothing_changes(backup, tmp_path, spoil, phrase):
    spoil(backup)
    before = files(tmp_path)
    assert phrase in await refused("restore", backup)
    assert files(tmp_path) == before


async def test_the_database_is_neither_its_own_backup_nor_a_target_to_copy_to(url, path):
    assert "itself" in await refused("restore", path)
    assert "must be PostgreSQL" in await refused("copy", url)


@needs_postgres
async def test_copy_moves_every_row_and_never_reuses_an_id(url, postgres, monkeypatch):
    monkeypatch.setattr("bot.storage.maintenance.copy.BATCH_ROWS", 1)
    async with running(url) as app:
        discarded = await start_draft(app, "Discarded")
        assert "Stop the bot" in await refused("copy", postgres)
    await execute(url, f"DELETE FROM characters WHERE id = {discarded}")
    async with running(postgres):
        await execute(postgres, "INSERT INTO meta VALUES ('commands', 'from a first start')")
    original = await contents(url)

    output = await succeeds("copy", postgres)
    assert "characters: 1 of 2\ncharacters: 2 of 2" in output
    assert f"Copied {sum(map(len, original.values()))} rows" in output
    assert await contents(postgres) == original == await contents(url)
    async with running(postgres) as app:
        assert await start_draft(app, "New") == discarded + 1
        await give(app, 1)

    moved_on = await contents(postgres)
    assert "not empty" in await refused("copy", postgres)
    assert await contents(postgres) == moved_on


@needs_postgres
async def test_a_copy_that_fails_leaves_the_target_empty(url, path, postgres):
    shutil.copy(path, "sound.db")
    query(path, "UPDATE party_members SET character_id = 999")
    assert "party_members" in await refused("copy", postgres)
    assert not any((await contents(postgres)).values())

    await execute(postgres, "CREATE RULE lossy AS ON INSERT TO tickets DO INSTEAD NOTHING")
    assert "0 arrived" in await refused("copy", postgres, "--source", "sound.db")
    assert not any((await contents(postgres)).values())


@needs_postgres
async def test_copy_refuses_somebody_elses_database(url, postgres):
    await execute(postgres, "CREATE TABLE invoices (id integer)")
    assert "invoices" in await refused("copy", postgres)


async def test_a_host_can_erase_a_person_by_id(url, path):
    await refused("erase", ALICE.user_id)  # nobody is there to confirm
    assert query(path, XP) == [(60_000,)]

    assert "0 characters on 1 server" in await succeeds("erase", GM.user_id, "--yes")
    assert query(path, "SELECT xp, by_id, by_name FROM ledger") == [(60_000, None, None)]

    assert "2 characters on 1 server" in await succeeds("erase", ALICE.user_id, "--yes")
    assert query(path, "SELECT * FROM characters") == []


async def test_erase_leaves_checkpoints_to_a_running_bot(url, path):
    filler = "hex(randomblob(3000000))"  # erasing it logs more than the 1,000 pages that start a checkpoint
    query(path, f"UPDATE characters SET notes = {filler} WHERE name = 'Mira'")
    async with running(url) as app:
        before = path.stat().st_mtime_ns
        await succeeds("erase", ALICE.user_id, "--yes")
        assert path.stat().st_mtime_ns == before
        await app.database.empty_log()
        assert path.stat().st_mtime_ns != before


async def test_erase_leaves_no_trace_when_no_bot_runs(url, path):
    await succeeds("erase", ALICE.user_id, "--yes")
    assert not any(b"Mira" in content for content in files(path.parent).values())


async def test_erase_creates_no_database_where_there_is_none(path, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{path}")
    assert "no database" in await refused("erase", ALICE.user_id, "--yes")
    assert files(tmp_path) == {}


async def test_erase_does_not_migrate_under_an_older_bot(url, monkeypatch):
    before = await contents(url)
    monkeypatch.setattr("bot.storage.maintenance.migrate.revisions", lambda *_: ["next", *revisions()])
    assert "restart the bot" in await refused("erase", ALICE.user_id, "--yes")
    assert await contents(url) == before


@needs_postgres
async def test_erase_on_postgresql_needs_the_bots_database(postgres, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", postgres)
    assert "Check DATABASE_URL" in await refused("erase", ALICE.user_id, "--yes")
    await populate(postgres)
    assert "2 characters on 1 server" in await succeeds("erase", ALICE.user_id, "--yes")
