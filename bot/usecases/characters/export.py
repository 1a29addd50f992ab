"""Writing a character's file. A long ledger is read a batch at a time."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.application.request import Request, reads
from bot.records.stored import Character, Posting, Status
from bot.storage.queries import characters, ledger, portraits
from bot.storage.queries.remnants import ENTRIES_PER_BATCH
from bot.usecases import access
from bot.usecases.runner import Run
from core_rules import limits
from core_rules.character.ledger import Kind
from core_rules.errors import Refusal
from core_rules.files.character_file import (
    Document,
    character_document,
    ledger_lines,
    write_character,
)


@dataclass(frozen=True)
class Started:
    """A character as it stood at one moment. A ledger only grows, so the rest can be read later."""

    character: Character
    document: Document
    """Without the ledger."""
    portrait: bytes | None


@dataclass(frozen=True)
class Exported:
    character: Character
    data: bytes
    left_out: int = 0
    """How many ledger entries the file lacks."""

    @property
    def can_be_imported(self) -> bool:
        """Whether the file is within the limits of an import."""
        fits = len(self.data) <= limits.CHARACTER_FILE_BYTES
        return fits and self.character.entries - self.left_out <= limits.LEDGER_ENTRIES


async def export(run: Run, typed: str | None) -> Exported:
    """The file of a character that the actor plays or runs, shortened if only that lets it be imported."""
    started = await run(_start_named, typed)
    whole = await finish(run, started)
    return await shortened(run, started, whole) or whole


def start(request: Request, character: Character) -> Started:
    """Begin a character's file. The caller has checked the actor's right to it."""
    portrait = portraits.picture(request.store, character)
    document = character_document(
        character.name,
        request.sheet(character),
        [],
        character.description,
        character.notes,
        retired=Status.RETIRED in (character.status, character.restore_to),
        portrait=portrait or b"",
    )
    return Started(character, document, portrait)


async def finish(run: Run, started: Started, left_out: Sequence[int] = ()) -> Exported:
    """The file, without the entries whose numbers are in `left_out`, which is sorted."""
    lines = []
    for first in range(1, started.character.entries + 1, ENTRIES_PER_BATCH):
        lines += await run(_part, started.character, first, left_out)
    return Exported(started.character, write_character(started.document, lines), len(left_out))


async def shortened(run: Run, started: Started, whole: Exported) -> Exported | None:
    """For a file too long to import: one without the refunded purchases, if that is short enough.

    Reopening a character adds an undo for each purchase, which can double its ledger.
    """
    if whole.can_be_imported:
        return None
    left_out = await run(_refunded, started.character)
    if not left_out or started.character.entries - len(left_out) > limits.LEDGER_ENTRIES:
        return None
    short = await finish(run, started, left_out)
    return short if short.can_be_imported else None


@reads
def _start_named(request: Request, typed: str | None) -> Started:
    return start(request, access.find(request, access.MANAGE_FINISHED, typed))


@reads
def _refunded(request: Request, character: Character) -> list[int]:
    return ledger.refunded_numbers(request.store, character.id, character.entries)


@reads
def _part(request: Request, character: Character, first: int, left_out: Sequence[int]) -> list[bytes]:
    """One batch of the ledger."""
    now = characters.get(request.store, character.id)
    if now is None or not now.name:
        raise Refusal(f"{character.name} was erased while the file was being written.")
    last = min(first + ENTRIES_PER_BATCH - 1, character.entries)
    # A basket may have begun in the batch before.
    postings = ledger.postings(request.store, character.id, first - limits.BASKET, last)
    entries, with_previous = [], set()
    previous: Posting | None = None
    for posting in postings:
        entry = posting.entry
        if _is_among(entry.id, left_out):
            continue
        if (
            previous
            and previous.batch == posting.batch
            and (previous.entry.kind is entry.kind is Kind.PURCHASE or entry.kind is Kind.SWAP)
        ):
            with_previous.add(entry.id)
        previous = posting
        if entry.reverses and left_out:
            entry = replace(entry, reverses=entry.reverses - bisect_left(left_out, entry.reverses))
        if entry.id >= first:
            entries.append(entry)
    return ledger_lines(character.progress.written, entries, with_previous)


def _is_among(number: int, numbers: Sequence[int]) -> bool:
    place = bisect_left(numbers, number)
    return place < len(numbers) and numbers[place] == number
