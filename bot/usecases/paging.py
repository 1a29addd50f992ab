"""One menu's worth of a server's characters, however many it has."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.records.stored import Character

PAGE_SIZE = 25

Stretch = Callable[[int, int], list[Character]]
"""Reads part of a list, given how many to skip and the most to give."""


@dataclass(frozen=True)
class Page:
    characters: list[Character]
    number: int
    """From 0."""
    more: bool
    """Whether a page follows. Counting them all would cost more as the server grows."""


def page_of_characters(stretch: Stretch, number: int) -> Page:
    """The page that was asked for or, if the list has shrunk since, the one before it or else the first."""
    for tried in sorted({max(number, 0), max(number - 1, 0), 0}, reverse=True):
        found = stretch(tried * PAGE_SIZE, PAGE_SIZE + 1)
        if found:
            return Page(found[:PAGE_SIZE], tried, len(found) > PAGE_SIZE)
    return Page([], 0, more=False)
