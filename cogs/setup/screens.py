"""The /setup panel."""

from typing import Any

import discord
from discord import ui

from bot.records.stored import GRACE_DAYS
from bot.usecases.server.server_setup import Setup
from cogs.kit.routes import Route
from cogs.kit.widgets import (
    AMBER,
    MENU_SIZE,
    SECONDARY,
    SUCCESS,
    Screen,
    button,
    menu,
    option,
    row,
    separator,
)

ASK_EACH_TIME = "-"
_SILENT_ROLE = (
    "⚠️ Discord does not let the bot ping this role. When a character waits for approval, it pings the GMs "
    "who have lately used `/roster` or another GM command.\n-# To ping the whole role, turn on "
    "**Allow anyone to @\u200bmention this role** in Server Settings → Roles."
)


def setup_screen(setup: Setup, role_is_silent: bool) -> Screen:
    server, offered = setup.server, {game.id for game in setup.offered}
    role: ui.RoleSelect[Any] = ui.RoleSelect(
        custom_id=Route.SETUP_ROLE(),
        placeholder="No GM role",
        min_values=0,
        default_values=_picked(server.gm_role_id),
    )
    channel: ui.ChannelSelect[Any] = ui.ChannelSelect(
        custom_id=Route.SETUP_LOG(),
        placeholder="No log channel",
        min_values=0,
        channel_types=[discord.ChannelType.text],
        default_values=_picked(server.log_channel_id),
    )
    games = [option(game.name, game.id, chosen=game.id in offered) for game in setup.installed]
    defaults = [option("Ask each time", ASK_EACH_TIME, chosen=server.default_game not in offered)]
    defaults += [option(game.name, game.id, chosen=game.id == server.default_game) for game in setup.offered]
    return Screen(
        "## Server setup\n-# Each change is saved at once.",
        separator(),
        "**GM role**\n-# Anyone with Manage Server is a GM too.",
        row(role),
        _SILENT_ROLE if role_is_silent else None,
        "**Games offered**",
        menu(Route.SETUP_GAMES(), "Games…", games, most=MENU_SIZE),
        "**Default game** for `/newchar`",
        menu(Route.SETUP_DEFAULT(), "Default game…", defaults),
        "**Log channel**\n-# Gets a line for each creation, award, purchase and correction.",
        row(channel),
        separator(),
        _switch("Players see each other's sheets", Route.SETUP_SHARING, server.share_sheets),
        _switch("New characters need approval", Route.SETUP_APPROVAL, server.need_approval),
    )


def add_bot_screen(invite_link: str) -> Screen:
    """For a server that installed the commands without the bot user."""
    return Screen(
        "### Add the bot to this server",
        "Only Charsmith's commands are installed here. Without its bot, `/newchar` opens no thread, no log "
        f"or notice is posted, and all characters are erased after {GRACE_DAYS} days with no use.",
        "Adding it keeps everything that you have.",
        row(ui.Button(label="Add the bot", url=invite_link)),
        colour=AMBER,
    )


def _picked(snowflake: int | None) -> list[discord.Object]:
    return [discord.Object(snowflake)] if snowflake else []


def _switch(title: str, route: Route, on: bool) -> ui.Section[Any]:
    toggle = button("Turn off" if on else "Turn on", route(not on), SECONDARY if on else SUCCESS)
    return ui.Section(f"{title}: **{'yes' if on else 'no'}**", accessory=toggle)
