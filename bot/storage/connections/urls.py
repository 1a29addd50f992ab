"""Reading DATABASE_URL."""

import re
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import HostError

_FORMS = "DATABASE_URL takes sqlite:///path/to/charsmith.db or postgresql://user:password@host/database."
_OPTIONS = ("sslmode", "ssl", "host", "user", "password")
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_PASSWORD = re.compile(r"://[^:/]*:(.*)@|[?&]password=([^&]*)")


def parse_url(text: str) -> URL:
    """The URL with the driver that Charsmith uses."""
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise HostError(f"That is not a database URL. {_FORMS}") from None
    backend = url.get_backend_name().lower()
    if backend == "sqlite" and url.database and url.database != ":memory:":
        return sqlite_url(Path(url.database))
    if backend not in ("postgresql", "postgres"):
        raise HostError(f"Charsmith keeps its data in a SQLite file or in PostgreSQL. {_FORMS}")
    if find_spec("asyncpg") is None:
        raise HostError(
            'PostgreSQL needs the postgres extra. In the checkout, run: pip install ".[postgres]"'
        )
    # The rest of such a password would be taken for the host, and shown in every error.
    if any("@" in found[1] for found in _PASSWORD.finditer(text) if found[1]):
        raise HostError("In a database URL, write an @ in the password as %40.")
    if not 0 < (url.port or 1) < 2**16:
        raise HostError("The port in a database URL must be from 1 to 65535.")
    if not set(url.query) <= set(_OPTIONS):
        raise HostError(
            f"After its ?, a database URL may only set {', '.join(_OPTIONS)}. Remove the other options; "
            "certificates are set with PGSSLROOTCERT, PGSSLCERT and PGSSLKEY."
        )
    query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
    if query.get("ssl", "prefer") not in _SSL_MODES:
        raise HostError(f"The sslmode in a database URL must be one of {', '.join(_SSL_MODES)}.")
    return url.set(drivername="postgresql+asyncpg", query=query)


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(path.expanduser()))


def passwords(text: str) -> set[str]:
    """A URL's password in each spelling that an error might repeat."""
    written = {found[1] or found[2] for found in _PASSWORD.finditer(text)} - {None, ""}
    return {form for each in written for form in (each, unquote(each), quote(unquote(each), safe=" +"))}


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def describe(url: URL) -> str:
    """Where the database is, without its password."""
    return str(sqlite_path(url) or url.set(drivername="postgresql", query={}).render_as_string())
