"""The character file: reading one, and writing one that loses nothing."""

import base64
import json
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

from core_rules import limits
from core_rules.character.build import OwnEntry
from core_rules.character.ledger import LedgerEntry
from core_rules.errors import Unreadable
from core_rules.files import character_json, file_build, file_ledger, file_own, file_play, ledger_rules
from core_rules.files.character_keys import CharacterFile
from core_rules.files.documents import check_size, read_model
from core_rules.files.older_formats import convert_character
from core_rules.play.sheet import Sheet
from core_rules.rulebook.audit import audit
from core_rules.schema.game import FORMAT

Document = dict[str, Any]

_LEFT_OUT_WHEN_EMPTY = (
    "texts",
    "own",
    "rolls",
    "excused",
    "counters",
    "belongings",
    "gear_received",
    "conditions",
    "swaps",
    "portrait",
)


def check_character_size(size: int) -> None:
    """Refuse a file that is too large, before it is fetched or read."""
    check_size(size, limits.CHARACTER_FILE_BYTES, "A character file")


def read_character(data: bytes) -> CharacterFile:
    """The contents of a character file, not yet judged. Raises `Unreadable`, naming each place."""
    check_character_size(len(data))
    document = character_json.parse(data)
    file, problems = read_model(CharacterFile, document, convert_character)
    for key, game in (("game", file.game), ("latest_game", file.latest_game)):
        if game is not None:
            check_size(len(game.as_json), limits.GAME_FILE_BYTES * 5, "The game in a character file")
            problems += [f"{key}.{problem}" for problem in audit(game)]
    if file.game and file.latest_game and file.latest_game.id != file.game.id:
        problems.append(f"latest_game.id: it must be {file.game.id}, since it is a version of that game.")
    if problems:
        raise Unreadable(*problems[: limits.MISTAKES_LISTED])
    return file


def character_document(
    name: str,
    sheet: Sheet,
    entries: Sequence[LedgerEntry],
    description: str = "",
    notes: str = "",
    retired: bool = False,
    portrait: bytes = b"",
) -> Document:
    """A character file's keys and values. An entry's id must be its position in the ledger, from 1."""
    sheet = file_play.with_counters_as_shown(sheet)
    is_unexplained = ledger_rules.beyond_the_rules(sheet) or file_play.unknown_counters(sheet)
    excused = bool(sheet.problems or is_unexplained or not sheet.creation.verdict.legal)
    document = {
        "format": FORMAT,
        "name": name,
        "ruleset": sheet.made_under.id,
        **file_build.build_keys(sheet),
        "description": description,
        "notes": notes,
        "npc": sheet.build.npc,
        "retired": retired,
        "excused": excused,
        **file_play.play_keys(sheet),
        **file_own.own_keys(sheet),
        "ledger": [file_ledger.entry_document(entry, sheet.progress.written) for entry in entries],
        "portrait": base64.b64encode(portrait).decode(),
        "game": json.loads(sheet.made_under.as_json),
    }
    if sheet.current != sheet.made_under:
        document["latest_game"] = json.loads(sheet.current.as_json)
    return {key: value for key, value in document.items() if value or key not in _LEFT_OUT_WHEN_EMPTY}


def ledger_lines(
    written: Mapping[str, OwnEntry], entries: Iterable[LedgerEntry], with_previous: Container[int]
) -> list[bytes]:
    """Entries as `write_character` takes them, so that a long ledger can be written a part at a time.

    `with_previous` has the ids of the purchases that were in one basket with the entry before them.
    """
    return [_json(file_ledger.entry_document(entry, written, entry.id in with_previous)) for entry in entries]


def write_character(document: Document, further_lines: Sequence[bytes] = ()) -> bytes:
    """JSON with one line for each key and each ledger entry, so that a person can read and edit it."""
    lines = [*map(_json, document["ledger"]), *further_lines]
    pairs = []
    for key, value in document.items():
        written = _json(value)
        if key == "ledger" and lines:
            written = b"[\n    %b\n  ]" % b",\n    ".join(lines)
        pairs.append(b"  %b: %b" % (_json(key), written))
    return b"{\n%b\n}\n" % b",\n".join(pairs)


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
