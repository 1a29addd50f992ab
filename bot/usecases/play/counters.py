"""Changing counters: /damage and /heal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel

from bot.pacing import paced
from bot.records import Character, Status
from bot.request import Request, reads, writes
from bot.storage import counter_moves, tickets, totals
from bot.storage.counter_moves import StoredMove
from bot.storage.tickets import TicketKind
from bot.usecases import access
from bot.usecases.parties import parties
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.play.counters import Move, MoveKind, tally_after
from core_rules.play.gauges import Gauge, Tally
from core_rules.play.sheet import Sheet
from core_rules.text.names import matches, pick
from core_rules.text.wording import listed, quoted

Sheets = Mapping[int, Sheet]
"""By character id."""


class UndoTicket(BaseModel, frozen=True):
    """The payload of an Undo's ticket. Its moves are in `counter_moves`, those of release 1.0 included."""

    version: Literal[1] = 1
    party: bool
    """Whether a GM did it to a whole party, so that only a GM can undo it."""


@dataclass(frozen=True)
class CounterChange:
    character: Character
    """As it stands afterwards."""
    before: Gauge
    after: Gauge
    replayed: Sequence[Move] = ()
    """For an undo, the later moves that the new total still counts."""


@dataclass(frozen=True)
class Changed:
    changes: list[CounterChange]
    ticket: int | None = None
    """What Undo carries. None if there is nothing to undo."""
    left_out: int = 0

    @property
    def secret(self) -> bool:
        """Players must not hear of an NPC."""
        return any(each.character.npc for each in self.changes)


@reads
def names(request: Request, typed: str | None) -> list[tuple[str, str]]:
    """For autocomplete: the name and key of each of a character's counters."""
    sheet = request.sheet(access.find(request, access.MANAGE_FINISHED, typed))
    return [(gauge.name, gauge.key) for gauge in sheet.gauges]


@writes
def change_counter(
    request: Request, typed: str | None, kind: MoveKind, amount: int, typed_counter: str | None = None
) -> Changed:
    """Move one character's counter: the one that was typed, or else the first."""
    character = access.find(request, access.PLAY, typed)
    sheet = request.sheet(character)
    if not sheet.gauges:
        raise Refusal(f"{sheet.made_under.name} tracks no damage.")
    gauge = sheet.gauges[0]
    if typed_counter:
        gauge = pick(typed_counter, _spellings(sheet.gauges), "tracker")
    return _move(request, [(character, gauge)], kind, amount, UndoTicket(party=False))


@reads
def party_sheets(request: Request, typed_party: str) -> tuple[int, Sheets]:
    """A party's id, and its members' sheets for `evaluate`."""
    party = parties.to_change.run(request, typed_party)
    in_play = [each for each in parties.members(request, party) if each.status is Status.ACTIVE]
    return party.id, {each.id: request.sheet(each) for each in in_play}


async def evaluate(sheets: Sheets) -> Sheets:
    """Work out the sheets' counters, which they remember, so that the write that follows is short."""
    return {key: sheet async for key, sheet in paced(sheets.items()) if sheet.gauges}


def gauges_of(request: Request, character: Character, evaluated: Sheets) -> list[Gauge]:
    """A character's counters: from its evaluated sheet, unless something has changed since."""
    sheet = request.sheet(character)
    if evaluated.get(character.id) == sheet:
        sheet = evaluated[character.id]
    return sheet.gauges


@writes
def change_party_counters(
    request: Request,
    party_id: int,
    kind: MoveKind,
    amount: int,
    typed_counter: str | None,
    evaluated: Sheets,
) -> list[Changed]:
    """Move a counter of each member. The result for NPCs comes apart, since players must not see it."""
    party = parties.to_change.run(request, party_id)
    members = parties.members(request, party)
    players = [each for each in members if not each.npc]
    npcs = [each for each in members if each.npc]
    results = []
    for group in (players, npcs):
        targets = []
        for character in group:
            if character.status is not Status.ACTIVE:
                continue
            if gauge := _matching(gauges_of(request, character, evaluated), typed_counter):
                targets.append((character, gauge))
        if targets:
            changed = _move(request, targets, kind, amount, UndoTicket(party=True))
            results.append(replace(changed, left_out=len(group) - len(targets)))
    if not results:
        what = quoted(typed_counter) if typed_counter else "anything"
        raise Refusal(f"Nobody in {party.name} is in play with {what} to heal.")
    return results


def with_tally(character: Character, counter: str, tally: Tally) -> Character:
    """The character with one counter's tally replaced. Nothing is saved."""
    return replace(character, progress=tally.saved_in(character.progress, counter))


def change_to(character: Character, gauge: Gauge, tally: Tally) -> CounterChange:
    """A counter going from where it stands to this tally. Nothing is saved."""
    return CounterChange(with_tally(character, gauge.key, tally), gauge, gauge.at(tally))


def _move(
    request: Request, targets: list[tuple[Character, Gauge]], kind: MoveKind, amount: int, payload: UndoTicket
) -> Changed:
    if not 1 <= amount <= limits.FORMULA_RESULT:
        raise Refusal(f"The amount must be 1 to {limits.FORMULA_RESULT:,}.")
    # A move that changes nothing is kept too: it will count if an earlier one is undone.
    ticket = tickets.issue(request.store, TicketKind.WOUNDS, None, payload.model_dump())
    moves, changes = [], []
    for character, gauge in targets:
        move = Move(kind, amount, gauge.ceiling, gauge.tally)
        moves.append(StoredMove(ticket, character.id, gauge.key, move))
        changes.append(change_to(character, gauge, tally_after(move, gauge.ceiling)))
    counter_moves.append(request.store, moves)
    totals.save(request.store, [each.character for each in changes])
    if all(each.before == each.after for each in changes):
        return Changed(changes)
    return Changed(changes, ticket)


def _spellings(gauges: list[Gauge]) -> dict[Gauge, list[str]]:
    return {gauge: [gauge.name, gauge.key] for gauge in gauges}


def _matching(gauges: list[Gauge], typed: str | None) -> Gauge | None:
    """The counter that was typed, or else the first. None if this character has no such counter."""
    found = matches(typed, _spellings(gauges)) if typed else gauges[:1]
    if len(found) > 1:
        raise Refusal(f"Which tracker: {listed([gauge.name for gauge in found], 'or')}?")
    return found[0] if found else None
