from dataclasses import replace

from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.play import rolls, secret_rolls
from bot.usecases.play.rolls import Rolled
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.rolls.options import DESCRIPTIONS, EdgeChoice, stats, terms_of
from cogs.rolls.panel import panel_screen, skill_form, terms_form
from cogs.rolls.screens import roll_screen, secret_notice
from cogs.rolls.settings import RollSettings, unpacked
from core_rules.checks.terms import read_term

_SECRET = "Only the roller and the GMs can see this roll."


class Rolls(Feature):
    @app_commands.command(description="Make the game's check from the sheet, with its exact odds")
    @app_commands.describe(
        **DESCRIPTIONS,
        skill="A skill score to roll under, if not the sheet's; in other checks, a bonus",
        character="Which character; your active one if left out",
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
        bonus: int = 0,
        advantage: EdgeChoice | None = None,
        to_gm: bool = False,
    ) -> None:
        async with Exchange(interaction) as exchange:
            rolled = await exchange.run(
                rolls.roll, character, stat, terms_of(skill, difficulty, bonus, advantage)
            )
            if to_gm:
                await _tell_the_gms(exchange, rolled)
            else:
                await exchange.announce(roll_screen(rolled), private=secret or rolled.character.npc)

    @handles(Route.SEE_ROLL)
    async def see(self, exchange: Exchange, ticket: int) -> None:
        await exchange.private(roll_screen(await exchange.run(secret_rolls.look, ticket), _SECRET))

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

    @handles(Route.ASK_ROLL_TERMS)
    async def ask_terms(self, exchange: Exchange, character_id: int, packed: str, page: int) -> None:
        await exchange.ask(terms_form(await exchange.run(rolls.menu, character_id), unpacked(packed), page))

    @handles(Route.ROLL_TERMS)
    async def set_terms(self, exchange: Exchange, character_id: int, packed: str, page: int) -> None:
        await self.panel(exchange, character_id, _with_typed_terms(exchange, packed).packed, page)

    @handles(Route.ROLL_WITH_SKILL)
    async def roll_with_skill(self, exchange: Exchange, character_id: int, packed: str, page: int) -> None:
        skill = read_term(exchange.typed.get("skill", ""), "The skill score")
        await _roll_from_panel(exchange, character_id, _with_typed_terms(exchange, packed), page, skill)


def _with_typed_terms(exchange: Exchange, packed: str) -> RollSettings:
    difficulty = read_term(exchange.typed.get("difficulty", ""), "The Difficulty")
    bonus = read_term(exchange.typed.get("bonus", ""), "The bonus")
    return replace(unpacked(packed), difficulty=difficulty, bonus=bonus or 0)


async def _roll_from_panel(
    exchange: Exchange, character_id: int, settings: RollSettings, page: int, skill: int | None = None
) -> None:
    handles = [handle for handle in (settings.held, *exchange.values[:1]) if handle]
    rolled = await exchange.run(rolls.roll_picked, character_id, handles, settings.terms(skill))
    # The terms were for that roll alone, but a player who chose secrecy must not lose it unawares.
    fresh = RollSettings(to_gm=settings.to_gm)
    await exchange.show(panel_screen(await exchange.run(rolls.menu, character_id), fresh, page))
    if settings.to_gm:
        await _tell_the_gms(exchange, rolled)
    else:
        await exchange.announce(roll_screen(rolled), private=rolled.character.npc)


async def _tell_the_gms(exchange: Exchange, rolled: Rolled) -> None:
    # Stored first, so that nobody sees a roll that the GMs cannot.
    ticket = await exchange.run(secret_rolls.keep, rolled)
    await exchange.private(roll_screen(rolled, _SECRET))
    await exchange.announce(secret_notice(rolled, ticket))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Rolls())
