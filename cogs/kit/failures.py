"""The ways in which a request can fail, and what the user is told of each."""

import aiohttp
import discord

from bot.errors import StorageError

# OSError includes TimeoutError.
DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

TOO_LATE = 10062
ALREADY_ANSWERED = 40060
THREAD_CAPS = (160006, 160007)


def code_of(error: Exception) -> int | None:
    """Discord's own code for an error, if it came from Discord."""
    if isinstance(error, discord.HTTPException):
        return error.code
    return None


def apology(error: Exception, error_id: str, *, wrote: bool) -> str:
    """`wrote` says that a write committed or may have. Even then it may have changed nothing."""
    if isinstance(error, StorageError):
        cause = "The database is not taking requests just now."
    elif isinstance(error, DISCORD_FAILURES):
        cause = "A request to Discord failed."
    else:
        cause = "Something went wrong."
    if wrote:
        state = "Your change may have been saved, so check before you repeat it."
    else:
        state = "Nothing was changed, so it is safe to try again."
    return f"{cause} {state} If this keeps happening, tell the bot's host: error {error_id}."
