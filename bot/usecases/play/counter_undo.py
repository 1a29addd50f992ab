"""Undo on a change to counters: each goes to where it would stand had that change never been made."""

from dataclasses import replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character
from bot.storage.queries import characters, counter_moves, tickets, totals
from bot.storage.queries.characters import Among
from bot.storage.queries.counter_moves import StoredMove
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access
from bot.usecases.play.counters import Changed, Sheets, UndoTicket, change_to, counters_of, with_tally
from core_rules import limits
from core_rules.engine.counters import CounterState
from core_rules.errors import Refusal
from core_rules.play import counters

MOST_MOVES_REPLAYED = 3000


@reads
def sheets(request: Request, ticket: int) -> Sheets:
    """The sheets that undoing a ticket needs, for `counters.evaluate`."""
    affected, _, _ = _open(request, ticket)
    return {each.id: request.sheet(each) for each in affected if each.status in access.FINISHED}


@writes
def undo(request: Request, ticket: int, evaluated: Sheets) -> Changed:
    """Take back what one reply changed, and play again whatever came after it."""
    affected, moves_by_character, filled = _open(request, ticket)
    changes, saved, restated = [], [], []
    for character in affected:
        undone, *later = moves_by_character[character.id]
        counter = _counter(request, character, undone.counter, evaluated)
        maximum, definition = (
            (counter.ceiling, counter.definition) if counter else (limits.FORMULA_RESULT, None)
        )
        fills = character.id in (filled or ())
        if counter and filled is not None and counter.fills != fills:
            raise Refusal(f"{counter.name} has counted the other way since then. Correct it with /counter.")
        tally, replayed = counters.without(undone.move, [each.move for each in later], maximum, definition)
        for stored, move in zip(later, replayed, strict=True):
            if move != stored.move:
                restated.append(replace(stored, move=move))
        saved.append(with_tally(character, undone.counter, tally, fills))
        if counter:
            changes.append(replace(change_to(character, counter, tally), replayed=replayed))
    if not changes:
        raise Refusal("There is nothing left of that to undo.")
    tickets.use(request.store, ticket)
    counter_moves.restate(request.store, restated)
    totals.save(request.store, saved)
    return Changed(changes)


def _open(
    request: Request, ticket: int
) -> tuple[list[Character], dict[int, list[StoredMove]], list[int] | None]:
    """Whom a ticket moved, each one's moves from then on, and its `filled`, if the actor may undo it."""
    payload = tickets.get(request.store, TicketKind.WOUNDS, None, ticket)
    if payload is None:
        raise Refusal(
            f"That has already been undone, or is more than {tickets.LIFETIME_DAYS} days old. "
            "/counter can still correct it."
        )
    moves = counter_moves.since(request.store, ticket, MOST_MOVES_REPLAYED + 1)
    by_character: dict[int, list[StoredMove]] = {}
    for each in moves:
        by_character.setdefault(each.character_id, []).append(each)

    rights = UndoTicket.model_validate(payload)
    if rights.party or rights.gm_only:
        request.require_gm()
    if rights.party:
        affected = characters.among(request.store, Among(ids=list(by_character)))
    else:
        affected = [access.load(request, access.MANAGE_FINISHED, each) for each in by_character]
    if len(moves) > MOST_MOVES_REPLAYED:
        raise Refusal(
            f"Too much came after that to work it back: {MOST_MOVES_REPLAYED:,} changes or more. "
            "Correct the total with /counter."
        )
    return affected, by_character, rights.filled


def _counter(request: Request, character: Character, key: str, evaluated: Sheets) -> CounterState | None:
    """None for a counter that is no longer shown: its game dropped it, or its character has no sheet."""
    if character.status in access.FINISHED:
        for counter in counters_of(request, character, evaluated):
            if counter.key == key:
                return counter
    return None
