"""Telling the table of an award."""

from bot.usecases.xp import upgrade_hint
from bot.usecases.xp.awards import Awarded
from cogs.kit.exchange import Exchange
from cogs.xp import award_screens


async def announce_award(exchange: Exchange, awarded: Awarded) -> None:
    hints = await upgrade_hint.hints(awarded.in_play, awarded.amounts)
    await exchange.announce(*award_screens.awarded_screens(awarded, hints), private=awarded.secret)
    if aside := award_screens.npcs_left_out(awarded):
        await exchange.private(aside)
