"""A condition that holds one thing going, as concentration does a spell, and what ends conditions.

What it holds is kept beside it among the conditions, as two more numbers. They move as a condition's level
does, so one Undo covers them, in any order.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from core_rules import limits
from core_rules.engine.counters import Tally
from core_rules.play.counter_changes import condition_move
from core_rules.play.counters import CONDITION, Move, MoveKind
from core_rules.play.sheet import Sheet
from core_rules.schema.things import DAMAGE, Condition


@dataclass(frozen=True)
class Held:
    key: str
    name: str
    ranks_above: int


@dataclass(frozen=True)
class Test:
    """A check that damage calls for. Failing it ends the condition."""

    condition: Condition
    stat: str
    difficulty: int


def held_by(sheet: Sheet, condition_id: str) -> Held | None:
    conditions = sheet.progress.conditions
    mark = conditions.get(f"{condition_id}/thing")
    if not mark or condition_id not in conditions:
        return None
    # What is held stays so when the character gives the thing up.
    for key in (*sheet.evaluation.held, *sheet.made_under.plan.numbers):
        if _mark_of(key) == mark:
            return Held(key, sheet.evaluation.number(key).name, conditions.get(f"{condition_id}/ranks", 0))
    return None


def title(sheet: Sheet, condition: Condition) -> str:
    """Such as "Concentrating (Bless)"."""
    held = held_by(sheet, condition.id)
    return f"{condition.name} ({held.name})" if held else condition.name


def as_stored(condition_id: str, key: str, ranks_above: int) -> dict[str, int]:
    return {f"{condition_id}/thing": _mark_of(key) if key else 0, f"{condition_id}/ranks": ranks_above}


def _mark_of(key: str) -> int:
    """A number that stands for a key in every version of a game."""
    return zlib.crc32(key.encode()) % (limits.FORMULA_RESULT - 1) + 1


def holding_moves(sheet: Sheet, condition_id: str, key: str, ranks_above: int) -> list[Move]:
    """The condition lets go of what it held, and holds this thing."""
    moves = _letting_go(sheet, condition_id) + _keeping(sheet, condition_id, key, ranks_above)
    return [*moves, condition_move(sheet, condition_id, MoveKind.SETTING, 1)]


def ending_moves(before: Sheet, after: Sheet) -> list[Move]:
    """What follows from some moves: conditions whose `ends_when` holds, and what those that are off held."""
    moves = []
    for key in {**before.progress.conditions, **after.progress.conditions}:
        condition = before.made_under.conditions.get(key)
        if condition is None:
            continue
        is_on = key in after.progress.conditions
        if is_on and condition.ends_when and after.evaluation.holds(condition.ends_when, key):
            moves.append(condition_move(after, key, MoveKind.SETTING, 0))
            is_on = False
        if not is_on and f"{key}/thing" in after.progress.conditions:
            moves += _letting_go(after if key in after.progress.conditions else before, key)
            moves += _keeping(after, key, "", 0)
    return moves


def _letting_go(sheet: Sheet, condition_id: str) -> list[Move]:
    """Ends the conditions that the held thing put on its user."""
    held, moves = held_by(sheet, condition_id), []
    thing = sheet.evaluation.number(held.key).thing if held else None
    for action in thing.actions if thing else ():
        for key in (action.starts, action.grants):
            if key and key in sheet.progress.conditions:
                moves.append(condition_move(sheet, key, MoveKind.SETTING, 0))
    return moves


def _keeping(sheet: Sheet, condition_id: str, key: str, ranks_above: int) -> list[Move]:
    moves = []
    for name, number in as_stored(condition_id, key, ranks_above).items():
        before = Tally(sheet.progress.conditions.get(name, 0), is_damage=False)
        moves.append(Move(CONDITION + name, MoveKind.SETTING, number, limits.FORMULA_RESULT, before))
    return moves


def tests_after(sheet: Sheet, moves: Sequence[Move]) -> list[Test]:
    """For the conditions that are still on after some moves. Damage counts even where it was absorbed."""
    damage = sum(move.amount for move in moves if move.kind is MoveKind.DAMAGE and not move.spilled)
    tests = []
    for key in sheet.progress.conditions if damage else ():
        condition = sheet.made_under.conditions.get(key)
        if condition and condition.on_damage and sheet.evaluation.holds(condition.on_damage.when, key):
            difficulty = sheet.evaluation.amount(condition.on_damage.difficulty, key, **{DAMAGE: damage})
            tests.append(Test(condition, condition.on_damage.check, difficulty))
    return tests
