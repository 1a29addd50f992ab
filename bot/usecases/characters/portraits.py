"""/character portrait."""

from dataclasses import dataclass

from bot.application.request import Request, reads, writes
from bot.files.portraits import Pictures
from bot.records.stored import Character
from bot.storage.queries import portraits
from bot.usecases import access
from bot.usecases.access import Need, Right
from bot.usecases.characters import storage_limit
from core_rules.errors import Refusal


@dataclass(frozen=True)
class Portrait:
    character: Character
    picture: bytes | None


@reads
def look(request: Request, typed: str | None) -> Portrait:
    character = access.find(request, Need(Right.VIEW, access.UNDELETED), typed)
    return Portrait(character, portraits.picture(request.store, character))


@reads
def to_change(request: Request, typed: str | None) -> Character:
    """Asked first, so that no picture is fetched for somebody who may not set it."""
    return access.find(request, access.MANAGE, typed)


@writes
def change(request: Request, character_id: int, pictures: Pictures | None) -> Portrait:
    """Set a portrait, or with None remove it."""
    before = access.load(request, access.MANAGE, character_id)
    if pictures is None and not before.portrait:
        raise Refusal(f"{before.name} has no portrait.")
    character = portraits.put(request.store, before, pictures)
    if pictures:
        storage_limit.check_portraits(request, character.owner_id)
    if character.portrait != before.portrait:
        verb = "changed" if pictures else "removed"
        request.log(f"{verb} the portrait of {character.label}.", character)
        if not request.is_player_of(character):
            request.tell_player(character, f"A GM {verb} {character.name}'s portrait.")
    return Portrait(character, pictures[0] if pictures else None)
