"""What the reader needs to know of a game, for the one step whose scores are being typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Protocol

Parts = tuple[int, ...]
"""A score as it is written: one number, or a pair such as 6/3."""


class Kind(IntEnum):
    """An abbreviation that fits terms of several kinds means the first."""

    STAT = 1  # set in this step
    COMPUTED = 2  # a derived stat or a Group
    ELSEWHERE = 3  # set in another step


@dataclass(frozen=True, eq=False)
class Term:
    """Something in the game that has a name and a number."""

    id: str
    name: str
    kind: Kind
    short: str = ""
    is_group: bool = False
    inputs: frozenset[str] = frozenset()
    """For a computed term, the ids of all the stats that it is worked out from."""
    step_name: str = ""
    """For a stat of another step, that step's name."""
    score_if_named: int | None = None
    """The score that naming it without a number gives, as for an entry of a list."""

    @property
    def spellings(self) -> tuple[str, ...]:
        """Each way to name it in full."""
        return tuple(filter(None, (self.name, self.id, self.short)))


Given = Mapping[Term, Parts]
"""Scores as the step's page shows them: with their bases, and with what earlier steps add."""


class Judge(Protocol):
    """The questions that only the rules engine can answer."""

    def problems(self, stat: Term, parts: Parts) -> list[str]:
        """Why a new character cannot have this score."""

    def problems_together(self, given: Given) -> dict[Term, list[str]]:
        """The same for scores that are set at once, for one stat's base or range may follow another."""

    def modifiers(self, stat: Term, shown: int) -> list[int]:
        """The derived stats that follow from this stat alone, when a sheet shows it at this score."""

    def computed(self, given: Given, terms: Sequence[Term]) -> dict[Term, Parts]:
        """What these computed terms come to once the build has the given scores."""

    def cannot_be_typed(self, term: Term, comes_to: str) -> str:
        """A sentence saying that a computed term is not the player's to set."""


@dataclass(frozen=True)
class StepRules:
    """One step, as the reader sees it."""

    step_name: str
    stats: Sequence[Term]
    """This step's stats, in the panel's order."""
    other_terms: Sequence[Term]
    judge: Judge
    example: str
    """Two scores, written as a player might type them."""
    lowest: int
    """The lowest score in play."""
    highest: int
    """The highest score in play."""
    highest_at_creation: int
    part_names: Sequence[str] = ()
    """What the two numbers are called, if a score is a pair."""
    labels: Mapping[str, int] = field(default_factory=dict)
    """The words that stand for scores, such as Great or d8."""
    headings: Sequence[str] = ()
    """The titles that this step's stats are listed under, besides its own name."""
    other_step_names: Sequence[str] = ()
    later_additions: Sequence[str] = ()
    """The names of the options and entries that add to this step's stats once it is done."""
    signed: bool = False
    """The game writes these scores with a plus sign."""
    has_bases: bool = False
    """A score begins at a base, which a table may give a column of its own."""

    @cached_property
    def is_a_list(self) -> bool:
        """Whether a name can stand without a number."""
        return any(stat.score_if_named is not None for stat in self.stats)

    @property
    def has_negative_scores(self) -> bool:
        """If so, a dash before a number is never just punctuation."""
        return self.lowest < 0

    @property
    def signs_scores(self) -> bool:
        """Whether +2 can be a score. Where it cannot, it is a modifier or a change."""
        return self.signed or self.has_negative_scores or bool(self.labels)

    @property
    def advice(self) -> str:
        """The sentence that ends a refusal of text that made no sense."""
        return f"Write them like {self.example}."
