"""Autocomplete for the options that many commands share. Each list is filtered by a use case."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, ParamSpec, TypeVar

from discord.app_commands import Choice

from bot.errors import StorageError
from bot.request import UseCase
from bot.usecases import access
from bot.usecases.access import Need
from bot.usecases.games import rulesets
from bot.usecases.parties import parties
from cogs.kit.exchange import Interaction, actor_of
from cogs.kit.text import clip
from core_rules.errors import Refusal
from core_rules.text.cleaning import fold

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Pairs = list[tuple[str, str]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

# Autocomplete cannot be deferred, so a slow database gets an empty list.
_PATIENCE_SECONDS = 2


async def ask(interaction: Interaction, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return (await interaction.client.app.run(actor_of(interaction), use_case, *args, **kwargs))[0]


def completer(source: Callable[[Interaction, str], Awaitable[Pairs]], *, narrowed: bool = False) -> Completer:
    """Offer a source's labels and values. `narrowed` says that it has matched the typed text itself."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        async def look_up() -> Pairs:
            try:
                return await source(interaction, typed[:100])
            except Refusal:
                return []
            except StorageError as error:
                log.warning("Autocomplete could not read the database: %s", error)
                return []

        try:
            # Shielded, so that a query is never abandoned halfway on its connection.
            pairs = await asyncio.wait_for(asyncio.shield(look_up()), _PATIENCE_SECONDS)
        except TimeoutError:
            return []
        if not narrowed:
            wanted = fold(typed)
            pairs = [pair for pair in pairs if wanted in fold(pair[0]) or fold(pair[1]).startswith(wanted)]
            pairs.sort(key=lambda pair: not fold(pair[0]).startswith(wanted))
        return [
            Choice(name=clip(label, 100), value=clip(value, 100))
            for label, value in pairs[: access.MOST_CHOICES]
        ]

    return complete


def characters(need: Need) -> Completer:
    return completer(lambda interaction, typed: ask(interaction, access.suggest, need, typed), narrowed=True)


def several_characters(need: Need) -> Completer:
    return completer(
        lambda interaction, typed: ask(interaction, access.suggest_several, need, typed), narrowed=True
    )


def party_members(*, adding: bool) -> Completer:
    """Anyone who could join, or those who could leave the party that the same command names."""

    async def source(interaction: Interaction, typed: str) -> Pairs:
        return await ask(interaction, parties.suggest, interaction.namespace.party or None, adding, typed)

    return completer(source, narrowed=True)


def of_character(use_case: UseCase[[str | None], Pairs]) -> Completer:
    """Stats or trackers of the character that the same command names."""
    return completer(
        lambda interaction, _: ask(interaction, use_case, interaction.namespace.character or None)
    )


async def _parties(interaction: Interaction, _: str) -> Pairs:
    return [(party.name, access.reference(party.id)) for party in await ask(interaction, parties.visible)]


party = completer(_parties)
offered_game = completer(lambda interaction, _: ask(interaction, rulesets.suggest, False))
installed_game = completer(lambda interaction, _: ask(interaction, rulesets.suggest, True))
