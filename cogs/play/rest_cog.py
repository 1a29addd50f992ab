"""/rest."""

from typing import Any

from discord import app_commands, ui

from bot.fairness.pacing import paced
from bot.gateway.client import Charsmith
from bot.usecases import access
from bot.usecases.play import actions, counters, moving, rests
from bot.usecases.play.rests import Rested, RestsOffered
from cogs.actions.menus import ways_screen
from cogs.actions.screens import used_screens
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.kit.text import bold, plain, prose
from cogs.kit.widgets import Part, Screen, button, messages, row
from cogs.play.counter_screens import facts_of, under_name, undo_button
from cogs.play.sheet_numbers import show_numbers
from core_rules.dice.filling import unlabelled
from core_rules.dice.printing import notation
from core_rules.play.actions import usables
from core_rules.text.phrases import counted

_MOST_LISTED = 10


async def _rest_names(interaction: Interaction, _: str) -> options.Pairs:
    character, party = interaction.namespace.character or None, interaction.namespace.party or None
    found = await options.ask(interaction, rests.offered, character, party)
    return [(rest.name, rest.id) for rest in found.rests]


class Rests(Feature):
    @app_commands.command(description="Take a rest or end a scene; a GM can do it for a whole party")
    @app_commands.describe(
        name="Which rest; leave it out to see them all",
        character=options.WHICH_OR_ACTIVE,
        party="GMs: each member of this party",
    )
    @app_commands.autocomplete(
        name=options.completer(_rest_names), character=options.characters(access.PLAY), party=options.party
    )
    async def rest(
        self,
        interaction: Interaction,
        name: str | None = None,
        character: str | None = None,
        party: str | None = None,
    ) -> None:
        async with Exchange(interaction) as exchange:
            found = await exchange.run(rests.offered, character, party)
            if name is None and len(found.rests) > 1:
                await exchange.show(_choice_screen(found))
            else:
                rest = found.named(name) if name else found.rests[0]
                await self.take(exchange, found.is_party, found.row_id, rest.id)

    @handles(Route.REST)
    async def take(self, exchange: Exchange, is_party: bool, row_id: int, rest_id: str) -> None:
        asked_in = (exchange.interaction.message or exchange.interaction).id
        if is_party:
            _, sheets = await exchange.run(counters.party_sheets, row_id)
            evaluated = await moving.evaluate(sheets)
            results = await exchange.run(rests.rest_party, row_id, rest_id, asked_in, evaluated)
        else:
            results = await exchange.run(rests.rest_character, row_id, rest_id, asked_in)
        for result in results:
            await exchange.announce(*await _rested_screens(result), private=result.changed.secret)
        if not is_party:
            await show_numbers(exchange, results[0].changed)

    @handles(Route.REST_ACTION)
    async def use_action(self, exchange: Exchange, character_id: int, handle: str) -> None:
        """Offered after a rest or a fall. After a party's rest it is for each player's active character."""
        character_id = character_id or (await exchange.run(rests.offered, None, None)).row_id
        used = await exchange.run(actions.use_picked, character_id, str(exchange.interaction.id), handle, "")
        if isinstance(used, actions.Ways):
            await exchange.private(ways_screen(used, 0))
        else:
            await exchange.announce(*used_screens(used), private=used.rolled.by_npc)
            await show_numbers(exchange, used.changed)


def _choice_screen(found: RestsOffered) -> Screen:
    parts: list[Part] = [f"## {plain(found.name)}"]
    for rest in found.rests[:_MOST_LISTED]:
        parts.append(f"{bold(rest.name)}: {prose(rest.description)}" if rest.description else None)
        parts.append(row(button(rest.name, Route.REST(found.is_party, found.row_id, rest.id))))
    if len(found.rests) > _MOST_LISTED:
        parts.append("-# The name option lists the rests of the party's other games too.")
    return Screen(*parts)


async def _rested_screens(result: Rested) -> list[Screen]:
    changed = result.changed
    lines = [f"### {plain(result.rest.name)}"]
    if result.rest.description:
        lines.append(f"-# {prose(result.rest.description)}")
    buttons = _action_buttons(result)
    idle = "rested" if buttons else "nothing to recover"
    async for outcome in paced(changed.outcomes):
        facts = facts_of(outcome, in_full=len(changed.outcomes) == 1) or [idle]
        for name, rolled in result.rolls[outcome.character.id].items():
            dice = plain(notation(unlabelled(rolled.expression)))
            facts.append(f"-# {plain(name)}: rolled {dice} = {bold(str(rolled.total))}")
        lines += under_name(outcome, facts)
    if changed.left_out:
        reasons = "not in play" if result.rest.while_down else "down, not in play"
        lines.append(f"-# Left out: {counted(changed.left_out, 'character')} {reasons} or without that rest.")
    return messages(lines, row(*buttons, undo_button(changed)))


def _action_buttons(result: Rested) -> list[ui.Button[Any]]:
    """For the actions that are tagged with the rest. A group of NPCs has none, as none is active."""
    changed = result.changed
    character_id = changed.outcomes[0].character.id if len(changed.outcomes) == 1 else 0
    buttons = {}
    for outcome in changed.outcomes[:_MOST_LISTED] if character_id or not changed.secret else ():
        for each in usables(outcome.before):
            if result.rest.id in each.action.tags:
                buttons[each.handle] = button(each.label, Route.REST_ACTION(character_id, each.handle))
    return list(buttons.values())[:4]


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Rests())
