"""Crediting the XP that a build gives, so that no sequence of builds pays for the same points twice."""

from bot.application.request import Request
from bot.records.stored import Character
from bot.storage.queries import ledger
from bot.usecases.bookkeeping import record
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.updates.outcome import Credit

# These reasons are stored, and are how the ledger knows what was let off.
_LET_OFF = "Let off, as it was already spent"
_SET_AGAINST = "Set against what was let off"


def credit_of(request: Request, character: Character, since: int = 0) -> Credit:
    """What the character's builds have given it so far, or after the entry with the id `since`."""
    by_reason = ledger.creation_xp(request.store, character.id, since)
    let_off = by_reason.get(_LET_OFF, 0) + by_reason.get(_SET_AGAINST, 0)
    return Credit(sum(by_reason.values()), max(let_off, 0))


def set_against_refund(
    request: Request, character: Character, undone: list[LedgerEntry]
) -> list[LedgerEntry]:
    """What goes with undoing an outgoing: an entry that takes back what was let off because of it, if any."""
    refund = -sum(entry.xp for entry in undone)
    if refund <= 0:
        return []
    taken = min(refund, credit_of(request, character, since=undone[0].id).let_off)
    return [LedgerEntry(Kind.CREATION, -taken, reason=_SET_AGAINST)] if taken else []


def settle(request: Request, character: Character, change: int, due: int, reason: str) -> Character:
    """Record a change in what the build gives, of which only `due` changes hands."""
    rest = due - change
    entries = [LedgerEntry(Kind.CREATION, change, reason=reason)]
    entries.append(LedgerEntry(Kind.CREATION, rest, reason=_LET_OFF if rest > 0 else _SET_AGAINST))
    # The gain goes first, since a balance is never negative.
    for entry in sorted(entries, key=lambda each: -each.xp):
        if entry.xp:
            character = record(request, character, entry)
    return character
