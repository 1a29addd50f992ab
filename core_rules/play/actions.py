"""What a character can do, and rolling it. `action_costs` says what that costs."""

import hashlib
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Literal

from core_rules.checks.attempt import Attempt
from core_rules.checks.changes import Change, edge_of, named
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
    has_dice,
    number,
    plus,
    summands,
    with_each_dice,
)
from core_rules.dice.filling import fill, span, tidied
from core_rules.errors import Refusal
from core_rules.play import rolls
from core_rules.play.roll_changes import changes_to_check, changes_to_result, filled, is_tagged
from core_rules.play.rollables import AS_SHOWN, OnTheSheet, Rollable, meant
from core_rules.play.rolls import Ready
from core_rules.play.sheet import Sheet
from core_rules.schema.checks import CRITICAL
from core_rules.schema.things import Action
from core_rules.text.cleaning import name_key, snake_case
from core_rules.text.names import suggestion
from core_rules.text.phrases import listed, quoted


@dataclass(frozen=True, kw_only=True)
class Usable(OnTheSheet):
    """An action that a character has now."""

    action: Action
    description: str
    source: str = ""
    """The key of the thing that offers it. Blank for the game's own."""
    subject: str | None = None
    """What its formulas are about."""

    @property
    def typed_as(self) -> str:
        return self.label

    @property
    def handle(self) -> str:
        """Names it in a control."""
        return hashlib.sha256(self.key.encode()).hexdigest()[:12]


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


def usables(sheet: Sheet) -> list[Usable]:
    """The actions of the character's things, and then the game's own."""
    found = []
    for number_of_thing, thing, level in sheet.things:
        for action in thing.actions if level > 0 else ():
            description = action.description or (thing.description if action.name == thing.name else "")
            found.append(
                _usable(action, description, thing.name, number_of_thing.key, number_of_thing.subject)
            )
    game = sheet.made_under
    found += [_usable(action, action.description, game.name) for action in game.definition.actions]
    found = [each for each in found if sheet.evaluation.holds(each.action.when, each.subject)]
    names = Counter(name_key(each.name) for each in found)
    # A spell and a scroll may share their name too, and then only their ids tell them apart.
    in_full = Counter(name_key(each.in_full) for each in found)
    for place, each in enumerate(found):
        if in_full[name_key(each.in_full)] > 1:
            each = replace(each, in_full=f"{each.name} ({each.source.replace('_', ' ') or game.name})")
        if names[name_key(each.name)] > 1:
            found[place] = replace(each, has_namesake=True)
    return found


def _usable(action: Action, text: str, giver: str, source: str = "", subject: str | None = None) -> Usable:
    return Usable(
        key=f"{source}:{action.name}",
        name=action.name,
        in_full=f"{action.name} ({giver})",
        action=action,
        description=text,
        source=source,
        subject=subject,
    )


def find(sheet: Sheet, typed: str, owner: str) -> Usable:
    """The action whose name, or the start of it, was typed."""
    known = usables(sheet)
    found = meant(typed, known)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(typed)} could be {listed([each.label for each in found], 'or')}.")
    for item in sheet.belongings:
        listed_as = sheet.made_under.items.get(item.entry)
        if item.key == name_key(typed) and listed_as and listed_as.actions:
            if listed_as.equip and not item.equipped:
                raise Refusal(f"{owner}'s {item.name} is not equipped. Equip it under Items on the sheet.")
            if offered := [each.label for each in known if each.source == item.entry]:
                raise Refusal(f"With {item.name}, {owner} can use {listed(offered, 'or')}. Name that.")
    if not known:
        raise Refusal(f"{owner} has no actions. /roll rolls a stat or any dice.")
    hint = suggestion(typed, [each.label for each in known])
    raise Refusal(f"{owner} has no action called {quoted(typed)}. {hint}")


def check_of(sheet: Sheet, usable: Usable, terms: Terms) -> Ready | None:
    """Its check, ready to roll, if it has one."""
    action = usable.action
    if not (action.check or action.roll):
        return None
    terms = replace(terms, changes=changes_to_check(sheet, partial(_has_tag, sheet, usable)))
    if action.check:
        return rolls.ready_on(sheet, [_stat_of(sheet, usable)], terms)
    if terms.extra:
        terms = replace(terms, extra=fill(terms.extra, partial(rolls.look_up, sheet)))
    dice = _with_numbers_added_up(filled(sheet, action.roll or "", usable.subject), usable.name)
    subject = Subject(usable.name, 0, sheet.evaluation.amount, look_up=lambda _: dice)
    return Ready(subject, AS_SHOWN, terms, set_up(AS_SHOWN, subject, terms))


def _stat_of(sheet: Sheet, usable: Usable) -> Rollable:
    key, game = usable.action.check or "", sheet.current
    if key not in game.check_of or key not in game.names:
        raise Refusal(f"The stat that {usable.name} rolls has no check now. Try /character update.")
    return Rollable(key=key, name=game.names[key], check=game.check_of[key])


def _has_tag(sheet: Sheet, usable: Usable, tag: str) -> bool:
    """An action has its own tags, those of the thing that offers it, and those of the stat that it rolls."""
    action = usable.action
    if tag in action.tags or is_tagged(sheet, usable.source, tag):
        return True
    check = sheet.current.check_of.get(action.check or "")
    return check is not None and (tag == check.id or is_tagged(sheet, action.check or "", tag))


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


def result_of(
    sheet: Sheet, usable: Usable, typed: Terms, *, ranks_above: int = 0, critical: bool = False
) -> tuple[Expression, tuple[str, ...]] | None:
    """The dice of its result, if it has one, and what changed them."""
    action = usable.action
    if not action.result:
        return None
    dice = _with_numbers_added_up(filled(sheet, action.result, usable.subject))
    changes = changes_to_result(sheet, partial(_has_tag, sheet, usable), action.effect)
    if action.higher and ranks_above:
        changes = (
            Change("Higher cost", _times(filled(sheet, action.higher, usable.subject), ranks_above)),
            *changes,
        )
    for change in changes:
        for part in summands(change.bonus) if change.bonus else ():
            dice = plus(dice, named(part, change.source))
    if typed.extra:
        dice = plus(dice, fill(typed.extra, partial(rolls.look_up, sheet)))
    why = reasons(typed.edge, changes)
    if critical and has_dice(dice):
        dice, why = with_each_dice(dice, partial(_more, 2)), (*why, "Critical: twice the dice")
    if edge := edge_of(typed.edge, changes):
        dice = Best((dice, dice), highest=edge is Edge.ADVANTAGE)
    return fill(dice), why


def _times(bonus: Expression, times: int) -> Expression:
    whole: Expression = number(Change("", bonus).number * times)
    for part in Change("", bonus).dice:
        whole = plus(whole, with_each_dice(part, partial(_more, times)))
    return tidied(whole)


def _more(times: int, dice: Dice) -> Dice:
    keep = dice.keep._replace(number=dice.keep.number * times) if dice.keep else None
    return replace(dice, count=dice.count * times, keep=keep)


def numbers_shown(sheet: Sheet, usable: Usable) -> tuple[tuple[str, int], ...]:
    shows = usable.action.shows
    return tuple((name, sheet.evaluation.amount(amount, usable.subject)) for name, amount in shows.items())


def perform(
    sheet: Sheet, usable: Usable, terms: Terms, rng: Random, *, ranks_above: int = 0, critical: bool = False
) -> Deed:
    """Make its check and, unless that fails, roll its result. With no check, the terms are the result's."""
    action, ready = usable.action, check_of(sheet, usable, terms)
    _refuse_misfits(usable, terms, critical)
    deed = Deed(usable.name, usable.description, numbers_shown(sheet, usable))
    if ready:
        fell = ready.attempt.roll(rng)
        told = ready.report(fell)
        texts = {snake_case(name): text for name, text in action.outcomes.items()}
        deed = replace(deed, check=replace(told, remark=texts.get(snake_case(told.outcome), told.remark)))
        if told.passes is False:
            return deed
        critical, terms = critical or _is_critical(ready, told), Terms()
    result = result_of(sheet, usable, terms, ranks_above=ranks_above, critical=critical)
    if result is None:
        return deed
    dice, why = result
    fell = Attempt(dice).roll(rng)
    told = replace(PlainRoll(Attempt(dice), ()).report(fell), why=why)
    return replace(deed, result=told, effect=action.effect, amount=max(fell.total, 0))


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
