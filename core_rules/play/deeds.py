"""Rolling an action: its check, and its result."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Literal, NamedTuple

from core_rules import limits
from core_rules.checks.attempt import Attempt, Roll
from core_rules.checks.changes import Change, edge_of, named, with_lowest_faces
from core_rules.checks.plain import PlainRoll
from core_rules.checks.report import RollReport, reasons
from core_rules.checks.terms import Subject, Terms, set_up
from core_rules.dice.expression import (
    Best,
    Dice,
    Edge,
    Expression,
    Labelled,
    Negative,
    Number,
    Operation,
    has_dice,
    number,
    plus,
    summands,
)
from core_rules.dice.filling import fill, repeated, span, tidied, with_more_dice
from core_rules.dice.rolling import Result
from core_rules.errors import Refusal
from core_rules.play import rolls
from core_rules.play.action_costs import UNPAID, Payment, payments
from core_rules.play.actions import Usable, has_tag
from core_rules.play.roll_changes import changes_to_check, changes_to_result, filled
from core_rules.play.rollables import AS_SHOWN, Rollable
from core_rules.play.rolls import Ready
from core_rules.play.sheet import Sheet
from core_rules.schema.checks import CRITICAL
from core_rules.schema.things import ANY, PAID_RANK, RANKS_ABOVE, RESULT
from core_rules.text.cleaning import snake_case
from core_rules.text.phrases import SLASH
from core_rules.wording.dice import in_plain


@dataclass(frozen=True)
class Deed:
    """An action as it fell, in plain words. It may be stored, so a new field needs a default."""

    name: str
    description: str = ""
    shown: tuple[tuple[str, int], ...] = ()
    check: RollReport | None = None
    result: RollReport | None = None
    """None if it has none, or the check failed."""
    effect: Literal["damage", "healing"] | None = None
    amount: int = 0
    """What the result came to. It is never below 0."""
    optional: tuple[tuple[str, RollReport, int], ...] = ()
    """What the player may add to the result: its source, its dice, and what they came to."""
    is_critical: bool = False
    is_its_users: bool = False
    """Its healing goes to its user alone, so there is nothing to apply."""
    way: str = ""
    """What let it be used without its cost."""
    grants: tuple[str, str] | None = None
    """The id and the name of the condition that its targets can take."""
    granted_level: int = 0
    """The level to which they take it. With 0 they take one more."""
    is_unpaid: bool = False
    """It was only rolled, and has a cost or starts a condition."""
    targets: int | None = None
    """How many characters can take its result or condition. None for any number."""
    turn: str = ""
    """Such as "2 of 3", where one use rolls several times."""


def check_of(sheet: Sheet, usable: Usable, terms: Terms) -> Ready | None:
    """Its check, ready to roll, if it has one."""
    action = usable.action
    if not (action.check or action.roll):
        return None
    terms = replace(terms, changes=changes_to_check(sheet, partial(has_tag, sheet, usable)))
    if terms.difficulty is None and action.difficulty is not None:
        terms = replace(terms, difficulty=sheet.evaluation.amount(action.difficulty, usable.subject))
    if action.check:
        return rolls.ready_on(sheet, [_stat_of(sheet, usable)], terms)
    if terms.extra:
        terms = replace(terms, extra=fill(terms.extra, partial(rolls.look_up, sheet)))
    dice = _with_numbers_added_up(filled(sheet, action.roll or "", usable.subject), "modifier")
    subject = Subject(usable.name, 0, sheet.evaluation.amount, look_up=lambda _: dice)
    return Ready(subject, AS_SHOWN, terms, set_up(AS_SHOWN, subject, terms))


def _stat_of(sheet: Sheet, usable: Usable) -> Rollable:
    key, game = usable.action.check or "", sheet.current
    if key not in game.check_of or key not in game.names:
        raise Refusal(f"The stat that {usable.name} rolls has no check now. Try {SLASH}character update.")
    return Rollable(key=key, name=game.names[key], check=game.check_of[key])


def _with_numbers_added_up(dice: Expression, label: str = "") -> Expression:
    """A stat stays beside its name. All other numbers become one, so that no formula shows."""
    whole, rest = None, 0
    for part in summands(dice):
        size = part.part if isinstance(part, Negative) else part
        if has_dice(part) or (isinstance(size, Labelled) and span(part)[0]):
            whole = plus(whole, part)
        else:
            rest += span(part)[0]
    return plus(whole, number(rest, label)) if rest else whole or Number(0)


class ResultDice(NamedTuple):
    dice: Expression
    why: tuple[str, ...]
    """What changed them."""
    optional: list[tuple[str, Expression]]
    """What the player may add, each with its source."""
    second_throws: list[str]
    """The sources that let the player throw the action's own dice again, and keep the better."""


def result_of(
    sheet: Sheet, usable: Usable, typed: Terms, *, paid: Payment = UNPAID, critical: bool = False
) -> ResultDice | None:
    """The dice of its result, if it has one."""
    action = usable.action
    if not action.result:
        return None
    dice = _with_numbers_added_up(filled(sheet, action.result, usable.subject, **_ranks(sheet, usable, paid)))
    changes = changes_to_result(sheet, partial(has_tag, sheet, usable), action.effect, paid.rank)
    optional = []
    for change in changes:
        if change.is_optional and change.bonus:
            more = with_more_dice(change.bonus, 2) if critical else change.bonus
            optional.append((change.source, fill(with_lowest_faces(more, changes))))
    second_throws = [change.source for change in changes if change.is_optional and change.edge]
    changes = tuple(change for change in changes if not change.is_optional)
    if action.higher and paid.ranks_above:
        higher = repeated(filled(sheet, action.higher, usable.subject), paid.ranks_above)
        if has_dice(dice) or has_dice(higher):
            changes = (Change("Higher cost", higher), *changes)
        else:  # 12 points of a pool heal 12, and not 1 + 11
            dice = _with_numbers_added_up(plus(dice, higher))
    for change in changes:
        for part in summands(change.bonus) if change.bonus else ():
            dice = plus(dice, named(part, change.source))
    dice = with_lowest_faces(dice, changes)
    if typed.extra:
        dice = plus(dice, fill(typed.extra, partial(rolls.look_up, sheet)))
    why = reasons(typed.edge, changes)
    if critical and has_dice(dice):
        dice, why = with_more_dice(dice, 2), (*why, "Critical: twice the dice")
    if edge := edge_of(typed.edge, changes):
        dice = Best((dice, dice), highest=edge is Edge.ADVANTAGE)
    return ResultDice(fill(dice), why, optional, second_throws)


def _ranks(sheet: Sheet, usable: Usable, paid: Payment) -> dict[str, int]:
    """What an action's result and shown numbers can read of how it was paid."""
    own = sheet.evaluation.amount(usable.action.rank, usable.subject)
    return {RANKS_ABOVE: paid.ranks_above, PAID_RANK: own + paid.ranks_above}


def numbers_shown(sheet: Sheet, usable: Usable, paid: Payment) -> tuple[tuple[str, int], ...]:
    shown = []
    for each in usable.action.shows:
        amount = sheet.evaluation.amount(each.formula, usable.subject, **_ranks(sheet, usable, paid))
        shown.append((each.name, amount))
    if usable.action.targets not in (None, 1) and (targets := _targets(sheet, usable, paid)):
        shown.append(("Targets", targets))
    return tuple(shown)


def _targets(sheet: Sheet, usable: Usable, paid: Payment) -> int | None:
    """Unless the game says otherwise, help goes to one, as does whatever an item is used up for."""
    action = usable.action
    if action.targets is None:
        uses_an_item = any(key in sheet.made_under.gear_names for key in action.cost)
        return None if action.effect == "damage" and not uses_an_item else 1
    if action.targets == ANY:
        return None
    return max(sheet.evaluation.amount(action.targets, usable.subject, **_ranks(sheet, usable, paid)), 1)


def perform(
    sheet: Sheet, usable: Usable, terms: Terms, rng: Random, *, paid: Payment = UNPAID, critical: bool = False
) -> Deed:
    """Make its check and, unless that fails, roll its result. With no check, the terms are the result's."""
    action, ready = usable.action, check_of(sheet, usable, terms)
    _refuse_misfits(usable, terms, critical)
    deed = Deed(
        usable.name,
        usable.description,
        numbers_shown(sheet, usable, paid),
        effect=action.effect,
        is_its_users=action.effect == "healing" and RESULT in action.restores.values(),
        way=paid.free_way,
        targets=_targets(sheet, usable, paid),
    )
    if ready:
        fell = ready.attempt.roll(rng)
        told = ready.report(fell)
        remark = action.outcomes.get(snake_case(told.outcome), told.remark)
        deed = replace(deed, check=replace(told, remark=remark))
        if told.passes is False:
            return deed
        critical, terms = critical or _is_critical(ready, told), Terms()
    if action.grants:
        deed = replace(deed, grants=(action.grants, sheet.made_under.conditions[action.grants].name))
    if action.grants_level != RESULT:
        level = sheet.evaluation.amount(action.grants_level, usable.subject, **_ranks(sheet, usable, paid))
        deed = replace(deed, granted_level=level)
    result = result_of(sheet, usable, terms, paid=paid, critical=critical)
    if result is None:
        return deed
    fell = Attempt(result.dice).roll(rng)
    told, amount = _told(result.dice, fell)
    if action.grants_level == RESULT:
        deed = replace(deed, granted_level=amount)
    optional = [(source, *_told(dice, Attempt(dice).roll(rng))) for source, dice in result.optional]
    own, first = _own_dice(fell.kept)
    if own and result.second_throws:
        again, second = _told(own, Attempt(own).roll(rng))
        optional.append((result.second_throws[0], again, max(second - first, 0)))
    return replace(
        deed,
        result=replace(told, why=result.why),
        amount=amount,
        optional=tuple(optional),
        is_critical=critical,
    )


def perform_in_full(
    sheet: Sheet, usable: Usable, terms: Terms, rng: Random, *, paid: Payment, critical: bool
) -> list[Deed]:
    """As many times as one use takes. Only the first says what the action is."""
    times = sheet.evaluation.amount(usable.action.times, usable.subject, **_ranks(sheet, usable, paid))
    times = min(times, limits.ACTION_TIMES)
    done = []
    for turn in range(1, max(times, 1) + 1):
        deed = perform(sheet, usable, terms, rng, paid=paid, critical=critical)
        if times > 1:
            deed = replace(deed, turn=f"{turn} of {times}")
        done.append(deed if turn == 1 else replace(deed, description="", shown=()))
    return done


def _own_dice(fell: Result) -> tuple[Expression | None, int]:
    """The dice of a result that no change brought, which would have labelled them, and what they came to."""
    if isinstance(fell.expression, Dice):
        return fell.expression, fell.total
    dice, total = None, 0
    if isinstance(fell.expression, Operation) and fell.expression.sign in "+-":
        for part in fell.parts if fell.expression.sign == "+" else fell.parts[:1]:
            more, points = _own_dice(part)
            if more:
                dice, total = plus(dice, more), total + points
    return dice, total


def _told(dice: Expression, fell: Roll) -> tuple[RollReport, int]:
    told = replace(PlainRoll(Attempt(dice), ()).report(fell), stat=in_plain(tidied(dice), in_full=False))
    return told, max(fell.total, 0)


def rehearse(sheet: Sheet, usable: Usable, terms: Terms, rng: Random) -> Deed:
    """Only its dice, as /roll takes them."""
    action = usable.action
    if not action.has_dice:
        raise Refusal(f"{usable.name} has no dice to roll. {SLASH}use uses it.")
    paid = replace(payments(sheet, usable)[0], ranks_above=usable.ranks_above, free_way="")
    deed = perform(sheet, usable, terms, rng, paid=paid)
    return replace(deed, is_unpaid=bool(paid.charges or action.starts or action.holds or action.restores))


def _is_critical(ready: Ready, told: RollReport) -> bool:
    """A check's own outcome of that name doubles nothing."""
    has_criticals = any(change.critical is not None for change in ready.terms.changes)
    return has_criticals and told.outcome == CRITICAL.name


def _refuse_misfits(usable: Usable, terms: Terms, critical: bool) -> None:
    action = usable.action
    if critical and not action.result:
        raise Refusal(f"{usable.name} has no result, so there are no dice for a critical to double.")
    if action.check or action.roll:
        return
    if terms.difficulty is not None or terms.skill is not None:
        raise Refusal(f"{usable.name} makes no check, so it takes no Difficulty or skill.")
    if not action.result and (terms.edge or terms.extra):
        raise Refusal(f"{usable.name} rolls no dice, so it takes no bonus or advantage.")
