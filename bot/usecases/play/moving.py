"""The one way to move counters and conditions, and to use items up, with one Undo for all of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request
from bot.fairness.pacing import paced
from bot.records.stored import Character
from bot.storage.queries import counter_moves, tickets, totals
from bot.storage.queries.counter_moves import StoredMoves
from bot.storage.queries.tickets import TicketKind
from bot.usecases.play.item_changes import with_numbers
from core_rules.character.belongings import Item
from core_rules.dice.rolling import Result
from core_rules.errors import Refusal
from core_rules.play import carrying, effects, following, sustaining, swap_chances
from core_rules.play.actions import Usable, usables
from core_rules.play.counter_outcomes import (
    ConditionChange,
    CounterChange,
    condition_changes,
    counter_changes,
    saved_in,
)
from core_rules.play.counters import Move, Played, play
from core_rules.play.effects import Change
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import listed

Sheets = Mapping[int, Sheet]
"""By character id."""


class DueTest(BaseModel, frozen=True):
    """A check that damage has called for, to keep a condition."""

    character: int
    condition: str
    title: str
    """The condition's name, with what it held."""
    stat: str
    difficulty: int
    is_rolled: bool = False


class UndoTicket(BaseModel, frozen=True):
    """The payload of an Undo's ticket. Its moves are in `counter_moves`."""

    version: Literal[1] = 1
    party: bool
    """Whether a GM did it to a whole party, so that only a GM can undo it."""
    gm_only: bool = False
    """Whether a GM moved a counter that only a GM gives, so that its player cannot take that back."""
    written: dict[str, str] = {}
    """The stamp of each consequence that was written for this hit, by the id of its text."""
    swaps: dict[int, dict[str, int]] = {}
    """For each character to whom a rest opened a swap, by id: how much of each such swap was open before."""
    tests: list[DueTest] = []


@dataclass(frozen=True)
class Target:
    character: Character
    sheet: Sheet
    moves: Sequence[Move]
    used: Sequence[Item] = ()
    """Items of its belongings, each with the quantity that is used up."""
    rest_id: str = ""
    """The rest that the moves come from, which may also open a swap."""


@dataclass(frozen=True)
class Outcome:
    """What happened to one character."""

    character: Character
    before: Sheet
    after: Sheet
    counters: list[CounterChange]
    conditions: list[ConditionChange]
    items: Sequence[Item] = ()
    """Those that were used up or, by an undo, given back."""

    @property
    def is_a_change(self) -> bool:
        moved = any(each.before != each.after for each in self.counters)
        switched = self.before.progress.conditions != self.after.progress.conditions
        return moved or switched or bool(self.items) or self.changes_swaps

    @cached_property
    def numbers(self) -> list[Change]:
        """What followed its conditions on the sheet. Only its player and GMs may be shown these."""
        return effects.changes(self.before, self.after) if self.conditions else []

    @property
    def last_resorts(self) -> list[Usable]:
        """The actions that the character gains by going down, such as a roll against dying."""
        if not any(each.after.down and not each.before.down for each in self.counters):
            return []
        had = {each.key for each in usables(self.before)}
        return [each for each in usables(self.after) if each.key not in had]

    @property
    def changes_swaps(self) -> bool:
        return self.before.progress.swaps != self.after.progress.swaps

    @property
    def swaps_before(self) -> dict[str, int]:
        """How many times each swap that was opened could be made before."""
        was, now = self.before.progress.swaps, self.after.progress.swaps
        return {key: was.get(key, 0) for key, left in now.items() if left != was.get(key)}


@dataclass(frozen=True)
class Changed:
    outcomes: list[Outcome]
    ticket: int | None = None
    """What Undo carries."""
    left_out: int = 0
    rolled: Result | None = None
    """The roll that gave the amount."""
    tests: Sequence[DueTest] = ()

    @property
    def secret(self) -> bool:
        """Players must not hear of an NPC."""
        return any(each.character.npc for each in self.outcomes)


async def evaluate(sheets: Sheets) -> Sheets:
    """Work out the sheets' counters, which they remember, so that the write that follows is short."""
    return {key: sheet async for key, sheet in paced(sheets.items()) if sheet.counters}


def sheet_of(request: Request, character: Character, evaluated: Sheets) -> Sheet:
    """A character's evaluated sheet, unless something has changed since."""
    sheet = request.sheet(character)
    return evaluated[character.id] if evaluated.get(character.id) == sheet else sheet


def make(
    request: Request, targets: Sequence[Target], *, party: bool = False, gm_only: bool = False
) -> Changed:
    """Make all the moves, or refuse if a cost cannot be paid. The caller has checked the actor's rights."""
    # A move that changes nothing is kept too: it will count if an earlier one is undone.
    plays, outcomes, tests = [], [], []
    for target in targets:
        played, outcome = _settled(target)
        plays.append((target, played))
        outcomes.append(outcome)
        tests += _due_tests(target, outcome.after)
    swaps = {each.character.id: each.swaps_before for each in outcomes if each.changes_swaps}
    payload = UndoTicket(party=party, gm_only=gm_only, swaps=swaps, tests=tests).model_dump(mode="json")
    ticket = tickets.issue(request.store, TicketKind.WOUNDS, None, payload)
    stored = []
    for target, played in plays:
        stored.append(
            StoredMoves(ticket, target.character.id, [each.move for each in played], [*target.used])
        )
    counter_moves.append(request.store, stored)
    totals.save(request.store, [each.character for each in outcomes])
    for outcome in outcomes if not party else ():
        tell_of_conditions(request, outcome)
    return Changed(outcomes, ticket, tests=tests)


def make_for_party(
    request: Request, members: Sequence[Character], targets: Sequence[Target]
) -> list[Changed]:
    """The result for NPCs comes apart, since players must not see it."""
    results = []
    for npcs in (False, True):
        if group := [each for each in targets if each.character.npc == npcs]:
            left_out = sum(each.npc == npcs for each in members) - len(group)
            results.append(replace(make(request, group, party=True), left_out=left_out))
    return results


def tell_of_conditions(request: Request, outcome: Outcome) -> None:
    """A condition changes a player's rolls, and a GM may switch it where that player cannot see."""
    if outcome.conditions and not request.is_player_of(outcome.character):
        states = []
        for each in outcome.conditions:
            states.append(
                each.condition.at_level(each.after) if each.after else f"no longer {each.condition.name}"
            )
        text = f"A GM changed {outcome.character.name}'s conditions: {listed(states)}."
        request.tell_player(outcome.character, with_numbers(text, outcome.numbers))


def _settled(target: Target) -> tuple[list[Played], Outcome]:
    """The moves, those of the counters that follow them, and the ends of conditions that cannot last."""
    played = _played(target)
    if followers := following.following_moves(target.sheet, played):
        target = replace(target, moves=[*target.moves, *followers])
        played = _played(target)
    outcome = _outcome(target, played)
    if endings := sustaining.ending_moves(target.sheet, outcome.after):
        played = _played(replace(target, moves=[*target.moves, *endings]))
        outcome = _outcome(target, played)
    return played, outcome


def _due_tests(target: Target, after: Sheet) -> list[DueTest]:
    due = []
    for test in sustaining.tests_after(after, target.moves):
        condition = test.condition
        due.append(
            DueTest(
                character=target.character.id,
                condition=condition.id,
                title=sustaining.title(after, condition),
                stat=test.stat,
                difficulty=test.difficulty,
            )
        )
    return due


def _played(target: Target) -> list[Played]:
    present = {counter.key: counter for counter in target.sheet.counters}
    played = play(target.moves, present)
    for each in played:
        if each.is_short:
            counter, name = present[each.move.key].at(each.move.before), target.character.name
            raise Refusal(
                f"{name} cannot spend {each.move.amount:,}: {counter.name} is at {counter.current:,}."
            )
    return played


def _outcome(target: Target, played: list[Played]) -> Outcome:
    character, before = target.character, target.sheet
    tallies = {each.move.key: each.after for each in played if not each.move.is_idle}
    # The rest of a track is saved as it reads, so that what a lower maximum cut off does not come back.
    beside = {each.move.key: each.after for each in played if each.move.fills}
    progress = saved_in(character.progress, beside | tallies, target.moves)
    if target.rest_id:
        progress = swap_chances.opened_at(target.rest_id, before.current, progress)
    for item in target.used:
        inventory = before.with_progress(progress).inventory
        held = carrying.find(inventory, item.name, character.name)
        progress = replace(
            progress, inventory=carrying.with_taken(inventory, held, item.quantity, character.name)
        )
    after = before.with_progress(progress)
    counters, conditions = counter_changes(before, after, tallies, played), condition_changes(before, after)
    return Outcome(replace(character, progress=progress), before, after, counters, conditions, target.used)
