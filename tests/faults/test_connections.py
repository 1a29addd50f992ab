"""What stands between the bot and PostgreSQL: a network that goes silent, and PgBouncer."""

import asyncio
import os
import shutil
import socket
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.errors import StorageError, UnconfirmedCommit
from bot.storage.connections import engines
from tests.engines import empty_postgres_database, needs_postgres
from tests.faults.stored import outsider, value
from tests.hosting import charsmith, give, populate, running

pytestmark = needs_postgres

XP = "SELECT xp FROM characters WHERE name = 'Mira'"
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@pytest.fixture
async def url():
    async with empty_postgres_database() as url:
        yield url


def through(url, port):
    return make_url(url).set(host="127.0.0.1", port=port).render_as_string(hide_password=False)


class Relay:
    """Passes bytes to PostgreSQL and back. A connection goes silent once it has sent `silent_after`."""

    def __init__(self, url):
        self.target, self.silent_after, self.connections = make_url(url), None, set()

    async def serve(self, reader, writer):
        self.connections.add(asyncio.current_task())
        answers, requests = await asyncio.open_connection(self.target.host, self.target.port)
        silent = False

        async def answer():
            while data := await answers.read(65536):
                if not silent:
                    writer.write(data)
            writer.close()

        answering = asyncio.create_task(answer())
        try:
            while data := await reader.read(65536):
                if not silent:
                    requests.write(data)
                    silent = self.silent_after is not None and self.silent_after in data
        finally:
            answering.cancel()
            requests.close()
            writer.close()


@asynccontextmanager
async def relayed(url):
    relay = Relay(url)
    async with await asyncio.start_server(relay.serve, "127.0.0.1", 0) as server:
        yield relay, through(url, server.sockets[0].getsockname()[1]) + "?sslmode=disable"
        await asyncio.wait(relay.connections, timeout=5)


@pytest.mark.parametrize(("last_words", "saved"), [(b"BEGIN", 0), (b"ledger", 0), (b"COMMIT;", 5)])
async def test_a_silent_connection_fails_its_request_and_is_replaced(url, monkeypatch, last_words, saved):
    monkeypatch.setattr(engines, "SILENCE_SECONDS", 1.5)
    await populate(url)
    async with relayed(url) as (relay, relayed_url), running(relayed_url) as app:
        relay.silent_after = last_words
        with pytest.raises(StorageError, match="no answer") as failure:
            await asyncio.wait_for(give(app, 5), 30)
        assert isinstance(failure.value, UnconfirmedCommit) == bool(saved)
        relay.silent_after = None
        await give(app, 1)
    assert await value(url, XP) == 60_001 + saved


@asynccontextmanager
async def pgbouncer(url):
    """Everything but the addresses and the login is left at its default."""
    target = make_url(url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        settings = write_settings(Path(folder), target, port)
        user = ["--user=nobody"] if os.getuid() == 0 else []  # it refuses to run as root
        process = await asyncio.create_subprocess_exec(
            PGBOUNCER, *user, settings, stderr=asyncio.subprocess.PIPE
        )
        try:
            await asyncio.wait_for(process.stderr.readuntil(b"process up"), 30)
            yield through(url, port)
        finally:
            process.kill()
            await process.wait()


def write_settings(folder, target, port):
    folder.chmod(0o755)
    (folder / "users").write_text(f'"{target.username}" "{target.password or ""}"\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={target.host} port={target.port or 5432}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = trust\nauth_file = {folder / 'users'}\n"
    )
    return folder / "pgbouncer.ini"


@pytest.mark.skipif(not PGBOUNCER, reason="pgbouncer is not installed")
async def test_everything_works_behind_pgbouncers_defaults(url, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 0.5)
    async with pgbouncer(url) as pooled:
        await populate(pooled)
        monkeypatch.setenv("DATABASE_URL", pooled)
        assert (await charsmith("db", "backup", "copy.dump")).exit_code == 0
        async with running(pooled) as app:
            await asyncio.gather(*(give(app, 1) for _ in range(10)))
            async with outsider(url) as run:
                await run("BEGIN")
                await run("LOCK servers IN EXCLUSIVE MODE")
                with pytest.raises(StorageError, match="lock timeout"):
                    await give(app, 1)
            assert "Stop the bot" in (await charsmith("db", "restore", "copy.dump")).output
        assert await value(url, XP) == 60_010
        assert "Restored" in (await charsmith("db", "restore", "copy.dump")).output
    assert await value(url, XP) == 60_000
