"""The reply to /character adjust."""

from bot.usecases.xp.adjustments import Adjusted
from cogs.kit.text import MESSAGE_ROOM, bold, fit, plain
from cogs.kit.widgets import AMBER, GREEN, Screen
from cogs.xp.effects import effect_lines


def adjusted_screen(adjusted: Adjusted) -> Screen:
    """What was adjusted, and all that followed from it."""
    name = adjusted.character.name
    lines = [
        f"Adjusted {bold(name)}. {plain(adjusted.summary)}",
        *effect_lines(name, adjusted.effect),
        *(f"⚠️ It now breaks a rule. {plain(text)}" for text in adjusted.broken),
        "-# `/xp undo` reverses it.",
    ]
    warns = adjusted.effect.emptied or adjusted.broken
    return Screen(fit(lines, MESSAGE_ROOM), colour=AMBER if warns else GREEN)
