"""The only way into the ledger: an entry and the totals that it changes are written together."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.records import Character, Posting
from bot.request import Request
from bot.storage import ledger, totals
from bot.storage.ledger import NO_OCCASION, Occasion
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.model.ledger import Entry, Kind

_BY_A_GM = (Kind.AWARD, Kind.TAKE, Kind.ADJUSTMENT, Kind.UNDO)
_WORDS = {
    Kind.CREATION: "Creation",
    Kind.AWARD: "Award",
    Kind.TAKE: "Taken",
    Kind.PURCHASE: "Bought",
    Kind.SPEND: "Spent",
    Kind.ADJUSTMENT: "Adjusted",
    Kind.UNDO: "Undid",
}


@dataclass(frozen=True)
class NewEntry:
    """An entry that is about to be added to a character's ledger."""

    character: Character
    entry: Entry
    undone: Entry | None = None
    """For an undo, the entry that it reverses."""


def new_batch() -> str:
    """An id for the entries of one action, which are undone together."""
    return uuid.uuid4().hex[:20]


def record(request: Request, character: Character, entry: Entry, undone: Entry | None = None) -> Character:
    """Add one entry. Gives the character with its new totals."""
    return record_together(request, [NewEntry(character, entry, undone)])[0]


def record_together(
    request: Request, new_entries: Sequence[NewEntry], occasion: Occasion = NO_OCCASION
) -> list[Character]:
    """Add an entry each for several characters, as one action and in two statements."""
    batch = new_batch()
    changed, postings = [], []
    for new in new_entries:
        character = _with_new_totals(request, new)
        changed.append(character)
        postings.append(Posting(character.id, batch, _signed(request, character, new.entry)))
    ledger.append(request.store, postings, occasion)
    totals.save(request.store, changed)
    return changed


def _with_new_totals(request: Request, new: NewEntry) -> Character:
    character = new.character
    progress = character.progress.after(new.entry, new.undone)
    if progress.xp < 0:
        raise Refusal(
            f"{character.name} has {character.progress.xp:,} XP, {-progress.xp:,} too few for that."
        )
    if progress.xp > limits.XP:
        raise Refusal(f"A character can hold at most {limits.XP:,} XP.")
    return replace(request.with_nickname(character), progress=progress, entries=character.entries + 1)


def _signed(request: Request, character: Character, entry: Entry) -> Entry:
    """The entry with its number, balance, time and author. The character's totals already include it."""
    return replace(
        entry,
        id=character.entries,
        balance=character.progress.xp,
        at=datetime.fromtimestamp(request.now, UTC),
        by=request.actor.name,
        by_id=request.actor.user_id,
        own=entry.kind in _BY_A_GM and request.is_player_of(character),
    )


def describe(entry: Entry, game: Game, party: str | None = None) -> str:
    """What an entry did, in a few words."""
    text = _WORDS[entry.kind]
    if entry.reverses:
        text += f" #{entry.reverses}"
    if entry.stat:
        change = f"{game.names.get(entry.stat, entry.stat)} {entry.points:+}"
        text += f" ({change})" if entry.reverses else f" {change}"
    if party:
        text += f" ({party})"
    if entry.reason:
        text += f": {entry.reason}"
    return text
