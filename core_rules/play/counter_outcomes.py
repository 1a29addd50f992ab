"""What moves of counters and conditions do to a character, for telling the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from core_rules.character.ledger import Progress, with_total
from core_rules.engine.counters import CounterState, Tally
from core_rules.play import sustaining
from core_rules.play.counters import CONDITION, Move, MoveKind, Played
from core_rules.play.rows import Text
from core_rules.play.sheet import Sheet
from core_rules.schema.things import Condition


@dataclass(frozen=True)
class CounterChange:
    before: CounterState
    after: CounterState
    spare: int = 0
    """How much of a gain, or of damage, there was no room for anywhere."""
    is_damage: bool = False
    """Whether damage lowered it, so that what is spare lies beyond its lowest."""
    replayed: Sequence[Move] = ()
    """For an undo, the later moves that the new total still counts."""


@dataclass(frozen=True)
class ConditionChange:
    condition: Condition
    before: int
    after: int
    held_before: sustaining.Held | None = None
    held_after: sustaining.Held | None = None


@dataclass(frozen=True)
class Consequence:
    text: Text
    absorbs: int


def consequences_offered(sheet: Sheet, changes: Sequence[CounterChange]) -> list[Consequence] | None:
    """Those that are still blank, if a hit has overflowed a counter that has any."""
    for change in changes:
        amounts = change.after.definition.consequences
        if amounts and change.spare and (change.is_damage or change.after.fills):
            blank = [text for text in sheet.texts if text.field_id in amounts and not text.text]
            return [Consequence(text, amounts[text.field_id]) for text in blank]
    return None


def saved_in(progress: Progress, tallies: Mapping[str, Tally], moves: Sequence[Move]) -> Progress:
    """The totals with the tallies that these moves have led to."""
    filled = {move.key for move in moves if move.fills}
    for key, tally in tallies.items():
        if key.startswith(CONDITION):
            conditions = with_total(progress.conditions, key.removeprefix(CONDITION), tally.number)
            progress = replace(progress, conditions=conditions)
        else:
            progress = tally.saved_in(progress, key, key in filled)
    return progress


def condition_changes(before: Sheet, after: Sheet) -> list[ConditionChange]:
    """Each condition that was switched, and each that came or went with one."""
    if before.progress.conditions == after.progress.conditions:
        return []
    changes = []
    for key, condition in before.made_under.conditions.items():
        was, now = before.evaluation.in_force(key), after.evaluation.in_force(key)
        held = sustaining.held_by(before, key), sustaining.held_by(after, key)
        is_switched = before.progress.conditions.get(key) != after.progress.conditions.get(key)
        if was != now or is_switched or held[0] != held[1]:
            changes.append(ConditionChange(condition, was, now, *held))
    return changes


def counter_changes(
    before: Sheet,
    after: Sheet,
    tallies: Mapping[str, Tally],
    played: Sequence[Played] = (),
    replayed: Sequence[Move] = (),
) -> list[CounterChange]:
    """A change for each counter in `tallies` that the character has, even one that stays where it was."""
    old = {counter.key: counter for counter in before.counters}
    new = {key: old[key].at(tally) for key, tally in tallies.items() if key in old}
    # A second evaluation is the greater part of a click, and is needed only where one move bears on another.
    is_on_a_track = any(counter.definition.track for counter in new.values())
    if is_on_a_track or before.progress.conditions != after.progress.conditions:
        new |= {counter.key: counter for counter in after.counters if counter.key in new}
    changes = {}
    for key, counter in new.items():
        later = [move for move in replayed if move.key == key and not move.is_idle]
        changes[key] = CounterChange(old[key], counter, replayed=later)
    is_passed_on = False
    for each in reversed([each for each in played if each.move.kind is not MoveKind.BESIDE]):
        key, kind = each.move.key, each.move.kind
        if each.spare and not is_passed_on and key in changes and kind in (MoveKind.GAIN, MoveKind.DAMAGE):
            changes[key] = replace(changes[key], spare=each.spare, is_damage=kind is MoveKind.DAMAGE)
        is_passed_on = each.move.spilled
    return list(changes.values())
