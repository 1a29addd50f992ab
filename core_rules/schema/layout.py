"""How a game lays out its sheet. Nothing here changes a number or a verdict."""

import re
from enum import StrEnum, auto
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StringConstraints

from core_rules import limits
from core_rules.schema.fields import Description, Id, Ids, Model, Name, one_or_several, short_for
from core_rules.schema.keys import WORDING
from core_rules.text.cleaning import snake_case

IN_BRACES = re.compile(r"\{(\w*)\}")


class Everything(StrEnum):
    """The words that stand for all that a character has of one kind."""

    DERIVED = auto()
    COUNTERS = auto()
    ACTIONS = auto()
    FEATURES = auto()
    MONEY = auto()
    EQUIPPED = auto()
    BELONGINGS = auto()


def _as_dotted_id(value: object) -> object:
    """A formula's counters.rage keeps its dot."""
    if isinstance(value, str):
        return ".".join(map(snake_case, value.split(".")))
    return value


_Shown = Annotated[
    str, StringConstraints(min_length=1, max_length=2 * limits.NAME), BeforeValidator(_as_dotted_id)
]
_Several = Annotated[tuple[_Shown, ...], Field(max_length=limits.STATS), one_or_several(_Shown), WORDING]


class _Titled(Model):
    name: Annotated[Name, WORDING]

    @property
    def identity(self) -> str:
        return self.name


class SheetSection(_Titled):
    """What stands under one heading."""

    shows: _Several = ()
    """Ids, in order. That of a step, group or tag stands for all in it. Defaults to the section's name."""
    bars: Annotated[bool, WORDING] = True
    """If false, scores are plain numbers."""
    untaken: Annotated[bool, WORDING] = True
    """If false, it leaves off what is derived from entries that are not taken."""
    descriptions: Annotated[bool, WORDING] = True
    """If false, entries are only names, however few."""
    repeats: Annotated[bool, WORDING] = False
    """What it shows keeps its place elsewhere too. A brief page may cut it short, and pictures skip it."""

    @classmethod
    def _with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        return {"shows": snake_case(str(data.get("name", "")))} | data


class SheetPage(_Titled):
    sections: Annotated[
        tuple[Annotated[SheetSection, short_for("name", SheetSection)], ...],
        Field(max_length=limits.SHEET_SECTIONS),
        WORDING,
    ] = ()
    choices: Annotated[bool, WORDING] = False
    """The character's choices head this page, and not the first."""


class Layout(Model):
    hide: _Several = ()
    """What the sheet leaves off. Explain still has it, unless there are `facts`."""
    beside: Annotated[dict[Id, Ids], Field(max_length=limits.STATS), WORDING] = {}
    """The derived stats that stand in brackets beside a stat or, with `each`, those of a step."""
    headline: Annotated[Description, WORDING] = ""
    """A line under the name, such as "{species} {class} {level}"."""
    brief: Annotated[bool, WORDING] = False
    """The first page is fitted to a phone, and its less used controls wait behind More."""
    short: Annotated[dict[Id, Name], Field(max_length=limits.STATS), WORDING] = {}
    """What a brief page calls a number or a counter when room is tight."""
    facts: _Several = ()
    """If any, a thing that has a description is shown with only these of its facts."""
    pages: Annotated[tuple[SheetPage, ...], Field(max_length=limits.SHEET_PAGES), WORDING] = ()
    """Whatever no section shows comes at the end of the last page."""
