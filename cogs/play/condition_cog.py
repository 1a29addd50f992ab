"""/condition."""

from discord import app_commands

from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.play import conditions, keeping_conditions
from bot.usecases.play.conditions import OFF, ON, ONE_MORE, Conditions
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, clip, fit, page_of, plain, prose
from cogs.kit.widgets import MENU_SIZE, Screen, menu, option, pager
from cogs.play.counter_screens import changed_screens
from cogs.play.sheet_numbers import show_numbers
from cogs.rolls.screens import roll_screens
from core_rules.errors import Refusal
from core_rules.play.sustaining import held_by
from core_rules.schema.things import Condition
from core_rules.text.phrases import listed

_ROOM_FOR_THOSE_ON = 2500


class ConditionCommands(Feature):
    @app_commands.command(description="Switch a condition on or off, such as Poisoned")
    @app_commands.describe(
        name="Which condition; leave it out to see them all",
        level="on, off, a level such as 2, or -1; left out, it switches or adds a level",
        character=options.WHICH_OR_ACTIVE,
    )
    @app_commands.autocomplete(
        name=options.of_character(conditions.suggest), character=options.characters(access.PLAY)
    )
    async def condition(
        self,
        interaction: Interaction,
        name: str | None = None,
        level: str | None = None,
        character: str | None = None,
    ) -> None:
        async with Exchange(interaction) as exchange:
            if name is not None:
                changed = await exchange.run(conditions.switch, character, name, level)
                await exchange.announce(*changed_screens(changed), private=changed.secret)
                await show_numbers(exchange, changed)
            elif level is not None:
                raise Refusal("Which condition? Give it in the name option.")
            else:
                await exchange.show(_panel(await exchange.run(conditions.of_character, character), 0))

    @handles(Route.CONDITION_PAGE)
    async def turn_page(self, exchange: Exchange, character_id: int, page: int) -> None:
        await exchange.show(_panel(await exchange.run(conditions.of_character, character_id), page))

    @handles(Route.SWITCH_CONDITION)
    async def pick(self, exchange: Exchange, character_id: int, page: int) -> None:
        level, _, key = exchange.values[0].partition(" ")
        changed = await exchange.run(conditions.switch, character_id, key, level)
        try:
            await self.turn_page(exchange, character_id, page)
        finally:  # the change stands, so it is announced even if the panel can no longer be drawn
            await exchange.announce(*changed_screens(changed), private=changed.secret)
        await show_numbers(exchange, changed)

    @handles(Route.KEEP_CONDITION, shared=True)
    async def keep(self, exchange: Exchange, ticket: int, place: int) -> None:
        rolled, changed = await exchange.run(keeping_conditions.roll, ticket, place)
        ended = changed_screens(changed) if changed else []
        await exchange.announce(*roll_screens(rolled), *ended, private=rolled.by_npc)
        await show_numbers(exchange, changed)


def _panel(found: Conditions, page: int) -> Screen:
    """What is on, and menus whose picks say which way to go, so that an old panel never does the opposite."""
    rising, falling = [], []
    for each in found.all:
        level, has_levels = found.sheet.progress.conditions.get(each.id, 0), each.max > 1
        if level < each.max:
            rising.append(
                option(
                    each.at_level(level + 1), f"{ONE_MORE if has_levels else ON} {each.id}", each.description
                )
            )
        if level > 1:
            falling.append(option(f"{each.name}: down to {level - 1}", f"-1 {each.id}"))
        if level:
            falling.append(option(each.name, f"{OFF} {each.id}"))
    pages = max(len(chunks(each, MENU_SIZE)) for each in (rising, falling))
    page = min(max(page, 0), pages - 1)
    lines = [_standing(found, each) for each in found.all if found.level(each)]
    route = Route.SWITCH_CONDITION(found.character.id, page)
    return Screen(
        f"## {plain(found.character.name)}",
        fit(lines, _ROOM_FOR_THOSE_ON, where=" on the sheet") if lines else "No condition is on.",
        menu(route, "Switch on…", page_of(chunks(rising, MENU_SIZE), page)[0]),
        menu(route, "Switch off…", page_of(chunks(falling, MENU_SIZE), page)[0]),
        pager(Route.CONDITION_PAGE, found.character.id, page=page, pages=pages),
    )


def _standing(found: Conditions, condition: Condition) -> str:
    line = bold(condition.at_level(found.level(condition)))
    if held := held_by(found.sheet, condition.id):
        line += f" ({plain(held.name)})"
    if givers := found.givers(condition):
        line += f" · from {plain(listed(givers))}"
    if condition.description:
        line += f"\n-# {prose(clip(condition.description, 300))}"
    return line


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(ConditionCommands())
