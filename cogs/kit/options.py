"""Autocomplete for the options that many commands share. Each list is filtered by a use case."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, ParamSpec, TypeVar

from discord.app_commands import Choice

from bot.application.request import UseCase
from bot.errors import StorageError
from bot.usecases import access
from bot.usecases.access import Need
from bot.usecases.games import rulesets
from bot.usecases.parties import membership, parties
from cogs.kit.exchange import Interaction, actor_of
from cogs.kit.text import clip
from core_rules.errors import Refusal
from core_rules.text.cleaning import name_key
from core_rules.text.names import initials
from core_rules.text.searching import word_starts

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Pairs = list[tuple[str, str]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

WHICH_OR_ACTIVE = "Which character; your active one if left out"
"""Describes the `character` option."""

# Autocomplete cannot be deferred, so a slow database gets an empty list.
_PATIENCE_SECONDS = 2


async def ask(interaction: Interaction, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a use case for autocomplete. Once the caller is cancelled, one that has not begun never does."""
    result, _ = await interaction.client.app.run(actor_of(interaction), use_case, *args, **kwargs)
    return result


def completer(source: Callable[[Interaction, str], Awaitable[Pairs]], *, narrowed: bool = False) -> Completer:
    """Offer a source's labels and values. `narrowed` says that it has matched the typed text itself."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        typed = typed[:100]
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                pairs = await source(interaction, typed)
        except (Refusal, TimeoutError):
            return []
        except StorageError as error:
            log.warning("Autocomplete could not read the database: %s", error)
            return []
        if not narrowed:
            pairs = narrow(pairs, typed)
        return [
            Choice(name=clip(label, 100), value=clip(value, 100))
            for label, value in pairs[: access.MOST_CHOICES]
        ]

    return complete


def narrow(pairs: Pairs, typed: str) -> Pairs:
    """The pairs that match what was typed, with those whose label starts so first."""
    wanted = name_key(typed)
    starting, others = [], []
    for label, value in pairs:
        folded = name_key(label)
        if folded.startswith(wanted):
            starting.append((label, value))
        elif wanted in folded or name_key(value).startswith(wanted):
            others.append((label, value))
    return starting + others or _abbreviated(pairs, typed)


def _abbreviated(pairs: Pairs, typed: str) -> Pairs:
    """The pairs whose label the text shortens, as "dex save" and "HP" do."""
    starts_its_words, wanted = word_starts(typed), name_key(typed)
    return [pair for pair in pairs if starts_its_words(pair[0]) or name_key(initials(pair[0])) == wanted]


def characters(need: Need) -> Completer:
    """The characters that the person may use so."""
    return completer(lambda interaction, typed: ask(interaction, access.suggest, need, typed), narrowed=True)


def several_characters(need: Need) -> Completer:
    """As `characters`, for a list with commas between the names."""
    return completer(
        lambda interaction, typed: ask(interaction, access.suggest_several, need, typed), narrowed=True
    )


def party_members(*, adding: bool) -> Completer:
    """Anyone who could join, or those who could leave the party that the same command names."""

    async def source(interaction: Interaction, typed: str) -> Pairs:
        return await ask(interaction, membership.suggest, interaction.namespace.party or None, adding, typed)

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
