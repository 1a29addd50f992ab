"""What a reply says about a player's active character, to that player or to a GM."""

from bot.records.stored import Character, Status
from bot.usecases.characters.active import Handover
from cogs.kit.routes import Route
from cogs.kit.text import bold, plain
from cogs.kit.widgets import Part, button, row


def arrival_parts(character: Character) -> list[Part]:
    """For the player of a character that has just come into play: that it is active, or a button for that."""
    if character.in_use:
        return [f"{bold(character.name)} is now your active character."]
    if character.npc or character.status is not Status.ACTIVE:
        return []
    return ["Your active character has not changed.", row(button("Make active", Route.USE(character.id)))]


def handover_parts(handover: Handover) -> list[Part]:
    """For the player of a character that has just left play."""
    buttons = [button(f"Use {each.name}", Route.USE(each.id)) for each in handover.candidates]
    return [plain(handover.news), row(*buttons)]


def arrival_for_gm(character: Character) -> str:
    """For the GM who brought a player's character into play: that it is now active, or nothing."""
    if character.in_use:
        return f"{bold(character.name)} is now {plain(character.owner_name)}'s active character."
    return ""


def handover_for_gm(handover: Handover) -> str:
    """For the GM who took a player's character out of play: what is active instead, or nothing."""
    if handover.successor:
        return arrival_for_gm(handover.successor)
    if handover.vacant:
        return f"{plain(handover.player)} has no active character now."
    return ""
