"""The ways in which a call to Discord can fail."""

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
