import re
import shutil
import ssl
import subprocess
from types import SimpleNamespace

import pytest
from aiohttp import web
from discord.http import Route

from tests.engines import POSTGRES_URL, needs_postgres
from tests.hosting import charsmith, damage, execute, files, populate
from tests.loopback_discord import APPLICATION_ID, TOKEN, loopback_discord
from tests.loopback_discord.world import INVITED_WITH


@pytest.fixture(autouse=True)
async def discord(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr("bot.host.doctor.missing_fonts", list)
    async with loopback_discord() as server:
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{server.port}")
        yield server


async def doctor(*options):
    """The topics that are not ok, and the whole report."""
    result = await charsmith("doctor", *options)
    flagged = {topic: grade for grade, topic in re.findall(r"^(warning|PROBLEM) +(\w+)", result.output, re.M)}
    assert result.exit_code == ("PROBLEM" in flagged.values())
    assert TOKEN not in result.output
    return flagged, result.output


async def test_a_healthy_install_passes_before_and_after_its_first_start(
    database_url, discord, monkeypatch, tmp_path
):
    monkeypatch.setenv("DATABASE_URL", database_url)
    flagged, report = await doctor()
    assert flagged == {}
    assert re.findall(r"^\w+ +(\w+)", report, re.M) == ["settings", "database", "disk", "fonts", "token"]
    assert "first start" in report
    assert f"client_id={APPLICATION_ID}" in report
    assert files(tmp_path) == {}
    assert {method for method, _ in discord.requests} == {"GET"}

    await populate(database_url)
    flagged, report = await doctor()
    assert flagged == {}
    assert "is at schema" in report

    await execute(database_url, "UPDATE alembic_version SET version_num = '9999'")
    flagged, report = await doctor()
    assert flagged == {"database": "PROBLEM"}
    assert "Upgrade Charsmith" in report


async def test_offline_asks_discord_nothing_but_still_wants_a_token(discord, monkeypatch):
    assert (await doctor("--offline"))[0] == {}
    monkeypatch.delenv("DISCORD_TOKEN")
    flagged, report = await doctor("--offline")
    assert flagged == {"token": "PROBLEM"}
    assert "Reset Token" in report
    assert discord.requests == []


async def test_each_fault_on_discords_side_has_its_remedy(discord, monkeypatch):
    discord.application |= {"interactions_endpoint_url": "https://a.example", "bot_require_code_grant": True}
    flagged, report = await doctor()
    assert flagged == {"token": "PROBLEM"}
    assert "clear Interactions Endpoint URL" in report
    assert "Code Grant" in report

    monkeypatch.setenv("DISCORD_TOKEN", "an.old.token")
    assert "rejected" in (await doctor())[1]

    discord.outage = True
    _, report = await doctor()
    assert "HTTP 503" in report
    assert "<html>" not in report


@pytest.mark.parametrize(
    ("scopes", "permissions", "fault"),
    [
        (["applications.commands"], 0, "without the bot"),
        (["applications.commands", "bot"], 1 << 11, "all the permissions"),
        (["applications.commands", "bot"], INVITED_WITH, None),
        (["applications.commands", "bot"], 1 << 3, None),  # Administrator
    ],
)
async def test_default_install_settings_must_bring_the_bot(discord, scopes, permissions, fault):
    install = {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}
    discord.application["integration_types_config"] = {"0": install}
    flagged, report = await doctor()
    if fault:
        assert flagged == {"token": "warning"}
        assert fault in report
        assert "Default Install Settings" in report
    else:
        assert flagged == {}


async def test_doubtful_settings_and_missing_fonts_only_warn(monkeypatch, tmp_path):
    (tmp_path / ".env").write_text("CHARSMITH_HTTP_PROT=8080\n")
    (tmp_path / ".env").chmod(0o644)
    monkeypatch.setattr("bot.host.doctor.missing_fonts", lambda: ["fonts-noto-core"])
    flagged, report = await doctor()
    assert flagged == {"settings": "warning", "fonts": "warning"}
    assert "Did you mean CHARSMITH_HTTP_PORT?" in report
    assert "chmod" in report
    assert "Thai" in report
    assert "apt-get install fonts-noto-core" in report

    monkeypatch.setenv("CHARSMITH_SHARD_COUNT", "0")
    flagged, report = await doctor()
    assert flagged["settings"] == "PROBLEM"
    assert "CHARSMITH_SHARD_COUNT" in report


async def test_a_damaged_file_and_a_full_disk(monkeypatch, tmp_path):
    path = tmp_path / "charsmith.db"
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{path}")
    await populate(f"sqlite:///{path}")
    damage(path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    flagged, report = await doctor()
    assert flagged == {"database": "PROBLEM", "disk": "PROBLEM"}
    assert "db restore" in report
    assert "3 MB free" in report


@pytest.mark.parametrize("url", ["mysql://ann:hunter2@db/x", "sqlite:///.", "sqlite:///a-file/charsmith.db"])
async def test_a_url_that_cannot_work(url, monkeypatch, tmp_path):
    (tmp_path / "a-file").touch()
    monkeypatch.setenv("DATABASE_URL", url)
    flagged, report = await doctor()
    assert flagged == {"database": "PROBLEM"}
    assert "DATABASE_URL" in report
    assert "hunter2" not in report


@needs_postgres
async def test_a_refused_postgres_login_does_not_show_the_password(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", f"postgresql://nobody:hunter2@{POSTGRES_URL.rpartition('@')[2]}")
    flagged, report = await doctor()
    assert flagged == {"database": "PROBLEM"}
    assert "nobody" in report
    assert "hunter2" not in report


async def test_a_token_of_another_application_is_a_problem(database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    await populate(database_url)
    assert (await charsmith("db", "hand-over", 7, "--yes")).exit_code == 0
    flagged, report = await doctor()
    assert flagged == {"token": "PROBLEM"}
    assert f"db hand-over {APPLICATION_ID}" in report


@pytest.fixture
def self_signed():
    if not shutil.which("openssl"):
        pytest.skip("there is no openssl on PATH")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run(command.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    return context


async def test_a_certificate_that_cannot_be_verified_gets_its_own_steps(discord, self_signed, monkeypatch):
    await web.TCPSite(discord.runner, "127.0.0.1", 0, ssl_context=self_signed).start()
    monkeypatch.setattr(Route, "BASE", f"https://127.0.0.1:{discord.runner.addresses[-1][1]}")
    flagged, report = await doctor()
    assert flagged == {"token": "PROBLEM"}
    assert "Install Certificates.command" in report
    assert "port 443" not in report
