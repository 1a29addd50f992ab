"""Putting things after whatever they need."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Ordering(NamedTuple):
    keys: list[str]
    circles: list[list[str]]
    """Chains of keys that need each other. Each ends with the key that it starts with."""


def in_order(needs: Mapping[str, Sequence[str]], most_circles: int = 20) -> Ordering:
    """Every key, after those that it needs and otherwise in the order given. A circle is cut where it closes.

    The standard library's sorter stops at the first circle, and an audit wants them all in one pass.
    """
    done: dict[str, None] = {}
    circles: list[list[str]] = []
    for first in needs:
        path = {first: iter(needs[first])}
        while path:
            key = next(reversed(path))
            needed = next(path[key], None)
            if needed is None:
                done[key] = None
                del path[key]
            elif needed in path:
                if len(circles) < most_circles and key not in done:
                    keys = list(path)
                    circles.append([*keys[keys.index(needed) :], needed])
            elif needed in needs and needed not in done:
                path[needed] = iter(needs[needed])
    return Ordering(list(done), circles)
