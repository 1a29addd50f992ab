"""What a character can roll, and rolling it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from core_rules.checks import report
from core_rules.checks.attempt import Attempt, Roll
from core_rules.checks.definition import Check, Typical
from core_rules.checks.report import RollReport
from core_rules.checks.terms import Subject, Terms, set_up
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.model.build import any_own_key, step_of_own_key
from core_rules.play.sheet import Sheet
from core_rules.text.names import matches, pick

JOINER = "+"


@dataclass(frozen=True)
class Rollable:
    key: str
    name: str
    check: Check

    @property
    def typed_as(self) -> str:
        """What autocomplete submits for it."""
        return self.name if step_of_own_key(self.key) else self.key

    @property
    def handle(self) -> str:
        """Names it in a control, where an own entry's key might not fit."""
        return hashlib.sha256(self.key.encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Ready:
    """One character's check, ready to roll."""

    subject: Subject
    check: Check
    terms: Terms
    attempt: Attempt

    @property
    def summary(self) -> str:
        return report.summary(self.check, self.attempt)

    def report(self, roll: Roll, *, odds: bool = True) -> RollReport:
        told = report.report(self.subject, self.check, self.terms, self.attempt, roll)
        if odds:
            return report.with_odds(told, self.check, self.attempt, roll)
        return told

    def roll(self, rng: Random) -> RollReport:
        return self.report(self.attempt.roll(rng))


def rollable(sheet: Sheet, key: str) -> Rollable | None:
    """One of a character's numbers, if the table's version of the game has a check for it."""
    step_id = step_of_own_key(key)
    check = sheet.current.check_of.get(any_own_key(step_id) if step_id else key)
    if check is None or key not in sheet.names or (step_id and key not in sheet.by_current_rules.own):
        return None
    return Rollable(key, sheet.names[key], check)


def rollables(sheet: Sheet) -> list[Rollable]:
    """Everything that a character can roll, own entries last."""
    keys = [*sheet.current.check_of, *sheet.evaluation.own]
    return [found for key in keys if (found := rollable(sheet, key))]


def rollable_in(game: Game) -> list[Rollable]:
    """What any character of a game might roll."""
    return [
        Rollable(key, game.names[key], check) for key, check in game.check_of.items() if key in game.names
    ]


def require_rollables(sheet: Sheet) -> list[Rollable]:
    """As `rollables`, but refuses where there are none."""
    found = rollables(sheet)
    if not found:
        raise Refusal(f"{sheet.made_under.name} has no dice rule, so there is no check to roll.")
    return found


def find(sheet: Sheet, typed: str) -> list[Rollable]:
    """The stat that was typed, or both in "Strength + Brawl"."""
    known = {each.key: each for each in require_rollables(sheet)}
    spellings = {key: _spellings(sheet, each) for key, each in known.items()}
    parts = [typed]
    if not any(JOINER in known[key].name for key in matches(typed, spellings)):
        parts = [part for part in typed.split(JOINER) if part.strip()] or parts
    if len(parts) > 2:
        raise Refusal("A roll takes two stats at most. Put anything else in the bonus option.")
    for part in parts[1:]:
        if part.strip().isdecimal() and not matches(part, spellings):
            raise Refusal(f"Name the stat alone, and put {int(part[:9])} in the bonus option.")
    return [known[pick(part.strip(), spellings, "stat to roll")] for part in parts]


def _spellings(sheet: Sheet, stat: Rollable) -> list[str]:
    step = sheet.made_under.step_of.get(stat.key)
    if step and stat.key == step.stat_of[stat.key].id:
        return step.stat_of[stat.key].spellings
    return [stat.name, stat.typed_as]


def make_ready(sheet: Sheet, stats: Sequence[Rollable], terms: Terms) -> Ready:
    """The check for one stat, or for two together."""
    check = stats[0].check
    if len(stats) > 1 and not (check.two_stats and stats[1].check is check):
        raise Refusal(f"{stats[0].name} and {stats[1].name} cannot be rolled together. Name one of them.")
    subject = _subject(sheet, stats)
    attempt = set_up(check, subject, terms, doubled_skill=sheet.current.doubles_skill)
    return Ready(subject, check, terms, attempt)


def typical_chance(sheet: Sheet, stat: Rollable, typical: Typical) -> Fraction | None:
    """The chance to pass, or None if the character cannot make that check."""
    if rollable(sheet, stat.key) is None:
        return None
    try:
        odds = make_ready(sheet, [stat], Terms(typical.skill or None, typical.difficulty)).attempt.odds()
    except Refusal:
        return None
    return odds.passing if odds else None


def _subject(sheet: Sheet, stats: Sequence[Rollable]) -> Subject:
    """Two stats are one subject, with the sum of their scores and the link and tags of the first."""
    first = stats[0].key
    scores = [score for each in stats if (score := _score(sheet, each)) is not None]
    total = sum(scores)

    def value_of(amount: int | str) -> int:
        return sheet.by_current_rules.amount(amount, first, score=total)

    step = sheet.made_under.step_for(first)
    name = f" {JOINER} ".join(each.name for each in stats)
    return Subject(name, total if scores else None, value_of, step.score_labels if step else {})


def _score(sheet: Sheet, stat: Rollable) -> int | None:
    """What the check means by `score`. None if that is a derived stat which this stat lacks."""
    derived = next((each for each in sheet.current.derived if each.id == stat.check.derived), None)
    if derived is None:
        return sheet.values[stat.key]
    evaluation = sheet.by_current_rules
    if stat.key not in evaluation.own:
        return evaluation.values.get(derived.key_for(stat.key))
    if evaluation.holds(derived.when, stat.key):
        return evaluation.amount(derived.formula, stat.key)
    return None
