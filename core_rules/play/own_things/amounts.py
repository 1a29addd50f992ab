"""Dice and amounts as a player types them, "1d20 + dex mod", and with the ids that they are kept with."""

import re
from dataclasses import replace

from core_rules import limits
from core_rules.character.build import step_of_own_key
from core_rules.dice.expression import Expression, Labelled, Name, Unsized, has_dice, parts_of, with_parts
from core_rules.dice.filling import span, unlabelled
from core_rules.dice.printing import notation
from core_rules.dice.reading import read_roll
from core_rules.engine.game import Game
from core_rules.engine.numbers import Role
from core_rules.errors import Refusal
from core_rules.formulas.parsing import is_reserved
from core_rules.play import rolls
from core_rules.play.roll_changes import filled
from core_rules.play.rollables import meant, numbers_of
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import quoted

_LABEL_OR_ID = re.compile(r"\[[^\]]*\]|(?<!\w)(?:stats\.)?(\w+)")


def read_dice_or_amount(sheet: Sheet, typed: str) -> tuple[str, bool]:
    """The text to keep, and whether it has dice. A name means what it does in /roll."""
    roll = read_roll(typed, sheet.labels.values())
    if roll.times > 1 or roll.edge or roll.difficulty is not None:
        raise Refusal(
            f"Leave repeats, advantage and Difficulty out of {quoted(typed)}. They are chosen when you roll."
        )
    expression = _with_ids(sheet, roll.expression)
    if roll.comment:  # such as the kind of damage
        _refuse_missing_sign(sheet, roll.comment)
        expression = Labelled(expression, roll.comment)
    text = notation(expression)
    if has_dice(filled(sheet, text, None)):
        return text, True
    text = notation(unlabelled(expression))
    if len(text) > limits.FORMULA_LENGTH:
        raise Refusal(f"{quoted(typed)} has too many parts.")
    if abs(sheet.evaluation.amount(text)) > limits.OWN_AMOUNT:
        raise Refusal(f"{quoted(typed)} is too large: the limit is {limits.OWN_AMOUNT:,}.")
    return text, False


def with_names(game: Game, text: str) -> str:
    """What is kept, as a player would type it."""

    def name(found: re.Match[str]) -> str:
        key = found[1]
        if key in game.derived_dice:
            return game.derived_dice[key].name
        if key not in game.names or (found[0] == key and is_reserved(key)):
            return found[0]
        return game.names[key] if _added_by_check(game, key) == _as_id(key) else f"{game.names[key]} score"

    return _LABEL_OR_ID.sub(name, text)


def _with_ids(sheet: Sheet, expression: Expression) -> Expression:
    if isinstance(expression, Name):
        return _named(sheet, expression.text)
    if isinstance(expression, Unsized):
        sizes = {"count": expression.count, "sides": expression.sides, "success": expression.success}
        return replace(expression, **{key: _with_ids(sheet, size) for key, size in sizes.items() if size})  # type: ignore[arg-type]
    return with_parts(expression, [_with_ids(sheet, part) for part in parts_of(expression)])


def _named(sheet: Sheet, typed: str) -> Expression:
    try:
        found, wants_score = rolls.number_meant(sheet, typed)
    except rolls.NoSuchStat:
        # In "1d4 + dex mod piercing" the last word is a label.
        start, _, last = typed.rpartition(" ")
        if not start:
            raise
        _refuse_missing_sign(sheet, last)
        return Labelled(_named(sheet, start), last)
    if step_of_own_key(found.key):
        raise Refusal(f"{found.name} was written in, so it cannot be named here. Type its number.")
    in_a_roll = rolls.look_up(sheet, typed)
    if wants_score or has_dice(in_a_roll):
        return Name(_as_id(found.key))
    for formula in (_added_by_check(sheet.made_under, found.key), _as_id(found.key)):
        if sheet.evaluation.amount(formula) == span(in_a_roll)[0]:
            return Name(formula)
    raise Refusal(f"What {found.name} adds to a roll cannot be named here. Type its number.")


def _refuse_missing_sign(sheet: Sheet, words: str) -> None:
    if meant(words, numbers_of(sheet)):
        raise Refusal(f"Put + or - before {quoted(words)}, or write it as a label in [square brackets].")


def _added_by_check(game: Game, key: str) -> str:
    """A formula for what a stat adds to dice. If a derived stat has that formula, it is that one's id."""
    check = game.check_of.get(key)
    if check is None or not check.adds_up or check.modifier_or_default is None:
        return _as_id(key)
    score = _as_id(key)
    for derived in game.derived:
        if derived.id == check.derived and derived.key_for(key) in game.names:
            score = derived.key_for(key)
    formula = re.sub(r"\bscore\b", score, str(check.modifier_or_default))
    if formula == score:
        return score
    for number in game.plan.with_role(Role.DERIVED):
        if str(number.base).replace(" ", "") == formula.replace(" ", ""):
            return _as_id(number.key)
    return f"({formula})"


def _as_id(key: str) -> str:
    return f"stats.{key}" if is_reserved(key) else key
