"""The private reply that goes with a public change of conditions."""

from bot.usecases.play.moving import Changed
from cogs.kit.exchange import Exchange
from cogs.kit.numbers import change_lines
from cogs.kit.text import bold, fit
from cogs.kit.widgets import Screen

_ROOM_FOR_NUMBERS = 1500


async def show_numbers(exchange: Exchange, result: Changed | None) -> None:
    """What followed a condition on one character's sheet, which the channel may have no right to see."""
    if result and len(result.outcomes) == 1 and (numbers := result.outcomes[0].numbers):
        lines = fit(change_lines(numbers), _ROOM_FOR_NUMBERS, where=" on the sheet")
        await exchange.private(Screen(f"On {bold(result.outcomes[0].character.name)}'s sheet\n{lines}"))
