"""Changing counters: /counter, /damage and /heal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.fairness.pacing import paced
from bot.records.stored import Character, Status
from bot.storage.queries import counter_moves, tickets, totals
from bot.storage.queries.counter_moves import StoredMove
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access
from bot.usecases.parties import parties
from core_rules.dice.expression import Expression
from core_rules.dice.rolling import Result
from core_rules.engine.counters import CounterState, Tally
from core_rules.errors import Refusal
from core_rules.play.counter_changes import AskedChange, exact_move_for, move_for
from core_rules.play.counters import Move, MoveKind, tally_after
from core_rules.play.rolls import look_up
from core_rules.play.sheet import Sheet
from core_rules.text.names import initials, matches, pick
from core_rules.text.phrases import listed, quoted

Sheets = Mapping[int, Sheet]
"""By character id."""

_HARM = (MoveKind.DAMAGE, MoveKind.HEALING)
_TAKING = (MoveKind.DAMAGE, MoveKind.LOSS, MoveKind.SPENDING)


class UndoTicket(BaseModel, frozen=True):
    """The payload of an Undo's ticket. Its moves are in `counter_moves`, those of release 1.0 included."""

    version: Literal[1] = 1
    party: bool
    """Whether a GM did it to a whole party, so that only a GM can undo it."""
    gm_only: bool = False
    """Whether a GM moved a counter that only a GM gives, so that its player cannot take that back."""
    filled: list[int] | None = None
    """The ids of the characters whose counter was one that fills. Earlier releases did not say."""


@dataclass(frozen=True)
class CounterChange:
    character: Character
    """As it stands afterwards."""
    before: CounterState
    after: CounterState
    excess: int = 0
    """How much of a gain there was no room for."""
    replayed: Sequence[Move] = ()
    """For an undo, the later moves that the new total still counts."""


@dataclass(frozen=True)
class Changed:
    changes: list[CounterChange]
    ticket: int | None = None
    """What Undo carries. None if there is nothing to undo."""
    left_out: int = 0
    rolled: Result | None = None
    """The roll that gave the amount."""

    @property
    def secret(self) -> bool:
        """Players must not hear of an NPC."""
        return any(each.character.npc for each in self.changes)


@dataclass(frozen=True)
class _Target:
    character: Character
    counter: CounterState
    move: Move


@writes
def change_counter(
    request: Request, which: str | int | None, change: AskedChange, typed_counter: str | None = None
) -> Changed:
    """Move one character's counter."""
    character = access.typed_or_pressed(request, access.PLAY, which or "")
    sheet = request.sheet(character)
    counter = _first_for_damage(sheet.counters)
    if sheet.counters and (typed_counter or change.kind not in _HARM):
        counter = named(sheet.counters, typed_counter)
    if counter is None:
        raise lack_of(sheet, character, "damage" if change.kind in _HARM else "counters")
    change = change.with_dice_rolled(partial(look_up, sheet), request.rng)
    move = exact_move_for(change, counter, character.name)
    if counter.definition.gm_gives and not request.is_gm and move.kind not in _TAKING:
        raise Refusal(f"Only a GM can give, set or reset {counter.name}. You can spend it, with -1.")
    ticket = UndoTicket(party=False, gm_only=counter.definition.gm_gives and request.is_gm)
    return replace(_move(request, [_Target(character, counter, move)], ticket), rolled=change.rolled)


@reads
def party_sheets(request: Request, which: str | int) -> tuple[int, Sheets]:
    """A party's id, and the sheets of its members in play for `evaluate`."""
    party = parties.to_change.run(request, which)
    in_play = [each for each in parties.members(request, party) if each.status is Status.ACTIVE]
    return party.id, {each.id: request.sheet(each) for each in in_play}


async def evaluate(sheets: Sheets) -> Sheets:
    """Work out the sheets' counters, which they remember, so that the write that follows is short."""
    return {key: sheet async for key, sheet in paced(sheets.items()) if sheet.counters}


def counters_of(request: Request, character: Character, evaluated: Sheets) -> list[CounterState]:
    """A character's counters: from its evaluated sheet, unless something has changed since."""
    sheet = request.sheet(character)
    if evaluated.get(character.id) == sheet:
        sheet = evaluated[character.id]
    return sheet.counters


@writes
def change_party_counters(
    request: Request, party_id: int, change: AskedChange, typed_counter: str | None, evaluated: Sheets
) -> list[Changed]:
    """Move a counter of each member. The result for NPCs comes apart, since players must not see it."""
    party = parties.to_change.run(request, party_id)
    members = parties.members(request, party)
    change = change.with_dice_rolled(_on_no_sheet, request.rng)
    targets = _party_targets(request, members, change, typed_counter, evaluated)
    if not targets:
        what = "anything to heal" if change.kind in _HARM else "a counter"
        raise Refusal(f"Nobody in {party.name} is in play with {what}.")
    results = []
    for npcs in (False, True):
        group = [each for each in targets if each.character.npc == npcs]
        if group:
            left_out = sum(each.npc == npcs for each in members) - len(group)
            results.append(
                replace(
                    _move(request, group, UndoTicket(party=True)), left_out=left_out, rolled=change.rolled
                )
            )
    return results


def _on_no_sheet(name: str) -> Expression:
    raise Refusal(f"A party shares one roll, so it cannot read {quoted(name)} from a sheet. Give the number.")


def lack_of(sheet: Sheet, character: Character, what: str) -> Refusal:
    """For a character that has no counter to change."""
    if len(sheet.current.counters) > len(sheet.counters):
        return Refusal(
            f"{sheet.made_under.name} tracks no {what} for {character.name} yet. "
            "/character update adds the parts of the game that they lack."
        )
    return Refusal(f"{sheet.made_under.name} tracks no {what}.")


def with_tally(character: Character, counter: str, tally: Tally, fills: bool) -> Character:
    """The character with one counter's tally replaced. Nothing is saved."""
    return replace(character, progress=tally.saved_in(character.progress, counter, fills))


def change_to(character: Character, counter: CounterState, tally: Tally) -> CounterChange:
    """A counter going from where it stands to this tally. Nothing is saved."""
    return CounterChange(with_tally(character, counter.key, tally, counter.fills), counter, counter.at(tally))


def _party_targets(
    request: Request, members: list[Character], change: AskedChange, typed: str | None, evaluated: Sheets
) -> list[_Target]:
    in_play = [each for each in members if each.status is Status.ACTIVE]
    counters = {each.id: counters_of(request, each, evaluated) for each in in_play}
    everyones = [counter for own in counters.values() for counter in own]
    if not everyones:
        return []
    # What is typed must mean one counter for the whole party. Untyped healing goes to each member's own.
    key = None
    if typed or change.kind not in _HARM:
        key = named(everyones, typed).key
    targets = []
    for character in in_play:
        own = counters[character.id]
        counter = _first_for_damage(own) if key is None else _with_key(own, key)
        if counter:
            targets.append(_Target(character, counter, move_for(change, counter)))
    return targets


def _move(request: Request, targets: list[_Target], payload: UndoTicket) -> Changed:
    filled = [each.character.id for each in targets if each.counter.fills]
    payload = payload.model_copy(update={"filled": filled})
    # A move that changes nothing is kept too: it will count if an earlier one is undone.
    ticket = tickets.issue(request.store, TicketKind.WOUNDS, None, payload.model_dump())
    moves, changes = [], []
    for target in targets:
        character, counter, move = target.character, target.counter, target.move
        moves.append(StoredMove(ticket, character.id, counter.key, move))
        change = change_to(character, counter, tally_after(move, counter.ceiling, counter.definition))
        if move.kind is MoveKind.GAIN:
            change = replace(change, excess=move.aim(counter.current) - change.after.current)
        changes.append(change)
    counter_moves.append(request.store, moves)
    totals.save(request.store, [each.character for each in changes])
    if all(each.before == each.after for each in changes):
        return Changed(changes)
    return Changed(changes, ticket)


def named(counters: list[CounterState], typed: str | None) -> CounterState:
    """The counter whose key or name was typed or, with none typed, the only one."""
    by_key = {counter.key: counter for counter in counters}
    if typed in by_key:
        return by_key[typed]
    if typed:
        spellings = {key: [counter.name, key] for key, counter in by_key.items()}
        if not matches(typed, spellings):
            spellings = {key: [name, initials(name), *name.split()] for key, (name, _) in spellings.items()}
        return by_key[pick(typed, spellings, "counter")]
    if len(by_key) > 1:
        names = listed([counter.name for counter in by_key.values()], "or")
        raise Refusal(f"Which counter: {names}? Give it in the name option.")
    return counters[0]


def _with_key(counters: list[CounterState], key: str) -> CounterState | None:
    return next((counter for counter in counters if counter.key == key), None)


def _first_for_damage(counters: list[CounterState]) -> CounterState | None:
    return next((counter for counter in counters if counter.definition.damage), None)
