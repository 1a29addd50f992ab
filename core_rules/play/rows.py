"""The lines of a sheet, in a form that no screen, picture or file needs to take apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from core_rules.schema.fields import Stat
from core_rules.text.cleaning import one_line
from core_rules.text.phrases import shortened

DERIVED_TITLE = "Derived stats"
GROUPS_TITLE = "Groups"
_LONGEST_DESCRIPTION = 120


class Kind(Enum):
    """What the rows of a section are."""

    STATS = auto()
    """Scores, or whatever is had from a list: entries, features and items."""
    COMPUTED = auto()
    TEXTS = auto()
    COUNTERS = auto()
    ACTIONS = auto()


class Cell(NamedTuple):
    """One number of a row."""

    key: str
    value: int
    bought: int = 0
    adjusted: int = 0
    part: str = ""
    """What the number is called in a row that has several, such as "Scale"."""


class Row(NamedTuple):
    stat: Stat
    """For an own entry, its key is the id and its note is the description."""
    text: str
    """The numbers as the game writes them: "7", "+4", "6/3", "d8". Blank for an entry without levels."""
    cells: tuple[Cell, ...]
    """Derived dice have none."""
    bar: tuple[int, int] | None = None
    """The values at which the first cell's bar is empty and full, where a bar means something."""
    label: str = ""
    """A word that goes beside a signed number, such as "Great"."""
    group: str = ""
    linked: str = ""
    """The name of the linked stat."""
    extras: tuple["Row", ...] = ()
    """What is derived from this stat alone, such as its modifier."""
    is_blank: bool = False
    """It stands where it started, so a long section can fold it away."""
    is_own: bool = False
    is_labelled: bool = False
    """The text is the game's label for the score, such as d8."""
    hundredths: int = 0
    """What a number that is shown with its fraction has beyond its value."""
    beside: tuple["Row", ...] = ()
    """The derived stats that the game's layout has moved beside it."""
    known_as: tuple[str, ...] = ()
    """What a layout calls the row where that is not its key, the most particular name first."""

    @property
    def value(self) -> int:
        return self.cells[0].value if self.cells else 0

    @property
    def amount(self) -> int | float:
        """The value with its fraction, for files."""
        return (100 * self.value + self.hundredths) / 100 if self.hundredths else self.value

    @property
    def note(self) -> str:
        """What a player wrote about an own entry."""
        return self.stat.description if self.is_own else ""

    @property
    def small_print(self) -> str:
        """A player's whole note, or the first sentences of what the game says."""
        start = shortened(self.stat.description, _LONGEST_DESCRIPTION)
        sentences, stop, _ = start.rpartition(". ")
        is_cut = start != self.stat.description
        return one_line(self.note) or (f"{sentences}." if stop and is_cut else start)

    @property
    def rank(self) -> tuple[int, ...]:
        """Orders the rows of one stat from worst to best. A later cell outweighs an earlier one."""
        rank = tuple(cell.value for cell in reversed(self.cells))
        return (*rank, self.hundredths) if self.hundredths else rank


@dataclass(frozen=True)
class Section:
    title: str
    rows: list[Row]
    kind: Kind = Kind.STATS
    step_id: str = ""
    untaken: Sequence[Row] = ()
    """Entries that the character lacks but still has extras for, such as an untrained skill's modifier."""
    texts: Sequence["Text"] = ()

    @property
    def computed(self) -> bool:
        return self.kind is Kind.COMPUTED


class Text(NamedTuple):
    """A text field that applies to a character, written or not."""

    field_id: str
    step: str
    name: str
    text: str
    editable: bool
    most: int
    step_id: str = ""
    required: bool = False
    is_long: bool = False
    hint: str = ""
    """What to write in it."""
