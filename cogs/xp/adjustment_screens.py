"""The reply to /character adjust."""

from bot.usecases.xp.adjustments import Adjusted
from cogs.kit.numbers import change_lines
from cogs.kit.text import bold, plain
from cogs.kit.widgets import Screen, done


def adjusted_screen(adjusted: Adjusted) -> Screen:
    lines = [
        f"Adjusted {bold(adjusted.character.name)}. {plain(adjusted.summary)}",
        *change_lines(adjusted.changes),
    ]
    return done(*lines, "-# `/xp undo` reverses it.")
