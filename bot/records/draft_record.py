"""Where the wizard stands with a character, as it is stored."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

# A page is named by its step's id, or by one of these, which no id can equal.
GAME_PAGE = "@game"
REVIEW_PAGE = "@review"


@dataclass(frozen=True)
class UndoPoint:
    """What one move replaced."""

    page: str
    replaced: dict[str, dict[str, Any]]
    """For each field of the build that changed, its earlier values by key. None means no value."""
    game_id: str | None = None
    """The earlier game, if the move changed it."""


@dataclass(frozen=True)
class TypedText:
    """What Type scores opens with."""

    text: str
    accepted: bool = False
    """Accepted text is dropped at the next change, when it no longer describes the scores."""


@dataclass(frozen=True)
class RefusedForm:
    """What the form for an own entry opens with, so that a mistake in one field loses no other."""

    page: str
    handle: str
    """Names the entry that was being rewritten. It is blank for a new one."""
    typed: dict[str, str]


@dataclass(frozen=True)
class Hand:
    """Numbers to place on the open page, such as a quick set. The build changes once all are placed."""

    numbers: list[int]
    given: list[dict[str, int]] = field(default_factory=list)
    """The numbers given so far, by stat id, as they stood after each pick. Undo drops the last."""

    @property
    def scores(self) -> dict[str, int]:
        return self.given[-1] if self.given else {}


@dataclass(frozen=True)
class Draft:
    """The fields are the stored keys: renaming one takes a migration. The build is the character's."""

    page: str
    may_change_game: bool = False
    focus: str | None = None
    """The id of the stat in hand."""
    hand: Hand | None = None
    history: list[UndoPoint] = field(default_factory=list)
    typed: dict[str, TypedText] = field(default_factory=dict)
    """By step id."""
    rule_changes: list[str] = field(default_factory=list)
    gm_note: str = ""
    number_in_hand: int | None = None
    """Which number of an array, or of `hand`, the page asks about."""
    refused_form: RefusedForm | None = None
    keeps_used_gear: bool = False
    """It was reopened under these same rules, so the build can and must pay for the gear that is gone."""
    levelling: bool = False
    """It is an update that Level up opened, and shows only what came with a level."""

    @property
    def asks_for_game(self) -> bool:
        return self.page == GAME_PAGE


@dataclass(frozen=True)
class OpenUpdate:
    """An update of a finished character that has not been applied. The fields are the stored keys."""

    digest: str
    """The version of the game that the player last saw it under, or a `Library.source_key` for it."""
    answers: dict[str, dict[str, Any]]
    """For each field of the build, the values that it changes by key. None means no value."""
    draft: Draft


_UPDATE = TypeAdapter(OpenUpdate)
_DRAFT = TypeAdapter(Draft)


def draft_from_json(stored: dict[str, Any]) -> Draft:
    return _DRAFT.validate_python(stored)


def draft_to_json(draft: Draft) -> Any:
    return _DRAFT.dump_python(draft)


def update_from_json(stored: dict[str, Any]) -> OpenUpdate:
    return _UPDATE.validate_python(stored)


def update_to_json(update: OpenUpdate) -> Any:
    return _UPDATE.dump_python(update)
