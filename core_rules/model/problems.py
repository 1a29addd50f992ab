"""What can be wrong with a build or a game, as data, and the wording of a build's problems."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from core_rules.text.names import suggestion
from core_rules.text.wording import quoted


class Code(Enum):
    """Each kind of problem, with its wording."""

    NO_OPTION = "No {step} is chosen. Pick {options}."
    UNKNOWN_OPTION = "There is no {step} called {typed}. {suggestion}"
    NOT_ALLOWED = "{name} is not allowed at this table."
    PICK_ANOTHER = "Pick {options}."
    NOT_IN_GAME = "{game} has no {noun} called {typed}. {suggestion}"
    NOT_APPLICABLE = "{step} does not apply to this character, so it must be left empty."

    NO_SCORE = "{name} has no score."
    OUT_OF_RANGE = "{name} is {score}; it must be {range}."
    ALREADY_GIVEN = "{name} comes with another of your choices. Take something else in its place."
    NOT_THE_ARRAY = "{step} must be exactly {arrays}, in any order; they are {scores}."
    NO_ARRAY = "{step} cannot be set yet, because an earlier step decides their numbers."
    GROUP_IS_NOT_BOUGHT = (
        "{name} is a Group, and a Group is never bought: it is the average of {members}{here}. "
        "Put the points into those."
    )
    SCALE_OUT_OF_RANGE = "{name} is {score}; a new character's Scale must be {low} to {high}."
    APTITUDE_TOO_LOW = "{name} is {score}; an Aptitude cannot be sold below {low}."
    APTITUDE_TOO_HIGH = "{name} is {score}; no Aptitude can be above {high}."
    OUTSIDE_ITS_SCALE = "{name} is {score}; {rule}."
    UNUSED_SCALE_UPS = "{scale_ups} {are} unused."

    OVER_BUDGET = "{pool}: {spent:,} of {size} spent, {over:,} too many."
    UNSPENT = "{pool}: {spent:,} of {size} spent, {left:,} left."
    RAISE_AN_APTITUDE = "Raise an Aptitude."
    BUY_A_SCALE_UP = "A Scale-up for {cost} would make room for more Aptitude."
    USE_A_FREE_SCALE_UP = "A free Scale-up would make room for more Aptitude."
    NOTHING_PAYS = "{name} at {score} is not something that {pools} can pay for."
    REFUND_CAPPED = "{step} are worth {worth:,}, but give back at most {limit:,}."
    OVERDRAWN = "{pool}: {over:,} more is spent than has been earned."

    REQUIREMENT = "{message}"
    REQUIREMENT_OF = "{name}: {message}"

    TEXT_MISSING = "{name} is not written yet."
    TEXT_TOO_LONG = "{name} can have at most {most:,} characters; it has {length:,}."
    NO_OWN_ENTRIES = "{step} takes no entries of your own."
    TOO_MANY_OWN_ENTRIES = "A character can have at most {most} entries of their own."
    OWN_NAME_TAKEN = "{step} already has {name}. Give your own entry another name."
    OWN_NAME_INVALID = "An entry of your own needs a name of 1 to {most} characters."
    OWN_NOTE_TOO_LONG = "The note on {name} can have at most {most:,} characters."
    OWN_LINK_MISSING = "{name} must be linked to {links}."
    OWN_LINK_UNWANTED = "{name} cannot be linked: entries in {step} have no link."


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
    def advice_text(self) -> str:
        if self.advice is None:
            return ""
        return self.advice.value.format_map(self.values)

    @property
    def text(self) -> str:
        return f"{self.code.value.format_map(self.values)} {self.advice_text}".rstrip()


@dataclass(frozen=True)
class Verdict:
    """Problems block finishing; warnings do not. `xp` is what the character would start with."""

    problems: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    xp: int = 0
    findings: tuple[Problem, ...] = field(default=(), compare=False, repr=False)
    """The problems and warnings that the rules found, as data."""

    @classmethod
    def of(cls, findings: Iterable[Problem], xp: int = 0) -> "Verdict":
        found = tuple(findings)
        problems = tuple(each.text for each in found if not each.is_warning)
        warnings = tuple(each.text for each in found if each.is_warning)
        return cls(problems, warnings, xp, found)

    @property
    def legal(self) -> bool:
        return not self.problems

    def __add__(self, other: "Verdict") -> "Verdict":
        return Verdict(
            self.problems + other.problems,
            self.warnings + other.warnings,
            self.xp + other.xp,
            self.findings + other.findings,
        )


class Mistake(NamedTuple):
    """Something wrong in a file, and where."""

    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


def unknown(place: str, used: Iterable[str], known: Collection[str]) -> list[Mistake]:
    """A mistake for each of the first few names that are not known."""
    missing = [name for name in used if name not in known][:10]
    return [
        Mistake(place, f"{quoted(name)} is not known here. {suggestion(name, known)}") for name in missing
    ]


def repeated(place: str, ids: Iterable[str]) -> list[Mistake]:
    """A mistake for each of the first few ids that are there twice."""
    twice = [each for each, count in Counter(ids).items() if count > 1][:10]
    return [
        Mistake(place, f"{quoted(each)} is there more than once. Rename or remove the repeat.")
        for each in twice
    ]
