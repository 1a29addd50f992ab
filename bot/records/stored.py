"""What is stored, as plain values."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from enum import StrEnum

from pydantic import BaseModel

from bot.records.draft_record import Draft, OpenUpdate
from core_rules.character.build import Build
from core_rules.character.ledger import LedgerEntry, Progress
from core_rules.character.rolls import LastRoll
from core_rules.character.state import CharacterState
from core_rules.rulebook.settings import Value

GRACE_DAYS = 30
GRACE_SECONDS = GRACE_DAYS * 24 * 60 * 60
NOBODY = 0


def fingerprint(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Actor:
    """Somebody on a server, with the roles that they hold at this moment."""

    server_id: int
    user_id: int
    name: str = ""
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False


@dataclass(frozen=True)
class Server:
    gm_role_id: int | None = None
    log_channel_id: int | None = None
    share_sheets: bool = False
    need_approval: bool = False
    default_game: str | None = None
    hidden_games: list[str] = field(default_factory=list)
    uploads: Mapping[str, str] = field(default_factory=dict)
    """The digest of each uploaded game's newest version, by game id."""
    house_rules: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    add_ons: Mapping[str, list[str]] = field(default_factory=dict)
    """The digests of each game's add-ons, in the order that they apply."""


class Status(StrEnum):
    DRAFT = "draft"
    PENDING = "pending"
    ACTIVE = "active"
    RETIRED = "retired"
    DELETED = "deleted"


def label_of(name: str, owner_name: str, npc: bool) -> str:
    """Such as "Mira (alice)"."""
    if npc:
        return f"{name} (NPC)"
    return f"{name} ({owner_name})"


@dataclass(frozen=True)
class Character:
    id: int
    owner_id: int
    owner_name: str
    name: str
    status: Status
    game_id: str
    game_digest: str
    build: Build
    progress: Progress = field(default_factory=Progress)
    entries: int = 0
    """The length of its ledger."""
    in_use: bool = False
    description: str = ""
    notes: str = ""
    draft: Draft | None = None
    import_notes: list[str] = field(default_factory=list)
    """What a GM should know of an imported file. While there are any, only a GM can make it active."""
    channel_id: int | None = None
    thread_id: int | None = None
    panel_id: int | None = None
    finished_at: int | None = None
    deleted_at: int | None = None
    restore_to: Status | None = None
    last_rules_digest: str | None = None
    """The version that it plays by while the server does not have its game."""
    review_note: str = ""
    """What a GM last asked the player to change, until the character is approved."""
    was_retired: bool = False
    """It was reopened from retirement, and returns there when it is finished."""
    open_update: OpenUpdate | None = None
    update_waits: bool = False
    """Its player has finished the open update, and a GM has yet to answer."""
    last_rolls: dict[str, LastRoll] = field(default_factory=dict)
    """What the bot has rolled for its steps, by `roll_key`, whether or not the build uses it."""
    portrait: str = ""
    """A fingerprint of its portrait, if it has one."""

    @property
    def state(self) -> CharacterState:
        """All of it that the rules read."""
        return CharacterState(self.build, self.progress)

    @property
    def npc(self) -> bool:
        return self.build.npc

    @property
    def label(self) -> str:
        """The name with its player's, which tells two characters of one name apart."""
        return label_of(self.name, self.owner_name, self.npc)

    @property
    def stamp(self) -> str:
        """Changes with the build or the ledger, so that a button can tell whether its screen still holds."""
        own = {step_id: list(map(astuple, entries)) for step_id, entries in self.build.own.items()}
        answers = [sorted(each.items()) for each in (self.build.choices, self.build.scores, own)]
        return fingerprint(self.entries, self.finished_at, self.game_digest, answers)

    @property
    def review_stamp(self) -> str:
        """As `stamp`, and also changes with the words and the portrait that other players will see."""
        description = self.description + self.portrait
        return fingerprint(self.stamp, self.name, description, sorted(self.build.texts.items()))


@dataclass(frozen=True)
class Party:
    id: int
    name: str
    size: int = 0


@dataclass(frozen=True)
class Posting:
    """A ledger entry with its place. Entries made by one action share a batch."""

    character_id: int
    batch: str
    entry: LedgerEntry


class Offer(StrEnum):
    """A button under a notice."""

    RESUME = "resume"
    MAKE_ACTIVE = "make_active"
    REVIEW = "review"
    REVIEW_UPDATE = "review_update"


class KeptNotice(BaseModel):
    """What a player is told, as its ticket holds it."""

    character: int
    text: str
    offer: Offer | None = None
    also_about: str | None = None
    """The id of another player whom the text names, or whose character. Erasing them erases it."""


@dataclass(frozen=True)
class PlayerNotice:
    player_id: int
    kept: KeptNotice
    ticket: int
    thread_id: int | None
    """The player's private thread."""
    channel_id: int | None


@dataclass(frozen=True)
class GmCall:
    """Asks the GMs to review a character."""

    text: str
    offer: Offer
    character_id: int
    channel_ids: tuple[int | None, ...]
    role_id: int | None
    gm_ids: list[int]
    """Who has lately acted as a GM. Discord does not let the bot list a role's members."""


@dataclass(frozen=True)
class LogLine:
    channel_id: int
    text: str


Notice = PlayerNotice | GmCall | LogLine
"""Plain text to post once the transaction has committed."""
