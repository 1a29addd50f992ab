"""The controls and forms of lists, arrays, texts and own entries."""

from bot.usecases.wizard import entries
from cogs.kit.exchange import Exchange
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.wizard.own_entries import own_entry_form
from cogs.wizard.scores_cog import answer_form, open_form
from cogs.wizard.screens import wizard_screen
from cogs.wizard.text_page import texts_form


class TakingEntries(Feature):
    @handles(Route.TAKE, shared=True)
    async def take(self, exchange: Exchange, character_id: int, token: int) -> None:
        added, removed = _changed_ticks(exchange)
        await exchange.show(
            wizard_screen(await exchange.run(entries.take, character_id, token, added, removed))
        )

    @handles(Route.RAISE_ENTRIES, shared=True)
    async def raise_entries(self, exchange: Exchange, character_id: int, token: int) -> None:
        levels = {}
        for value in exchange.values:
            handle, _, level = value.rpartition(":")
            levels[handle] = int(level)
        await exchange.show(wizard_screen(await exchange.run(entries.raise_to, character_id, token, levels)))

    @handles(Route.NUMBER_IN_HAND, shared=True)
    async def turn_to_number(self, exchange: Exchange, character_id: int, token: int) -> None:
        wizard = await exchange.run(entries.turn_to_number, character_id, token, exchange.numbers[0])
        await exchange.show(wizard_screen(wizard))

    @handles(Route.GIVE_NUMBER, shared=True)
    async def give_number(self, exchange: Exchange, character_id: int, token: int, number: int) -> None:
        added, removed = _changed_ticks(exchange)
        wizard = await exchange.run(entries.give_number, character_id, token, number, added, removed)
        await exchange.show(wizard_screen(wizard))

    @handles(Route.ASK_STEP_TEXTS, shared=True)
    async def ask_for_texts(self, exchange: Exchange, character_id: int, token: int, number: int) -> None:
        await open_form(exchange, character_id, token, lambda wizard: texts_form(wizard, number))

    @handles(Route.STEP_TEXTS, shared=True)
    async def write_texts(self, exchange: Exchange, character_id: int, token: int) -> None:
        wizard = await exchange.run(entries.write_texts, character_id, token, exchange.typed)
        await answer_form(exchange, wizard)

    @handles(Route.ASK_OWN, shared=True)
    async def ask_for_own(self, exchange: Exchange, character_id: int, token: int, handle: str) -> None:
        await open_form(exchange, character_id, token, lambda wizard: own_entry_form(wizard, handle))

    @handles(Route.WRITE_OWN, shared=True)
    async def write_own(self, exchange: Exchange, character_id: int, token: int, handle: str) -> None:
        typed = exchange.typed | {key: values[0] for key, values in exchange.picked.items() if values}
        await exchange.show(
            wizard_screen(await exchange.run(entries.write_own, character_id, token, handle, typed))
        )

    @handles(Route.REMOVE_OWN, shared=True)
    async def remove_own(self, exchange: Exchange, character_id: int, token: int, handle: str) -> None:
        await exchange.show(
            wizard_screen(await exchange.run(entries.remove_own, character_id, token, handle))
        )


def _changed_ticks(exchange: Exchange) -> tuple[list[str], list[str]]:
    """What the player ticked and unticked in a menu.

    This goes by the menu as it was posted, so an old panel never drops what was taken on a newer one.
    """
    ticked = exchange.ticked_before
    picked = exchange.values
    return [each for each in picked if each not in ticked], [each for each in ticked if each not in picked]
