"""Recognising a copy of the bot's own sheet or wizard panel.

These patterns follow the screens' wording. Tests paste the real screens back in to keep the two together.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto

from core_rules.creation.typed_scores.vocabulary import bare


class Screen(Enum):
    SHEET = auto()
    PANEL = auto()


# How a sheet marks what was bought or adjusted in play: "▲2", "◆+1 Scale".
PLAY_MARK = re.compile(r"[▲◆][+-]?\d+(?: scale\b)?", re.IGNORECASE)

_LAST_LINE_OF_THE_HEAD = {
    Screen.SHEET: re.compile(r"^xp \S+ in hand · \S+ earned"),
    Screen.PANEL: re.compile(r" · step \d+ of \d+: "),
}
_WARNING_SIGNS = ("⚠", "⛔")
_BAR_CELLS = ("█", "░")


def recognise(lines: Sequence[str]) -> tuple[Screen | None, set[int]]:
    """The screen that the lines were copied from, if any, and the indexes of those that set no score."""
    texts = [bare(line) for line in lines]
    screen, head_length = _find_head(texts)
    skipped = set(range(head_length))
    for index, text in enumerate(texts):
        # A warning quotes a score that was wrong, and a sentence gives a price or a description.
        if text.startswith(_WARNING_SIGNS) or (screen and _is_a_sentence(text)):
            skipped.add(index)
        if screen is Screen.SHEET and index >= head_length and text.lstrip("# ") == "notes":
            skipped.update(range(index, len(texts)))
            break
    return screen, skipped


def _find_head(texts: Sequence[str]) -> tuple[Screen | None, int]:
    """A head holds a name, a description and trackers, any of which can look like a score."""
    for index, text in enumerate(texts):
        for screen, pattern in _LAST_LINE_OF_THE_HEAD.items():
            if pattern.search(text):
                return screen, index + 1
    return None, 0


def _is_a_sentence(text: str) -> bool:
    return text.endswith(".") and not text.startswith(_BAR_CELLS)
