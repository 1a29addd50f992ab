"""The application. `create_bot` and `Settings` are stable; the rest is internal."""

from typing import TYPE_CHECKING

from bot.settings import Settings

if TYPE_CHECKING:
    from bot.gateway.client import Charsmith

__all__ = ["Settings", "create_bot"]


def create_bot(settings: Settings | None = None) -> "Charsmith":
    """The real client. It needs no token, and migrates the database and syncs commands as it starts."""
    from bot.gateway.client import (
        Charsmith,  # here, so that offline commands start without loading discord.py
    )

    return Charsmith(settings or Settings())
