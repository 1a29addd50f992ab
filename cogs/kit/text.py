"""Making text safe for Discord, and making it fit."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from core_rules.text.phrases import SLASH

T = TypeVar("T")

MESSAGE_ROOM = 3990  # Discord's 4,000, less what with_lists_closed adds
_TOO_LITTLE_ROOM = 80

_MARKUP = re.compile(r"[\\*_~|`\[\]<]|&(?=#?\w+;)|(?:^|(?<=^ ))[#>+=-]", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^( *\d+)([.)])(?!\S)", re.MULTILINE)
# A zero-width space here stops a mention, a link, an invite, an :emoji: or small print from forming,
# and keeps a heading from dropping the # that it ends on.
_JOINTS = re.compile(r"(?<=@)|(?<=:)(?=//|\w+:)|(?<=\w\.)(?=[^\W\d]{2})|(?<=-)(?=#)|(?<=#)$")
_SHORT_PIECE = re.compile(r".{1,800}(?: |$)|.{800}")  # ends at a space where there is one
_COMMAND = re.compile(r"(?<!\S)/(?=[a-z])")
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_LAST_BULLET = re.compile(r"^- .*\n(?!- |\n)", re.MULTILINE)


@lru_cache(maxsize=512)  # every click writes the same names and descriptions again
def plain(text: str) -> str:
    """Text that shows as it was typed: it never formats, links or pings."""
    escaped = _MARKUP.sub(lambda found: "\\" + found[0], _INDENT.sub(" ", text))
    return _JOINTS.sub("\u200b", _LIST_NUMBER.sub(r"\1\\\2", escaped))


def with_commands(text: str) -> str:
    """A game's own words, with the commands that they name marked to be clickable. Not for players' text."""
    return _COMMAND.sub(SLASH, text)


def prose(text: str) -> str:
    """A game's own words as `plain` text, `with_commands`."""
    return plain(with_commands(text))


def bold(text: str) -> str:
    """`plain` text, in bold."""
    return f"**{plain(text)}**"


def with_lists_closed(text: str) -> str:
    """Without a blank line after a list, what follows is drawn as part of its last item."""
    return _LAST_BULLET.sub("\\g<0>\n", text)


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways that Discord is said to count."""
    if text.isascii():
        return len(text)
    return len(text.encode("utf-16")) // 2 - 1  # less its byte-order mark


def clip(text: str, most: int) -> str:
    """The text, cut short with an ellipsis if its `length` is over `most`."""
    if len(text) * 2 <= most or length(text) <= most:  # no character is more than two units
        return text
    return text.encode("utf-16-le")[: (most - 1) * 2].decode("utf-16-le", "ignore") + "…"


def fit(lines: Sequence[str], room: int, joint: str = "\n", where: str = "") -> str:
    """As many lines as there is room for, and a count of the rest."""
    whole = joint.join(lines)
    if length(whole) <= room:
        return whole
    room -= length(f"{joint}…and {len(lines)} more{where}")
    kept = paginate([clip(line, room) for line in lines], room, cost=lambda line: length(line + joint))[0]
    left_out = len(lines) - len(kept)
    if left_out:
        kept.append(f"…and {left_out} more{where}")
    return joint.join(kept)


def paginate(items: Iterable[T], room: int, cost: Callable[[T], int], most: int = 1000) -> list[list[T]]:
    """The items in order, on at least one page. A page holds `most` items, or what fits in `room`."""
    pages: list[list[T]] = [[]]
    used = 0
    for item in items:
        if pages[-1] and (used + cost(item) > room or len(pages[-1]) >= most):
            pages.append([])
            used = 0
        pages[-1].append(item)
        used += cost(item)
    return pages


def text_pages(lines: Iterable[str], room: int, most: int = 1000) -> list[str]:
    """Lines joined into pages of at most `room` characters and `most` lines."""
    return ["\n".join(page) for page in paginate(lines, room, lambda line: length(line) + 1, most)]


def plain_lines(text: str) -> list[str]:
    """Text of any length as safe lines, each short enough to page."""
    pieces: list[str] = []
    for line in text.split("\n"):
        pieces += _SHORT_PIECE.findall(line) or [""]
    return [plain(piece) for piece in pieces]


def page_of(pages: Sequence[T], wanted: int) -> tuple[T, int]:
    """A page and its index. A button may ask for one that no longer exists."""
    index = min(max(wanted, 0), len(pages) - 1)
    return pages[index], index


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """The items in runs of `size`. No items make one empty run."""
    return [items[start : start + size] for start in range(0, len(items), size)] or [items]


class Room:
    """Shares a message's characters between its parts, the most important first."""

    def __init__(self) -> None:
        self.left = MESSAGE_ROOM - 50  # for the line breaks between parts

    def take(self, text: str) -> str:
        """Use room for text that must be shown whole."""
        self.left -= length(text)
        return text

    def fit(self, lines: Sequence[str], most: int, joint: str = "\n", where: str = "") -> str:
        """Use up to `most` characters for as many lines as fit. With almost no room, show none."""
        room = min(most, self.left)
        if room <= _TOO_LITTLE_ROOM:
            return ""
        return self.take(fit(lines, room, joint, where))
