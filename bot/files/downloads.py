"""The names of files that the bot hands out."""

import re

from anyascii import anyascii


def file_name(name: str, extension: str) -> str:
    """The name spelled in plain ASCII, which is all that Discord's attachment links are known to take."""
    words = re.findall("[a-z0-9]+", anyascii(name).lower())
    stem = "-".join(words)[:60] or "charsmith"
    return f"{stem}.{extension}"
