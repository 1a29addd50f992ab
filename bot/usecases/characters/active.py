"""A player's active character: the one that a command means when it names none.

It changes when the player chooses, or when they have only one character in play.
"""

from dataclasses import dataclass, field

from bot.application.request import Request, writes
from bot.records.stored import Character, Status
from bot.storage.queries import characters
from bot.storage.queries.characters import Among
from bot.usecases import access
from core_rules.errors import Refusal
from core_rules.text.phrases import SLASH

_MOST_OFFERED = 5


@dataclass(frozen=True)
class Handover:
    """What became of a player's active character when one of theirs left play."""

    player: str
    successor: Character | None = None
    """The only one left in play, if this made it active."""
    vacant: bool = False
    """The active one left, and none took its place."""
    candidates: list[Character] = field(default_factory=list)
    """When vacant, the first few that the player could choose."""

    @property
    def news(self) -> str:
        """A sentence for the player, or nothing if their active character is as it was."""
        if self.successor:
            return f"{self.successor.name} is now your active character."
        if self.candidates:
            return f"You have no active character now. {SLASH}character use chooses one."
        if self.vacant:
            return "You have no character in play now."
        return ""


def after_arrival(request: Request, character: Character, *, chosen: bool = False) -> Character:
    """Make a character in play active, if its player chose it or has no other."""
    if character.npc or character.status is not Status.ACTIVE:
        return character
    if chosen or len(_in_play(request, character.owner_id)) == 1:
        return characters.put_in_use(request.store, character)
    return character


def after_departure(request: Request, before: Character) -> Handover:
    """Settle who is active once a character has left play or its player. `before` is how it stood."""
    player = before.owner_name
    if before.npc or before.status is not Status.ACTIVE:
        return Handover(player)
    remaining = _in_play(request, before.owner_id)
    if len(remaining) == 1 and not remaining[0].in_use:
        return Handover(player, successor=characters.put_in_use(request.store, remaining[0]))
    if before.in_use:
        return Handover(player, vacant=True, candidates=remaining)
    return Handover(player)


@writes
def use(request: Request, which: str | int) -> Character:
    """The player's own choice, by a typed name or a button's id."""
    character = access.typed_or_pressed(request, access.OWN_ACTIVE, which)
    if character.npc:
        raise Refusal(
            "An NPC cannot be your active character. Name it in a command's character option instead."
        )
    return characters.put_in_use(request.store, character)


def _in_play(request: Request, owner_id: int) -> list[Character]:
    return characters.among(request.store, Among([Status.ACTIVE], owner_id, npcs=False), most=_MOST_OFFERED)
