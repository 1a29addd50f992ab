"""Writing a character's file. A long ledger is read a batch at a time."""

from dataclasses import dataclass
from typing import Any

from bot.records import Character, Status
from bot.request import Request, reads
from bot.storage import characters, ledger
from bot.storage.remnants import ENTRIES_PER_BATCH
from bot.usecases import access
from bot.usecases.runner import Run
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.files.character_file import character_document, ledger_lines, write_character


@dataclass(frozen=True)
class Started:
    """A character as it stood at one moment. A ledger only grows, so the rest can be read later."""

    character: Character
    document: dict[str, Any]
    """With the first batch of the ledger."""


@dataclass(frozen=True)
class Exported:
    character: Character
    data: bytes

    @property
    def can_be_imported(self) -> bool:
        """Whether the file is within the limits of an import."""
        fits = len(self.data) <= limits.CHARACTER_FILE_BYTES
        return fits and self.character.entries <= limits.LEDGER_ENTRIES


async def export(run: Run, typed: str | None) -> Exported:
    """The file of a character that the actor plays or runs."""
    started = await run(_start_named, typed)
    return Exported(started.character, await finish(run, started))


def start(request: Request, character: Character) -> Started:
    """Begin a character's file. The caller has checked the actor's right to it."""
    document = character_document(
        character.name,
        request.sheet(character),
        ledger.entries(request.store, character.id, 1, ENTRIES_PER_BATCH),
        character.description,
        character.notes,
        retired=Status.RETIRED in (character.status, character.restore_to),
    )
    return Started(character, document)


async def finish(run: Run, started: Started) -> bytes:
    """The whole file."""
    lines: list[bytes] = []
    for first in range(ENTRIES_PER_BATCH + 1, started.character.entries + 1, ENTRIES_PER_BATCH):
        lines += await run(_further_lines, started.character, first)
    return write_character(started.document, lines)


@reads
def _start_named(request: Request, typed: str | None) -> Started:
    return start(request, access.find(request, access.MANAGE_FINISHED, typed))


@reads
def _further_lines(request: Request, character: Character, first: int) -> list[bytes]:
    now = characters.get(request.store, character.id)
    if now is None or not now.name:
        raise Refusal(f"{character.name} was erased while the file was being written.")
    last = min(first + ENTRIES_PER_BATCH - 1, character.entries)
    return ledger_lines(ledger.entries(request.store, character.id, first, last))
