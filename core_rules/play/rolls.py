"""What a character can roll, and rolling it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from core_rules.checks import report
from core_rules.checks.attempt import Attempt, Roll
from core_rules.checks.definition import Check
from core_rules.checks.report import RollReport
from core_rules.checks.short_form import in_full
from core_rules.checks.terms import Subject, Terms, set_up
from core_rules.errors import Refusal
from core_rules.formulas import formula
from core_rules.game.definition import Game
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
        return self.key

    @property
    def handle(self) -> str:
        """Names it in a control, where an own entry's key might not fit."""
        return hashlib.sha256(self.key.encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Ready:
    """One character's check, ready to roll."""

    stat: str
    check: Check
    terms: Terms
    attempt: Attempt

    @property
    def summary(self) -> str:
        return report.summary(self.check, self.attempt)

    def report(self, roll: Roll, *, odds: bool = True) -> RollReport:
        told = report.report(self.stat, self.check, self.terms, self.attempt, roll)
        if odds:
            return report.with_odds(told, self.check, self.attempt, roll)
        return told

    def roll(self, rng: Random) -> RollReport:
        return self.report(self.attempt.roll(rng))


def rollables(sheet: Sheet) -> list[Rollable]:
    """Everything that a character can roll."""
    if sheet.check is None:
        return []
    return [Rollable(key, sheet.names[key], in_full(sheet.check)) for key in sheet.rollable]


def rollable_in(game: Game) -> list[Rollable]:
    """What any character of a game might roll."""
    if game.check is None:
        return []
    return [Rollable(key, game.names[key], in_full(game.check)) for key in game.expand(game.check.stats)]


def require_rollables(sheet: Sheet) -> list[Rollable]:
    """As `rollables`, but refuses where there are none."""
    found = rollables(sheet)
    if not found:
        raise Refusal(f"{sheet.made_under.name} has no dice rule, so there is no check to roll.")
    return found


def find(sheet: Sheet, typed: str) -> list[Rollable]:
    """The stat that was typed, or both in "Strength + Brawl"."""
    known = {each.key: each for each in require_rollables(sheet)}
    spellings = {key: [each.name, key] for key, each in known.items()}
    parts = [typed]
    if not any(JOINER in known[key].name for key in matches(typed, spellings)):
        parts = [part for part in typed.split(JOINER) if part.strip()] or parts
    if len(parts) > 2:
        raise Refusal("A roll takes two stats at most. Put anything else in the bonus option.")
    for part in parts[1:]:
        if part.strip().isdecimal() and not matches(part, spellings):
            raise Refusal(f"Name the stat alone, and put {int(part[:9])} in the bonus option.")
    return [known[pick(part.strip(), spellings, "stat to roll")] for part in parts]


def make_ready(sheet: Sheet, stats: Sequence[Rollable], terms: Terms) -> Ready:
    """The check for one stat, or for two together."""
    check, name = stats[0].check, f" {JOINER} ".join(each.name for each in stats)
    if len(stats) > 1 and not (check.two_stats and stats[1].check is check):
        raise Refusal(f"{stats[0].name} and {stats[1].name} cannot be rolled together. Name one of them.")
    score = sum(sheet.values[each.key] for each in stats)

    def value_of(amount: int | str) -> int:
        if isinstance(amount, int):
            return amount
        return formula.parse(amount).value({"score": score})

    doubled = getattr(sheet.check, "doubled_skill", False)
    return Ready(name, check, terms, set_up(check, Subject(name, value_of), terms, doubled_skill=doubled))
