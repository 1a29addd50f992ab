"""The commands that a message names, as mentions that can be clicked."""

import re
from collections.abc import Mapping

from discord import ui

from cogs.kit.text import length
from cogs.kit.widgets import Screen
from core_rules.text.phrases import SLASH

_MOST_CHARACTERS = 4000
# Screens write a command as code, and plain text with SLASH. Users' text can do neither, since `plain`
# escapes its backticks. Escapes, blocks and other code are matched only so as to be passed over.
_PIECE = re.compile(
    rf"\\.|```.*?```|`/(?P<code>[^`\n]+)`|`[^`\n]*`|{SLASH}(?P<plain>[a-z]+(?: [a-z]+\b)?)", re.DOTALL
)


def mention_commands(screen: Screen, ids: Mapping[str, int]) -> Screen:
    """Change the screen's texts, as far as the message has room. Controls take no mentions."""
    texts = [item for item in screen.walk_children() if isinstance(item, ui.TextDisplay)]
    room = _MOST_CHARACTERS - sum(length(text.content) for text in texts)
    for text in texts:
        mentioned = with_mentions(text.content, ids, room)
        room -= length(mentioned) - length(text.content)
        text.content = mentioned
    return screen


def with_mentions(markdown: str, ids: Mapping[str, int], room: int) -> str:
    """`ids` has an id for each command's whole name. The text grows by at most `room`."""

    def replacement(found: re.Match[str]) -> str:
        nonlocal room
        words = (found["code"] or found["plain"] or "").split(" ")
        as_it_is = found[0].replace(SLASH, "/")
        size = 2 if " ".join(words[:2]) in ids else 1
        name, rest = " ".join(words[:size]), " ".join(words[size:])
        if name not in ids:
            return as_it_is
        mention = f"</{name}:{ids[name]}>"
        if rest:  # a mention has no place for options
            mention += f" `{rest}`" if found["code"] else f" {rest}"
        growth = length(mention) - length(found[0])
        if growth > room:
            return as_it_is
        room -= growth
        return mention

    if SLASH not in markdown and "`/" not in markdown:
        return markdown
    return _PIECE.sub(replacement, markdown)
