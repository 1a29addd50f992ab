from pathlib import Path

import pytest

from bot.errors import HostError
from bot.storage.connections.urls import describe, parse_url, passwords, sqlite_path


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("sqlite:///here.db", Path("here.db")),
        (" sqlite+aiosqlite:////var/a b.db\n", Path("/var/a b.db")),
        ("sqlite:///~/x.db", Path.home() / "x.db"),
    ],
)
def test_sqlite_urls(text, path):
    assert sqlite_path(parse_url(text)) == path


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg"])
def test_postgres_urls_as_providers_hand_them_out(scheme):
    url = parse_url(f"{scheme}://ann:p%40ss@db:6543/x?sslmode=require")
    assert (url.drivername, url.password, url.query) == ("postgresql+asyncpg", "p@ss", {"ssl": "require"})
    assert describe(url) == "postgresql://ann:***@db:6543/x"


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("charsmith.db", "sqlite:///"),
        ("sqlite://", "sqlite:///"),
        ("sqlite:///:memory:", "sqlite:///"),
        ("mysql://ann:hunter2@db/x", "postgresql://"),
        ("postgresql://ann:hunter2/x", "postgresql://"),
        ("postgresql://ann:a@hunter2@db/x", "%40"),
        ("postgresql://ann:hunter2@db:99999/x", "65535"),
        ("postgresql://ann:hunter2@db/x?channel_binding=require", "Remove"),
        ("postgresql://ann:hunter2@db/x?sslmode=yes", "verify-full"),
    ],
)
def test_a_url_that_cannot_work_is_explained_without_its_password(text, remedy):
    with pytest.raises(HostError, match=remedy) as refused:
        parse_url(text)
    assert "hunter2" not in str(refused.value)


def test_a_password_is_found_wherever_a_url_can_hold_one():
    assert passwords("postgresql://ann:p%2Fw@db/x") == {"p%2Fw", "p/w"}
    assert passwords("postgresql://ann@db/x?password=hunter2&ssl=require") == {"hunter2"}
    assert passwords("postgresql://ann@db:5432/x") == passwords("sqlite:///x.db") == set()
