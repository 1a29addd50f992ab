"""Finding typed words in a text."""

import re
from collections.abc import Callable

from core_rules.text.cleaning import name_key


def word_starts(typed: str) -> Callable[[str], bool]:
    """A test of whether each typed word starts a word of a text, in any order."""
    starts = [re.compile(rf"(?<!\w){re.escape(word)}") for word in dict.fromkeys(name_key(typed).split())]

    def has_them_all(text: str) -> bool:
        folded = name_key(text)
        return all(start.search(folded) for start in starts)

    return has_them_all
