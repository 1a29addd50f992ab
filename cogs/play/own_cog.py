"""From the sheet: a player's own counters, actions and bonuses, and an NPC's numbers."""

from bot.gateway.client import Charsmith
from bot.usecases.play import own_things
from cogs.kit.exchange import Exchange
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.play import own_screens as screens


class OwnThings(Feature):
    @handles(Route.OWN_THINGS)
    async def turn_page(self, exchange: Exchange, character_id: int, page: int) -> None:
        await exchange.show(screens.list_screen(await exchange.run(own_things.look, character_id), page))

    @handles(Route.OWN_THING)
    async def open(self, exchange: Exchange, character_id: int, thing_id: str = "") -> None:
        view = await exchange.run(own_things.look, character_id, thing_id or exchange.values[0])
        await exchange.show(screens.thing_screen(view))

    @handles(Route.ASK_OWN_THING)
    async def ask(self, exchange: Exchange, character_id: int, kind: str, thing_id: str = "") -> None:
        await exchange.ask(screens.form(await exchange.run(own_things.look, character_id, thing_id), kind))

    @handles(Route.SAVE_OWN_THING)
    async def save(self, exchange: Exchange, character_id: int, kind: str, thing_id: str = "") -> None:
        view = await exchange.run(
            own_things.save, character_id, kind, thing_id, exchange.typed, exchange.picked
        )
        await exchange.show(screens.list_screen(view, news="Saved"))

    @handles(Route.SWITCH_OWN_THING)
    async def switch(self, exchange: Exchange, character_id: int, thing_id: str, off: bool) -> None:
        view = await exchange.run(own_things.switch, character_id, thing_id, off)
        await exchange.show(screens.thing_screen(view))

    @handles(Route.ASK_REMOVE_OWN_THING)
    async def ask_to_remove(self, exchange: Exchange, character_id: int, thing_id: str) -> None:
        await exchange.show(
            screens.removal_screen(await exchange.run(own_things.look, character_id, thing_id))
        )

    @handles(Route.REMOVE_OWN_THING)
    async def remove(self, exchange: Exchange, character_id: int, thing_id: str) -> None:
        view = await exchange.run(own_things.remove, character_id, thing_id)
        await exchange.show(screens.list_screen(view, news="Removed"))

    @handles(Route.ASK_NPC_NUMBERS)
    async def ask_for_numbers(self, exchange: Exchange, character_id: int) -> None:
        await exchange.ask(screens.numbers_form(await exchange.run(own_things.npc, character_id)))

    @handles(Route.NPC_NUMBERS)
    async def set_numbers(self, exchange: Exchange, character_id: int) -> None:
        view = await exchange.run(own_things.set_numbers, character_id, exchange.typed["numbers"])
        await exchange.show(screens.numbers_screen(view))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(OwnThings())
