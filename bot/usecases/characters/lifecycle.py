"""A character's comings and goings: into play, retired, deleted, restored, and to another player."""

from dataclasses import dataclass

from bot.application.request import Request, reads, writes
from bot.records.stored import GRACE_DAYS, Character, Offer, Status
from bot.storage.queries import characters
from bot.usecases import access
from bot.usecases.characters import active
from bot.usecases.characters.active import Handover
from core_rules.errors import Refusal
from core_rules.text.phrases import SLASH


@dataclass(frozen=True)
class Moved:
    """A character after a change of state or of player."""

    character: Character
    by_player: bool
    """Its own player did this, and so learns the outcome from the reply."""
    handover: Handover


def bring_into_play(request: Request, character: Character, *, chosen: bool = False) -> Character:
    """Make a finished character playable, or retired as it was. `chosen`: its player pressed Finish."""
    status = Status.RETIRED if character.was_retired else Status.ACTIVE
    character = characters.update(
        request.store, character, status=status, import_notes=[], review_note="", was_retired=False
    )
    return active.after_arrival(request, character, chosen=chosen)


def tell_of_arrival(request: Request, character: Character, text: str, also_about: int | None = None) -> None:
    """Tell the player, and either say that the character is now their active one or offer that."""
    offer = None
    if character.in_use:
        text += f" {character.name} is now your active character."
    elif character.status is Status.ACTIVE:
        offer = Offer.MAKE_ACTIVE
    elif character.status is Status.DRAFT:
        offer = Offer.RESUME
    request.tell_player(character, text, offer=offer, also_about=also_about)


def mark_deleted(request: Request, character: Character) -> Character:
    """Delete a character in such a way that it can be restored as it was."""
    request.log(f"deleted {character.label}.", character)
    return characters.update(
        request.store,
        character,
        status=Status.DELETED,
        restore_to=character.status,
        deleted_at=request.now,
        in_use=False,
    )


@writes
def retire(request: Request, which: str | int) -> Moved | Character:
    """Retire a character. Another player's that was typed is only given back, for the GM to confirm."""
    character = access.typed_or_pressed(request, access.PLAY, which)
    if isinstance(which, str) and not character.npc and not request.is_player_of(character):
        return character
    request.log(f"retired {character.label}.", character)
    retired = characters.update(request.store, character, status=Status.RETIRED, in_use=False)
    return _departed(
        request, character, retired, f"A GM retired {character.name}; {SLASH}character restore undoes it."
    )


@reads
def to_delete(request: Request, typed: str) -> Character:
    """The character to ask about before deleting."""
    return access.find(request, access.MANAGE, typed)


@writes
def delete(request: Request, character_id: int) -> Moved:
    character = access.load(request, access.MANAGE, character_id)
    text = f"A GM deleted {character.name}; {SLASH}character restore works for {GRACE_DAYS} days."
    return _departed(request, character, mark_deleted(request, character), text)


@writes
def restore(request: Request, typed: str) -> Moved:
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
    character = characters.update(request.store, character, status=status, restore_to=None, deleted_at=None)
    character = active.after_arrival(request, character)
    by_player = request.is_player_of(character)
    if not by_player:
        tell_of_arrival(request, character, f"A GM restored {character.name}.")
    return Moved(character, by_player, Handover(character.owner_name))


@writes
def transfer(request: Request, typed: str, player_id: int, player_name: str, is_bot: bool = False) -> Moved:
    """Hand a character to another player, and tell both.

    A draft can move too: a reopened character whose player has left would otherwise be stranded.
    """
    character = access.find(request, access.GM_ANY, typed)
    if character.npc:
        raise Refusal("An NPC is built without a budget and belongs to the GMs, so it cannot go to a player.")
    if is_bot:
        raise Refusal("A bot cannot play a character. Choose a person.")
    if character.owner_id == player_id:
        raise Refusal(f"{character.name} already belongs to {player_name}.")
    access.check_room_for(request, player_id, character.name)
    characters.rename_owner(request.store, player_id, player_name)
    request.log(f"transferred {character.label} to {player_name}.")
    # The old thread is private to the old player. An open update is the new player's to finish or cancel.
    moved = characters.update(
        request.store,
        character,
        owner_id=player_id,
        owner_name=player_name,
        in_use=False,
        thread_id=None,
        panel_id=None,
        update_waits=False,
    )
    moved = active.after_arrival(request, moved)
    result = _departed(request, character, moved, f"A GM handed {character.name} to {player_name}.")
    news = f"A GM handed {character.name} to you, from {character.owner_name}."
    if moved.open_update:
        news += f" An update is open, which is yours to finish or cancel in {SLASH}character update."
    tell_of_arrival(request, moved, news, also_about=character.owner_id)
    return result


def _departed(request: Request, before: Character, after: Character, text_for_player: str) -> Moved:
    handover = active.after_departure(request, before)
    by_player = request.is_player_of(before)
    if not by_player:
        text = f"{text_for_player} {handover.news}".strip()
        request.tell_player(before, text, also_about=after.owner_id)
    return Moved(after, by_player, handover)
