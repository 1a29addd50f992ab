"""Backups on both engines: a lost database, restoring, and PostgreSQL's programs."""

import asyncio
import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from bot.storage.connections.urls import parse_url
from bot.storage.maintenance import postgres_dumps, restore_sqlite
from bot.storage.maintenance.migrate import revisions
from tests.engines import POSTGRES_URL, empty_postgres_database, needs_postgres, sqlite_only
from tests.faults.stored import is_sqlite, rows, value
from tests.hosting import charsmith, contents, damage, execute, files, give, populate, running, start_draft

XP = "SELECT xp FROM characters WHERE name = 'Mira'"


def postgres_only(test):
    return needs_postgres(pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)(test))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CHARSMITH_BACKUP_FOLDER", str(tmp_path / "safe.d"))
    return tmp_path / "safe.d"


@pytest.fixture
async def url(database_url, folder, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    await populate(database_url)
    return database_url


@pytest.fixture
async def backup(url, folder):
    await db("backup")
    (file,) = folder.iterdir()
    return file


async def db(*arguments, exit_code=0):
    result = await charsmith("db", *arguments)
    assert result.exit_code == exit_code, result.output
    return result.output


async def lose(url, tmp_path):
    if is_sqlite(url):
        (tmp_path / "charsmith.db").unlink()
    else:
        await execute(url, "DROP SCHEMA public CASCADE")
        await execute(url, "CREATE SCHEMA public")


async def test_a_blank_start_is_announced_and_the_last_good_backup_outlives_pruning(
    url, folder, tmp_path, caplog
):
    await db("backup")
    await db("backup")
    older, good = sorted(folder.iterdir())
    assert "BLANK" not in caplog.text
    await lose(url, tmp_path)

    for _ in range(2):
        caplog.clear()
        async with running(url):
            assert "BLANK" in caplog.text
            assert f"db restore {good}" in caplog.text
        await db("backup", "--keep", 1)
    async with running(url) as app:
        await start_draft(app, "Newcomer")
    assert f"Kept {good}" in await db("backup", "--keep", 1)
    assert len(files(folder)) == 2
    assert not older.exists()

    await db("restore", good)
    assert await value(url, XP) == 60_000


async def test_doctor_names_the_backup_of_a_lost_database(url, backup, tmp_path):
    assert "BLANK" not in (await charsmith("doctor", "--offline")).output
    await lose(url, tmp_path)
    report = (await charsmith("doctor", "--offline")).output
    assert "BLANK" in report
    assert str(backup) in report


async def test_a_new_bot_is_not_warned_about_its_own_backups(database_url, folder, monkeypatch, caplog):
    monkeypatch.setenv("DATABASE_URL", database_url)
    for _ in range(2):
        async with running(database_url):
            await db("backup")
    assert "BLANK" not in caplog.text


async def test_a_restore_can_be_undone_and_never_reuses_an_id(url, backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    then = await contents(url)
    async with running(url) as app:
        assert "Stop the bot" in await db("restore", backup, exit_code=1)
        await give(app, 7)
    await execute(url, "CREATE TABLE from_a_later_migration (id integer)")
    now = await contents(url)

    kept = (await db("restore", backup)).split("kept in ")[1].strip()
    assert await contents(url) == then
    await execute(url, "CREATE TABLE from_a_later_migration (id integer)")
    async with running(url) as app:
        first = await start_draft(app, "First")
    assert first > 1_000_000

    await db("restore", kept)
    assert await contents(url) == now
    async with running(url) as app:
        assert await start_draft(app, "Second") > first


@sqlite_only
async def test_a_bot_that_opens_the_file_during_a_restore_waits_and_gets_the_restored_one(
    url, backup, tmp_path, monkeypatch
):
    await execute(url, "UPDATE characters SET xp = 1")
    keep = restore_sqlite._keep
    with closing(sqlite3.connect(tmp_path / "charsmith.db", timeout=0, check_same_thread=False)) as bot:

        def keep_while_a_bot_starts(*arguments):
            keep(*arguments)
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                bot.execute(XP)

        monkeypatch.setattr(restore_sqlite, "_keep", keep_while_a_bot_starts)
        assert "kept in" in await db("restore", backup)
        assert bot.execute(XP).fetchall() == [(60_000,)]


@sqlite_only
async def test_a_file_with_a_damaged_table_is_kept_and_replaced(url, backup, tmp_path):
    damage(tmp_path / "charsmith.db")
    assert "kept in" in await db("restore", backup)
    assert await value(url, "PRAGMA integrity_check") == "ok"


@postgres_only
async def test_a_bad_dump_is_refused_and_nothing_changes(url, backup, tmp_path):
    await execute(url, "UPDATE alembic_version SET version_num = '9999'")
    await db("backup", "newer.dump")
    await execute(url, f"UPDATE alembic_version SET version_num = '{revisions()[0]}'")
    async with running(url) as app:
        await app.database.write(
            lambda connection: (
                connection.exec_driver_sql("SET LOCAL session_replication_role = replica"),
                connection.exec_driver_sql("UPDATE party_members SET character_id = 999"),
            )
        )
    assert "trial restore failed" in await db("backup", "orphans.dump", exit_code=1)
    assert not list(tmp_path.glob("orphans*"))
    await postgres_dumps.dump(parse_url(url), tmp_path / "orphans.dump", verify=False)
    (tmp_path / "cut.dump").write_bytes(backup.read_bytes()[:-300])
    (tmp_path / "notes.dump").write_text("Session notes. " * 20)
    await db("restore", backup)
    before = await contents(url)

    for name, phrase in [
        ("newer.dump", "newer Charsmith"),
        ("orphans.dump", "nothing was changed"),
        ("cut.dump", "Could not read"),
        ("notes.dump", "Could not read"),
        ("missing.dump", "Could not read"),
    ]:
        assert phrase in await db("restore", name, exit_code=1)
        assert await contents(url) == before


@postgres_only
async def test_the_trial_restore_leaves_a_running_bot_and_its_ids_alone(url, folder):
    async with running(url) as app:
        first = await start_draft(app, "First")
        before = await contents(url)
        await db("backup")
        assert await contents(url) == before
        assert await start_draft(app, "Second") == first + 1
    assert len(list(folder.iterdir())) == 1


@postgres_only
async def test_a_client_newer_than_the_server_restores_every_row_as_it_was(url, monkeypatch, tmp_path):
    # From version 17 on, pg_restore starts its script with a setting that earlier servers refuse.
    newer = tmp_path / "pg_restore"
    newer.write_text(
        f'#!/bin/sh\n{shutil.which("pg_restore")} "$@" || exit\n'
        'for word; do [ "$last" = --file ] && [ -f "$word" ] && '
        'sed -i "/^SET lock_timeout/a SET later_timeout = 0;" "$word"; last=$word; done; exit 0\n'
    )
    newer.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    await execute(url, "INSERT INTO meta VALUES ('SET later_timeout = 0;', 'public.a'), ('b', 'pg_temp.a')")
    before = await contents(url)
    await db("backup", "copy.dump")
    await execute(url, "DELETE FROM meta")
    await db("restore", "copy.dump")
    assert await contents(url) == before


@postgres_only
async def test_somebody_elses_database_is_neither_backed_up_nor_replaced(backup, monkeypatch):
    async with empty_postgres_database() as other:
        await execute(other, "CREATE TABLE invoices (id integer)")
        monkeypatch.setenv("DATABASE_URL", other)
        assert "not a Charsmith" in await db("backup", exit_code=1)
        assert "Check DATABASE_URL" in await db("restore", backup, exit_code=1)
        assert await rows(other, "SELECT * FROM invoices") == []


@postgres_only
async def test_missing_or_old_programs_are_named(backup, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    for command in (["backup"], ["restore", backup]):
        assert "need pg_dump, pg_restore, psql on the PATH" in await db(*command, exit_code=1)
    assert "need pg_dump" in (await charsmith("doctor", "--offline")).output

    for program in ("pg_dump", "pg_restore", "psql"):
        (tmp_path / program).write_text("#!/bin/sh\necho 'pg_dump (PostgreSQL) 9.6'\n")
        (tmp_path / program).chmod(0o700)
    assert "newer pg_dump than 9" in await db("backup", exit_code=1)


@needs_postgres
async def test_a_plain_role_can_do_both_and_its_password_is_on_no_command_line(folder, monkeypatch):
    started, start = [], asyncio.create_subprocess_exec

    def noted(*command, env, **options):
        started.append((" ".join(command), env.get("PGPASSWORD")))
        return start(*command, env=env, **options)

    monkeypatch.setattr(asyncio, "create_subprocess_exec", noted)
    role = f"role_{os.urandom(6).hex()}"
    await rows(POSTGRES_URL, f"CREATE ROLE {role} LOGIN PASSWORD 'hunter@2'")
    try:
        async with empty_postgres_database() as admins:
            await rows(POSTGRES_URL, f"ALTER DATABASE {admins.rpartition('/')[2]} OWNER TO {role}")
            url = f"postgresql://{role}:hunter%402@{admins.rpartition('@')[2]}"
            monkeypatch.setenv("DATABASE_URL", url)
            await populate(url)
            said = await db("backup", "copy.dump") + await db("restore", "copy.dump")
            assert await value(url, XP) == 60_000
    finally:
        await rows(POSTGRES_URL, f"DROP ROLE {role}")
    assert "hunter" not in said + "".join(command for command, _ in started)
    assert "hunter@2" in [password for _, password in started]
