"""Looking after a character: its words, retiring, deleting, restoring and changing hands."""

from dataclasses import dataclass

from bot.records import GRACE_DAYS, Character, Status
from bot.request import Request, reads, writes
from bot.storage import characters, tickets
from bot.storage.tickets import TicketKind
from bot.usecases import access
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.text.cleaning import one_line, paragraphs
from core_rules.text.names import checked_name, within


@dataclass(frozen=True)
class Words:
    name: str
    description: str
    notes: str


@dataclass(frozen=True)
class RefusedEdit:
    """What was typed is kept under a ticket, so that a clash of names does not cost the notes."""

    reasons: tuple[str, ...]
    ticket: int


def bring_into_play(request: Request, character: Character) -> Character:
    character = characters.update(request.store, character, status=Status.ACTIVE, import_notes=[])
    return character if character.npc else characters.put_in_use(request.store, character)


def mark_deleted(request: Request, character: Character) -> Character:
    request.log(f"deleted {character.label}.", character)
    return characters.update(
        request.store,
        character,
        status=Status.DELETED,
        restore_to=character.status,
        deleted_at=request.now,
        in_use=False,
    )


@reads
def to_manage(request: Request, typed: str | None) -> Character:
    return access.find(request, access.MANAGE, typed)


@reads
def refused_words(request: Request, ticket: int) -> tuple[Character, Words]:
    kept = tickets.get(request.store, TicketKind.EDIT, request.actor.user_id, ticket)
    if kept is None:
        raise Refusal("That edit is no longer kept. Run /character edit again.")
    return access.load(request, access.MANAGE, kept["character"]), Words(**kept["words"])


@writes
def edit(request: Request, character_id: int, words: Words) -> Character | RefusedEdit:
    character = access.load(request, access.MANAGE, character_id)
    description = within(one_line(words.description), limits.DESCRIPTION, "A description")
    notes = within(paragraphs(words.notes), limits.NOTES, "Notes")
    try:
        name = checked_name(words.name)
        access.check_name_is_free(request, character.owner_id, name, keep=character.id)
    except Refusal as refusal:
        kept = Words(one_line(words.name)[: limits.CHARACTER_NAME], description, notes)
        payload = {"character": character.id, "words": vars(kept)}
        return RefusedEdit(
            refusal.reasons, tickets.issue(request.store, TicketKind.EDIT, request.actor.user_id, payload)
        )
    if name != character.name:
        request.log(f"renamed {character.label} to {name}.", character)
    return characters.update(request.store, character, name=name, description=description, notes=notes)


@writes
def retire(request: Request, typed: str) -> Character:
    character = access.find(request, access.PLAY, typed)
    request.log(f"retired {character.label}.", character)
    return characters.update(request.store, character, status=Status.RETIRED, in_use=False)


@writes
def delete(request: Request, character_id: int) -> Character:
    return mark_deleted(request, access.load(request, access.MANAGE, character_id))


@writes
def restore(request: Request, typed: str) -> Character:
    """Bring back a retired character, or a deleted one as it was."""
    character = access.find(request, access.RESTORE, typed)
    if character.deleted_at is not None:
        if access.is_expired(request, character):
            raise Refusal(
                f"{character.name} was deleted more than {GRACE_DAYS} days ago, and cannot be restored."
            )
        access.check_room_for(request, character.owner_id, character.name)
    request.log(f"restored {character.label}.", character)
    status = character.restore_to or Status.ACTIVE
    return characters.update(request.store, character, status=status, restore_to=None, deleted_at=None)


@writes
def transfer(
    request: Request, typed: str, player_id: int, player_name: str, is_bot: bool = False
) -> Character:
    """A draft too: a reopened character whose player has left would otherwise be stranded."""
    character = access.find(request, access.GM_ANY, typed)
    if character.npc:
        raise Refusal("An NPC is built without a budget and belongs to the GMs, so it cannot go to a player.")
    if is_bot:
        raise Refusal("A bot cannot play a character. Choose a person.")
    if character.owner_id == player_id:
        raise Refusal(f"{character.name} already belongs to {player_name}.")
    access.check_room_for(request, player_id, character.name)
    request.log(f"transferred {character.label} to {player_name}.")
    # The old thread is private to the old player.
    return characters.update(
        request.store,
        character,
        owner_id=player_id,
        owner_name=player_name,
        in_use=False,
        thread_id=None,
        panel_id=None,
    )
