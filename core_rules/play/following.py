"""Counters that follow another's damage and healing, as death saves follow Hit Points."""

from collections.abc import Sequence

from core_rules.engine.counters import CounterState
from core_rules.play.counter_changes import AskedChange, moves_for
from core_rules.play.counters import Move, MoveKind, Played
from core_rules.play.sheet import Sheet
from core_rules.schema.counters import CRITICAL_HIT, SPARE


def following_moves(before: Sheet, played: Sequence[Played]) -> list[Move]:
    """The formulas read the sheet as it was before any of the moves."""
    moves = []
    for counter in before.counters:
        for each in played:
            if each.move.key != counter.definition.follows:
                continue
            total = _new_total(before, counter, each)
            # A mark is a gain, so that it still counts as one if an earlier mark is undone.
            if total > counter.current:
                moves += moves_for(
                    AskedChange(MoveKind.GAIN, total - counter.current), counter, before.counters
                )
            elif total < counter.current:
                moves += moves_for(AskedChange(MoveKind.SETTING, total), counter, before.counters)
    return moves


def _new_total(sheet: Sheet, counter: CounterState, played: Played) -> int:
    move, most = played.move, played.move.maximum or 0
    change = played.after.value(most, move.minimum) - move.before.value(most, move.minimum)
    harm = (MoveKind.GAIN,) if move.fills else (MoveKind.DAMAGE, MoveKind.LOSS)
    formula = None
    if move.kind in harm and move.amount:
        formula = counter.definition.on_damage
    elif change < 0 if move.fills else change > 0:
        formula = counter.definition.on_gain
    if formula is None:
        return counter.current
    words = {SPARE: played.spare, CRITICAL_HIT: int(move.is_critical)}
    return min(sheet.by_current_rules.amount(formula, None, **words), counter.ceiling)
