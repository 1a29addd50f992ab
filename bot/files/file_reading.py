"""Judging an uploaded character file. Pure, so that the worker can run it. Games cross over unparsed."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass

from core_rules.character.build import Build
from core_rules.character.ledger import LedgerEntry, Progress
from core_rules.engine.counters import resaved
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.files import admission
from core_rules.files.character_file import read_character
from core_rules.files.character_keys import CharacterFile
from core_rules.files.file_ledger import basket_starts
from core_rules.files.game_file import read_stored_game
from core_rules.files.inspection import game_named
from core_rules.text.names import suggestion
from core_rules.text.phrases import quoted


@dataclass(frozen=True)
class Version:
    """A version of a game, not parsed."""

    id: str
    name: str
    digest: str
    as_json: str

    @classmethod
    def of(cls, game: Game) -> "Version":
        return cls(game.id, game.name, game.digest, game.as_json)

    def parse(self) -> Game:
        return read_stored_game(self.as_json)


@dataclass(frozen=True)
class ServerGames:
    ids: list[str]
    """Every game that the server has."""
    mentioned: Mapping[str, Version]
    """By id, the current version of those that the file could mean."""


class PackedLedger:
    """Entries in pickled batches. Unpickling a long ledger all at once would stop the event loop."""

    def __init__(self, entries: list[LedgerEntry], batch_size: int) -> None:
        self.length = len(entries)
        starts = range(0, len(entries), batch_size)
        self._batches = {start: pickle.dumps(entries[start : start + batch_size]) for start in starts}

    def batch_after(self, stored: int) -> list[LedgerEntry]:
        """The batch that follows the whole batches already stored, which hold this many entries."""
        entries: list[LedgerEntry] = pickle.loads(self._batches[stored])
        return entries


@dataclass(frozen=True)
class JudgedFile:
    """A legal character, ready to store."""

    name: str
    description: str
    notes: str
    portrait: bytes
    """As the file has it, if it has one."""
    retired: bool
    build: Build
    progress: Progress
    xp_name: str
    ledger: PackedLedger
    basket_starts: Mapping[int, int]
    """The number of a basket's first purchase, by that of each later one."""
    has_ledger: bool
    """If not, `ledger` holds only what creation gives."""
    carries_game: bool
    made_under: Version
    current: Version
    judged_by: Version | None
    """The server's version, if it has the game."""
    notes_for_gm: list[str]
    warnings: tuple[str, ...]


def judge_character(data: bytes, games: ServerGames, batch_size: int) -> JudgedFile:
    """Read a character file and judge it for a server. Refuses one that is unreadable or illegal."""
    file = read_character(data)
    judged_by = _server_version(file, games)
    here = judged_by.parse() if judged_by else None
    admitted = admission.admit(file, here)

    sheet = admitted.sheet
    return JudgedFile(
        name=file.name,
        description=file.description,
        notes=file.notes,
        portrait=file.portrait,
        retired=file.retired,
        build=sheet.build,
        progress=resaved(sheet.progress, sheet.counters),
        xp_name=sheet.current.xp_name,
        ledger=PackedLedger(admitted.entries, batch_size),
        basket_starts=basket_starts(file),
        has_ledger=bool(file.ledger),
        carries_game=file.game is not None,
        made_under=Version.of(sheet.made_under),
        current=Version.of(sheet.current),
        judged_by=judged_by,
        notes_for_gm=admitted.notes,
        warnings=admitted.warnings,
    )


def _server_version(file: CharacterFile, games: ServerGames) -> Version | None:
    """None when the file carries a game that the server lacks."""
    carried = file.game
    if carried and game_named(file.ruleset, {carried.id: carried}):
        return games.mentioned.get(carried.id)
    if version := game_named(file.ruleset, games.mentioned):
        return version
    if carried is None or carried.id in games.ids:
        hint = suggestion(file.ruleset, games.ids)
        raise Refusal(f"ruleset: this server has no game called {quoted(file.ruleset)}. {hint}")
    return None
