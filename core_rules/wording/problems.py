"""The sentence for each problem, and a verdict in words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import Formatter
from typing import Any

from core_rules.engine.plan import Plan
from core_rules.engine.problems import Amount, Code, Near, Points, Problem
from core_rules.engine.requirements import Unmet
from core_rules.errors import Refusal
from core_rules.schema.requirements import Requirement
from core_rules.text.names import suggestion
from core_rules.text.phrases import amount_of, counted, listed, quoted, sentence
from core_rules.wording.file_problems import IN_FILES
from core_rules.wording.numbers import formula_in_words, points_of
from core_rules.wording.play_problems import IN_PLAY

SENTENCES = {
    Code.NO_OPTION: "No {step} is chosen. Pick {options:or}.",
    Code.UNKNOWN_OPTION: "There is no {step} called {near.typed:quoted}. {near}",
    Code.NOT_ALLOWED: "{name} is not allowed at this table.",
    Code.PICK_ANOTHER: "Pick {options:or}.",
    Code.NO_SUCH_CHOICE: "{game} has no choice called {near.typed:quoted}. {near}",
    Code.NO_SUCH_STAT: "{game} has no stat to buy called {near.typed:quoted}. {near}",
    Code.NO_SUCH_TEXT: "{game} has no text called {near.typed:quoted}. {near}",
    Code.NO_SUCH_OWN_STEP: "{game} has no step for your own entries called {near.typed:quoted}. {near}",
    Code.NOT_APPLICABLE: "{step} does not apply to this character, so it must be left empty.",
    Code.NOT_ROLLED: "The dice for {step} are not rolled yet.",
    Code.NOT_AS_ROLLED: "{name} is not what the dice gave, which was {rolled}.",
    Code.OTHER_DICE: "What was rolled for {step} does not fit the dice that this character has for it now.",
    Code.NO_SUCH_ROLL: "{game} rolls for no step called {near.typed:quoted} at this table. {near}",
    Code.NO_SCORE: "{name} has no score.",
    Code.NOT_A_NUMBER: "{name} takes a whole number, not {typed:quoted}.",
    Code.TOO_MANY_HOLDERS: "Only {most} can have {score}, and that would make {count}. Untick one first.",
    Code.OUT_OF_RANGE: "{name} is {score}; it must be {range:range}.",
    Code.ONE_NUMBER_ONLY: "{name} takes one number, not {score}.",
    Code.TWO_NUMBERS_ONLY: "{name} takes an Aptitude and a Scale, such as 6/3.",
    Code.ALREADY_GIVEN: "{name} comes with another of your choices. Take something else in its place.",
    Code.NOT_THE_ARRAY: "{step} must be exactly {arrays:or}, in any order; they are {scores}.",
    Code.ARRAY_NOT_PLACED: "{step} must be exactly {arrays:or}, in any order; they are not set yet.",
    Code.NO_ARRAY: "{step} cannot be set yet, because an earlier step decides their numbers.",
    Code.ARRAY_OF_ANOTHER_SIZE: "It has {numbers} numbers for {stats} stats.",
    Code.GROUP_IS_NOT_BOUGHT: (
        "{name} is a Group, and a Group is never bought: it is the average of {members:and}. "
        "Put the points into those."
    ),
    Code.GROUP_IS_OTHERWISE: (
        "{name} is a Group, and a Group is never bought: it is the average of {members:and}, here {here}. "
        "Put the points into those."
    ),
    Code.SCALE_OUT_OF_RANGE: "{name} is {score}; a new character's Scale must be {low} to {high}.",
    Code.APTITUDE_TOO_LOW: "{name} is {score}; an Aptitude cannot be sold below {low}.",
    Code.APTITUDE_TOO_HIGH: "{name} is {score}; no Aptitude can be above {high}.",
    Code.OUTSIDE_ITS_SCALE: "{name} is {score}; {rule}.",
    Code.UNUSED_SCALE_UPS: "{count:free Scale-up} {count:is/are} unused.",
    Code.OVER_BUDGET: "{pool}: {spent:,} of {size} spent, {over:,} too many.",
    Code.UNSPENT: "{pool}: {spent:,} of {size} spent, {left:,} left.",
    Code.RAISE_AN_APTITUDE: "Raise an Aptitude.",
    Code.BUY_A_SCALE_UP: "A Scale-up for {cost} would make room for more Aptitude.",
    Code.USE_A_FREE_SCALE_UP: "A free Scale-up would make room for more Aptitude.",
    Code.NOTHING_PAYS: "{name} at {score} is not something that {pools:or} can pay for.",
    Code.NOT_AMONG_THE_PICKS: "{name} is not something that {pools:or} can pay for.",
    Code.NO_POINTS_PAY: "Nothing that you have chosen lets you take it.",
    Code.REFUND_CAPPED: "{step} are worth {worth:,}, but give back at most {limit:,}.",
    Code.OVERDRAWN: "{pool}: {over:,} more is spent than has been earned.",
    Code.REQUIREMENT: "{unmet}",
    Code.REQUIREMENT_OF: "{name}: {unmet}",
    Code.TEXT_MISSING: "{name} is not written yet.",
    Code.TEXT_TOO_LONG: "{name} can have at most {most:,} characters; it has {length:,}.",
    Code.NO_OWN_ENTRIES: "{step} takes no entries of your own.",
    Code.TOO_MANY_OWN_ENTRIES: "A character can have at most {most} entries of their own.",
    Code.OWN_NAME_TAKEN: "{step} already has {name:quoted}. Give your own entry another name.",
    Code.OWN_NAME_INVALID: "An entry of your own needs a name of 1 to {most} characters.",
    Code.OWN_NOTE_TOO_LONG: "The note on {name:quoted} can have at most {most:,} characters.",
    Code.OWN_LINK_MISSING: "{name:quoted} must be linked to {links:or}.",
    Code.OWN_LINK_IMPOSSIBLE: "{name:quoted} must be linked to a stat that this character lacks.",
    Code.OWN_LINK_UNWANTED: "{name:quoted} cannot be linked: entries in {step} have no link.",
    # Why a plus or minus button does nothing.
    Code.AT_LOWEST: "{name} cannot go below {score}.",
    Code.AT_HIGHEST: "{name} cannot go above {score}.",
    Code.AT_LOWEST_APTITUDE: "An Aptitude cannot be sold below {low}.",
    Code.AT_HIGHEST_APTITUDE: "Scale {scale} allows an Aptitude of at most {high}.",
    Code.AT_LOWEST_SCALE: "{name} cannot be scaled down below Scale {low}.",
    Code.AT_HIGHEST_SCALE: "Scale {high} is the highest.",
    Code.NO_POOL_PAYS: "{name} {score} is not something that your points can pay for.",
    Code.TOO_DEAR: "{name} {score} costs {cost}; you have {left:,}.",
    Code.TOO_DEAR_FOR_POOL: "{name} {score} costs {cost} from {pool}; you have {left:,}.",
    Code.ALREADY_OVER_BUDGET: "{name} {score} costs {cost}; you are {over:,} over budget.",
    Code.POOL_ALREADY_OVER_BUDGET: "{name} {score} costs {cost} from {pool}; you are {over:,} over budget.",
    # The rules of an `Excess`. They end a sentence that says what the value is.
    Code.RANGE_IN_PLAY: "{name} must stay within {low} to {high}",
    Code.RANGE_OF_SCALES: "a Scale must be 1 to {high}",
    Code.RANGE_OF_A_SCALE: "Scale {scale} needs an Aptitude of {low} to {high}",
    Code.NEVER_ABOVE: "{name} is never above {end:,}",
    Code.NEVER_BELOW: "{name} is never below {end:,}",
    Code.RANGE_OF_DERIVED: "a derived stat can change by at most {most:,}",
    **IN_PLAY,
    **IN_FILES,
}


class _Values(Formatter):
    """Words each value by its type, or by what follows the colon."""

    def format_field(self, value: Any, format_spec: str) -> str:
        match value, format_spec:
            case Problem(), _:
                return worded(value)
            case Points(), _:
                return points_of(*value)
            case Amount(), _:
                return amount_of(*value)
            case Near(), _:
                return suggestion(*value)
            case Unmet(), _:
                return requirement_in_words(value.requirement, value.plan)
            case _, "and" | "or":
                return listed([self.format_field(each, "") for each in value], format_spec)
            case _, "few":
                return listed(value, most=5)
            case _, "quoted":
                return quoted(value)
            case _, "range":
                return " to ".join(dict.fromkeys(value))
            case _, "is/are":
                return "is" if value == 1 else "are"
            case _, "" | "," | "+":
                return format(value, format_spec)
        return counted(value, format_spec)


_VALUES = _Values()


def worded(problem: Problem) -> str:
    """A problem, with any advice on mending it."""
    return f"{_VALUES.vformat(SENTENCES[problem.code], (), problem.values)} {advice_on(problem)}".rstrip()


def advice_on(problem: Problem) -> str:
    """Blank where there is none."""
    if problem.advice is None:
        return ""
    return _VALUES.vformat(SENTENCES[problem.advice], (), problem.values)


def refusal(code: Code, /, **values: object) -> Refusal:
    return refusal_of([Problem.of(code, **values)])


def refusal_of(problems: Iterable[Problem]) -> Refusal:
    return Refusal(*map(worded, problems))


def requirement_in_words(requirement: Requirement, plan: Plan) -> str:
    """A requirement in the game's words, or else as its formula."""
    if requirement.message:
        return sentence(requirement.message)
    if excluded := re.fullmatch(r"\s*not\s+([\w.]+)\s*", requirement.formula, re.IGNORECASE):
        return sentence(f"Cannot go with {formula_in_words(excluded[1], plan)}")
    return sentence(f"Needs {formula_in_words(requirement.formula, plan)}")


def lock_reason(unmet: Iterable[Problem]) -> str | None:
    """Why something cannot be taken, from its unmet requirements and without its name."""
    return " ".join(_VALUES.format_field(problem.values["unmet"], "") for problem in unmet) or None


@dataclass(frozen=True)
class Verdict:
    """Problems block finishing; warnings do not. `xp` is what the character would start with."""

    findings: Sequence[Problem] = ()
    """The problems and the warnings, as data."""
    xp: int = 0

    @property
    def blocking(self) -> list[Problem]:
        return [each for each in self.findings if not each.is_warning]

    @property
    def legal(self) -> bool:
        return not self.blocking

    @property
    def problems(self) -> tuple[str, ...]:
        return tuple(map(worded, self.blocking))

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(worded(each) for each in self.findings if each.is_warning)

    def __add__(self, other: "Verdict") -> "Verdict":
        return Verdict([*self.findings, *other.findings], self.xp + other.xp)
