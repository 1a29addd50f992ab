"""Running typst. It is imported on first use, so that a bot that draws nothing never loads it."""

import json
from functools import cache
from importlib.resources import files
from threading import Lock
from typing import TYPE_CHECKING, Literal

from bot.pictures.content import content
from bot.pictures.subject import Subject

if TYPE_CHECKING:
    import typst

# The template's card is 400 points wide, which makes 1,000 pixels.
_CARD_PPI = 180
_FAMILY_OF_PACKAGE = {"fonts-noto-cjk": "Noto Serif CJK JP", "fonts-noto-color-emoji": "Noto Color Emoji"}
_scanning = Lock()


def draw_card(subject: Subject) -> bytes:
    """A PNG. What does not fit is left to the PDF, and the card says so. Safe to call from any thread."""
    return _compile(subject, "png")


def draw_pdf(subject: Subject) -> bytes:
    """The whole sheet on A4, running on if it must. Safe to call from any thread."""
    return _compile(subject, "pdf")


def missing_fonts() -> list[str]:
    """The Debian packages to install so that CJK text and emoji are drawn."""
    found = _fonts().families()
    return [package for package, family in _FAMILY_OF_PACKAGE.items() if family not in found]


def _compile(subject: Subject, kind: Literal["png", "pdf"]) -> bytes:
    import typst

    data = content(subject, card=kind == "png")
    data["fonts"] = ["Libertinus Serif", *_FAMILY_OF_PACKAGE.values()]
    return typst.compile(
        files(__package__).joinpath("sheet.typ").read_bytes(),
        font_paths=_fonts(),
        format=kind,
        ppi=_CARD_PPI,
        sys_inputs={"sheet": json.dumps(data)},
    )


def _fonts() -> "typst.Fonts":
    with _scanning:
        return _scan_fonts()


@cache
def _scan_fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts()
