import shutil
import stat

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext

from bot.errors import HostError
from bot.storage.connections.urls import parse_url, sqlite_path
from bot.storage.maintenance.migrate import SCRIPTS, migrate, revisions, stored_revision
from bot.storage.tables import metadata
from tests.engines import POSTGRES_URL, needs_postgres, sqlite_only
from tests.hosting import charsmith, contents, execute, files, populate, query, running, start_draft, transact

ADD_A_COLUMN = """
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    options = {"sqlite_autoincrement": True}
    with op.batch_alter_table("characters", recreate=recreate, table_kwargs=options) as table:
        table.add_column(sa.Column("motto", sa.Text))
"""


@pytest.fixture
def next_release(tmp_path):
    """Today's migrations and one more."""

    def with_step(body):
        folder = shutil.copytree(SCRIPTS, tmp_path / "100% scripts")
        (folder / "versions/next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = 'next', {revisions()[0]!r}\ndef upgrade():{body}"
        )
        return folder

    return with_step


async def test_the_migrations_make_what_tables_py_describes(database_url):
    def check(connection):
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        # Alembic's comparison leaves these out.
        for name, table in metadata.tables.items():
            found = sa.inspect(connection)
            checks = {each.name for each in table.constraints if isinstance(each, sa.CheckConstraint)}
            assert {each["name"] for each in found.get_check_constraints(name)} == checks
            assert found.get_pk_constraint(name)["constrained_columns"] == table.primary_key.columns.keys()
            if connection.dialect.name == "sqlite":
                sql = connection.exec_driver_sql("SELECT sql FROM sqlite_master WHERE name = ?", (name,))
                assert ("AUTOINCREMENT" in sql.scalar()) == table.dialect_options["sqlite"]["autoincrement"]

    assert await migrate(parse_url(database_url)) is True
    assert await migrate(parse_url(database_url)) is False
    await transact(database_url, check)


async def test_a_new_file_is_private_durable_and_checks_foreign_keys(tmp_path):
    def pragmas(connection):
        names = ("journal_mode", "synchronous", "foreign_keys")
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    path = tmp_path / "new folder" / "charsmith.db"
    async with running(f"sqlite:///{path}") as app:
        assert await app.database.write(pragmas) == ["wal", 2, 1]  # 2 is FULL
        assert {stat.S_IMODE(each.stat().st_mode) for each in path.parent.iterdir()} == {0o600}
    assert list(files(path.parent)) == ["charsmith.db"]


async def test_rebuilding_a_table_keeps_its_children_and_its_counter(database_url, next_release, tmp_path):
    await populate(database_url)
    async with running(database_url) as app:
        discarded = await start_draft(app, "Discarded")
    await execute(database_url, f"DELETE FROM characters WHERE id = {discarded}")
    before = await contents(database_url)
    assert before["ledger"]
    assert before["party_members"]

    url = parse_url(database_url)
    assert await migrate(url, next_release(ADD_A_COLUMN))
    assert await contents(database_url) == before
    await execute(database_url, "SELECT motto FROM characters")
    if path := sqlite_path(url):
        (backup,) = tmp_path.glob("charsmith-before-next-*.db")
        assert query(backup, "SELECT version_num FROM alembic_version") == [(revisions()[0],)]
        assert await contents(f"sqlite:///{backup}") == before
        assert query(path, "SELECT seq FROM sqlite_sequence WHERE name = 'characters'") == [(discarded,)]


@needs_postgres
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_postgresql_is_dumped_before_a_migration(database_url, next_release, tmp_path, monkeypatch):
    await populate(database_url)
    before = await contents(database_url)
    await migrate(parse_url(database_url), next_release(ADD_A_COLUMN))
    (backup,) = tmp_path.glob("data/charsmith/*-before-next-*.dump")
    monkeypatch.setenv("DATABASE_URL", database_url)
    assert (await charsmith("db", "restore", backup)).exit_code == 0
    assert await migrate(parse_url(database_url)) is False
    assert await contents(database_url) == before


@needs_postgres
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_without_pg_dump_a_migration_waits_for_the_hosts_say_so(database_url, monkeypatch):
    def first_release(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(SCRIPTS))
        command.upgrade(config, "0001")

    await transact(database_url, first_release)
    monkeypatch.setenv("DATABASE_URL", database_url)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(HostError, match=r"(?s)need pg_dump.*charsmith db migrate --without-backup"):
        async with running(database_url):
            pass
    assert (await charsmith("db", "migrate")).exit_code == 1
    assert await transact(database_url, stored_revision) == "0001"

    assert "is now at" in (await charsmith("db", "migrate", "--without-backup")).output
    assert await transact(database_url, stored_revision) == revisions()[0]
    assert "is already at" in (await charsmith("db", "migrate")).output


async def test_a_migration_that_fails_halfway_changes_nothing(database_url, next_release):
    await populate(database_url)
    before = await contents(database_url)
    with pytest.raises(HostError, match="no_such_table"):
        await migrate(
            parse_url(database_url), next_release(f"{ADD_A_COLUMN}    op.drop_table('no_such_table')")
        )
    assert await contents(database_url) == before
    columns = await transact(database_url, lambda c: sa.inspect(c).get_columns("characters"))
    assert "motto" not in [each["name"] for each in columns]
    assert await migrate(parse_url(database_url)) is False


@sqlite_only
async def test_a_migration_that_orphans_rows_is_rolled_back(database_url, next_release):
    await populate(database_url)
    before = await contents(database_url)
    with pytest.raises(HostError, match="rolled back"):
        await migrate(parse_url(database_url), next_release(" op.execute('DELETE FROM characters')"))
    assert await contents(database_url) == before


async def test_a_newer_database_is_refused_untouched(database_url, next_release, tmp_path):
    await populate(database_url)
    await migrate(parse_url(database_url), next_release(ADD_A_COLUMN))
    rows, stored = await contents(database_url), files(tmp_path)
    with pytest.raises(HostError, match="newer Charsmith"):
        async with running(database_url):
            pass
    assert files(tmp_path) == stored
    assert await contents(database_url) == rows


@sqlite_only
async def test_so_is_one_that_a_newer_release_left_in_a_crash(database_url, tmp_path):
    crashed = tmp_path / "crashed"
    crashed.mkdir()
    async with running(database_url):
        query(tmp_path / "charsmith.db", "UPDATE alembic_version SET version_num = '9999'")
        for name in ("charsmith.db", "charsmith.db-wal"):
            shutil.copy(tmp_path / name, crashed)
    stored = files(crashed)
    with pytest.raises(HostError, match="newer Charsmith"):
        await migrate(parse_url(f"sqlite:///{crashed}/charsmith.db"))
    assert files(crashed).items() >= stored.items()


@pytest.mark.parametrize("name", ["notes.txt", "notes.txt/charsmith.db", "."])
async def test_what_is_not_a_database_is_explained_and_left_alone(tmp_path, name):
    (tmp_path / "notes.txt").write_text("Session notes. " * 20)
    stored = files(tmp_path)
    with pytest.raises(HostError, match="DATABASE_URL"):
        await migrate(parse_url(f"sqlite:///{tmp_path / name}"))
    assert files(tmp_path) == stored


@needs_postgres
async def test_a_missing_postgres_database_is_explained():
    with pytest.raises(HostError, match=r"no_such_database.*DATABASE_URL"):
        await migrate(parse_url(f"{POSTGRES_URL.rpartition('/')[0]}/no_such_database"))
