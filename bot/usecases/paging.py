"""One menu's worth of a stored list, however long it is."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

T = TypeVar("T")

PAGE_SIZE = 25


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    number: int
    """From 0."""
    pages_known: int
    """Up to the one that follows, if any does. Counting them all would cost more as the server grows."""


def read_page(read: Callable[[int, int], list[T]], number: int) -> Page[T]:
    """The page that was asked for or, if the list has shrunk since, the one before it or else the first.

    `read` is given how many items to skip, and the most to give.
    """
    for tried in sorted({max(number, 0), max(number - 1, 0), 0}, reverse=True):
        found = read(tried * PAGE_SIZE, PAGE_SIZE + 1)
        if found:
            pages_known = tried + 2 if len(found) > PAGE_SIZE else tried + 1
            return Page(found[:PAGE_SIZE], tried, pages_known)
    return Page([], 0, 1)


def nearest_page(wanted: int, length: int, size: int) -> tuple[int, int]:
    """For a list of known length: the page nearest to the one asked for, and how many there are."""
    pages = max(ceil(length / size), 1)
    return min(max(wanted, 0), pages - 1), pages
