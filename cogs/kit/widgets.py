"""The parts that screens are made of."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import discord
from discord import ButtonStyle, SelectOption, ui

from cogs.kit.routes import Route, made_unique
from cogs.kit.text import MESSAGE_ROOM, clip, fit, length, plain, text_pages, with_lists_closed

Part = ui.Item[Any] | str | None

BLUE, GREEN, AMBER, RED = 0x5865F2, 0x3BA55D, 0xF0B232, 0xED4245
PRIMARY, SECONDARY = ButtonStyle.primary, ButtonStyle.secondary
SUCCESS, DANGER = ButtonStyle.success, ButtonStyle.danger
MENU_SIZE = 25
PORTRAIT = "portrait.webp"


class Screen(ui.LayoutView):
    """One message. Strings are Markdown, and empty parts are left out."""

    def __init__(self, *parts: Part, colour: int = BLUE, files: Mapping[str, bytes] | None = None) -> None:
        super().__init__(timeout=None)
        self.files = files or {}
        self.keeps_files = False
        """It redraws a posted message, whose files stay as they are."""
        self._container: ui.Container[Any] = ui.Container(*_items(parts), accent_colour=colour)
        self.add_item(self._container)
        self._make_ids_unique()
        # discord.py keeps no stopped view in memory; clicks are routed by custom id instead.
        self.stop()

    def add_portrait(self, thumbnail: bytes | None, lines: int) -> None:
        """Put a picture beside the first few lines. The rest keep a phone's whole width."""
        if thumbnail is None:
            return
        text, *parts = self._container.children
        assert isinstance(text, ui.TextDisplay)
        every_line = text.content.split("\n")
        picture: ui.Thumbnail[Any] = ui.Thumbnail(f"attachment://{PORTRAIT}", description="Portrait")
        top: ui.Section[Any] = ui.Section("\n".join(every_line[:lines]), accessory=picture)
        self._container.clear_items()
        for part in _items([top, "\n".join(every_line[lines:]), *parts]):
            self._container.add_item(part)
        self.files = {**self.files, PORTRAIT: thumbnail}

    def _make_ids_unique(self) -> None:
        seen: set[str] = set()
        for item in self.walk_children():
            if isinstance(item, (ui.Button, ui.Select)) and item.custom_id:
                if item.custom_id in seen:
                    item.custom_id = made_unique(item.custom_id, len(seen))
                seen.add(item.custom_id)

    def dismantle(self) -> None:
        """Free a screen that has been sent. Its parts point at each other, which would keep them alive."""
        for item in [*self.walk_children(), self]:
            if isinstance(item, (ui.Container, ui.ActionRow, ui.Section, Screen)):
                item.clear_items()
        self.files = {}

    def uploads(self) -> list[discord.File]:
        """The screen's files, fresh for each try: discord.py closes what it has sent."""
        return [discord.File(io.BytesIO(data), name) for name, data in self.files.items()]


def _items(parts: Iterable[Part]) -> list[ui.Item[Any]]:
    """The parts as components, with neighbouring strings joined into one text."""
    merged: list[ui.Item[Any] | str] = []
    for part in parts:
        if part is None or (isinstance(part, str) and not part.strip()):
            continue
        if isinstance(part, str) and merged and isinstance(merged[-1], str):
            merged[-1] += f"\n{part}"
        else:
            merged.append(part)
    items: list[ui.Item[Any]] = []
    for each in merged:
        if isinstance(each, str):
            items.append(ui.TextDisplay(with_lists_closed(each)))
        else:
            items.append(each)
    return items


def button(
    label: str, custom_id: str, style: ButtonStyle = SECONDARY, *, enabled: bool = True
) -> ui.Button[Any]:
    """A button whose label is cut to fit."""
    return ui.Button(label=clip(label, 80), custom_id=custom_id, style=style, disabled=not enabled)


def row(*items: ui.Item[Any] | None) -> ui.ActionRow[Any] | None:
    """A row of the items that are present, or None if none is."""
    present = [item for item in items if item is not None]
    if not present:
        return None
    return ui.ActionRow(*present)


def option(label: str, value: int | str, description: str = "", *, chosen: bool = False) -> SelectOption:
    """One choice in a menu, with its texts cut to fit."""
    return SelectOption(
        label=clip(label, 100), value=str(value), description=clip(description, 100) or None, default=chosen
    )


def menu(
    custom_id: str,
    placeholder: str,
    options: Sequence[SelectOption],
    *,
    most: int = 1,
    least: int = 1,
) -> ui.ActionRow[Any] | None:
    """A row with a menu that takes from `least` to `most` picks, or None if there is nothing to pick."""
    if not options:
        return None
    return row(
        ui.Select(
            custom_id=custom_id,
            placeholder=clip(placeholder, 150),
            options=list(options),
            min_values=least,
            max_values=min(most, len(options)),
        )
    )


def pager(
    route: Route, *arguments: int | str, page: int, pages: int, counted: bool = True, brief: bool = False
) -> ui.ActionRow[Any] | None:
    """Buttons that call the route with the page as its last argument. Unless `counted`, more may follow.

    A `brief` one has only the two arrows, for a screen whose text says which page it is.
    """
    if pages < 2:
        return None
    last = pages - 1
    earlier = button("‹", route(*arguments, page - 1), enabled=page > 0)
    later = button("›", route(*arguments, page + 1), enabled=page < last)
    if brief:
        return row(earlier, later)
    place = f"{page + 1} of {pages}" if counted else f"Page {page + 1}"
    buttons = [earlier, button(place, route(*arguments, page), enabled=False), later]
    if counted and pages > 4:
        buttons.insert(0, button("«", route(*arguments, 0), enabled=page > 0))
        buttons.append(button("»", route(*arguments, last), enabled=page < last))
    return row(*buttons)


def field(
    key: str,
    label: str,
    value: str = "",
    *,
    most: int,
    hint: str = "",
    long: bool = False,
    required: bool = False,
    example: str = "",
) -> ui.Label[Any]:
    """A text box for a form. What is typed arrives under `key` in `Exchange.typed`."""
    style = discord.TextStyle.paragraph if long else discord.TextStyle.short
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=key,
        style=style,
        default=value or None,
        placeholder=clip(example, 100) or None,
        max_length=most,
        required=required,
    )
    return ui.Label(text=clip(label, 45), description=clip(hint, 100) or None, component=box)


def separator() -> ui.Separator[Any]:
    return ui.Separator()


def attached(name: str) -> ui.File[Any]:
    """Shows one of a screen's files. Discord hides a file that no part refers to."""
    return ui.File(f"attachment://{name}")


def done(*lines: str) -> Screen:
    """A green message that reports success."""
    return Screen(fit(lines, MESSAGE_ROOM), colour=GREEN)


def download(text: str, name: str, data: bytes) -> Screen:
    """A message with one file."""
    return Screen(text, attached(name), files={name: data})


def confirmation(
    lines: Sequence[str], custom_id: str, *, style: ButtonStyle = DANGER, above: Part = None
) -> Screen:
    """A question with Confirm, which sends `custom_id`, and Cancel. `above` goes over those buttons."""
    buttons = row(button("Confirm", custom_id, style), button("Cancel", Route.DISMISS()))
    return Screen(fit(lines, MESSAGE_ROOM), above, buttons, colour=AMBER)


def messages(lines: Iterable[str], last: Part | list[Part] = None, colour: int = GREEN) -> list[Screen]:
    """Lines of any number, over as many messages as they need."""
    *earlier, final = text_pages(lines, MESSAGE_ROOM - 10)
    controls = last if isinstance(last, list) else [last]
    return [*(Screen(page, colour=colour) for page in earlier), Screen(final, *controls, colour=colour)]


def refusal(reasons: Sequence[str], *extra: Part) -> Screen:
    """Plain-text reasons. When they do not all fit, the whole list is attached."""
    lines = [plain(reason) for reason in reasons]
    if len(lines) > 1:
        lines = [f"- {line}" for line in lines]
    text = "\n".join(lines)
    if length(text) <= MESSAGE_ROOM:
        return Screen(text, *extra, colour=RED)
    shortened = fit(lines, MESSAGE_ROOM // 2, where=" in this file")
    return Screen(
        shortened,
        attached("problems.txt"),
        *extra,
        colour=RED,
        files={"problems.txt": "\n".join(reasons).encode()},
    )
