"""All that the grammar knows of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

Parts = tuple[int, ...]
"""A score as it is written: one number, or a pair such as 6/3."""


class Kind(IntEnum):
    """A word that fits terms of several kinds means the first."""

    STAT = 1  # what is being set
    DERIVED = 2
    GROUP = 3  # worked out too, but its name may be only a heading
    ELSEWHERE = 4  # set at another time


@dataclass(frozen=True, eq=False)
class Term:
    """Something that has a name and a number."""

    id: str
    name: str
    kind: Kind
    short: str = ""
    score_if_named: int | None = None  # for an entry of a list, which needs no number


@dataclass(frozen=True)
class Vocabulary:
    title: str
    stats: Sequence[Term]  # in the order that numbers without names are given
    other_terms: Sequence[Term]
    lowest: int
    highest: int
    modifiers: Callable[[Term, int], list[int]]  # the numbers that follow from one stat's score alone
    example: str
    labels: Mapping[str, int]  # words that stand for scores, such as Great or d8
    part_names: Sequence[str]  # what the two numbers are called, if a score is a pair
    headings: Sequence[str]  # other titles that these stats are listed under
    other_titles: Sequence[str]  # titles that other stats are listed under
    signed: bool  # +2 can be a score, and is not always a modifier or a change
    has_bases: bool  # a column headed Base is not the score

    @property
    def is_a_list(self) -> bool:
        return self.stats[0].score_if_named is not None

    @property
    def advice(self) -> str:
        return f"Write them like {self.example}."
