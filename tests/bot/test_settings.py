import pytest

from bot.errors import HostError
from bot.settings import Settings, load_settings


def test_the_defaults_are_one_shard_no_port_and_a_file_in_the_data_folder():
    settings = load_settings()
    assert (settings.own_shards, settings.http_port, settings.http_host) == ([0], None, "127.0.0.1")
    assert settings.database_url.startswith("sqlite:///")
    assert settings.database_url.endswith("charsmith.db")


def test_the_environment_wins_over_a_file_saved_on_windows(monkeypatch, tmp_path):
    lines = (
        "DISCORD_TOKEN=a.b.c\r\nCHARSMITH_SHARD_COUNT=2\r\nCHARSMITH_HTTP_PORT=\r\nCHARSMITH_LOG_LEVEL=debug"
    )
    (tmp_path / ".env").write_text(lines, encoding="utf-8-sig")
    monkeypatch.setenv("CHARSMITH_SHARD_COUNT", "4")
    monkeypatch.setenv("CHARSMITH_SHARD_IDS", "1, 3")
    settings = load_settings()
    assert (settings.require_token(), settings.log_level, settings.http_port) == ("a.b.c", "DEBUG", None)
    assert (settings.shard_count, settings.own_shards) == (4, [1, 3])


def test_a_file_in_another_encoding_is_explained(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=a.b.c", encoding="utf-16")
    with pytest.raises(HostError, match="UTF-8"):
        load_settings()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("SHARD_IDS", ids) for ids in ("1", "-1", "0,0", "a", ",")),
        ("SHARD_COUNT", "0"),
        ("HTTP_PORT", "65536"),
        ("LOG_LEVEL", "loud"),
        ("COSTLY_PER_MINUTE", "0"),
        ("PRIVACY_URL", "example.org"),
    ],
)
def test_a_wrong_value_is_named_as_the_host_spells_it(monkeypatch, name, value):
    monkeypatch.setenv(f"CHARSMITH_{name}", value)
    with pytest.raises(HostError, match=f"CHARSMITH_{name}"):
        load_settings()


@pytest.mark.parametrize("pasted", [" a.b.c\n", '"a.b.c"', "'a.b.c'", "Bot a.b.c"])
def test_a_token_is_read_as_it_is_pasted(pasted):
    assert Settings(discord_token=pasted).require_token() == "a.b.c"


@pytest.mark.parametrize("pasted", [None, "  ", '""', "a.b\n.c", "“a.b.c”", "<the token>"])
def test_what_cannot_be_a_token_gets_the_steps(pasted):
    with pytest.raises(HostError, match="Reset Token"):
        Settings(discord_token=pasted).require_token()


def test_printing_the_settings_shows_no_secret():
    settings = Settings(discord_token="a.b.c", database_url="postgresql://ann:hunter2@db/x")
    assert "a.b.c" not in f"{settings} {settings!r}"
    assert "hunter2" not in f"{settings} {settings!r}"
