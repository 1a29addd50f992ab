"""Sharing a page's controls between its front and what waits behind More."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from discord import ui

from cogs.kit import routes
from cogs.kit.picks import SPARE_ROW
from cogs.kit.routes import Route
from cogs.kit.widgets import Part, Screen, button, row

MOST_CONTROLS = 9
# In letters: what a phone has room for in a row of buttons, and what each button takes beside its label.
_ROW_WIDTH, _BUTTON_PADDING = 38, 6

Row = ui.ActionRow[Any]


@dataclass(frozen=True)
class Page:
    """The controls of one row belong together, and are never parted."""

    character_id: int
    top: Sequence[Part]
    """All that stands above the controls."""
    controls: Sequence[Part]
    """The most needed first. Those that there is no room for go behind More."""
    pinned: Sequence[Part]
    """These stay in front, under the other controls."""
    extras: Iterable[Part]
    """Always behind More. A generator is run only if More is open."""
    navigation: Part
    colour: int

    def screen(self, more: int = 0, keeping: Route | None = None) -> Screen:
        """The page after `more` presses of More, or else the side of it that has a control for `keeping`."""
        taken = _count(_rows([*self.top, *self.pinned, self.navigation]))
        front, waiting = _split(_rows(self.controls), MOST_CONTROLS - taken - 1)
        sides = [front]
        if more > 0 or keeping:
            sides += self._sides_behind(waiting)
        if keeping:
            more = next((place for place, rows in enumerate(sides) if _calls(rows, keeping)), 0)
        more = min(max(more, 0), len(sides) - 1)
        further = button("More", Route.WIZARD(self.character_id, 0, more + 1))
        if more:
            less = button("Less", Route.WIZARD(self.character_id, 0))
            last = row(less, further if more < len(sides) - 1 else None)
            return Screen(*self.top, *_packed(sides[more]), last, colour=self.colour)
        rows = _packed(front)
        if rows and taken + _count(front) + 1 == MOST_CONTROLS:
            rows[-1].id = SPARE_ROW
        rows += _packed(_rows([*self.pinned, row(further) if self.extras else None]))
        return Screen(*self.top, *rows, self.navigation, colour=self.colour)

    def _sides_behind(self, waiting: list[Row]) -> Iterator[list[Row]]:
        """The rows that each press of More shows."""
        waiting = waiting + _rows(self.extras)
        room = MOST_CONTROLS - _count(_rows(self.top)) - 1  # for Less
        while waiting:
            side, waiting = _split(waiting, room if _count(waiting) <= room else room - 1)
            yield side


def button_ids(part: Part) -> list[str]:
    """The custom id of each button in a row."""
    controls = part.children if isinstance(part, ui.ActionRow) else []
    return [str(control.custom_id) for control in controls if isinstance(control, ui.Button)]


def _rows(parts: Iterable[Part]) -> list[Row]:
    return [part for part in parts if isinstance(part, ui.ActionRow)]


def _count(rows: Iterable[Row]) -> int:
    return sum(len(each.children) for each in rows)


def _split(rows: Iterable[Row], room: int) -> tuple[list[Row], list[Row]]:
    """The rows that there is room for, and the rest."""
    shown, waiting = [], []
    for each in rows:
        if len(each.children) <= room:
            shown.append(each)
            room -= len(each.children)
        else:
            waiting.append(each)
    return shown, waiting


def _calls(rows: Iterable[Row], route: Route) -> bool:
    return any(routes.parse(custom_id)[0] == route for each in rows for custom_id in button_ids(each))


def _packed(rows: Iterable[Row]) -> list[Row]:
    """Neighbouring rows of buttons are joined while a phone can show them side by side."""
    packed: list[Row] = []
    for each in rows:
        if packed and _width(packed[-1]) + _width(each) <= _ROW_WIDTH:
            packed[-1] = ui.ActionRow(*packed[-1].children, *each.children)
        else:
            packed.append(each)
    return packed


def _width(controls: Row) -> int:
    width = 0
    for control in controls.children:
        width += len(control.label or "") + _BUTTON_PADDING if isinstance(control, ui.Button) else _ROW_WIDTH
    return width
