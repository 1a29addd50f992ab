"""What a rest does to one character."""

from dataclasses import dataclass, field
from random import Random

from core_rules.dice.expression import Expression, has_dice, number
from core_rules.dice.filling import fill
from core_rules.dice.reading import read_dice
from core_rules.dice.rolling import Result, roll
from core_rules.engine.dice import dice_of
from core_rules.play.counter_changes import AskedChange, condition_move, moves_for
from core_rules.play.counters import Move, MoveKind
from core_rules.play.roll_changes import is_tagged
from core_rules.play.sheet import Sheet
from core_rules.play.sustaining import held_by
from core_rules.schema.rests import ALL, Rest


@dataclass
class Recovery:
    moves: list[Move] = field(default_factory=list)
    rolls: dict[str, Result] = field(default_factory=dict)
    """By the name of the counter or condition that they were for."""


def rests_of(sheet: Sheet) -> list[Rest]:
    """The rests of both versions of the game. Where both have one, the table's version defines it."""
    both = (*sheet.made_under.definition.rests, *sheet.current.definition.rests)
    return list({rest.id: rest for rest in both}.values())


def can_take(sheet: Sheet, rest: Rest) -> bool:
    return rest.while_down or not any(counter.down for counter in sheet.counters)


def recovery(sheet: Sheet, rest: Rest, rng: Random) -> Recovery:
    """A move for all that the rest could change, since undoing an earlier move may give it work."""
    found = Recovery()

    def rolled(name: str, amount: int | str, is_current: bool, *, is_told: bool = True) -> int:
        if isinstance(amount, int):
            return amount
        result = roll(_filled(sheet, amount, is_current), rng)
        if is_told and has_dice(result.expression):
            found.rolls[name] = result
        return max(result.total, 0)

    for counter in sheet.counters:
        amount = counter.definition.on_rest.get(rest.id)
        if amount == ALL:
            found.moves += moves_for(AskedChange(MoveKind.SETTING, None), counter, sheet.counters)
        elif amount is not None:
            points = rolled(counter.name, amount, counter.definition in sheet.current.counters)
            found.moves += moves_for(AskedChange(MoveKind.HEALING, points), counter, sheet.counters)
    for key, condition in sheet.made_under.conditions.items():
        by_now = sheet.current.conditions.get(key, condition)
        amount, tag = by_now.on_rest.get(rest.id), by_now.outlasts.get(rest.id)
        if tag and (held := held_by(sheet, key)) and is_tagged(sheet, held.key, tag):
            continue
        if amount == ALL:
            found.moves.append(condition_move(sheet, key, MoveKind.SETTING, 0))
        elif amount is not None:
            is_on = key in sheet.progress.conditions
            levels = rolled(condition.name, amount, key in sheet.current.conditions, is_told=is_on)
            found.moves.append(condition_move(sheet, key, MoveKind.LOSS, levels))
    return found


def _filled(sheet: Sheet, dice: str, is_current: bool) -> Expression:
    """The names in dice belong to the version of the game that the dice come from."""
    game = sheet.current if is_current else sheet.made_under
    evaluation = sheet.by_current_rules if is_current else sheet.evaluation

    def look_up(text: str) -> Expression:
        value = evaluation.amount(text)
        return dice_of(game, evaluation, text, value) or number(value, game.names.get(text, ""))

    return fill(read_dice(dice, formulas=True), look_up)
