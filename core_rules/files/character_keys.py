"""The keys of a character file, and the values that each may have."""

import base64
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    StringConstraints,
)

from core_rules import limits
from core_rules.character.ledger import Kind
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.files.own_keys import VISIBLE, FileOwnThings
from core_rules.files.short_forms import GameFile
from core_rules.schema.fields import (
    LINE,
    WHOLE,
    Description,
    Id,
    Large,
    Model,
    Name,
    Xp,
    one_or_several,
    short_for,
)
from core_rules.schema.game import FORMAT
from core_rules.text.cleaning import one_line, paragraphs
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


def _from_base64(value: object) -> bytes:
    try:
        return base64.b64decode(value if isinstance(value, str) else "?", validate=True)
    except ValueError:
        raise ValueError("needs a picture's bytes in Base64, and not a link or a file's name") from None


def _as_paragraphs(value: object) -> object:
    if isinstance(value, str):
        return paragraphs(value)
    return value


def _as_text(value: object) -> object:
    """A text such as Age may be written as a number, and an empty one as null."""
    if value is None:
        return ""
    if type(value) in (int, float):
        return str(value)
    return _as_paragraphs(value)


def _as_score(value: object) -> object:
    """An entry that is only had or not had may be written true or false."""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, (int, float, str)):
        return one_line(str(value)).replace("−", "-")
    raise ValueError("needs a score, such as 7")


Word = Annotated[str, StringConstraints(max_length=limits.CHARACTER_NAME), LINE]
Notes = Annotated[str, StringConstraints(max_length=limits.NOTES), BeforeValidator(_as_paragraphs)]
Text = Annotated[str, StringConstraints(max_length=limits.NOTES), BeforeValidator(_as_text)]
ScoreOrLabel = Annotated[str, StringConstraints(max_length=limits.CHARACTER_NAME), BeforeValidator(_as_score)]


class OwnWords(Model):
    """What a player wrote for an entry of their own."""

    name: Name
    note: Annotated[str, StringConstraints(max_length=limits.DESCRIPTION), BeforeValidator(_as_text)] = ""
    linked: Word | None = None


class FileOwnEntry(OwnWords):
    score: ScoreOrLabel | None = None


OwnEntries = Annotated[
    tuple[Annotated[FileOwnEntry, short_for("name", FileOwnEntry)], ...],
    Field(max_length=limits.OWN_ENTRIES * 2),
    one_or_several(FileOwnEntry),
]


class FileItem(Model):
    name: Annotated[str, StringConstraints(min_length=1, max_length=limits.ITEM_NAME), LINE, VISIBLE]
    quantity: Annotated[int, Field(ge=1, le=limits.QUANTITY), WHOLE] = 1
    note: Annotated[str, StringConstraints(max_length=limits.ITEM_NOTE), LINE] = ""
    entry: Annotated[str, StringConstraints(max_length=200), LINE] = ""
    """The id of the game's item or gear entry that this is, where its name does not say."""
    equipped: bool = False


Item = Annotated[FileItem, short_for("name", FileItem)]


class FileCondition(Model):
    name: Word
    level: Annotated[int, Field(ge=1, le=100), WHOLE] = 1
    holds: Annotated[str, StringConstraints(max_length=200), LINE] = ""
    """The thing that it keeps going, such as a spell."""
    ranks_above: Annotated[int, Field(ge=0, le=limits.SCORE), WHOLE] = 0
    """How many ranks above its own that was paid for."""


Conditions = Annotated[
    tuple[Annotated[FileCondition, short_for("name", FileCondition)], ...],
    Field(max_length=limits.CONDITIONS),
    one_or_several(FileCondition),
]

StatKey = Annotated[str, StringConstraints(max_length=200), LINE]
"""An id or, for an own entry, the step's id, a slash and the entry's name."""


class FileSetScore(Model):
    stat: StatKey
    before: Large | None = None
    after: Large | None = None
    removed: OwnWords | None = None
    """The words of an own entry that a swap took out."""


class FileDecided(Model):
    choices: Annotated[dict[Id, Word], Field(max_length=limits.STEPS)] = {}
    scores: Annotated[tuple[FileSetScore, ...], Field(max_length=limits.NUMBERS * 2)] = ()
    texts: Annotated[tuple[Id, ...], Field(max_length=limits.TEXTS)] = ()
    swap: Id | None = None
    rolls: Annotated[tuple[Id, ...], Field(max_length=limits.STEPS)] = ()


Faces = Annotated[tuple[Large, ...], Field(max_length=limits.DICE_ROLLED * 10)]


class FileRolled(Model):
    dice: Annotated[str, StringConstraints(max_length=limits.GAME_DICE_TEXT * 10), LINE]
    total: Large
    faces: Faces = ()
    dropped: Faces = ()


class FileRoll(Model):
    results: Annotated[dict[Id, FileRolled], Field(max_length=limits.STATS)] = {}
    """If there are none, the step's answers are taken to be what was rolled."""
    attempt: Annotated[int, Field(ge=1, le=limits.POINTS), WHOLE] = 1


class FileEntry(Model):
    kind: Kind
    xp: Annotated[int, Field(ge=-limits.XP, le=limits.XP), WHOLE] = 0
    stat: StatKey | None = None
    points: Annotated[int, Field(ge=-limits.POINTS, le=limits.POINTS), WHOLE] = 0
    reason: Annotated[str, StringConstraints(max_length=limits.REASON), LINE] = ""
    at: Annotated[datetime, AfterValidator(_in_utc)] | None = None
    by: Word | None = None
    by_id: Annotated[int, Field(ge=1, lt=2**63), WHOLE] | None = None
    own: bool = False
    for_player: bool = False
    reverses: Annotated[int, Field(ge=1, le=limits.LEDGER_ENTRIES), WHOLE] | None = None
    """The position in the ledger, from 1, of the entry that an undo reverses."""
    pool: Id | None = None
    pool_points: Large = 0
    written: Annotated[OwnWords, short_for("name", OwnWords)] | None = None
    decided: FileDecided | None = None
    with_previous: bool = False
    """It was bought in one basket with the purchase before it, or is part of the same swap."""


CarriedGame = Annotated[
    Game, GetPydanticSchema(lambda _, handler: handler(Annotated[GameFile, AfterValidator(GameFile.in_full)]))
]


class CharacterFile(Model):
    format: Annotated[int, Field(ge=1, le=FORMAT), WHOLE]
    name: Annotated[str, AfterValidator(_name), LINE]
    ruleset: Word
    choices: Annotated[dict[Id, Word | None], Field(max_length=limits.STEPS * 2)] = {}
    scores: Annotated[dict[Id, ScoreOrLabel], Field(max_length=limits.NUMBERS * 2)] = {}
    """The scores at creation. Purchases and adjustments are in the ledger."""
    texts: Annotated[dict[Id, Text], Field(max_length=limits.TEXTS * 2)] = {}
    own: Annotated[dict[Id, OwnEntries], Field(max_length=limits.STEPS)] = {}
    """The entries that the player wrote in at creation, by step id."""
    rolls: Annotated[dict[Id, FileRoll], Field(max_length=limits.STEPS)] = {}
    """The dice behind the answers, by step id."""
    description: Description = ""
    notes: Notes = ""
    portrait: Annotated[bytes, BeforeValidator(_from_base64)] = b""
    """Not yet known to be a picture."""
    npc: bool = False
    retired: bool = False
    complete: bool = False
    """A stat that every character has, and that `scores` leaves out, is a mistake."""
    excused: Literal["on import"] | bool = False
    """It broke a cap or a requirement where it was exported, as a GM or a change of rules can make it."""
    damage: Annotated[dict[Id, Xp], Field(max_length=limits.STATS)] = {}
    counters: Annotated[dict[Id, Large], Field(max_length=limits.STATS)] = {}
    """The value of each counter that does not start full, once it has moved."""
    belongings: Annotated[tuple[Item, ...], Field(max_length=limits.BELONGINGS)] = ()
    gear_received: Annotated[tuple[Item, ...], Field(max_length=limits.NUMBERS + limits.ITEMS)] = ()
    """How much of the gear in `scores` has already gone into `belongings`."""
    conditions: Conditions = ()
    """Those that are switched on."""
    swaps: Annotated[dict[Id, Xp], Field(max_length=limits.SWAPS)] = {}
    """How many times each open swap can still be made."""
    own_things: FileOwnThings = FileOwnThings()
    """The counters, actions and bonuses that its player added."""
    numbers: Annotated[dict[Id, Large], Field(max_length=limits.NUMBERS)] = {}
    """The derived stats that a GM set on an NPC."""
    ledger: Annotated[tuple[FileEntry, ...], Field(max_length=limits.LEDGER_ENTRIES, fail_fast=True)] = ()
    game: CarriedGame | None = None
    """The version of the game that the character was made under."""
    latest_game: CarriedGame | None = None
    """The version that its table had moved on to, which its later purchases were made under."""
