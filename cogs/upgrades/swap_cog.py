"""The controls of a swap. The sheet and an award lead to them."""

from bot.usecases.xp import repicking, swaps
from cogs.kit.exchange import Exchange
from cogs.kit.feature import UNKNOWN_CONTROL, Feature, handles
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.upgrades import forms
from cogs.upgrades.repick_screens import MENUS_ON_A_PAGE, menus_of, repick_screen
from cogs.upgrades.swap_screens import choosing_screen, swap_question, swapped_screen
from core_rules.errors import Refusal


class Swaps(Feature):
    @handles(Route.SWAPS)
    async def choose(self, exchange: Exchange, character_id: int, first: str, page: int) -> None:
        choosing = await exchange.run(swaps.choose, character_id, first)
        swap, *others = choosing.swapping.swaps
        if swap.any_number and not others:
            place = choosing.swapping.sheet.current.definition.swaps.index(swap)
            await self.repick(exchange, character_id, place, "", "", 0)
        else:
            await exchange.show(choosing_screen(choosing, page))

    @handles(Route.REPICK)
    async def repick(
        self, exchange: Exchange, character_id: int, place: int, ticks: str, seen: str, page: int
    ) -> None:
        await exchange.show(
            repick_screen(await exchange.run(repicking.resume, character_id, place, ticks, seen), page)
        )

    @handles(Route.TICK_REPICK)
    async def tick(
        self, exchange: Exchange, character_id: int, place: int, ticks: str, seen: str, menu: int
    ) -> None:
        found = await exchange.run(repicking.resume, character_id, place, ticks, seen)
        for _, shown in menus_of(found)[menu : menu + 1] if seen == found.stamp else ():
            found = repicking.with_ticks(found, shown, exchange.values)
        await exchange.show(repick_screen(found, menu // MENUS_ON_A_PAGE))

    @handles(Route.CONFIRM_REPICK)
    async def confirm_repick(
        self, exchange: Exchange, character_id: int, place: int, ticks: str, seen: str
    ) -> None:
        await exchange.show(
            swapped_screen(await exchange.run(repicking.confirm, character_id, place, ticks, seen))
        )

    @handles(Route.PICK_SWAP)
    async def pick(self, exchange: Exchange, character_id: int, first: str) -> None:
        picked = exchange.values[0]
        if not first:
            await self.choose(exchange, character_id, picked, 0)
            return
        swapped = await exchange.run(swaps.preview, character_id, first, picked)
        await exchange.show(swap_question(swapped, first, picked))

    @handles(Route.SWAP)
    async def confirm(
        self, exchange: Exchange, character_id: int, first: str, second: str, seen: str
    ) -> None:
        await exchange.show(
            swapped_screen(await exchange.run(swaps.confirm, character_id, first, second, seen))
        )

    @handles(Route.ASK_SWAP_OWN)
    async def ask_own_entry(self, exchange: Exchange, character_id: int, first: str) -> None:
        choosing = await exchange.run(swaps.choose, character_id, first)
        if choosing.blank is None:
            raise Refusal(UNKNOWN_CONTROL)
        hint = f"It takes the place of {choosing.swapping.sheet.names[choosing.first]} as soon as you submit."
        fields = forms.own_entry_fields(choosing.blank, hint)
        await exchange.ask(
            Form(f"Write in: {choosing.blank.noun}", Route.SWAP_OWN(character_id, first), *fields)
        )

    @handles(Route.SWAP_OWN)
    async def write_in(self, exchange: Exchange, character_id: int, first: str) -> None:
        name, note, link = forms.own_entry_answers(exchange)
        await exchange.show(
            swapped_screen(await exchange.run(swaps.write_in, character_id, first, name, note, link))
        )
