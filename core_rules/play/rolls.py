"""What a character can roll, and rolling it."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from core_rules.character.build import listed_key, step_of_own_key
from core_rules.checks import report
from core_rules.checks.attempt import Attempt, Roll
from core_rules.checks.report import RollReport
from core_rules.checks.terms import NeedsSkill, Subject, Terms, set_up
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet
from core_rules.schema.checks import Check, Typical
from core_rules.text.cleaning import name_key
from core_rules.text.names import matches, suggestion
from core_rules.text.phrases import listed, quoted

JOINER = "+"
_JOINERS = re.compile("[+＋]")


class NoSuchStat(Refusal):
    """What was typed is nothing that this character's game rolls."""


@dataclass(frozen=True)
class Rollable:
    key: str
    name: str
    check: Check
    short: str = ""

    @property
    def spellings(self) -> list[str]:
        return [each for each in (self.name, self.typed_as, self.short) if each]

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
    check = sheet.current.check_of.get(listed_key(key))
    if (
        check is None
        or key not in sheet.names
        or (key != listed_key(key) and key not in sheet.by_current_rules.own)
    ):
        return None
    return Rollable(key, sheet.names[key], check, _short_name(sheet.made_under, key))


def _short_name(game: Game, key: str) -> str:
    step = game.step_of.get(key)
    if step and key == step.stat_of[key].id:
        return step.stat_of[key].short
    return ""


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
    known = require_rollables(sheet)
    parts = [typed]
    if not any(JOINER in each.name for each in _meant(typed, known)):
        parts = [part.strip() for part in _JOINERS.split(typed) if part.strip()] or parts
    if len(parts) > 2:
        raise Refusal("A roll can add two stats at most. Put anything more in the bonus option.")
    if len(parts) == 2 and parts[1].isdecimal():
        raise Refusal(f"Name only the stat, and put {parts[1][:10]} in the bonus option.")
    return [_find_one(sheet, part, known) for part in parts]


def _find_one(sheet: Sheet, typed: str, known: list[Rollable]) -> Rollable:
    """What is on the sheet comes first, so a short name keeps its meaning when the game gains stats."""
    found = _meant(typed, known) or _meant(typed, _lacking(sheet))
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed([each.name for each in found], 'or')}.")
    if not found:
        hint = suggestion(typed, [each.name for each in known])
        raise NoSuchStat(f"There is no stat to roll called {quoted(typed)}. {hint}")
    stat = found[0]
    # A skill that was never taken is at 0, and can still be tried with the stat that it is linked to.
    if stat.key not in sheet.names and sheet.current.plan.numbers[stat.key].linked not in sheet.names:
        raise Refusal(f"{stat.name} is not on the sheet. /character update adds what a character lacks.")
    return stat


def _lacking(sheet: Sheet) -> list[Rollable]:
    return [each for each in rollable_in(sheet.current) if each.key not in sheet.names]


def _meant(typed: str, stats: list[Rollable]) -> list[Rollable]:
    """Those that the text may stand for. "dex" is Dexterity, and "dex save" is Dexterity Save."""
    spellings = {place: each.spellings for place, each in enumerate(stats)}
    found = [stats[place] for place in matches(typed, spellings)]
    if not found:
        found = [each for each in stats if _starts_each_word(typed, each.name)]
    if len(found) > 1:
        shortest, *longer = sorted(found, key=lambda each: len(each.name))
        if all(each.name.startswith(f"{shortest.name} ") for each in longer):
            return [shortest]
    return found


def _starts_each_word(typed: str, name: str) -> bool:
    starts, words = name_key(typed).split(), name_key(name).split()
    return len(starts) == len(words) and all(map(str.startswith, words, starts))


def make_ready(sheet: Sheet, stats: Sequence[Rollable], terms: Terms) -> Ready:
    """The check for one stat, or for two together."""
    check = stats[0].check
    if len(stats) > 1 and not (check.two_stats and stats[1].check is check):
        raise Refusal(f"{stats[0].name} and {stats[1].name} cannot be rolled together. Name one of them.")
    subject = _subject(sheet, stats)
    try:
        attempt = set_up(check, subject, terms, doubled_skill=bool(sheet.current.definition.doubled_skill))
    except NeedsSkill as untrained:
        step = sheet.current.step_for(stats[0].key)
        if step is None or stats[0].key in sheet.names:
            raise
        raise NeedsSkill(*untrained.reasons, f"/character update adds {step.name} to the sheet.") from None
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
    return Subject(
        name=f" {JOINER} ".join(each.name for each in stats),
        score=total if scores else None,
        value_of=value_of,
        labels=step.labels if step else {},
        dice_from=_dice_from(sheet, stats[0]),
    )


def _dice_from(sheet: Sheet, stat: Rollable) -> str:
    """The name of the linked stat, if that is what gives the dice."""
    dice = stat.check.dice
    if not isinstance(dice, str) or "linked" not in sheet.current.plan.formula(dice).names:
        return ""
    return sheet.names.get(sheet.by_current_rules.number(stat.key).linked or "", "")


def _score(sheet: Sheet, stat: Rollable) -> int | None:
    """What the check means by `score`. None if that is a derived stat which this stat lacks."""
    derived = next((each for each in sheet.current.derived if each.id == stat.check.derived), None)
    score = sheet.values.get(stat.key, 0)
    if derived is None:
        return score
    evaluation = sheet.by_current_rules
    if derived.key_for(stat.key) in evaluation.values:
        return evaluation.values[derived.key_for(stat.key)]
    if evaluation.holds(derived.when, stat.key, score=score):
        return evaluation.amount(derived.formula, stat.key, score=score)
    return None
