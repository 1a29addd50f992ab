"""Reversing what is in the ledger: /xp undo."""

from dataclasses import dataclass

from bot.records import Character, Posting, Status
from bot.request import Request, reads, writes
from bot.storage import characters, ledger
from bot.storage.characters import Among
from bot.storage.ledger import Recipients
from bot.usecases import access
from bot.usecases.bookkeeping import NewEntry, describe, record_together
from bot.usecases.xp import undo_obstacles
from bot.usecases.xp.score_changes import NO_EFFECT, Effect, effect_of, tell_player
from core_rules.errors import Refusal
from core_rules.model.ledger import Entry, Kind
from core_rules.text.wording import listed

UNDO_PAGE = 25


@dataclass(frozen=True)
class Action:
    """Something that can be undone: one entry, or one award to many."""

    batch: str
    entry: Entry
    what: str
    who: str
    alone: bool
    channel_id: int | None
    """Where it was announced, if that is known."""

    @property
    def summary(self) -> str:
        """Such as "+1,200 XP · Award: The bridge"."""
        return f"{self.entry.xp:+,} XP · {self.what}" if self.entry.xp else self.what


@dataclass(frozen=True)
class Undoable:
    character_id: int
    """Whose actions are listed, or 0 for everyone's."""
    actions: list[Action]
    page: int
    more: bool


@dataclass(frozen=True)
class Reversal:
    action: Action
    characters: list[Character]
    """As they stood before it."""
    effect: Effect

    @property
    def public_characters(self) -> list[Character]:
        """Those whom players may hear of."""
        return [each for each in self.characters if not each.npc and each.status is not Status.DELETED]

    @property
    def is_announced(self) -> bool:
        """Awards and takes are announced, so their undoing is too."""
        return self.action.entry.kind in (Kind.AWARD, Kind.TAKE) and bool(self.public_characters)


@reads
def undoable(request: Request, which: str | int | None, page: int = 0) -> Undoable:
    """A page of what can be undone: for the character that was typed or pressed, or else for everyone."""
    request.require_gm()
    character_id = None
    if which:
        character_id = access.typed_or_pressed(request, access.GM_ANY, which).id
    postings = ledger.standing_actions(request.store, character_id, max(page, 0) * UNDO_PAGE, UNDO_PAGE + 1)
    if not postings and page > 0:  # the list has shrunk since the button was drawn
        return undoable.run(request, character_id)
    if not postings:
        raise Refusal("There is nothing to undo.")

    shown = postings[:UNDO_PAGE]
    by_id = _characters_of(request, shown)
    recipients = ledger.recipients(request.store, [posting.batch for posting in shown])
    actions = []
    for posting in shown:
        actions.append(_action(request, posting, by_id[posting.character_id], recipients[posting.batch]))
    return Undoable(character_id or 0, actions, page, len(postings) > UNDO_PAGE)


@reads
def preview(request: Request, batch: str) -> Reversal:
    """What undoing an action would do."""
    return _plan(request, batch)[0]


@writes
def confirm(request: Request, batch: str) -> Reversal:
    """Reverse a whole action, or nothing."""
    reversal, new_entries = _plan(request, batch)
    record_together(request, new_entries)
    summary = reversal.action.summary
    if names := [each.label for each in reversal.public_characters]:
        request.log(f"undid, for {listed(names, most=len(names))}: {summary}")
    if not reversal.is_announced:
        for character in reversal.public_characters:
            tell_player(
                request, character, f"A GM undid this for {character.name}: {summary}", reversal.effect
            )
    return reversal


def _plan(request: Request, batch: str) -> tuple[Reversal, list[NewEntry]]:
    request.require_gm()
    postings = ledger.standing_in(request.store, batch)
    if not postings:
        raise Refusal("That has already been undone, or is not on this server.")
    by_id = _characters_of(request, postings)
    undo_obstacles.check(request, [(by_id[each.character_id], each.entry) for each in postings])

    new_entries = []
    for posting in postings:
        entry = posting.entry
        new_entries.append(NewEntry(by_id[posting.character_id], entry.reversal(entry.reason), entry))

    # Only awards and takes reach several characters, and those change no score.
    first = new_entries[0]
    effect = NO_EFFECT
    if first.entry.stat:
        sheet = request.sheet(first.character)
        effect = effect_of(sheet, sheet.after(first.entry, first.undone))
    action = _action(request, postings[0], first.character, ledger.recipients(request.store, [batch])[batch])
    return Reversal(action, [each.character for each in new_entries], effect), new_entries


def _characters_of(request: Request, postings: list[Posting]) -> dict[int, Character]:
    ids = {posting.character_id for posting in postings}
    return {each.id: each for each in characters.among(request.store, Among(ids=ids))}


def _action(request: Request, posting: Posting, character: Character, recipients: Recipients) -> Action:
    occasion = recipients.occasion
    what = describe(posting.entry, request.games.version(character.game_digest), occasion.party)
    alone = len(recipients.names) == 1
    who = character.label if alone else listed(recipients.names, most=4)
    return Action(posting.batch, posting.entry, what, who, alone, occasion.channel_id)
