"""How much one person may store on one server. Deleted characters count until they are swept away."""

from collections.abc import Set

from bot.application.request import Request
from bot.storage.queries import personal_data, portraits
from core_rules.errors import Refusal
from core_rules.text.phrases import SLASH

MOST_CHARACTERS = 1_000
MOST_ENTRIES = 100_000
MOST_VERSIONS = 50
MOST_SHEET_BYTES = 10_000_000
MOST_PORTRAIT_BYTES = 20_000_000


def check_characters(request: Request, added: int) -> None:
    """Refuse if the actor's characters, with this many more, would be too many."""
    stored = personal_data.usage(request.store, request.actor.user_id).characters
    _check(stored + added, MOST_CHARACTERS, "characters")


def check_entries(request: Request, added: int) -> None:
    """Only an import asks this, so that play never stops at the limit."""
    stored = personal_data.usage(request.store, request.actor.user_id).entries
    _check(stored + added, MOST_ENTRIES, "ledger lines")


def check_sheets(request: Request) -> None:
    """For an import, once its character is stored: a file brings in a moment what takes days to type."""
    stored = personal_data.sheet_bytes(request.store, request.actor.user_id)
    _check(stored, MOST_SHEET_BYTES, "bytes of scores, texts and belongings")


def check_portraits(request: Request, owner_id: int) -> None:
    """Asked once a portrait is stored."""
    _check(portraits.bytes_of_owner(request.store, owner_id), MOST_PORTRAIT_BYTES, "bytes of portraits")


def check_versions(request: Request, digests: Set[str]) -> None:
    """For an import that brings versions of a game that are not the server's."""
    stored = personal_data.versions_used(request.store, request.actor.user_id)
    _check(len(stored | digests), MOST_VERSIONS, "versions of games")


def _check(amount: int, most: int, what: str) -> None:
    if amount > most:
        raise Refusal(
            f"That would give you {amount:,} {what} on this server, and the limit is {most:,}.",
            "Deleted characters count for as long as they can be restored. "
            f"{SLASH}privacy erases all of yours.",
        )
