"""Writing a consequence, which takes part of a hit that a counter had no room for."""

from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character
from bot.storage.queries import counter_moves, tickets, totals
from bot.storage.queries.counter_moves import StoredMoves
from bot.usecases import access
from bot.usecases.play import counter_undo, texts
from bot.usecases.play.moving import Changed, UndoTicket
from core_rules.errors import Refusal
from core_rules.play.counter_outcomes import Consequence, consequences_offered, counter_changes
from core_rules.play.counters import MoveKind, play
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import SLASH


@dataclass(frozen=True)
class Offer:
    character: Character
    sheet: Sheet
    consequence: Consequence
    hit: StoredMoves
    later: list[StoredMoves]
    rights: UndoTicket


@reads
def offer(request: Request, ticket: int, field_id: str) -> Offer:
    """Refuses unless the hit still overflows, and the consequence is still free."""
    rights, affected = counter_undo.opened(request, ticket)
    for found, (hit, *later) in affected[:1]:
        character = access.load(request, access.PLAY, found.id)
        sheet = request.sheet(character)
        played = play(hit.moves, {counter.key: counter for counter in sheet.counters})
        changes = counter_changes(sheet, sheet, {each.move.key: each.after for each in played}, played)
        for consequence in consequences_offered(sheet, changes) or ():
            if consequence.text.field_id == field_id:
                return Offer(character, sheet, consequence, hit, later, rights)
    raise Refusal(
        f"That consequence is taken already, or the hit no longer needs one. {SLASH}write shows them all."
    )


@writes
def take(request: Request, ticket: int, field_id: str, typed: str) -> tuple[Consequence, Changed]:
    """Write the text, and play the hit again with that much less. The hit's Undo then clears the text too."""
    found = offer.run(request, ticket, field_id)
    hit, consequence = found.hit, found.consequence
    written = texts.save.run(request, found.character.id, [texts.Typed(field_id, texts.stamp_of(""), typed)])
    if not written.saved:
        raise Refusal(*[each.obstacle for each in written.unsaved] or ["A consequence needs a few words."])
    character = written.character
    sheet = request.sheet(character)
    present = {counter.key: counter for counter in sheet.counters}
    moves = []
    for move in hit.moves:
        if move.kind in (MoveKind.DAMAGE, MoveKind.GAIN) and not move.spilled:
            move = replace(move, amount=max(move.amount - consequence.absorbs, 0))
        moves.append(move)
    played = play(moves, present)
    lessened = hit._replace(moves=[each.move for each in played])
    character, outcome, restated = counter_undo.without(
        character, sheet, hit._replace(used=[]), [lessened, *found.later]
    )
    assert outcome is not None
    counter_moves.restate(request.store, [lessened, *restated])
    totals.save(request.store, [character])
    stamps = found.rights.written | {field_id: texts.stamp_of(written.saved[0].text)}
    tickets.revise(request.store, ticket, found.rights.model_copy(update={"written": stamps}).model_dump())
    tallies = {each.after.key: each.after.tally for each in outcome.counters}
    changes = counter_changes(sheet, outcome.after, tallies, played)
    if not found.later:  # the reply takes the place of the hit's, so it tells the hit from its start
        starts = {move.key: move.before for move in hit.moves}
        changes = [replace(each, before=each.before.at(starts[each.before.key])) for each in changes]
    return consequence, Changed([replace(outcome, counters=changes)], ticket)
