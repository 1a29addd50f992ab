"""The controls and forms of a page of scores. A `token` names the page that the control was on."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.usecases import refused_forms
from bot.usecases.wizard import moves, score_moves, shortcuts
from bot.usecases.wizard.state import OUTDATED, Wizard
from cogs.kit.exchange import Exchange
from cogs.kit.feature import Feature, handles
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.wizard import forms, stat_lists
from cogs.wizard.score_controls import PREMADE
from cogs.wizard.screens import wizard_screen
from core_rules.errors import Refusal


class SettingScores(Feature):
    @handles(Route.FOCUS, shared=True)
    async def focus(self, exchange: Exchange, character_id: int, token: int) -> None:
        wizard = await exchange.run(score_moves.focus_on, character_id, token, exchange.values[0])
        await exchange.show(wizard_screen(wizard))

    @handles(Route.SET_SCORE, shared=True)
    async def set_score(self, exchange: Exchange, character_id: int, token: int, stat_id: str) -> None:
        wizard = await exchange.run(score_moves.set_score, character_id, token, stat_id, exchange.values[0])
        await exchange.show(wizard_screen(wizard))

    @handles(Route.NUDGE, shared=True)
    async def nudge(self, exchange: Exchange, character_id: int, token: int, key: str, change: int) -> None:
        wizard = await exchange.run(score_moves.nudge, character_id, token, key, change)
        await exchange.show(wizard_screen(wizard, keeping=Route.NUDGE))

    @handles(Route.RANDOM, shared=True)
    async def randomise(self, exchange: Exchange, character_id: int, token: int) -> None:
        wizard = await exchange.run(shortcuts.randomise, character_id, token)
        await exchange.show(wizard_screen(wizard, keeping=Route.RANDOM))

    @handles(Route.SHORTCUT, shared=True)
    async def shortcut(self, exchange: Exchange, character_id: int, token: int) -> None:
        source, _, number = exchange.values[0].partition(":")
        if source == PREMADE:
            wizard = await exchange.run(shortcuts.take_premade, character_id, token, int(number))
        else:
            wizard = await exchange.run(shortcuts.take_quick_set, character_id, token, int(number))
        await exchange.show(wizard_screen(wizard))

    @handles(Route.TYPE, shared=True)
    async def ask_for_text(self, exchange: Exchange, character_id: int, token: int) -> None:
        await open_form(exchange, character_id, token, forms.typing_form)

    @handles(Route.TYPED, shared=True)
    async def take_text(self, exchange: Exchange, character_id: int, token: int) -> None:
        wizard = await exchange.run(moves.type_scores, character_id, token, exchange.typed["scores"])
        await exchange.show(wizard_screen(wizard))

    @handles(Route.ASK_NUMBERS, shared=True)
    async def ask_for_numbers(
        self, exchange: Exchange, character_id: int, token: int, handle: str = ""
    ) -> None:
        handles = exchange.values or [handle]
        if handles == [""] and (refused := await exchange.run(refused_forms.last)):  # from Edit again
            handles = [answer.key for answer in refused.answers]
        await open_form(exchange, character_id, token, lambda wizard: forms.numbers_form(wizard, handles))

    @handles(Route.PICK_STATS, shared=True)
    async def pick_stats(self, exchange: Exchange, character_id: int, token: int) -> None:
        """One stat is taken in hand, and several get a form."""
        if len(exchange.values) == 1:
            await self.focus(exchange, character_id, token)
        else:
            await self.ask_for_numbers(exchange, character_id, token)

    @handles(Route.NUMBERS, shared=True)
    async def take_numbers(self, exchange: Exchange, character_id: int, token: int) -> None:
        wizard = await exchange.run(score_moves.set_scores, character_id, token, exchange.typed)
        await answer_form(exchange, replace(wizard, refused_numbers=wizard.alerts not in ((), (OUTDATED,))))

    @handles(Route.ASK_BY_SCORE, shared=True)
    async def ask_by_score(self, exchange: Exchange, character_id: int, token: int) -> None:
        await open_form(exchange, character_id, token, forms.by_score_form)

    @handles(Route.BY_SCORE, shared=True)
    async def take_by_score(self, exchange: Exchange, character_id: int, token: int, stamp: str) -> None:
        wizard = await exchange.run(moves.look_at, character_id, token)
        if (
            wizard.alerts
            or wizard.step not in wizard.game.scored_steps
            or forms.section_stamp(wizard) != stamp
        ):
            await exchange.show(wizard_screen(wizard.refused(OUTDATED)))
            return
        shown = [stat.id for stat in stat_lists.open_section(wizard)]
        wizard = await exchange.run(score_moves.set_by_score, character_id, token, shown, exchange.picked)
        await answer_form(exchange, wizard)

    @handles(Route.ASK_FIND, shared=True)
    async def ask_for_name(self, exchange: Exchange, character_id: int, token: int) -> None:
        await open_form(exchange, character_id, token, forms.find_form)

    @handles(Route.FIND, shared=True)
    async def find(self, exchange: Exchange, character_id: int, token: int) -> None:
        wizard = await exchange.run(score_moves.find, character_id, token, exchange.typed["name"])
        await answer_form(exchange, wizard)


async def answer_form(exchange: Exchange, wizard: Wizard) -> None:
    """Redraw the panel. A move's refusal is shown there and not raised, so the form is kept here."""
    if wizard.alerts:
        await exchange.keep_form()
    await exchange.show(wizard_screen(wizard))


async def open_form(
    exchange: Exchange, character_id: int, token: int, make_form: Callable[[Wizard], Form | None]
) -> None:
    """Open a form for a page, or redraw the panel if the control no longer applies."""
    wizard = await exchange.run(moves.look_at, character_id, token)
    form = None
    if not wizard.alerts:
        with suppress(Refusal):
            form = make_form(wizard)
    if form:
        await exchange.ask(form)
    else:
        await exchange.show(wizard_screen(wizard.refused(OUTDATED)))
