"""A GM's answer to a character that waits for approval."""

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, Status
from bot.usecases import access
from bot.usecases.access import Need, Right
from bot.usecases.characters import lifecycle, reopening
from bot.usecases.characters.reopening import Reopened
from core_rules.errors import Refusal
from core_rules.text.cleaning import fold
from core_rules.text.names import checked_reason
from core_rules.text.phrases import SLASH

_WAITING = Need(Right.GM, (Status.PENDING,))


@reads
def awaiting(request: Request, character_id: int, seen: str) -> Character:
    """A character that still waits, and is as the GM saw it."""
    character = access.load(request, _WAITING, character_id)
    if seen != character.review_stamp:
        raise Refusal(
            f"{character.name} has changed since you opened that sheet. Look again from {SLASH}roster."
        )
    return character


@writes
def approve(request: Request, character_id: int, seen: str) -> Character:
    """Let a character into play, and tell its player."""
    character = lifecycle.bring_into_play(request, awaiting.run(request, character_id, seen), chosen=False)
    request.log(f"approved {character.label}.")
    if character.status is Status.RETIRED:
        text = f"{character.name} is approved, and stays retired."
    else:
        text = f"{character.name} is approved and ready to play."
    lifecycle.tell_of_arrival(request, character, text)
    return character


@writes
def send_back(request: Request, character_id: int, seen: str, typed_note: str) -> Reopened:
    """Return a character to the wizard with a note of what to change."""
    character = awaiting.run(request, character_id, seen)
    return reopening.return_to_wizard(request, character, checked_note(typed_note))


def checked_note(typed: str) -> str:
    """What a GM asks a player to change. It may not be blank."""
    note = checked_reason(typed)
    if not fold(note):
        raise Refusal("The note is blank. Press Send back again, and say what the player should change.")
    return note
