"""Undo on counters and conditions: each goes to where it would stand had that change never been made."""

from collections.abc import Sequence
from dataclasses import replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character
from bot.storage.queries import characters, counter_moves, tickets, totals
from bot.storage.queries.characters import Among
from bot.storage.queries.counter_moves import StoredMoves
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access
from bot.usecases.play import texts
from bot.usecases.play.moving import Changed, Outcome, Sheets, UndoTicket, sheet_of, tell_of_conditions
from core_rules.errors import Refusal
from core_rules.play import carrying, counters, swap_chances
from core_rules.play.counter_outcomes import condition_changes, counter_changes, saved_in
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import SLASH

MOST_MOVES_REPLAYED = 3000


@reads
def sheets(request: Request, ticket: int) -> Sheets:
    """The sheets that undoing a ticket needs, for `moving.evaluate`."""
    affected = [character for character, _ in opened(request, ticket)[1]]
    return {each.id: request.sheet(each) for each in affected if each.status in access.FINISHED}


@writes
def undo(request: Request, ticket: int, evaluated: Sheets) -> tuple[Changed, list[str]]:
    """Take back what one reply changed, and play again whatever came after it. Names any texts cleared."""
    outcomes, saved, restated = [], [], []
    rights, affected = opened(request, ticket)
    for character, (undone, *later) in affected:
        sheet = sheet_of(request, character, evaluated) if character.status in access.FINISHED else None
        character, outcome, again = without(character, sheet, undone, later)
        if character.id in rights.swaps:
            progress = swap_chances.without_opened(rights.swaps[character.id], character.progress)
            character = replace(character, progress=progress)
            outcome = outcome and replace(outcome, after=outcome.after.with_progress(progress))
        saved.append(character)
        restated += again
        if outcome and (outcome.counters or outcome.items or outcome.changes_swaps or _switches(undone)):
            outcomes.append(outcome)
            if not rights.party:
                tell_of_conditions(request, outcome)
    if not outcomes:
        raise Refusal("There is nothing left of that to undo.")
    tickets.use(request.store, ticket)
    counter_moves.restate(request.store, restated)
    totals.save(request.store, saved)
    cleared = []
    if rights.written:  # one that has been reworded since stays
        blanks = [texts.Typed(field_id, stamp, "") for field_id, stamp in rights.written.items()]
        cleared = [each.before.name for each in texts.save.run(request, saved[0].id, blanks).saved]
    return Changed(outcomes), cleared


def without(
    character: Character, sheet: Sheet | None, undone: StoredMoves, later: Sequence[StoredMoves]
) -> tuple[Character, Outcome | None, list[StoredMoves]]:
    """The character without some moves, what to tell of that, and the later moves that then go otherwise.

    A character that has no sheet, such as a deleted one, is put right in silence. Nothing is saved.
    """
    present = {counter.key: counter for counter in sheet.counters} if sheet else {}
    for move in undone.moves:
        if move.key in present and move.fills not in (None, present[move.key].fills):
            name = present[move.key].name
            raise Refusal(f"{name} has counted the other way since then. Correct it with {SLASH}counter.")
    tallies, replayed = counters.without(undone.moves, [each.moves for each in later], present)
    restated = []
    for stored, moves in zip(later, replayed, strict=True):
        if moves != stored.moves:
            restated.append(stored._replace(moves=moves))
    since = [move for moves in replayed for move in moves]
    progress = saved_in(character.progress, tallies, [*undone.moves, *since])
    for item in undone.used:
        progress = replace(progress, inventory=carrying.with_added(progress.inventory, item, character.name))
    character = replace(character, progress=progress)
    if sheet is None:
        return character, None, restated
    after = sheet.with_progress(progress)
    moved = [move.key for move in undone.moves if not move.is_idle]
    changes = counter_changes(sheet, after, tallies, replayed=since)
    changes = [each for each in changes if each.after.key in moved or each.before != each.after]
    return (
        character,
        Outcome(character, sheet, after, changes, condition_changes(sheet, after), undone.used),
        restated,
    )


def opened(request: Request, ticket: int) -> tuple[UndoTicket, list[tuple[Character, list[StoredMoves]]]]:
    """Whom a ticket moved, with each one's moves from then on, if the actor may undo it."""
    payload = tickets.get(request.store, TicketKind.WOUNDS, None, ticket)
    if payload is None:
        raise Refusal(
            f"That has already been undone, or is more than {tickets.LIFETIME_DAYS} days old. "
            f"{SLASH}counter can still correct it."
        )
    rows = counter_moves.since(request.store, ticket, MOST_MOVES_REPLAYED + 1)
    by_character: dict[int, list[StoredMoves]] = {}
    for each in rows:
        by_character.setdefault(each.character_id, []).append(each)

    rights = UndoTicket.model_validate(payload)
    if rights.party or rights.gm_only:
        request.require_gm()
    if rights.party:
        affected = characters.among(request.store, Among(ids=list(by_character)))
    else:
        affected = [access.load(request, access.MANAGE_FINISHED, each) for each in by_character]
    if len(rows) > MOST_MOVES_REPLAYED:
        raise Refusal(
            f"Too much came after that to work it back: {MOST_MOVES_REPLAYED:,} changes or more. "
            f"Correct the total with {SLASH}counter."
        )
    return rights, [(character, by_character[character.id]) for character in affected]


def _switches(stored: StoredMoves) -> bool:
    return any(move.key.startswith(counters.CONDITION) for move in stored.moves)
