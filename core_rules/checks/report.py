"""A roll in plain words, whole enough to be shown later without the game that it was made in."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from core_rules.checks.attempt import Attempt, Odds, Roll, Term
from core_rules.checks.changes import Change, edge_of
from core_rules.checks.terms import Subject, Terms, with_plain_bonus
from core_rules.dice.expression import Dice, Edge, Expression, Keep, Name, dice_in, plus
from core_rules.dice.filling import unlabelled
from core_rules.dice.printing import notation
from core_rules.dice.rolling import Result
from core_rules.schema.checks import CRITICAL, FUMBLE, Check, Typed
from core_rules.text.phrases import counted
from core_rules.wording.dice import Piece, face_text, in_brief, readings, working

NO_ODDS = "The exact odds of so many dice would take too long to work out."

_SIDES = {">=": "at or over", "<=": "at or under", ">": "over", "<": "under", "=": "that show"}


class Die(NamedTuple):
    face: str
    counts: bool


@dataclass(frozen=True)
class RollReport:
    """Secret rolls are stored as this, so a new field needs a default."""

    stat: str
    terms: tuple[str, ...]
    """What was rolled, and on what terms: "7d10", "skill 5", "Difficulty 4"."""
    dice: tuple[Die, ...]
    dropped: tuple[str, ...]
    """With advantage or disadvantage, the faces of the throw that did not count."""
    adds_up: bool
    added: tuple[Term, ...]
    result: str
    """The total, with its unit if it has one: "15", "5 successes"."""
    aside: str
    outcome: str
    """Blank if it takes a Difficulty to tell."""
    passes: bool | None
    degree: Term | None
    remark: str
    reach: str = ""
    """Which Difficulties the roll passes, or that its own was out of reach."""
    odds: tuple[str, ...] = ()
    odds_in_brief: str = ""
    """One figure, for a list of rolls."""
    working: tuple[Piece, ...] = ()
    """What follows `dice` and `added`: the dice of a bonus, or all of a roll that is no check."""
    why: tuple[str, ...] = ()
    """What the character's things did to it: "Blessed: +1d4"."""


def report(subject: Subject, check: Check, terms: Terms, attempt: Attempt, roll: Roll) -> RollReport:
    """Words a roll that `attempt` made, leaving out what takes counting every result."""
    outcome = roll.outcome
    told = RollReport(
        stat=subject.name,
        terms=tuple(_terms(subject, check, terms, attempt)),
        dice=_dice(check, roll.kept),
        dropped=tuple(die.face for die in _dice(check, roll.dropped)) if roll.dropped else (),
        adds_up=check.kind == "sum",
        added=attempt.added,
        result=result_text(attempt, roll),
        aside=_aside(check, attempt) or _rung(subject, attempt, roll),
        outcome=outcome.name if outcome else "",
        passes=outcome.passes if outcome else None,
        degree=roll.degree,
        remark=_remark(attempt, roll),
        working=_added_dice(roll.extra) if roll.extra else (),
        why=reasons(terms.edge, terms.changes),
    )
    if _faces_tell_all(check, attempt.dice):
        return told
    added = "".join(f" {'−' if amount < 0 else '+'} {abs(amount)} {name}" for amount, name in attempt.added)
    pieces = (*working(roll.kept), Piece(f"{added} " if roll.extra else added), *told.working)
    return replace(told, dice=(), added=(), adds_up=True, working=pieces)


def reasons(typed: Edge | None, changes: tuple[Change, ...]) -> tuple[str, ...]:
    """What each thing did to a roll."""
    said = []
    for change in changes:
        effects: list[str] = [change.edge] if change.edge else []
        if change.bonus:
            bonus = notation(change.bonus).replace("-", "−")
            effects.append(bonus if bonus.startswith("−") else f"+{bonus}")
        if change.reroll is not None:
            effects.append(f"a {change.reroll}{' or less' if change.reroll > 1 else ''} is rerolled once")
        if change.lowest_face is not None:
            effects.append(f"each die counts as at least {change.lowest_face}, or its top face")
        if change.lowest_total is not None:
            effects.append(f"a total of at least {change.lowest_total}")
        if change.fails:
            effects.append("it always fails")
        if effects:
            said.append(f"{change.source}: {', '.join(effects)}")
    if any(change.edge for change in changes) and edge_of(typed, changes) is None:
        said.append("advantage and disadvantage cancel out")
    return tuple(said)


def _faces_tell_all(check: Check, dice: Expression) -> bool:
    """Whether a row of faces shows how the dice came to their total."""
    if not isinstance(dice, Dice) or dice.reroll or dice.failure or dice.minimum or dice.maximum:
        return False
    if check.kind == "sum":
        return not (dice.keep or dice.success)
    return check.kind == "pool" or not dice.explodes


def with_odds(told: RollReport, check: Check | None, attempt: Attempt, roll: Roll) -> RollReport:
    """The report of this roll, with its exact odds."""
    if not attempt.ways:
        return replace(told, reach=NO_ODDS)
    odds = attempt.odds()
    if odds is None and told.outcome in (CRITICAL.name, FUMBLE.name):  # the die decided, whatever the total
        return told
    if odds is None:
        brief, lines = _odds_of_the_total(attempt, roll)
    else:
        brief, lines = _odds_of_the_outcomes(attempt, odds, told.outcome)
    return replace(told, reach=_reach(check, attempt, roll, odds), odds=tuple(lines), odds_in_brief=brief)


def summary(check: Check, attempt: Attempt) -> str:
    """What would be rolled, in a few words: "1d20 + 5"."""
    text = _dice_in_brief(check, attempt)
    if attempt.modifier:
        text += f" {'+' if attempt.modifier > 0 else '−'} {abs(attempt.modifier)}"
    if attempt.extra:
        text = notation(plus(Name(text), unlabelled(attempt.extra))).replace("-", "−")
    return ", ".join(filter(None, [text, _aside(check, attempt), attempt.edge]))


def percent(chance: Fraction) -> str:
    """Up to four decimals, and never 0% or 100% unless that is exact."""
    text = f"{float(chance) * 100:.4f}".rstrip("0").rstrip(".")
    if text in ("0", "100") and 0 < chance < 1:
        return "under 0.0001%" if text == "0" else "over 99.9999%"
    return f"{text}%"


def _dice(check: Check, result: Result) -> tuple[Die, ...]:
    dice, shown = result.expression, []
    if not isinstance(dice, Dice):
        return tuple(die for part in result.parts for die in _dice(check, part))
    for die in result.dice:
        for throw in die.throws:
            counts = {"sum": True, "pool": throw.worth > 0, "highest": die.worth == result.total}[check.kind]
            shown.append(Die(face_text(dice, throw.face), counts))
    return tuple(shown)


def _added_dice(extra: Result) -> tuple[Piece, ...]:
    first, *rest = working(extra)
    if first.text.startswith("−"):
        return Piece(f"− {first.text[1:]}"), *rest
    return Piece(f"+ {first.text}"), *rest


def _dice_in_brief(check: Check, attempt: Attempt) -> str:
    dice = attempt.dice
    if check.kind == "highest" and isinstance(dice, Dice) and (dice.count, dice.keep) == (2, Keep("kl", 1)):
        return f"no dice, so the lower of 2d{dice.sides}"
    return in_brief(dice)


def _is_pool(expression: Expression) -> bool:
    every = dice_in(expression)
    return bool(every) and all(dice.success for dice in every)


def _terms(subject: Subject, check: Check, terms: Terms, attempt: Attempt) -> list[str]:
    words = [_dice_in_brief(check, attempt)]
    if not _faces_tell_all(check, attempt.dice):
        words += readings(attempt.dice)
    if subject.dice_from:
        words.insert(0, f"with {subject.dice_from}")
    if attempt.edge:
        words.append(attempt.edge)
    if check.kind == "pool" and check.at_or_under is not None:
        words.append(f"skill {attempt.target}")
    elif terms.skill is not None:
        words.append(f"skill {terms.skill}")
    if terms.bonus:
        words.append(f"bonus {terms.bonus:+}")
    if typed := with_plain_bonus(terms, adds_dice=check.adds_up).extra:
        words += [f"bonus {notation(typed)}", *readings(typed)]
    if check.at_or_over is Typed.DIFFICULTY:
        words.append(f"Difficulty {attempt.target}")
    elif check.takes_difficulty and attempt.needed is not None:
        words.append(f"Difficulty {attempt.needed}")
    return words


def result_text(attempt: Attempt, roll: Roll) -> str:
    if not _is_pool(attempt.dice):
        return _number(roll.total)
    return "1 success" if roll.total == 1 else f"{_number(roll.total)} successes"


def _aside(check: Check, attempt: Attempt) -> str:
    if check.rolls_under:
        return f"needs {attempt.needed} or under"
    if not isinstance(attempt.dice, Dice) or attempt.dice.success is None:
        return ""
    sign, face = attempt.dice.success
    return f"dice {_SIDES[sign]} {face}"


def _rung(subject: Subject, attempt: Attempt, roll: Roll) -> str:
    """Fate dice are centred on 0, so their total is on the same ladder as the score."""
    if isinstance(attempt.dice, Dice) and attempt.dice.fate:
        return subject.labels.get(roll.total, "")
    return ""


def _remark(attempt: Attempt, roll: Roll) -> str:
    if roll.outcome is None:
        return ""
    parts = []
    if roll.fall.top_faces and "top_faces" in roll.outcome.condition.names:
        parts.append(counted(roll.fall.top_faces, f"natural {dice_in(attempt.dice)[0].sides}"))
    if roll.outcome.description:
        parts.append(roll.outcome.description)
    return ": ".join(parts)


def _reach(check: Check | None, attempt: Attempt, roll: Roll, odds: Odds | None) -> str:
    needed = attempt.needed
    if needed is None:
        is_open = roll.total and not roll.outcome
        if check and check.kind == "pool" and is_open and attempt.passes_against(roll, roll.total):
            return f"That passes any Difficulty up to {min(roll.total, check.max_difficulty or roll.total)}."
        return ""
    if attempt.lower_is_better or (check and check.at_or_over is Typed.DIFFICULTY):
        return ""
    if attempt.chance_of_at_least(needed) or (odds and odds.passing):  # a critical passes any
        return ""
    if isinstance(attempt.dice, Dice) and attempt.dice.success:
        return f"Difficulty {needed} cannot be met with a pool of {attempt.dice.count}."
    return f"Difficulty {needed} cannot be met."


def _odds_of_the_total(attempt: Attempt, roll: Roll) -> tuple[str, list[str]]:
    if _is_pool(attempt.dice) and roll.total == 0:
        event, chance = "no success", 1 - attempt.chance_of_at_least(1)
    else:
        event, chance = f"{_number(roll.total)} or more", attempt.chance_of_at_least(roll.total)
    return f"{percent(chance)} for {event}", [f"The odds of {event} were {percent(chance)}."]


def _odds_of_the_outcomes(attempt: Attempt, odds: Odds, fell: str) -> tuple[str, list[str]]:
    each = [f"{percent(chance)} {name}" for name, chance in odds.by_outcome.items()]
    # With a tie among the outcomes, one figure for passing would mislead.
    if any(outcome.passes is None for outcome in attempt.outcomes):
        return f"{percent(odds.by_outcome[fell])} for {fell}", ["The odds were:", *each]
    lines = [f"The chance to pass was {percent(odds.passing)}."]
    if len(odds.by_outcome) > 2:
        lines += each
    return f"{percent(odds.passing)} to pass", lines


def _number(number: int) -> str:
    return str(number).replace("-", "−")
