"""The smallest bot that does what a wizard click must: route it, store it durably, and show a panel."""

from functools import partial

import aiosqlite
import discord
from discord import ui

SCHEMA = """
    PRAGMA journal_mode=WAL;
    PRAGMA synchronous=FULL;
    CREATE TABLE drafts (id INTEGER PRIMARY KEY, clicks INTEGER NOT NULL);
    INSERT INTO drafts VALUES (1, 0);
"""


class Floor(discord.Client):
    def __init__(self, path):
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.path = path

    def prepare(self, components):
        """Say which panel the next click gets."""
        (self.build_panel,) = map(_builder, components)

    async def setup_hook(self):
        # Autocommit makes the write one statement, and one trip to aiosqlite's thread.
        self.db = await aiosqlite.connect(self.path, isolation_level=None)
        await self.db.executescript(SCHEMA)

    async def on_interaction(self, interaction):
        if interaction.data["custom_id"].split(":")[1] in ("nudge", "give_number"):
            await self.db.execute("UPDATE drafts SET clicks = clicks + 1 WHERE id = 1")
            view = ui.LayoutView(timeout=None).add_item(self.build_panel())
            view.stop()
            await interaction.response.edit_message(view=view)

    async def close(self):
        await self.db.close()
        await super().close()


def _builder(part):
    """A function that builds this component. All is worked out now, so a click pays only for discord.ui."""
    children = [_builder(child) for child in part.get("components", [])]
    match discord.ComponentType(part["type"]):
        case discord.ComponentType.container:
            return lambda: ui.Container(*[each() for each in children], accent_colour=part["accent_color"])
        case discord.ComponentType.action_row:
            return lambda: ui.ActionRow(*[each() for each in children], id=part.get("id"))
        case discord.ComponentType.text_display:
            return partial(ui.TextDisplay, part["content"])
        case discord.ComponentType.separator:
            return ui.Separator
        case discord.ComponentType.button:
            fields = {key: part[key] for key in ("label", "custom_id", "disabled")}
            return partial(ui.Button, style=discord.ButtonStyle(part["style"]), **fields)
        case discord.ComponentType.select:
            fields = {
                key: part[key] for key in ("id", "custom_id", "placeholder", "min_values", "max_values")
            }
            options = [partial(discord.SelectOption, **option) for option in part["options"]]
            return lambda: ui.Select(options=[each() for each in options], **fields)
    raise ValueError(f"The floor cannot build {part}")
