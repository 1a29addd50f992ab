"""Which of a character's things change a roll, and their dice with the sheet's numbers in them."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from core_rules.checks.changes import Change
from core_rules.dice.expression import Edge, Expression, Number, has_dice, names_in, number, plus
from core_rules.dice.filling import fill, repeated, span, tidied
from core_rules.dice.reading import read_dice
from core_rules.engine.dice import dice_of
from core_rules.engine.things import InForce
from core_rules.play.rollables import Rollable
from core_rules.play.sheet import Sheet
from core_rules.schema.things import ITSELF, RollChange

HasTag = Callable[[str], bool]
"""Whether the roll in hand has a tag."""


def filled(sheet: Sheet, text: str, subject: str | None, **words: int) -> Expression:
    """A thing's dice. `subject` is the thing's key, by which they read its facts and `score`."""
    game, evaluation = sheet.made_under, sheet.evaluation

    def look_up(name: str) -> Expression:
        key = subject if subject and name == "score" else name
        value = evaluation.amount(name, subject, **words)
        return dice_of(game, evaluation, key, value) or number(value, game.names.get(key, ""))

    return fill(read_dice(text, formulas=True), look_up)


def is_tagged(sheet: Sheet, key: str, tag: str) -> bool:
    """Whether a tag is a number's id, a step, group or tag that it is in, or the id of its `each`."""
    evaluation = sheet.evaluation
    is_known = key in evaluation.plan.numbers or key in evaluation.own
    if tag == key or not is_known:
        return tag == key
    subject = evaluation.number(key).subject
    if subject and subject != key:
        return evaluation.has_tag(key, tag) or any(
            each.id == tag and each.key_for(subject) == key for each in sheet.made_under.derived
        )
    return evaluation.has_tag(key, tag)


def tags_of_stats(sheet: Sheet, stats: Sequence[Rollable]) -> HasTag:
    def has_tag(stat: Rollable, tag: str) -> bool:
        plan = sheet.evaluation.plan
        if tag in plan.worked_facts and stat.key in plan.numbers:
            return sheet.evaluation.holds(tag, stat.key)
        return tag == stat.check.id or is_tagged(sheet, stat.key, tag)

    return lambda tag: any(has_tag(stat, tag) for stat in stats)


def changes_to_check(sheet: Sheet, has_tag: HasTag) -> tuple[Change, ...]:
    return _to_the_roll(sheet, _in_force(sheet, has_tag))


def _to_the_roll(sheet: Sheet, in_force: Iterable[tuple[InForce, RollChange]]) -> tuple[Change, ...]:
    changes = []
    for source, change in in_force:
        changes.append(
            Change(
                source.thing.name,
                bonus_of(sheet, source, change.bonus),
                Edge(change.edge) if change.edge else None,
                critical=_amount(sheet, source, change.critical),
                fumble=_amount(sheet, source, change.fumble),
                lowest_face=_amount(sheet, source, change.lowest_face),
                reroll=_amount(sheet, source, change.reroll),
                lowest_total=_amount(sheet, source, change.lowest_total),
                fails=change.fails,
                is_optional=change.optional and not change.result,
            )
        )
    return tuple(changes)


def changes_to_result(sheet: Sheet, has_tag: HasTag, effect: str | None, rank: int = 0) -> tuple[Change, ...]:
    """A result is itself a roll, whose tag is its effect. `result` also finds it by its action's tags."""
    in_force = list(_in_force(sheet, lambda tag: tag == effect or has_tag(tag)))
    changes = list(_to_the_roll(sheet, [pair for pair in in_force if effect in pair[1].tags]))
    for source, change in in_force:
        bonus = bonus_of(sheet, source, change.result)
        if change.each_rank and not rank:
            continue
        if for_each := bonus_of(sheet, source, change.each_rank):
            bonus = tidied(plus(bonus, repeated(for_each, rank)))
        lowest_face = _amount(sheet, source, change.lowest_result_face)
        if bonus or lowest_face:
            changes.append(
                Change(source.thing.name, bonus, lowest_face=lowest_face, is_optional=change.optional)
            )
    return tuple(changes)


def _amount(sheet: Sheet, source: InForce, amount: int | str | None) -> int | None:
    return None if amount is None else sheet.evaluation.amount(amount, source.number.subject)


def _in_force(sheet: Sheet, has_tag: HasTag) -> Iterator[tuple[InForce, RollChange]]:
    for source in sheet.things_for_actions:
        for change in source.thing.rolls:
            if _reaches(sheet, source, change, has_tag) and sheet.evaluation.holds(
                change.when, source.number.subject
            ):
                yield source, change


def _reaches(sheet: Sheet, source: InForce, change: RollChange, has_tag: HasTag) -> bool:
    def has(tag: str) -> bool:
        return has_tag(source.number.key if tag == ITSELF else tag)

    if not any(map(has, change.tags)):
        return False
    only = sheet.made_under.plan.formula(change.only or "1")
    return bool(only.value({tag: has(tag) for tag in only.names}))


def bonus_of(sheet: Sheet, source: InForce, text: str | None) -> Expression | None:
    """None if it comes to nothing. As in `adds`, a plain number counts for each level."""
    if text is None:
        return None
    written, bonus = read_dice(text, formulas=True), tidied(filled(sheet, text, source.number.subject))
    if not has_dice(written) and not names_in(written):
        bonus = number(span(bonus)[0] * source.level)
    return None if bonus == Number(0) else bonus
