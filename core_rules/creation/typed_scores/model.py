"""The pieces that typed text is broken into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from core_rules.creation.typed_scores.step_rules import Kind, Parts, Term
from core_rules.creation.typed_scores.words import Role
from core_rules.text.wording import quoted


@dataclass(frozen=True)
class Source:
    """A line as it was typed."""

    number: int
    text: str


Problem = tuple[Source, str]
"""A reason for refusing, and the line that it is about."""

WHOLE_TEXT = Source(0, "")


@dataclass(eq=False)
class Token:
    text: str
    source: Source = WHOLE_TEXT
    before: str = ""
    """The punctuation between the token before and this one."""
    cell: int = 0
    """How many tabs and bars come before it on its line."""
    bracketed: bool = False

    @property
    def set_apart(self) -> bool:
        """Whether punctuation parts it from the token before."""
        return any(mark in ",;:|·•()[]{}\t" for mark in self.before) or " - " in self.before


@dataclass(eq=False)
class Word(Token):
    """Words that mean nothing in this step."""

    names_a_step: bool = False


@dataclass(eq=False)
class Heading(Token):
    role: Role = Role.NAMES


@dataclass(eq=False)
class Name(Token):
    terms: tuple[Term, ...] = ()
    """More than one if it is too short to tell."""

    @property
    def term(self) -> Term:
        return self.terms[0]

    @property
    def is_stat(self) -> bool:
        return self.term.kind is Kind.STAT


@dataclass(eq=False)
class Number(Token):
    parts: Parts = ()
    signed: bool = False
    role: Role | None = None
    is_label: bool = False
    includes_added: bool = False
    """Whether the text spells out that this holds what options add, as in "17 = 15 + 2 Soldier"."""
    split_from: "Number | None" = None
    """The number as it was typed, if this is one piece of 7/6/6 or of 15/+2."""
    flaw: str = ""
    """Why it cannot be read. That matters only if it turns out to stand beside a stat."""


@dataclass(eq=False)
class Dots(Number):
    """A score drawn as dots or as a bar. Its one part is the number of cells that are filled."""

    cells: int = 0
    is_bar: bool = False


T = TypeVar("T", bound=Token)


def only(kind: type[T], tokens: Iterable[Token]) -> list[T]:
    """The tokens of one kind."""
    return [token for token in tokens if isinstance(token, kind)]


@dataclass(eq=False)
class Line:
    source: Source
    tokens: list[Token]
    columns: Sequence[Role] = ()
    """The roles of its numbers, by the header row that it stands under."""

    def has(self, kind: type[Token]) -> bool:
        """Whether any of its tokens is of this kind."""
        return any(isinstance(token, kind) for token in self.tokens)

    @property
    def is_only_numbers(self) -> bool:
        return self.has(Number) and not self.has(Name) and not self.has(Word)


@dataclass
class Entry:
    """A name with the numbers that stand beside it."""

    name: Name
    numbers: list[Number]
    columns: Sequence[Role] = ()


@dataclass
class Findings:
    """What has gone wrong so far, and which tokens have been read."""

    problems: list[Problem] = field(default_factory=list)
    used: set[Token] = field(default_factory=set)


class Unclear(Exception):
    """Some tokens cannot be read with certainty."""

    def __init__(self, token: Token, reason: str) -> None:
        super().__init__(reason)
        self.problem = (token.source, reason)


def without_score(name: Token, advice: str) -> Unclear:
    """The error for a name that stands alone."""
    return Unclear(name, f"{quoted(name.text)} has no score beside it. {advice}")


def without_name(number: Token, advice: str) -> Unclear:
    """The error for a number that stands alone."""
    return Unclear(number, f"{quoted(number.text)} has no name beside it. {advice}")
