"""What can be wrong with a character or a move, as data. `wording.problems` has the sentences."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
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

    NOT_ROLLED = auto()
    NOT_AS_ROLLED = auto()
    OTHER_DICE = auto()
    NO_SUCH_ROLL = auto()

    NO_SCORE = auto()
    NOT_A_NUMBER = auto()
    TOO_MANY_HOLDERS = auto()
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
    NOT_AMONG_THE_PICKS = auto()
    NO_POINTS_PAY = auto()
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
    NEVER_ABOVE = auto()
    NEVER_BELOW = auto()

    # In play.
    NO_PRICE = auto()
    POOLS_CANNOT_PAY = auto()
    ALREADY_TAKEN = auto()
    NOT_HAD_TO_BUY_OFF = auto()
    AT_CAP = auto()
    AT_LIMIT = auto()
    AT_END_OF_RANGE = auto()
    WOULD_LIFT = auto()
    XP_SHORT = auto()
    POOL_SHORT = auto()
    POOL_EMPTY = auto()
    CANNOT_BUY = auto()
    NOT_FOR_SALE = auto()
    SWAP_OF_OTHER_PRICE = auto()
    SWAP_OF_SPARE_POINTS = auto()
    SWAP_TAKES_AWAY = auto()
    BASKET_FULL = auto()
    BASKET_OVERFULL = auto()
    WOULD_LEAVE_RANGE = auto()
    NEGATIVE_MAXIMUM = auto()
    PUTS_DOWN = auto()
    LIFTS = auto()
    EMPTIES = auto()
    GEAR_GONE = auto()
    SPARE_UNKNOWN = auto()
    SPENT_SINCE = auto()
    AMOUNT_TWICE = auto()
    WHICH_FORM = auto()
    AMOUNT_OF_NOTHING = auto()
    NONE_TO_TAKE = auto()
    TOO_LITTLE_MONEY = auto()
    SLOT_FULL = auto()
    SLOT_CLOSED = auto()
    ITEM_UNNAMED = auto()
    NO_BELONGINGS = auto()
    TOO_MANY_KINDS = auto()
    TOO_MANY_OF_ITEM = auto()
    TOO_FEW_OF_ITEM = auto()
    TAKES_AWAY = auto()
    CLASH_WITH_PLAY = auto()
    CLASH_WITH_PURCHASE = auto()
    CLASH_WITH_ADJUSTMENT = auto()
    GEAR_MUST_STAY = auto()
    SPARE_XP_SPENT = auto()

    # In a character file.
    MALFORMED = auto()
    ILLEGAL_HERE = auto()
    ILLEGAL_BY_ITS_GAME = auto()
    IS_AN_NPC = auto()
    JUDGED_BY_ITS_GAME = auto()
    LEDGER_NOT_HAD = auto()
    LEDGER_NO_SUCH_STAT = auto()
    BEYOND_RANGE = auto()
    BEYOND_ANY_GAME = auto()
    BOUGHT_UNSOLD = auto()
    BOUGHT_THE_OTHER_WAY = auto()
    BOUGHT_OVER_LIMIT = auto()
    BOUGHT_OVER_CAP = auto()
    WRONG_PAYER = auto()
    THE_POOL = auto()
    HAS_TOO_MANY_ENTRIES = auto()
    DAMAGE_UNTRACKED = auto()
    DAMAGE_MISPLACED = auto()
    NO_SUCH_COUNTER = auto()
    COUNTER_TOO_HIGH = auto()
    COUNTER_TOO_LOW = auto()
    NO_SLOT_FOR_ITEM = auto()
    OTHER_START = auto()
    PAID_UNPRICED = auto()
    PAID_OTHER_PRICE = auto()
    PAID_FROM_OTHER_POOL = auto()
    FROM_POOL = auto()
    NOT_ALL_COMPARED = auto()
    BRINGS_ITS_GAME = auto()
    KEEPS_ITS_VERSION = auto()
    OF_AN_EARLIER_RELEASE = auto()
    KEPT_AS_IT_IS = auto()
    CHANGED_SINCE = auto()
    IN_ITS_VERSION = auto()
    BY_RULES_HERE = auto()
    OTHER_VALUE_HERE = auto()
    OTHER_VALUE_THERE = auto()
    BRINGS_A_LEDGER = auto()
    BRINGS_A_ROLL = auto()
    ADJUSTED = auto()
    GIVEN_BY_A_GM = auto()
    BRINGS_ITS_OWN = auto()
    MORE_LIKE_THESE = auto()


class Points(NamedTuple):
    """A number of a pool's points."""

    pool: Pool
    number: int


class Amount(NamedTuple):
    """A number of something that the game names, such as its XP."""

    number: int
    unit: str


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

    @staticmethod
    def of(code: Code, key: str = "", /, **values: object) -> "Problem":
        """One that belongs to no step."""
        return Problem(code, "", values, key)

    def as_warning(self, is_warning: bool = True) -> "Problem":
        return replace(self, is_warning=is_warning)

    @property
    def is_open_decision(self) -> bool:
        """Whether deciding more would mend it, with nothing taken back."""
        return self.code in _OPEN_DECISIONS


_OPEN_DECISIONS = (
    Code.NO_OPTION,
    Code.NOT_ROLLED,
    Code.ARRAY_NOT_PLACED,
    Code.NO_ARRAY,
    Code.UNSPENT,
    Code.UNUSED_SCALE_UPS,
    Code.TEXT_MISSING,
)


def distinct(problems: Iterable[Problem]) -> list[Problem]:
    """Each of them once. Their values are not hashable, so a set will not do."""
    found: list[Problem] = []
    for problem in problems:
        if problem not in found:
            found.append(problem)
    return found


class Excess(NamedTuple):
    """How a value stands to the range that play allows."""

    distance: int
    """0 if it fits."""
    rule: Problem
