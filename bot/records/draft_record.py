"""Where the wizard stands with a character, and each version of that which has been stored."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from core_rules.engine.game import Game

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
class Draft:
    """The fields are the stored keys: renaming one takes a new version. The build is the character's."""

    page: str
    may_change_game: bool = False
    focus: str | None = None
    """The id of the stat in hand."""
    quick_set: list[int] = field(default_factory=list)
    """The numbers of the quick set that is being handed out, highest first."""
    placed: list[str] = field(default_factory=list)
    history: list[UndoPoint] = field(default_factory=list)
    typed: dict[str, TypedText] = field(default_factory=dict)
    """By step id."""
    rule_changes: list[str] = field(default_factory=list)
    gm_note: str = ""
    numbered_pages: list[str] | None = None
    """The pages that 1.0's buttons mean by 0, 1, 2…: None for the game's own order, empty if unknown."""
    number_in_hand: int | None = None
    """The number of an array that is being handed out."""
    refused_form: RefusedForm | None = None
    keeps_used_gear: bool = False
    """It was reopened under these same rules, so the build can and must pay for the gear that is gone."""
    version: Literal[2] = 2

    @property
    def asks_for_game(self) -> bool:
        return self.page == GAME_PAGE

    def under(self, game: Game) -> "Draft":
        """The draft in today's form, given the version of the game that it was stored with."""
        return self


@dataclass(frozen=True)
class DraftVersion1:
    """A draft as 1.0 stored it, with pages by number."""

    page: int
    may_change_game: bool
    focus: str | None
    quick_set: list[int]
    placed: list[str]
    history: list[dict[str, Any]]
    typed: str
    rule_changes: list[str]
    gm_note: str

    @property
    def asks_for_game(self) -> bool:
        return self.page < 0

    def under(self, game: Game) -> Draft:
        """The draft in today's form, given the version of the game that it was stored with."""
        page = _page_numbered(game, self.page)
        history = []
        for move in self.history:
            replaced = {"choices": move["choices"], "scores": move["scores"]}
            history.append(UndoPoint(_page_numbered(game, move["page"]), replaced))
        typed = {}
        if self.typed:
            typed[page] = TypedText(self.typed, accepted=True)
        return Draft(
            page=page,
            may_change_game=self.may_change_game,
            focus=self.focus,
            quick_set=self.quick_set,
            placed=self.placed,
            history=history,
            typed=typed,
            rule_changes=self.rule_changes,
            gm_note=self.gm_note,
            # After a change of rules, a posted button may count the steps of an earlier version.
            numbered_pages=[] if self.rule_changes else None,
        )


StoredDraft = Draft | DraftVersion1


@dataclass(frozen=True)
class OpenUpdate:
    """An update of a finished character that has not been applied. The fields are the stored keys."""

    digest: str
    """The version of the game that the player last saw it under."""
    answers: dict[str, dict[str, Any]]
    """For each field of the build, the values that it changes by key. None means no value."""
    draft: Draft


_UPDATE = TypeAdapter(OpenUpdate)
_CURRENT = TypeAdapter(Draft)
_VERSION_1 = TypeAdapter(DraftVersion1)


def draft_from_json(stored: dict[str, Any]) -> StoredDraft:
    """Read a stored draft of any version. Version 1 has no `version` key."""
    if "version" in stored:
        return _CURRENT.validate_python(stored)
    return _VERSION_1.validate_python(stored)


def draft_to_json(draft: StoredDraft) -> Any:
    """What `draft_from_json` reads back."""
    if isinstance(draft, Draft):
        return _CURRENT.dump_python(draft)
    return _VERSION_1.dump_python(draft)


def update_from_json(stored: dict[str, Any]) -> OpenUpdate:
    return _UPDATE.validate_python(stored)


def update_to_json(update: OpenUpdate) -> Any:
    return _UPDATE.dump_python(update)


def _page_numbered(game: Game, number: int) -> str:
    if number < 0:
        return GAME_PAGE
    if number < len(game.steps):
        return game.steps[number].id
    return REVIEW_PAGE
