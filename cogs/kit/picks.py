"""A menu keeps its pick until its message is edited, and until then the same pick sends nothing."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import discord
from discord import ui

from cogs.kit.routes import made_unique
from cogs.kit.widgets import PORTRAIT, PRIMARY, Part, Screen, button, row

# A button whose id is a menu's with this ending stands for what is ticked in that menu.
_STANDS_FOR_PICK = made_unique("", "pick")
# The id of a row that gives way to that button, on a screen with no room for one more control.
SPARE_ROW = 99
# Above the numbers that Discord gives to the components of a message.
_menu_numbers = count(100)


def menus_in(components: Iterable[discord.Component]) -> Iterator[discord.SelectMenu]:
    """Every menu of a posted message."""
    for component in components:
        if isinstance(component, discord.SelectMenu):
            yield component
        elif isinstance(component, (discord.Container, discord.ActionRow)):
            yield from menus_in(component.children)


def menu_used(interaction: discord.Interaction[Any]) -> discord.SelectMenu | None:
    """The menu that was picked from, or that the pressed button stands for, as it was posted."""
    if interaction.message is None or interaction.custom_id is None:
        return None
    for menu in menus_in(interaction.message.components):
        if menu.custom_id == interaction.custom_id.removesuffix(_STANDS_FOR_PICK):
            return menu
    return None


def is_pick(interaction: discord.Interaction[Any]) -> bool:
    menu = menu_used(interaction)
    return menu is not None and menu.custom_id == interaction.custom_id


def renumber_menus(screen: Screen) -> None:
    """The demo's page keeps a pick by its menu's number, even through an edit."""
    for item in screen.walk_children():
        if isinstance(item, (ui.Select, ui.RoleSelect, ui.ChannelSelect)):
            item.id = next(_menu_numbers)


def as_posted(message: discord.Message) -> Screen:
    """The screen that a message shows."""
    container = _container_of(message)
    return _redrawn(container, container.children)


def with_button_for_pick(message: discord.Message, menu_id: str, picked: list[str], label: str) -> Screen:
    """The screen with the pick ticked, and under its menu a button that sends the pick again."""
    container = _container_of(message)
    button_ids = [each.custom_id for each in container.walk_children() if isinstance(each, ui.Button)]
    parts: list[Part] = []
    for part in container.children:
        control = part.children[0] if isinstance(part, ui.ActionRow) else None
        if isinstance(control, ui.Button) and str(control.custom_id).endswith(_STANDS_FOR_PICK):
            continue  # it stood for an earlier pick
        if part.id == SPARE_ROW and getattr(control, "custom_id", None) != menu_id:
            continue
        parts.append(part)
        if not isinstance(control, ui.Select):
            continue
        if control.custom_id == menu_id:
            _tick(control, picked)
            parts.append(row(button(label, menu_id + _STANDS_FOR_PICK, PRIMARY)))
        elif control.custom_id + _STANDS_FOR_PICK in button_ids:
            _tick(control, [])
    return _redrawn(container, parts)


def _redrawn(container: ui.Container[Any], parts: Iterable[Part]) -> Screen:
    screen = Screen(*parts, colour=int(container.accent_colour or 0))
    for item in screen.walk_children():
        if isinstance(item, ui.Thumbnail):
            item.media = f"attachment://{PORTRAIT}"  # as posted it is a link, which expires
            screen.keeps_files = True
    return screen


def _tick(menu: ui.Select[Any], values: list[str]) -> None:
    for option in menu.options:
        option.default = option.value in values


def _container_of(message: discord.Message) -> ui.Container[Any]:
    (container,) = ui.LayoutView.from_message(message, timeout=None).children
    assert isinstance(container, ui.Container)
    return container
