"""Moving characters out of and into a server."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from bot.records import Character, Posting, Status
from bot.request import Request, reads, writes
from bot.storage import characters, ledger, servers
from bot.usecases import access
from bot.usecases.bookkeeping import new_batch
from bot.usecases.characters import lifecycle, sheets
from bot.usecases.characters.sheets import SheetView
from core_rules.errors import Refusal
from core_rules.files.character_file import CharacterFile, character_document
from core_rules.files.inspection import Inspection, game_of
from core_rules.game.definition import Game
from core_rules.play.sheet import Sheet
from core_rules.rulebook.house_rules import differences
from core_rules.text.names import checked_name, suggestion
from core_rules.text.wording import counted, quoted

_MOST_NOTES = 100


@dataclass(frozen=True)
class Imported:
    view: SheetView
    notes: list[str]


def document(request: Request, character: Character) -> dict[str, Any]:
    entries = ledger.entries(request.store, character.id)
    retired = character.status is Status.RETIRED
    sheet = request.sheet(character)
    return character_document(character.name, sheet, entries, character.description, character.notes, retired)


@reads
def export(request: Request, typed: str | None) -> tuple[Character, dict[str, Any]]:
    character = access.find(request, access.MANAGE_FINISHED, typed)
    return character, document(request, character)


@reads
def rules_for(request: Request, file: CharacterFile) -> Game:
    """The rules that a file is judged by here: the server's, or if it lacks the game, the file's own."""
    if file.npc and not request.is_gm:
        raise Refusal(f"{file.name} is an NPC, built without a budget. Only a GM can import one.")
    installed = request.games.installed()
    if game := game_of(file, installed):
        return request.games.find(game.id, offered_only=not request.is_gm)
    if file.game is None or file.game.id in installed:
        hint = suggestion(file.ruleset, installed)
        raise Refusal(f"ruleset: this server has no game called {quoted(file.ruleset)}. {hint}")
    return file.game


@writes
def admit(
    request: Request,
    file: CharacterFile,
    inspection: Inspection,
    typed_name: str | None,
    channel_id: int | None,
) -> Imported:
    """Store a file that was inspected, off the event loop, under `rules_for`."""
    actor, sheet, game = request.actor, inspection.sheet, rules_for.run(request, file)
    if sheet is None or not inspection.verdict.legal:
        rules = f"its own {game.name}" if game is file.game else f"this server's {game.name}"
        raise Refusal(f"{file.name} is not legal under {rules}.", *inspection.verdict.problems)
    if game.digest != sheet.made_under.digest:
        raise Refusal("The server's rules changed while the file was being read. Import it again.")
    name = checked_name(typed_name or file.name)
    try:
        access.check_name_is_free(request, actor.user_id, name)
    except Refusal as clash:
        raise Refusal(f"{clash} The name option of /character import gives it one.") from None
    access.check_room_for(request, actor.user_id, name)
    notes = _notes(inspection, sheet, foreign=game is file.game)
    waits = not request.is_gm and (bool(notes) or request.server.need_approval)
    if waits and file.retired:
        notes.append("It was retired; approving it brings it back into play.")
    for version in (game, sheet.current):
        servers.keep_version(request.store, version)
    new = Character(
        0, actor.user_id, actor.name, name, Status.PENDING, game.id, game.digest, sheet.build, sheet.progress
    )
    character = characters.insert(
        request.store,
        replace(
            new,
            entries=len(inspection.entries),
            description=file.description,
            notes=file.notes,
            import_notes=notes if waits else [],
            channel_id=channel_id,
            finished_at=request.now,
            last_rules_digest=sheet.current.digest,
        ),
    )
    entries = inspection.entries
    if not file.ledger:
        now = datetime.fromtimestamp(request.now, UTC)
        entries = [replace(entry, at=now, by=actor.name, by_id=actor.user_id) for entry in entries]
    ledger.append(request.store, [Posting(character.id, new_batch(), entry) for entry in entries])
    if not waits and file.retired:
        character = characters.update(request.store, character, status=Status.RETIRED)
    elif not waits:
        character = lifecycle.bring_into_play(request, character)
    request.log(
        f"imported {name} ({game.name}, {sheet.progress.xp:,} XP){', waiting for approval' * waits}.",
        character,
    )
    return Imported(sheets.view(request, character), [*notes, *inspection.verdict.warnings])


def _notes(inspection: Inspection, sheet: Sheet, foreign: bool) -> list[str]:
    """Whatever in the file only a GM can vouch for."""
    game, progress, notes = sheet.made_under, sheet.progress, []
    if foreign:
        notes.append(
            f"The file brings its own rules, {game.name} ({game.id}), which this server does not have. "
            "Its budget, prices and starting XP are the file's word."
        )
        notes += [f"Changed since it was made: {line}." for line in differences(game, sheet.current)]
    if inspection.brings_progress:
        entries = counted(len(inspection.entries), "ledger line")
        notes.append(f"The file brings {entries}: {progress.xp:,} XP in hand and {progress.earned:,} earned.")
        notes += [f"{game.labels[key]} is adjusted by {n:+}." for key, n in progress.adjusted.items()]
    notes += inspection.price_differences
    if len(notes) > _MOST_NOTES:
        return [*notes[:_MOST_NOTES], f"And {len(notes) - _MOST_NOTES} more; /xp log has every entry."]
    return notes
