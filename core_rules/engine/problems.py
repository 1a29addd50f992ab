"""What can be wrong with a character or a move, as data. `wording.problems` has the sentences."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from core_rules.schema.pools import Pool


class Code(Enum):
    NO_OPTION = auto()
    UNKNOWN_OPTION = auto()
    NOT_ALLOWED = auto()
    PICK_ANOTHER = auto()
    NO_SUCH_CHOICE = auto()
    NO_SUCH_STAT = auto()
    NO_SUCH_TEXT = auto()
    NO_SUCH_OWN_STEP = auto()
    NOT_APPLICABLE = auto()

    NO_SCORE = auto()
    OUT_OF_RANGE = auto()
    ONE_NUMBER_ONLY = auto()
    TWO_NUMBERS_ONLY = auto()
    ALREADY_GIVEN = auto()
    NOT_THE_ARRAY = auto()
    ARRAY_NOT_PLACED = auto()
    NO_ARRAY = auto()
    ARRAY_OF_ANOTHER_SIZE = auto()
    GROUP_IS_NOT_BOUGHT = auto()
    GROUP_IS_OTHERWISE = auto()
    SCALE_OUT_OF_RANGE = auto()
    APTITUDE_TOO_LOW = auto()
    APTITUDE_TOO_HIGH = auto()
    OUTSIDE_ITS_SCALE = auto()
    UNUSED_SCALE_UPS = auto()

    OVER_BUDGET = auto()
    UNSPENT = auto()
    RAISE_AN_APTITUDE = auto()
    BUY_A_SCALE_UP = auto()
    USE_A_FREE_SCALE_UP = auto()
    NOTHING_PAYS = auto()
    REFUND_CAPPED = auto()
    OVERDRAWN = auto()

    REQUIREMENT = auto()
    REQUIREMENT_OF = auto()

    TEXT_MISSING = auto()
    TEXT_TOO_LONG = auto()
    NO_OWN_ENTRIES = auto()
    TOO_MANY_OWN_ENTRIES = auto()
    OWN_NAME_TAKEN = auto()
    OWN_NAME_INVALID = auto()
    OWN_NOTE_TOO_LONG = auto()
    OWN_LINK_MISSING = auto()
    OWN_LINK_IMPOSSIBLE = auto()
    OWN_LINK_UNWANTED = auto()
    WORDED = auto()

    AT_LOWEST = auto()
    AT_HIGHEST = auto()
    AT_LOWEST_APTITUDE = auto()
    AT_HIGHEST_APTITUDE = auto()
    AT_LOWEST_SCALE = auto()
    AT_HIGHEST_SCALE = auto()
    NO_POOL_PAYS = auto()
    TOO_DEAR = auto()
    TOO_DEAR_FOR_POOL = auto()
    ALREADY_OVER_BUDGET = auto()
    POOL_ALREADY_OVER_BUDGET = auto()

    RANGE_IN_PLAY = auto()
    RANGE_OF_SCALES = auto()
    RANGE_OF_A_SCALE = auto()
    RANGE_OF_DERIVED = auto()


class Points(NamedTuple):
    """A number of a pool's points."""

    pool: Pool
    number: int


class Near(NamedTuple):
    """A name that is not known, and those that it may have meant."""

    typed: str
    known: Collection[str]


@dataclass(frozen=True)
class Problem:
    code: Code
    step_id: str = ""
    """The step in which to mend it, if there is one."""
    values: Mapping[str, object] = field(default_factory=dict)
    key: str = ""
    """The number, text, pool or requirement that it is about."""
    is_warning: bool = False
    """A warning does not block finishing."""
    advice: Code | None = None

    @property
    def is_open_decision(self) -> bool:
        """Whether deciding more would mend it, with nothing taken back."""
        return self.code in _OPEN_DECISIONS


_OPEN_DECISIONS = (
    Code.NO_OPTION,
    Code.ARRAY_NOT_PLACED,
    Code.NO_ARRAY,
    Code.UNSPENT,
    Code.UNUSED_SCALE_UPS,
    Code.TEXT_MISSING,
)


class Excess(NamedTuple):
    """How a value stands to the range that play allows."""

    distance: int
    """0 if it fits."""
    rule: Problem
