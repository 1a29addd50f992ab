"""Dice as they were typed, which are no check of any game's."""

from dataclasses import dataclass, replace

from core_rules.checks.attempt import Attempt, Roll
from core_rules.checks.report import RollReport, result_text, with_odds
from core_rules.checks.terms import Terms, refuse_large, with_plain_bonus
from core_rules.dice.expression import Dice, has_dice, number, plus
from core_rules.dice.filling import LookUp, fill, no_names, unlabelled, with_edge
from core_rules.dice.printing import notation
from core_rules.dice.reading import TypedRoll
from core_rules.errors import Refusal
from core_rules.text.phrases import quoted
from core_rules.wording.dice import readings, working


@dataclass(frozen=True)
class PlainRoll:
    attempt: Attempt
    terms: tuple[str, ...]

    def report(self, roll: Roll, *, odds: bool = True) -> RollReport:
        """It has odds only against a Difficulty."""
        told = RollReport(
            stat=notation(unlabelled(self.attempt.dice)),
            terms=self.terms,
            dice=(),
            dropped=(),
            adds_up=True,
            added=(),
            result=result_text(self.attempt, roll),
            aside="",
            outcome=roll.outcome.name if roll.outcome else "",
            passes=roll.outcome.passes if roll.outcome else None,
            degree=None,
            remark="",
            working=working(roll.kept),
        )
        if odds and roll.outcome:
            return with_odds(told, None, self.attempt, roll)
        return told


def plain_roll(typed: TypedRoll, terms: Terms, look_up: LookUp = no_names) -> PlainRoll:
    """Ready to roll. As in a check, a bonus is added to a sum and is more dice in a pool."""
    dice = fill(typed.expression, look_up)
    if not has_dice(dice):
        raise Refusal(f"{quoted(notation(dice))} has no dice in it. Write it like d20 or 2d6+3.")
    pool = dice if isinstance(dice, Dice) and dice.success else None
    extra = fill(terms.extra, look_up) if terms.extra else None
    terms = with_plain_bonus(replace(terms, extra=extra), adds_dice=pool is None)
    refuse_large(terms)
    bonus = terms.bonus + (terms.skill or 0)
    if pool:
        dice = replace(pool, count=max(pool.count + bonus, 0))
    elif bonus:
        dice = plus(dice, number(bonus))
    if terms.edge:
        dice = with_edge(dice, terms.edge)
    if terms.extra:
        dice = plus(dice, terms.extra)
    words = [terms.edge, *readings(dice)] if terms.edge else readings(dice)
    if terms.difficulty is not None:
        words.append(f"Difficulty {terms.difficulty}")
    return PlainRoll(Attempt(fill(dice, times=typed.times), needed=terms.difficulty), tuple(words))
