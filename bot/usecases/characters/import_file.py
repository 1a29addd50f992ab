"""Bringing a character in from a file. A long ledger is stored a batch at a time, out of sight."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from bot.application.request import Request, reads, writes
from bot.errors import StorageError
from bot.fairness.worker import Worker
from bot.files.file_reading import JudgedFile, ServerGames, Version, judge_character
from bot.files.portraits import Pictures, shrunk
from bot.records.stored import Character, Posting, Status
from bot.storage.queries import characters, ledger, personal_data, portraits, remnants, servers
from bot.storage.queries.remnants import ENTRIES_PER_BATCH
from bot.usecases import access
from bot.usecases.bookkeeping import new_batch
from bot.usecases.characters import lifecycle, storage_limit
from bot.usecases.runner import Run, until_finished
from core_rules.character.ledger import LedgerEntry
from core_rules.creation.rolling import last_rolls_of
from core_rules.errors import Refusal
from core_rules.files.character_json import games_mentioned
from core_rules.files.inspection import game_named
from core_rules.text.names import checked_name
from core_rules.text.phrases import SLASH, amount_of

# Parsing JSON takes less than a tenth of the time that judging it does.
_PARSING_IS_QUICKER = 10


@dataclass(frozen=True)
class Imported:
    character: Character
    notes: list[str]
    xp_name: str


@dataclass(frozen=True)
class _Arrival:
    file: JudgedFile
    name: str
    channel_id: int | None
    portrait: Pictures | None
    _salt: str = field(default_factory=new_batch)

    def batch_of(self, entry: LedgerEntry) -> str:
        """Each entry is an action of its own, except that a basket's purchases are undone together."""
        start = self.file.basket_starts.get(entry.id, entry.id)
        return f"{self._salt[:-5]}{start:05}"


async def import_file(
    run: Run, worker: Worker, data: bytes, typed_name: str | None, channel_id: int | None
) -> Imported:
    """Judge a file and store its character, which nobody sees until all of it is stored."""
    mentioned = await worker.run(len(data) // _PARSING_IS_QUICKER, games_mentioned, data)
    games = await run(_server_games, mentioned)
    size = len(data) + sum(len(version.as_json) for version in games.mentioned.values())
    file = await worker.run(size, judge_character, data, games, ENTRIES_PER_BATCH)
    portrait = await worker.run_apart(shrunk, file.portrait) if file.portrait else None
    arrival = _Arrival(file, checked_name(typed_name or file.name), channel_id, portrait)
    if file.ledger.length <= ENTRIES_PER_BATCH:
        return await run(_store_whole, arrival)
    remnant = await run(_begin, arrival)
    try:
        while remnant.entries < file.ledger.length:
            remnant = await run(_store_batch, arrival, remnant)
        return await run(_complete, arrival, remnant)
    except Exception:
        with suppress(StorageError):  # the sweep clears what is left
            await run(_abandon, remnant)
            await until_finished(run, _clear_batch)
        raise


@reads
def _server_games(request: Request, mentioned: list[str]) -> ServerGames:
    listings, versions = request.games.listings(), {}
    for typed in mentioned:
        if listing := game_named(typed, listings):
            versions[listing.id] = Version.of(request.games.find(listing.id))
    return ServerGames(list(listings), versions)


@writes
def _store_whole(request: Request, arrival: _Arrival) -> Imported:
    remnant = _begin.run(request, arrival)
    return _complete.run(request, arrival, _store_batch.run(request, arrival, remnant))


@writes
def _begin(request: Request, arrival: _Arrival) -> Character:
    """Store the character as a remnant, with an empty ledger."""
    file, actor = arrival.file, request.actor
    _check_welcome(request, arrival)
    _check_storage_limit(request, file, added_characters=1, added_entries=file.ledger.length)
    for version in {file.made_under, file.current}:
        servers.keep_version(request.store, version)
    remnant = Character(
        id=0,
        owner_id=actor.user_id,
        owner_name=actor.name,
        game_id=file.made_under.id,
        game_digest=file.made_under.digest,
        last_rules_digest=file.current.digest,
        build=file.build,
        last_rolls=last_rolls_of(file.made_under.id, file.build),
        **remnants.MARKS,
    )
    return characters.insert(request.store, remnant)


@writes
def _store_batch(request: Request, arrival: _Arrival, remnant: Character) -> Character:
    file = arrival.file
    _check_not_cleared(request, remnant)
    if remnant.entries == file.ledger.length:
        return remnant
    entries = file.ledger.batch_after(remnant.entries)
    if file.has_ledger:
        entries = _without_erased_people(request, entries)
    else:
        actor, now = request.actor, datetime.fromtimestamp(request.now, UTC)
        entries = [replace(entry, at=now, by=actor.name, by_id=actor.user_id) for entry in entries]
    ledger.append(request.store, [Posting(remnant.id, arrival.batch_of(entry), entry) for entry in entries])
    progress = replace(remnant.progress, xp=entries[-1].balance)
    return characters.update(request.store, remnant, entries=entries[-1].id, progress=progress)


@writes
def _complete(request: Request, arrival: _Arrival, remnant: Character) -> Imported:
    """Turn the remnant into the character. The server may have changed since the import began."""
    file = arrival.file
    _check_not_cleared(request, remnant)
    _check_welcome(request, arrival)
    _check_storage_limit(request, file, added_characters=0, added_entries=0)
    notes = list(file.notes_for_gm)
    if _is_hidden_from(request, file):
        notes.append(f"{file.current.name} is not offered on this server.")
    waits = not request.is_gm and (bool(notes) or request.server.need_approval)
    if waits and file.retired:
        notes.append("It was retired; approving it brings it back into play.")
    character = characters.update(
        request.store,
        remnant,
        name=arrival.name,
        status=Status.PENDING,
        deleted_at=None,
        progress=file.progress,
        description=file.description,
        notes=file.notes,
        import_notes=notes if waits else [],
        channel_id=arrival.channel_id,
        finished_at=request.now,
    )
    storage_limit.check_sheets(request)
    if arrival.portrait:
        character = portraits.put(request.store, character, arrival.portrait)
        storage_limit.check_portraits(request, character.owner_id)
    deed = f"imported {character.name} ({file.made_under.name}, {amount_of(file.progress.xp, file.xp_name)})"
    if waits:
        deed += ", waiting for approval"
        request.ask_for_approval(character)
    elif file.retired:
        character = characters.update(request.store, character, status=Status.RETIRED)
    else:
        character = lifecycle.bring_into_play(request, character, chosen=False)
    request.log(f"{deed}.", character)
    return Imported(character, [*notes, *file.warnings], file.xp_name)


@writes
def _abandon(request: Request, remnant: Character) -> None:
    remnants.abandon(request.store, remnant.id)


@writes
def _clear_batch(request: Request) -> bool:
    return remnants.clear_batch(request.store)


def _check_welcome(request: Request, arrival: _Arrival) -> None:
    file, owner_id = arrival.file, request.actor.user_id
    if file.build.npc and not request.is_gm:
        raise Refusal(f"{file.name} is an NPC, built without a budget. Only a GM can import one.")
    here = request.games.current(file.current.id)
    if (here and here.digest) != (file.judged_by and file.judged_by.digest):
        raise Refusal("The server's rules changed while the file was being read. Import it again.")
    if here and not file.carries_game:  # a new character, where an export would be a returning one
        request.games.find_listing(here.id, offered_only=not request.is_gm)
    try:
        access.check_name_is_free(request, owner_id, arrival.name)
    except Refusal as clash:
        raise Refusal(f"{clash} The name option of {SLASH}character import gives it one.") from None
    access.check_room_for(request, owner_id, arrival.name)


def _is_hidden_from(request: Request, file: JudgedFile) -> bool:
    if request.is_gm or file.judged_by is None:
        return False
    return file.judged_by.id not in request.games.offered_listings()


def _check_storage_limit(
    request: Request, file: JudgedFile, added_characters: int, added_entries: int
) -> None:
    storage_limit.check_characters(request, added_characters)
    if file.has_ledger:
        storage_limit.check_entries(request, added_entries)
    if file.made_under != file.judged_by:
        storage_limit.check_versions(request, {file.made_under.digest, file.current.digest})


def _check_not_cleared(request: Request, remnant: Character) -> None:
    """An erasure or the sweep takes every remnant, even one that is still growing."""
    stored = characters.get(request.store, remnant.id)
    if stored is None or stored.owner_id != remnant.owner_id:
        raise Refusal("The import was interrupted, and nothing of it was kept. Import the file again.")


def _without_erased_people(request: Request, entries: list[LedgerEntry]) -> list[LedgerEntry]:
    """Leave out who made an entry if they were erased after it. Importing one's own past is coming back."""
    others = {entry.by_id for entry in entries if entry.by_id} - {request.actor.user_id}
    erasure_times = personal_data.erasure_times(request.store, others)
    kept = []
    for entry in entries:
        erased_at = erasure_times.get(entry.by_id or 0)
        if erased_at is not None and (entry.at is None or entry.at.timestamp() <= erased_at):
            kept.append(replace(entry, by=None, by_id=None))
        else:
            kept.append(entry)
    return kept
