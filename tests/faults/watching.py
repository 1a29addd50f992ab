"""What people were shown, and holding the bot's work back while they wait."""

import asyncio
import logging
import re

import simcord

from tests.table import Panel, as_typed


def send_command(person, name, /, **options):
    """A command straight from the gateway, without waiting for the bot."""
    options = as_typed(name, options)
    env, (name, *sub) = person.table.env, name.split()
    kinds = {str: 3, int: 4, bool: 5}
    given = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
    given = [{"name": sub[0], "type": 1, "options": given}] if sub else given
    record, payload = simcord.interactions.base_payload(
        env.backend,
        type=2,
        channel_id=person.channel.id,
        guild_id=person.table.guild.id,
        user_id=person.id,
        data={"id": "1", "name": name, "type": 1, "options": given},
    )
    env.backend.emit("INTERACTION_CREATE", payload)
    return simcord.InteractionResult(env, record)


def screens(person, result):
    """Every message that answered an interaction."""
    messages = filter(None, [result.response, *result.followups])
    return [Panel(person, each.channel_id, each.id, result) for each in messages]


def said_publicly(table):
    return [Panel(table.bob, table.channel.id, each.id).text for each in table.channel.history()]


def shown_error_ids(text):
    return re.findall(r"error ([0-9a-f]{8})\b", text)


def logged_error_ids(caplog):
    errors = [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR]
    return [re.fullmatch(r"Error ([0-9a-f]{8}) in .+", message)[1] for message in errors]


class Gate:
    """Holds use cases at the database's door. SimCord's clock can move while they wait."""

    def __init__(self, table, holds=lambda actor: True):
        self.env, self.opened, self.waiting = table.env, asyncio.Event(), 0
        run = table.app.run

        async def held(actor, *args, **kwargs):
            if holds(actor) and not self.opened.is_set():
                self.waiting += 1
                await self.env.external_wait(self.opened.wait(), reason="a slow database")
            return await run(actor, *args, **kwargs)

        table.app.run = held

    async def open(self):
        self.opened.set()
        await self.env.settle()
