"""The character file: reading one, and writing one that loses nothing."""

import json
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from core_rules import limits
from core_rules.errors import Unreadable
from core_rules.files import character_json, editions, file_build, file_ledger, file_play, ledger_rules
from core_rules.files.character_keys import NEWER_KEYS, NEWER_LEDGER_KEYS, CharacterFile, Format1File
from core_rules.model.documents import check_size, read_model
from core_rules.model.ledger import Entry
from core_rules.play.sheet import Sheet
from core_rules.rulebook.audit import audit

Document = dict[str, Any]


def check_character_size(size: int) -> None:
    """Refuse a file that is too large, before it is fetched or read."""
    check_size(size, limits.CHARACTER_FILE_BYTES, "A character file")


def read_character(data: bytes) -> CharacterFile:
    """The contents of a character file, not yet judged. Raises `Unreadable`, naming each place."""
    check_character_size(len(data))
    document = character_json.parse(data)
    is_format_1 = str(character_json.value_of(document, "format")).strip() in ("1", "1.0")
    file, problems = read_model(Format1File if is_format_1 else CharacterFile, document)
    if file.format == 1:
        problems += [f'{place}: this needs "format": 2.' for place in _places_of_newer_keys(file)]
    for key, game in (("game", file.game), ("latest_game", file.latest_game)):
        if game is not None:
            check_size(len(game.definition), limits.GAME_FILE_BYTES * 5, "The game in a character file")
            problems += [f"{key}.{problem}" for problem in audit(game, shortcuts_must_fit=False)]
    if file.game and file.latest_game and file.latest_game.id != file.game.id:
        problems.append(f"latest_game.id: it must be {file.game.id}, since it is a version of that game.")
    if problems:
        raise Unreadable(*problems[: limits.MISTAKES_LISTED])
    return file


def _places_of_newer_keys(file: CharacterFile) -> list[str]:
    places = [key for key in NEWER_KEYS if getattr(file, key)]
    for position, entry in enumerate(file.ledger, 1):
        # Format 1 has been written with for_player, which changes no number.
        if keys := [key for key in NEWER_LEDGER_KEYS if getattr(entry, key) and key != "for_player"]:
            return [*places, f"ledger.#{position}.{keys[0]}"]
    return places


def character_document(
    name: str,
    sheet: Sheet,
    entries: Sequence[Entry],
    description: str = "",
    notes: str = "",
    retired: bool = False,
) -> Document:
    """A character file's keys and values. An entry's id must be its position in the ledger, from 1."""
    sheet = file_play.with_counters_as_shown(sheet)
    excused = bool(
        sheet.problems or ledger_rules.beyond_the_rules(sheet) or file_play.unknown_counters(sheet)
    )
    in_format_1 = None if excused else _in_format_1(sheet)
    sheet = in_format_1 or sheet
    document = {
        "format": 1 if in_format_1 else 2,
        "name": name,
        "ruleset": sheet.made_under.id,
        **file_build.build_keys(sheet),
        "description": description,
        "notes": notes,
        "npc": sheet.build.npc,
        "retired": retired,
        "excused": excused,
        **file_play.play_keys(sheet),
        "ledger": [file_ledger.entry_document(entry) for entry in entries],
        "game": json.loads(sheet.made_under.definition),
    }
    if sheet.current.digest != sheet.made_under.digest:
        document["latest_game"] = json.loads(sheet.current.definition)
    document = {key: value for key, value in document.items() if value or key not in NEWER_KEYS}
    if any(key in document for key in NEWER_KEYS) or file_ledger.needs_format_2(document["ledger"]):
        document["format"] = 2
    return document


def _in_format_1(sheet: Sheet) -> Sheet | None:
    """The same character under format 1 versions of its game, if it has nothing that those lack."""
    made_under, current = editions.in_format_1(sheet.made_under), editions.in_format_1(sheet.current)
    if made_under is None or current is None:
        return None
    build, progress = sheet.build, sheet.progress
    newer_steps = [step for step in sheet.made_under.steps if step.id not in made_under.steps_by_id]
    if any(step.is_touched(build) for step in newer_steps) or sheet.belongings:
        return None
    unmoved = replace(sheet, progress=replace(progress, counters={}))
    older = replace(unmoved, made_under=made_under, latest=current)
    # What an option gives to a newer step comes back on import, unless play has changed it.
    played = {*progress.bought, *progress.adjusted}
    needed = {key: value for key, value in sheet.values.items() if key in older.values or key in played}
    if unmoved.gauges != sheet.gauges or older.values != needed or file_play.unknown_counters(older):
        return None
    return older


@dataclass(frozen=True)
class LedgerPart:
    """Entries as `write_character` takes them, so that a long ledger can be written a part at a time."""

    lines: list[bytes]
    format: int


def ledger_part(document: Document, entries: Iterable[Entry], with_previous: Container[int]) -> LedgerPart:
    """`with_previous` has the ids of the purchases that were in one basket with the entry before them."""
    # A format 1 game has no requirements, so its purchases can as well be undone one at a time.
    marked = with_previous if document["format"] > 1 else ()
    written = [file_ledger.entry_document(entry, entry.id in marked) for entry in entries]
    return LedgerPart([_json(each) for each in written], 2 if file_ledger.needs_format_2(written) else 1)


def write_character(document: Document, further_parts: Sequence[LedgerPart] = ()) -> bytes:
    """JSON with one line for each key and each ledger entry, so that a person can read and edit it."""
    lines = [_json(entry) for entry in document["ledger"]]
    for part in further_parts:
        lines += part.lines
        document = document | {"format": max(document["format"], part.format)}
    pairs = []
    for key, value in document.items():
        written = _json(value)
        if key == "ledger" and lines:
            written = b"[\n    %b\n  ]" % b",\n    ".join(lines)
        pairs.append(b"  %b: %b" % (_json(key), written))
    return b"{\n%b\n}\n" % b",\n".join(pairs)


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
