"""A GM's say over characters: the roster, approval and reopening."""

from dataclasses import dataclass

from bot.records import Character, Draft, Offer, Status
from bot.request import Request, reads, writes
from bot.storage import characters, ledger, parties
from bot.storage.characters import Among
from bot.usecases import access
from bot.usecases.access import Need, Right
from bot.usecases.bookkeeping import describe, record
from bot.usecases.characters import lifecycle, sheets
from bot.usecases.characters.sheets import Listed
from core_rules.errors import Refusal
from core_rules.model.ledger import Entry, Kind
from core_rules.text.names import checked_reason

_PENDING = Need(Right.GM, (Status.PENDING,))


@dataclass(frozen=True)
class Roster:
    characters: list[Listed]
    parties: dict[int, list[str]]
    """The names of each character's parties."""


@dataclass(frozen=True)
class Reopened:
    character: Character
    refunds: list[str]


@reads
def roster(request: Request) -> Roster:
    request.require_gm()
    everyone = characters.among(request.store, Among(access.UNDELETED))
    return Roster(
        [sheets.listing(request, each) for each in everyone], parties.names_by_character(request.store)
    )


@reads
def thread_of(request: Request, character_id: int) -> int:
    character = access.load(request, access.GM_ANY, character_id)
    if character.thread_id is None:
        raise Refusal(f"{character.name} is being built privately, without a thread.")
    return character.thread_id


@reads
def awaiting(request: Request, character_id: int) -> Character:
    return access.load(request, _PENDING, character_id)


@writes
def approve(request: Request, character_id: int, seen: str) -> Character:
    """Approve the character as the GM saw it, and not one that has been rebuilt since."""
    character = access.load(request, _PENDING, character_id)
    if seen != character.stamp:
        raise Refusal(f"{character.name} has changed since you opened that sheet. Look again from /roster.")
    request.log(f"approved {character.label}.")
    character = lifecycle.bring_into_play(request, character, chosen=False)
    lifecycle.tell_of_arrival(request, character, f"{character.name} is approved and ready to play.")
    return character


@writes
def send_back(request: Request, character_id: int, seen: str, typed_note: str) -> Reopened:
    """Another GM may have approved the character while the note was being written."""
    return reopen.run(request, access.load(request, _PENDING, character_id).id, seen, typed_note)


@reads
def to_reopen(request: Request, typed: str) -> Reopened:
    character = access.find(request, access.GM_FINISHED, typed)
    return Reopened(character, _refund_lines(request, character, _purchases(request, character)))


@writes
def reopen(request: Request, character_id: int, seen: str, typed_note: str = "") -> Reopened:
    """Send a character back to the wizard. Purchases are refunded; awards, adjustments and parties stay."""
    character = access.load(request, access.GM_FINISHED, character_id)
    if seen != character.stamp:
        raise Refusal(
            f"{character.name} has changed since you opened that screen. Nothing was done; look again."
        )
    note, purchases = checked_reason(typed_note), _purchases(request, character)
    refunds = _refund_lines(request, character, purchases)
    for entry in purchases:
        character = record(request, character, entry.reversal("Refunded on reopening"), entry)
    draft = Draft(len(request.games.version(character.game_digest).steps), gm_note=note)
    character = characters.update(request.store, character, status=Status.DRAFT, draft=draft, in_use=False)
    request.log(f"sent {character.label} back to the wizard.", character)
    with_note = " with a note" if note else ""
    request.tell_player(
        character, f"A GM sent {character.name} back to the wizard{with_note}.", offer=Offer.RESUME
    )
    return Reopened(character, refunds)


def _purchases(request: Request, character: Character) -> list[Entry]:
    standing = ledger.standing(request.store, character.id)
    return [entry for entry in reversed(standing) if entry.kind in (Kind.PURCHASE, Kind.SPEND)]


def _refund_lines(request: Request, character: Character, purchases: list[Entry]) -> list[str]:
    game = request.games.version(character.game_digest)
    return [f"{-entry.xp:,} XP · {describe(entry, game)}" for entry in purchases]
