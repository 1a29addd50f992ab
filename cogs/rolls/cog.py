from dataclasses import replace

from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.play import kept_rolls, results, rolls
from bot.usecases.play.rolls import Rolled
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.kit.widgets import button, row
from cogs.rolls.options import DESCRIPTIONS, EdgeChoice, stats
from cogs.rolls.panel import panel_screen, skill_form, terms_form
from cogs.rolls.screens import roll_screens, secret_notice
from cogs.rolls.settings import Asked, RollSettings, unpacked, unpacked_roll
from core_rules.checks.terms import read_bonus, read_term
from core_rules.dice.expression import Edge
from core_rules.dice.printing import notation
from core_rules.errors import Refusal
from core_rules.text.phrases import SLASH

_SECRET = "Only the roller and the GMs can see this roll."
# A custom id holds 100 characters, and these leave room for the rest of it.
_LONGEST_ASKED = 70
_LONGEST_SETTINGS = 46


class Rolls(Feature):
    @app_commands.command(description="Roll any dice, or the game's check from the sheet, with exact odds")
    @app_commands.describe(
        **DESCRIPTIONS | {"stat": "A stat, an action or dice, such as Stealth, 2d6+3 or 1d8 + str mod"},
        skill="A skill score to roll under, if not the sheet's; in other checks, a bonus",
        character=options.WHICH_OR_ACTIVE,
        to_gm="Show the roll only to you and the GMs",
    )
    @app_commands.autocomplete(
        stat=stats(rolls.suggest, "character"), character=options.characters(access.PLAY)
    )
    async def roll(
        self,
        interaction: Interaction,
        stat: str,
        skill: int | None = None,
        difficulty: int | None = None,
        character: str | None = None,
        secret: bool = False,
        bonus: str = "",
        advantage: EdgeChoice | None = None,
        to_gm: bool = False,
    ) -> None:
        async with Exchange(interaction) as exchange:
            settings = RollSettings(to_gm, difficulty, bonus, Edge(advantage) if advantage else None)
            await _roll(exchange, character, Asked(stat, settings, skill, secret))

    @handles(Route.ROLL_AGAIN)
    async def again(self, exchange: Exchange, character_id: int, packed: str) -> None:
        """With no character, whoever presses it rolls the dice as their own."""
        await _roll(exchange, character_id, unpacked_roll(packed), again=True)

    @handles(Route.LONG_ROLL_AGAIN)
    async def long_again(self, exchange: Exchange, ticket: int) -> None:
        await self.again(exchange, *await exchange.run(kept_rolls.asked, ticket))

    @handles(Route.SEE_ROLL)
    async def see(self, exchange: Exchange, ticket: int) -> None:
        await exchange.announce(
            *roll_screens(await exchange.run(kept_rolls.look, ticket), _SECRET), private=True
        )

    @handles(Route.SHOW_ROLL)
    async def show(self, exchange: Exchange, ticket: int) -> None:
        await exchange.announce(*roll_screens(await exchange.run(kept_rolls.show_npcs, ticket)))

    @handles(Route.ROLLS)
    async def panel(self, exchange: Exchange, character_id: int, packed: str = "", page: int = 0) -> None:
        await exchange.show(
            panel_screen(await exchange.run(rolls.menu, character_id), unpacked(packed), page)
        )

    @handles(Route.ROLL)
    async def pick(self, exchange: Exchange, character_id: int, packed: str, page: int) -> None:
        """From a menu or, with nothing picked, from Roll it alone."""
        settings = unpacked(packed)
        if settings.held or not exchange.values:
            await _roll_from_panel(exchange, character_id, settings, page)
            return
        menu = await exchange.run(rolls.menu, character_id)
        picked = menu.find(exchange.values[0])
        holding = replace(settings, held=picked.stat.handle)
        if not picked.dice:
            await exchange.ask(skill_form(menu, holding, page))
        elif picked.stat.check.two_stats:
            await exchange.show(panel_screen(menu, holding, page))
        else:
            await _roll_from_panel(exchange, character_id, settings, page)

    @handles(Route.SHEET_ROLL)
    async def pick_on_a_sheet(self, exchange: Exchange, character_id: int, tab: int) -> None:
        """The sheet stays, unless the roll needs a skill score or can take a second stat."""
        settings = RollSettings()
        picked = (await exchange.run(rolls.menu, character_id)).find("".join(exchange.values))
        if not picked.dice or picked.stat.check.two_stats:
            await self.pick(exchange, character_id, settings.packed, 0)
            return
        rolled = await exchange.run(rolls.roll_picked, character_id, exchange.values, settings.terms(None))
        await _tell(exchange, rolled, Asked(rolled.text, settings))

    @handles(Route.ASK_ROLL_TERMS)
    async def ask_terms(self, exchange: Exchange, character_id: int, packed: str, page: int) -> None:
        await exchange.ask(terms_form(await exchange.run(rolls.menu, character_id), unpacked(packed), page))

    @handles(Route.ROLL_TERMS)
    async def set_terms(self, exchange: Exchange, character_id: int, packed: str, page: int) -> None:
        settings = _with_typed_terms(exchange, packed)
        menu = await exchange.run(rolls.menu, character_id, settings.terms().extra)
        await exchange.show(panel_screen(menu, settings, page))

    @handles(Route.ROLL_WITH_SKILL)
    async def roll_with_skill(self, exchange: Exchange, character_id: int, packed: str, page: int) -> None:
        skill = read_term(exchange.typed.get("skill", ""), "The skill score")
        await _roll_from_panel(exchange, character_id, _with_typed_terms(exchange, packed), page, skill)


def _with_typed_terms(exchange: Exchange, packed: str) -> RollSettings:
    difficulty = read_term(exchange.typed.get("difficulty", ""), "The Difficulty")
    read = read_bonus(exchange.typed.get("bonus", ""))
    bonus = notation(read, spaced=False) if read else ""
    settings = replace(unpacked(packed), difficulty=difficulty, bonus=bonus)
    if len(replace(settings, held="").packed) > _LONGEST_SETTINGS:
        raise Refusal(
            f"That bonus is too long for these controls. Give it in the bonus option of {SLASH}roll."
        )
    return settings


async def _roll_from_panel(
    exchange: Exchange, character_id: int, settings: RollSettings, page: int, skill: int | None = None
) -> None:
    handles = [handle for handle in (settings.held, *exchange.values[:1]) if handle]
    rolled = await exchange.run(rolls.roll_picked, character_id, handles, settings.terms(skill))
    # The terms were for that roll alone, but a player who chose secrecy must not lose it unawares.
    fresh = RollSettings(to_gm=settings.to_gm)
    await exchange.show(panel_screen(await exchange.run(rolls.menu, character_id), fresh, page))
    await _tell(exchange, rolled, Asked(rolled.text, replace(settings, held=""), skill))


async def _roll(
    exchange: Exchange, character: str | int | None, asked: Asked, *, again: bool = False
) -> None:
    rolled = await exchange.run(rolls.roll, character, asked.text, asked.settings.terms(asked.skill))
    await _tell(exchange, rolled, asked, again=again)


async def _tell(exchange: Exchange, rolled: Rolled, asked: Asked, *, again: bool = False) -> None:
    """Show a roll to those who may see it."""
    if rolled.deed and rolled.deed.effect and rolled.deed.amount:
        rolled = await exchange.run(results.keep, rolled, asked.secret or asked.settings.to_gm)
    character_id = rolled.character.id if rolled.character else 0
    repeat = Route.ROLL_AGAIN(character_id, asked.packed)
    if len(asked.packed) > _LONGEST_ASKED:
        repeat = Route.LONG_ROLL_AGAIN(await exchange.run(kept_rolls.keep_asked, character_id, asked.packed))
    buttons = [button("Roll again", repeat)]
    if rolled.by_npc:
        buttons.append(
            button("Show the table", Route.SHOW_ROLL(await exchange.run(kept_rolls.keep_npcs, rolled)))
        )
    if not asked.settings.to_gm:
        screens = roll_screens(rolled, controls=row(*buttons), again=again)
        await exchange.announce(*screens, private=asked.secret or rolled.by_npc)
        return
    # Stored first, so that nobody sees a roll that the GMs cannot.
    ticket = await exchange.run(kept_rolls.keep, rolled)
    await exchange.announce(*roll_screens(rolled, _SECRET, row(*buttons), again=again), private=True)
    await exchange.announce(secret_notice(rolled, ticket))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Rolls())
