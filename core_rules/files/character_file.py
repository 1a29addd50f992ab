"""The character file: reading one, and writing one that loses nothing."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from core_rules import limits
from core_rules.errors import Refusal, Unreadable
from core_rules.files import character_json
from core_rules.game.definition import Game
from core_rules.model.documents import check_size, read_model
from core_rules.model.fields import (
    LINE,
    WHOLE,
    Description,
    Id,
    Model,
    Name,
    ScoreText,
    Xp,
    one_or_several,
    short_for,
)
from core_rules.model.ledger import Entry, Kind
from core_rules.play.sheet import Sheet
from core_rules.rulebook.audit import audit
from core_rules.text.cleaning import one_line, paragraphs, snake_case
from core_rules.text.names import checked_name


def _name(typed: str) -> str:
    try:
        return checked_name(typed)
    except Refusal as refusal:
        raise ValueError(str(refusal).rstrip(".")) from None


def _in_utc(moment: datetime) -> datetime:
    if not 1971 <= moment.year <= 9000:
        raise ValueError("needs a date between 1971 and 9000")
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=UTC)
    return moment.astimezone(UTC).replace(microsecond=0)


Word = Annotated[str, StringConstraints(max_length=limits.CHARACTER_NAME), LINE]
Notes = Annotated[
    str,
    StringConstraints(max_length=limits.NOTES),
    BeforeValidator(lambda value: paragraphs(value) if isinstance(value, str) else value),
]


def _as_score(value: object) -> object:
    """An entry that is only had or not had may be written true or false."""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, (int, float, str)):
        return one_line(str(value)).replace("−", "-")
    raise ValueError("needs a score, such as 7")


ScoreOrLabel = Annotated[str, StringConstraints(max_length=limits.CHARACTER_NAME), BeforeValidator(_as_score)]


class OwnWords(Model):
    """What a player wrote for an entry of their own."""

    name: Name
    note: Description = ""
    linked: Id | None = None


class FileOwnEntry(OwnWords):
    score: ScoreOrLabel | None = None


OwnEntries = Annotated[
    tuple[Annotated[FileOwnEntry, short_for("name", FileOwnEntry)], ...],
    Field(max_length=limits.OWN_ENTRIES * 2),
    one_or_several(FileOwnEntry),
]


class FileEntry(Model):
    kind: Kind
    xp: Annotated[int, Field(ge=-limits.XP, le=limits.XP), WHOLE] = 0
    stat: Annotated[str, StringConstraints(max_length=60), LINE, AfterValidator(snake_case)] | None = None
    points: Annotated[int, Field(ge=-limits.POINTS, le=limits.POINTS), WHOLE] = 0
    reason: Annotated[str, StringConstraints(max_length=limits.REASON), LINE] = ""
    at: Annotated[datetime, AfterValidator(_in_utc)] | None = None
    by: Word | None = None
    by_id: Annotated[int, Field(ge=1, lt=2**63), WHOLE] | None = None
    own: bool = False
    for_player: bool = False
    reverses: Annotated[int, Field(ge=1, le=limits.LEDGER_ENTRIES), WHOLE] | None = None
    """The position in the ledger, from 1, of the entry that an undo reverses."""


class CharacterFile(Model):
    format: Annotated[int, Field(ge=1, le=2), WHOLE]
    name: Annotated[str, AfterValidator(_name), LINE]
    ruleset: Word
    choices: Annotated[dict[Id, Word | None], Field(max_length=limits.STEPS * 2)] = {}
    scores: Annotated[dict[Id, ScoreOrLabel], Field(max_length=limits.NUMBERS * 2)] = {}
    """The scores at creation. Purchases and adjustments are in the ledger."""
    texts: Annotated[dict[Id, Notes], Field(max_length=limits.STEPS * limits.TEXT_FIELDS)] = {}
    own: Annotated[dict[Id, OwnEntries], Field(max_length=limits.STEPS)] = {}
    """The entries that the player wrote in at creation, by step id."""
    description: Description = ""
    notes: Notes = ""
    npc: bool = False
    retired: bool = False
    damage: Annotated[dict[Id, Xp], Field(max_length=limits.STATS)] = {}
    ledger: Annotated[tuple[FileEntry, ...], Field(max_length=limits.LEDGER_ENTRIES, fail_fast=True)] = ()
    game: Game | None = None
    """The version of the game that the character was made under."""
    latest_game: Game | None = None
    """The version that its table had moved on to, which its later purchases were made under."""

    @property
    def entries(self) -> list[Entry]:
        """The ledger, with each entry's position as its id."""
        return [Entry(**dict(entry), id=position) for position, entry in enumerate(self.ledger, 1)]


class _Format1File(CharacterFile):
    scores: Annotated[dict[Id, ScoreText], Field(max_length=limits.STATS * 2)]


def check_character_size(size: int) -> None:
    """Refuse a file that is too large, before it is fetched or read."""
    check_size(size, limits.CHARACTER_FILE_BYTES, "A character file")


def read_character(data: bytes) -> CharacterFile:
    """The contents of a character file, not yet judged. Raises `Unreadable`, naming each place."""
    check_character_size(len(data))
    document = character_json.parse(data)
    is_format_1 = str(character_json.value_of(document, "format")).strip() == "1"
    file, problems = read_model(_Format1File if is_format_1 else CharacterFile, document)
    if file.format == 1:
        problems += [f'{key}: this needs "format": 2.' for key in ("texts", "own") if getattr(file, key)]
    for key, game in (("game", file.game), ("latest_game", file.latest_game)):
        if game is not None:
            check_size(len(game.definition), limits.GAME_FILE_BYTES * 5, "The game in a character file")
            problems += [f"{key}.{problem}" for problem in audit(game, shortcuts_must_fit=False)]
    if file.game and file.latest_game and file.latest_game.id != file.game.id:
        problems.append(f"latest_game.id: it must be {file.game.id}, since it is a version of that game.")
    if problems:
        raise Unreadable(*problems[: limits.MISTAKES_LISTED])
    return file


def character_document(
    name: str,
    sheet: Sheet,
    entries: Sequence[Entry],
    description: str = "",
    notes: str = "",
    retired: bool = False,
) -> dict[str, Any]:
    """A character file's keys and values. An entry's id must be its position in the ledger, from 1."""
    document = {
        "format": 1,
        "name": name,
        "ruleset": sheet.made_under.id,
        "choices": dict(sheet.build.choices),
        "scores": _scores_at_creation(sheet),
        "description": description,
        "notes": notes,
        "npc": sheet.build.npc,
        "retired": retired,
        "damage": dict(sheet.progress.damage),
        "ledger": [_entry_document(entry) for entry in entries],
        "game": json.loads(sheet.made_under.definition),
    }
    if sheet.current.digest != sheet.made_under.digest:
        document["latest_game"] = json.loads(sheet.current.definition)
    return document


def ledger_lines(entries: Iterable[Entry]) -> list[bytes]:
    """Entries as `write_character` takes them, so that a long ledger can be written a part at a time."""
    return [_json(_entry_document(entry)) for entry in entries]


def write_character(document: dict[str, Any], further_lines: Sequence[bytes] = ()) -> bytes:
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


def _scores_at_creation(sheet: Sheet) -> dict[str, int | str]:
    """A score that is one number is written as a number, and one of several parts as text."""
    scores: dict[str, int | str] = {}
    for step in sheet.made_under.scored_steps:
        for stat in step.all_stats:
            text = step.show(stat.id, sheet.build.scores)
            score = sheet.build.scores[stat.id]
            scores[stat.id] = score if text == str(score) else text
    return scores


def _entry_document(entry: Entry) -> dict[str, object]:
    fields = {
        "kind": entry.kind,
        "xp": entry.xp,
        "stat": entry.stat,
        "points": entry.points,
        "reason": entry.reason,
        "at": entry.at and entry.at.isoformat(),
        "by": entry.by,
        "by_id": entry.by_id and str(entry.by_id),  # as text, since JavaScript rounds large numbers
        "own": entry.own,
        "for_player": entry.for_player,
        "reverses": entry.reverses,
    }
    # Leaving out what is not set keeps a file readable by releases that lack the newer keys.
    return {key: value for key, value in fields.items() if value}
