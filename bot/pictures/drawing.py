"""Drawing with typst, which runs in a process of its own so that the bot never holds its memory."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Literal

from bot.pictures.content import content
from bot.pictures.subject import Subject

_TYPESETTER = Path(__file__).with_name("typesetter.py")
_PATIENCE_SECONDS = 60
_USE_SYSTEM_FONTS = True
# A family that shows that each Debian package is there. For other scripts, typst finds a font by itself.
_FAMILY_OF_PACKAGE = {
    "fonts-noto-cjk": "Noto Serif CJK JP",
    "fonts-noto-color-emoji": "Noto Color Emoji",
    "fonts-noto-core": "Noto Serif Thai",
}


def draw_card(subject: Subject) -> bytes:
    """A PNG. What does not fit is left to the PDF, and the card says so. Blocks, so call it from a thread."""
    return _typeset(subject, "png")


def draw_pdf(subject: Subject) -> bytes:
    """The whole sheet on A4, running on if it must. Blocks, so call it from a thread."""
    return _typeset(subject, "pdf")


def missing_fonts() -> list[str]:
    """The Debian packages to install so that emoji and every common script are drawn."""
    import typst

    found = typst.Fonts(include_system_fonts=_USE_SYSTEM_FONTS).families()
    return [package for package, family in _FAMILY_OF_PACKAGE.items() if family not in found]


def _typeset(subject: Subject, kind: Literal["png", "pdf"]) -> bytes:
    sheet = content(subject, card=kind == "png")
    sheet["fonts"] = ["Libertinus Serif", *_FAMILY_OF_PACKAGE.values()]
    job = {"sheet": sheet, "format": kind, "system_fonts": _USE_SYSTEM_FONTS}
    # -P keeps this folder's modules from shadowing those that the typesetter imports.
    finished = subprocess.run(
        [sys.executable, "-P", _TYPESETTER],
        input=json.dumps(job).encode(),
        capture_output=True,
        timeout=_PATIENCE_SECONDS,
        check=False,
    )
    if finished.returncode:
        raise RuntimeError(f"typst ended with status {finished.returncode}: {finished.stderr[-2000:]!r}")
    return finished.stdout
