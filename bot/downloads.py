"""The names of files that the bot hands out."""

import re

from core_rules.text.cleaning import fold


def file_name(name: str, extension: str) -> str:
    """Plain ASCII, which is all that Discord's attachment links are known to take."""
    return f"{'-'.join(re.findall('[a-z0-9]+', fold(name)))[:60] or 'charsmith'}.{extension}"
