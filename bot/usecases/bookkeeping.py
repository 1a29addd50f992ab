"""The only way into the ledger: an entry and the totals that it changes are written together."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.application.request import Request
from bot.records.stored import Character, Posting
from bot.storage.queries import characters, ledger, totals
from bot.storage.queries.ledger import NO_OCCASION, Occasion
from core_rules import limits
from core_rules.character.ledger import Kind, LedgerEntry, Progress
from core_rules.character.state import CharacterState
from core_rules.engine.counters import resaved
from core_rules.errors import Refusal
from core_rules.play import swap_chances
from core_rules.text.phrases import amount_of

_BY_A_GM = (Kind.AWARD, Kind.TAKE, Kind.MILESTONE, Kind.ADJUSTMENT, Kind.UNDO)
_ENTRIES_READ_FOR_SWAPS = 50


@dataclass(frozen=True)
class NewEntry:
    """An entry that is about to be added to a character's ledger."""

    character: Character
    entry: LedgerEntry
    undone: LedgerEntry | None = None
    """For an undo, the entry that it reverses."""


def new_batch() -> str:
    """An id for the entries of one action, which are undone together."""
    return uuid.uuid4().hex[:20]


def signed_undo(request: Request, character: Character, reason: str) -> Posting:
    """The reason, time and author for `refunds.reverse_all`."""
    return Posting(
        character.id, new_batch(), _signed(request, character, LedgerEntry(Kind.UNDO, reason=reason))
    )


def record(
    request: Request, character: Character, entry: LedgerEntry, undone: LedgerEntry | None = None
) -> Character:
    """Add one entry. Gives the character with its new totals."""
    return record_together(request, [NewEntry(character, entry, undone)])[0]


def record_together(
    request: Request, new_entries: Sequence[NewEntry], occasion: Occasion = NO_OCCASION
) -> list[Character]:
    """Add entries in turn, as one action and in two statements. Gives each character with its new totals."""
    batch = new_batch()
    changed: dict[int, Character] = {}
    postings = []
    for new in new_entries:
        character = changed.get(new.character.id, new.character)
        if (new.undone or new.entry).changes_the_sheet and character.id not in changed:
            character = with_gear_settled(request, character)
        if new.undone is None and character.id not in changed:
            character = kept_down(request, character)
        character = _with_new_totals(request, character, new)
        if character.build != new.character.build:
            characters.update(request.store, character, build=character.build)
        changed[character.id] = character
        postings.append(Posting(character.id, batch, _signed(request, character, new.entry)))
    ledger.append(request.store, postings, occasion)
    totals.save(request.store, list(changed.values()))
    return list(changed.values())


def with_gear_settled(request: Request, character: Character) -> Character:
    """The character with its belongings as its sheet shows them. Nothing is saved.

    This comes before any change of its scores or rules, so that the change meets what is really carried.
    """
    return replace(character, progress=request.sheet(character).with_gear_settled().progress)


def kept_down(request: Request, character: Character) -> Character:
    """The character, marked so that no higher maximum lifts it if it is down. Nothing is saved.

    Damage does that itself, but did not in the releases whose versions have another kind of digest.
    """
    if not (character.progress.damage or character.progress.counters):
        return character
    sheet = request.sheet(character)
    if character.game_digest == sheet.made_under.digest:
        return character
    down = [counter for counter in sheet.counters if counter.down]
    return replace(character, progress=resaved(character.progress, down))


def _with_new_totals(request: Request, character: Character, new: NewEntry) -> Character:
    after = CharacterState(character.build, character.progress).after(new.entry, new.undone)
    build, progress, cause = after.build, after.progress, new.undone or new.entry
    if progress.earned != character.progress.earned or cause.kind is Kind.MILESTONE or cause.decided:
        progress = _with_swaps(request, character, new, progress)
    if progress.xp < 0:
        in_hand = amount_of(character.progress.xp, xp_name_of(request, character))
        raise Refusal(f"{character.name} has {in_hand}, {-progress.xp:,} too few for that.")
    if progress.xp > limits.XP:
        raise Refusal(f"A character can hold at most {amount_of(limits.XP, xp_name_of(request, character))}.")
    return replace(
        request.with_nickname(character), build=build, progress=progress, entries=character.entries + 1
    )


def _with_swaps(request: Request, character: Character, new: NewEntry, progress: Progress) -> Progress:
    sheet = request.sheet(character)
    if new.undone is None:
        return swap_chances.following(new.entry, sheet, progress)
    if not sheet.current.definition.swaps:
        return progress
    newest = ledger.newest_standing(request.store, character.id, _ENTRIES_READ_FOR_SWAPS)
    standing = [each.entry for each in newest if each.entry.id != new.undone.id]
    return swap_chances.without(new.undone, standing, sheet, progress)


def _signed(request: Request, character: Character, entry: LedgerEntry) -> LedgerEntry:
    """The entry with its number, balance, time and author. The character's totals already include it."""
    return replace(
        entry,
        id=character.entries,
        balance=character.progress.xp,
        at=datetime.fromtimestamp(request.now, UTC),
        by=request.actor.name,
        by_id=request.actor.user_id,
        gm_for_self=entry.kind in _BY_A_GM and request.is_player_of(character),
    )


def xp_name_of(request: Request, character: Character) -> str:
    """What the character's game calls its XP."""
    return request.sheet(character).current.xp_name
