"""The pieces that typed text is broken into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from core_rules.creation.typed_scores.step_rules import Kind, Parts, Term
from core_rules.text.wording import quoted


@dataclass(frozen=True)
class Source:
    """A line as it was typed."""

    number: int
    text: str


WHOLE_TEXT = Source(0, "")


class Role(Enum):
    """What a heading says of the things after it or under it."""

    NAMES = auto()
    SCORE = auto()
    SECOND_PART = auto()  # the 3 of 6/3
    MODIFIER = auto()
    UNCHECKED = auto()  # belongs to the stat, but the game cannot work it out
    UNKNOWN = auto()  # a column whose heading is an unknown word


@dataclass(eq=False)
class Token:
    text: str
    source: Source = WHOLE_TEXT
    before: str = ""
    """The punctuation between the token before and this one."""
    cell: int = 0
    """Which cell of a table's row it is in."""
    bracketed: bool = False

    @property
    def set_apart(self) -> bool:
        """Whether punctuation parts it from the token before."""
        return any(mark in ",;:|·•()[]{}\t" for mark in self.before) or " - " in self.before

    @property
    def follows_an_arrow(self) -> bool:
        """As the 6 does in "5 → 6"."""
        return "→" in self.before or ">" in self.before


@dataclass(eq=False)
class Word(Token):
    """Words that mean nothing in this step."""

    names_a_step: bool = False


@dataclass(eq=False)
class Heading(Token):
    """A word such as Abilities, Score or Modifier."""

    role: Role = Role.NAMES


@dataclass(eq=False)
class Name(Token):
    """The name of something in the game, perhaps shortened."""

    terms: tuple[Term, ...] = ()
    """More than one if it is too short to tell."""

    @property
    def term(self) -> Term:
        return self.terms[0]

    @property
    def is_stat(self) -> bool:
        """Whether it is set in this step."""
        return self.term.kind is Kind.STAT


@dataclass(eq=False)
class Number(Token):
    parts: Parts = ()
    signed: bool = False
    role: Role | None = None
    is_label: bool = False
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


def token_at(tokens: Sequence[Token], index: int) -> Token | None:
    """None beyond either end of the line."""
    if 0 <= index < len(tokens):
        return tokens[index]
    return None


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


def tokens_of(lines: Iterable[Line]) -> list[Token]:
    """The tokens of several lines, in order."""
    return [token for line in lines for token in line.tokens]


@dataclass
class Entry:
    """A name with the numbers that stand beside it."""

    name: Name
    numbers: list[Number]
    columns: Sequence[Role] = ()


class Unclear(Exception):
    """A reason for refusing the text, and the line that it is about."""

    def __init__(self, source: Source, reason: str) -> None:
        super().__init__(reason)
        self.source, self.reason = source, reason


def without_score(name: Token, advice: str) -> Unclear:
    """The error for a name that stands alone."""
    return Unclear(name.source, f"{quoted(name.text)} has no score beside it. {advice}")


def without_name(number: Token, advice: str) -> Unclear:
    """The error for a number that stands alone."""
    return Unclear(number.source, f"{quoted(number.text)} has no name beside it. {advice}")
