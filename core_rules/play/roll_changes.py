"""Which of a character's things change a roll, and their dice with the sheet's numbers in them."""

from collections.abc import Callable, Iterator, Sequence

from core_rules.checks.changes import Change
from core_rules.dice.expression import Edge, Expression, Number, has_dice, names_in, number
from core_rules.dice.filling import fill, span, tidied
from core_rules.dice.reading import read_dice
from core_rules.engine.dice import dice_of
from core_rules.engine.things import InForce
from core_rules.play.rollables import Rollable
from core_rules.play.sheet import Sheet
from core_rules.schema.things import RollChange

HasTag = Callable[[str], bool]
"""Whether the roll in hand has a tag."""


def filled(sheet: Sheet, text: str, subject: str | None) -> Expression:
    """A thing's dice. `subject` is the thing's key, by which they read its facts and `score`."""
    game, evaluation = sheet.made_under, sheet.evaluation

    def look_up(name: str) -> Expression:
        key = subject if subject and name == "score" else name
        value = evaluation.amount(name, subject)
        return dice_of(game, evaluation, key, value) or number(value, game.names.get(key, ""))

    return fill(read_dice(text, formulas=True), look_up)


def is_tagged(sheet: Sheet, key: str, tag: str) -> bool:
    """Whether a tag is a number's id, a step, group or tag that it is in, or the id of its `each`."""
    evaluation = sheet.evaluation
    is_known = key in evaluation.plan.numbers or key in evaluation.own
    if tag == key or not is_known:
        return tag == key
    subject = evaluation.number(key).subject
    if subject and any(each.id == tag and each.key_for(subject) == key for each in sheet.made_under.derived):
        return True
    return evaluation.has_tag(key, tag)


def tags_of_stats(sheet: Sheet, stats: Sequence[Rollable]) -> HasTag:
    return lambda tag: any(tag == stat.check.id or is_tagged(sheet, stat.key, tag) for stat in stats)


def changes_to_check(sheet: Sheet, has_tag: HasTag) -> tuple[Change, ...]:
    changes = []
    for source, change in _in_force(sheet, has_tag):
        critical, fumble = (
            None if amount is None else sheet.evaluation.amount(amount, source.number.subject)
            for amount in (change.critical, change.fumble)
        )
        edge = Edge(change.edge) if change.edge else None
        changes.append(
            Change(source.thing.name, bonus_of(sheet, source, change.bonus), edge, critical, fumble)
        )
    return tuple(changes)


def changes_to_result(sheet: Sheet, has_tag: HasTag, effect: str | None) -> tuple[Change, ...]:
    """A result is itself a roll, whose tag is its effect. `result` also finds it by its action's tags."""
    changes = list(changes_to_check(sheet, lambda tag: tag == effect))
    for source, change in _in_force(sheet, lambda tag: tag == effect or has_tag(tag)):
        if bonus := bonus_of(sheet, source, change.result):
            changes.append(Change(source.thing.name, bonus))
    return tuple(changes)


def _in_force(sheet: Sheet, has_tag: HasTag) -> Iterator[tuple[InForce, RollChange]]:
    for source in sheet.things:
        for change in source.thing.rolls:
            if any(map(has_tag, change.tags)) and sheet.evaluation.holds(change.when, source.number.subject):
                yield source, change


def bonus_of(sheet: Sheet, source: InForce, text: str | None) -> Expression | None:
    """None if it comes to nothing. As in `adds`, a plain number counts for each level."""
    if text is None:
        return None
    written, bonus = read_dice(text, formulas=True), tidied(filled(sheet, text, source.number.subject))
    if not has_dice(written) and not names_in(written):
        bonus = number(span(bonus)[0] * source.level)
    return None if bonus == Number(0) else bonus
