"""What a roll comes to, in the game's words."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated

from pydantic import StringConstraints

from core_rules.formulas.formula import Formula, parse
from core_rules.model.fields import LINE, Blurb, Model, Name

ROLL_WORDS = ("total", "natural", "margin", "target", "top_faces")
"""All that a formula about a roll may read. `margin` is unknown while there is no Difficulty."""

# Short, because the odds work it out for every result that the dice can give.
RollFormula = Annotated[str, StringConstraints(min_length=1, max_length=80), LINE]


def parse_roll_formula(text: str) -> Formula:
    """In format 2's grammar, which the outcomes that stand for a format 1 `[check]` use too."""
    return parse(text, 2)


class Outcome(Model):
    name: Name
    """What the table is told, such as "Success with style"."""
    when: RollFormula | None = None
    """A formula of total, natural, margin, target and top_faces. The last outcome has none."""
    passes: bool | None = None
    """Whether it is a success. Leave it out for one in between, such as a tie."""
    description: Blurb = ""
    """Shown with the outcome."""

    @cached_property
    def condition(self) -> Formula:
        return parse_roll_formula(self.when or "1")


class Degree(Model):
    """A number that says how well a check passed."""

    name: Name
    formula: RollFormula
    """A formula of the same words as an outcome's."""

    def value(self, words: Mapping[str, int]) -> int | None:
        """None if it takes a Difficulty, and there is none."""
        parsed = parse_roll_formula(self.formula)
        if not words.keys() >= set(parsed.names):
            return None
        return parsed.value(words)


SUCCESS = Outcome(name="Success", when="margin >= 0", passes=True)
FAILURE = Outcome(name="Failure", passes=False)


def outcome_of(outcomes: Sequence[Outcome], words: Mapping[str, int]) -> Outcome | None:
    """The first outcome that holds, or None if it takes a Difficulty to tell."""
    for outcome in outcomes:
        if "margin" in outcome.condition.names and "margin" not in words:
            return None
        if outcome.condition.value(words):
            return outcome
    return None


def any_reads(outcomes: Sequence[Outcome], word: str) -> bool:
    """Whether any of the outcomes depends on this word."""
    return any(word in outcome.condition.names for outcome in outcomes)
