"""Reading DATABASE_URL."""

from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import HostError

_FORMS = "Use sqlite:///path/to/charsmith.db or postgresql://user:password@host/database."


def parse_url(text: str) -> URL:
    """The URL with its async driver filled in."""
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise HostError(f"That is not a database URL. {_FORMS}") from None
    backend = url.get_backend_name().lower()
    if backend == "sqlite" and url.database and url.database != ":memory:":
        return url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database).expanduser()))
    if backend not in ("postgresql", "postgres"):
        raise HostError(f"Charsmith keeps its data in a SQLite file or in PostgreSQL. {_FORMS}")
    if find_spec("asyncpg") is None:
        raise HostError(
            'PostgreSQL needs the postgres extra. In the checkout, run: pip install ".[postgres]"'
        )
    query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
    return url.set(drivername="postgresql+asyncpg", query=query)


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def describe(url: URL) -> str:
    """Where the database is, without its password."""
    return str(sqlite_path(url) or url.set(drivername="postgresql", query={}).render_as_string())
