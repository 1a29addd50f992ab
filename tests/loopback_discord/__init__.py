"""A Discord on 127.0.0.1, for the real process to log in to.

SimCord replaces discord.py's HTTP layer, so it cannot show a fault of rate limits, uploads or deadlines.
Here SimCord's model of Discord sits behind real sockets and a real clock, and all of discord.py runs.
"""

from tests.loopback_discord.server import TOKEN, loopback_discord
from tests.loopback_discord.world import APPLICATION_ID

__all__ = ["APPLICATION_ID", "TOKEN", "loopback_discord"]
