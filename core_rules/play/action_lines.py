"""A character's actions in a few words each, for the sheet, menus and `charsmith check`."""

from dataclasses import dataclass
from functools import reduce

from core_rules.checks.terms import Terms
from core_rules.dice.expression import Dice, Expression, dice_in, number, plus, summands
from core_rules.dice.filling import tidied
from core_rules.dice.printing import notation
from core_rules.errors import Refusal
from core_rules.play import deeds
from core_rules.play.action_costs import Payment, payments
from core_rules.play.actions import Usable, usables
from core_rules.play.rolls import Ready
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import listed
from core_rules.wording.dice import in_plain
from core_rules.wording.sheets import label_of_a_number


@dataclass(frozen=True)
class ActionLine:
    usable: Usable
    roll: str | None
    """In notation, for programs: "1d20+5", with every bonus that is in force. Likewise `result`."""
    result: str | None
    summary: str
    """Such as "1d20+5 · 1d8+3 damage · uses Arrow (12 left)"."""
    numbers: str = ""
    """Only what it rolls and shows, as in "1d20+5 · 1d8+3"."""

    @property
    def name(self) -> str:
        return self.usable.label


def action_lines(sheet: Sheet) -> list[ActionLine]:
    return [action_line(sheet, usable) for usable in usables(sheet)]


def action_line(sheet: Sheet, usable: Usable, payment: Payment | None = None) -> ActionLine:
    """As it would be with this payment, or else with the one that /use would take."""
    if payment is None:
        ways = payments(sheet, usable)
        payment = next((way for way in ways if not (way.short or way.on_request)), ways[0])
    try:
        ready = deeds.check_of(sheet, usable, Terms())
        rolled = deeds.result_of(sheet, usable, Terms(), paid=payment)
    except Refusal as refusal:  # such as a d0, after a GM's adjustment
        return ActionLine(usable, None, None, refusal.reasons[0])
    action = usable.action
    roll, result = _brief(_whole(ready)) if ready else None, _brief(rolled.dice) if rolled else None
    parts = []
    if ready and roll and ready.check.adds_up:
        parts.append(", ".join(filter(None, [_short(roll), ready.attempt.edge])))
    elif ready:
        parts.append(ready.summary)
    parts += [
        f"{label_of_a_number(name)} {value}" for name, value in deeds.numbers_shown(sheet, usable, payment)
    ]
    numbers = " · ".join([*parts, _short(result)] if result else parts)
    if result:
        dice, bracket, remarks = in_plain(result, spaced=False).partition(" (")
        parts.append(f"{dice} {action.effect or 'result'}{bracket}{remarks}")
    parts += [
        f"+{_short(_brief(dice))} with {source}" for source, dice in (rolled.optional if rolled else ())
    ]
    for charge in payment.charges:
        amount = "" if charge.amount == 1 else f"{charge.amount:,} "
        is_its_own = charge.name == usable.name and not amount
        parts.append(f"{charge.left:,} left" if is_its_own else f"uses {amount}{charge.label}")
    restored = [counter.name for counter in sheet.counters if counter.key in action.restores]
    # After a check that depends on the outcome, and "healing" has said it already.
    if restored and not ready and not (result and action.effect == "healing" and len(restored) == 1):
        parts.append(f"restores {listed(restored)}")
    if payment.free_way:
        parts.append(f"no cost ({payment.free_way})")
    if action.holds:
        parts.append(sheet.made_under.plan.name_of(action.holds))
    if action.grants:
        parts.append(f"gives {sheet.made_under.plan.name_of(action.grants)}")
    if action.starts:
        parts.append(f"starts {sheet.made_under.plan.name_of(action.starts)}")
    return ActionLine(usable, _notation(roll), _notation(result), " · ".join(parts), numbers)


def _notation(dice: Expression | None) -> str | None:
    return notation(dice, spaced=False) if dice else None


def _short(dice: Expression) -> str:
    return in_plain(dice, spaced=False, in_full=False)


def _whole(ready: Ready) -> Expression:
    attempt = ready.attempt
    whole = plus(attempt.dice, number(attempt.modifier))
    return plus(whole, attempt.extra) if attempt.extra else whole


def _brief(dice: Expression) -> Expression:
    """With plain dice of one size as one: 2d8+3 for 1d8 + 3 + 1d8."""
    parts: list[Expression] = []
    places: dict[int, int] = {}
    for part in summands(tidied(dice)):
        if not isinstance(part, Dice) or part != Dice(part.count, part.sides):
            parts.append(part)
        elif part.sides in places:
            (earlier,) = dice_in(parts[places[part.sides]])
            parts[places[part.sides]] = Dice(earlier.count + part.count, part.sides)
        else:
            places[part.sides] = len(parts)
            parts.append(part)
    return reduce(plus, parts)
