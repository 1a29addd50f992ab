"""Drawing with typst. It keeps the memory that it has used, up to 150 MB a sheet, so it runs in a child."""

import asyncio
import json
import operator
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, cast

from bot.fairness.child_process import ImportedByTheChild, in_a_child
from bot.pictures.content import content
from bot.pictures.subject import Subject

_TEMPLATE = Path(__file__).with_name("sheet.typ")
# The template's card is 400 points wide, which makes 1,000 pixels. One of two columns has 1,950.
_CARD_PPI = 180
_USE_SYSTEM_FONTS = True
# A family that shows that each Debian package is there. For other scripts, typst finds a font by itself.
_FAMILY_OF_PACKAGE = {
    "fonts-noto-cjk": "Noto Serif CJK JP",
    "fonts-noto-color-emoji": "Noto Color Emoji",
    "fonts-noto-core": "Noto Serif Thai",
}


async def draw_card(subject: Subject) -> bytes:
    """A PNG. What does not fit is left to the PDF, and the card says so."""
    return await _typeset(subject, "png")


async def draw_pdf(subject: Subject) -> bytes:
    """The whole sheet on A4, running on if it must."""
    return await _typeset(subject, "pdf")


def missing_fonts() -> list[str]:
    """The Debian packages to install so that emoji and every common script are drawn."""
    import typst  # only the doctor asks, and loading it would take 7 MB of the running bot

    found = typst.Fonts(include_system_fonts=_USE_SYSTEM_FONTS).families()
    return [package for package, family in _FAMILY_OF_PACKAGE.items() if family not in found]


async def _typeset(subject: Subject, kind: Literal["png", "pdf"]) -> bytes:
    sheet = await asyncio.to_thread(content, subject, card=kind == "png")
    sheet["fonts"] = ["Libertinus Serif", *_FAMILY_OF_PACKAGE.values()]
    sheet["portrait"] = list(subject.portrait or b"")
    job = partial(
        operator.call,
        cast(Callable[..., bytes], ImportedByTheChild("typst:compile")),
        str(_TEMPLATE),
        ignore_system_fonts=not _USE_SYSTEM_FONTS,
        format=kind,
        ppi=_CARD_PPI,
        sys_inputs={"sheet": json.dumps(sheet)},
    )
    return await in_a_child(job)
