"""Looking at characters."""

from dataclasses import dataclass, replace

from bot.application.request import Request, reads
from bot.records.draft_record import REVIEW_PAGE
from bot.records.stored import Character, Status
from bot.storage.queries import characters, portraits
from bot.storage.queries.characters import Among
from bot.usecases import access
from bot.usecases.access import Right
from bot.usecases.characters.rolled import SeenRoll, rolls_behind
from bot.usecases.play import rolls, texts
from bot.usecases.xp import upgrades
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import fold
from core_rules.text.phrases import listed


@dataclass(frozen=True)
class SheetView:
    character: Character
    sheet: Sheet
    notes: str = ""
    """Empty unless the reader is the owner or a GM, reading in private."""
    can_upgrade: bool = False
    can_review: bool = False
    can_roll: bool = False
    can_play: bool = False
    """Whether the reader can change its counters and belongings."""
    can_write: bool = False
    can_update: bool = False
    rolled: tuple[SeenRoll, ...] = ()
    others: tuple[Character, ...] = ()
    """When opened by player: that player's other characters."""
    thumbnail: bytes | None = None


@dataclass(frozen=True)
class Listed:
    character: Character
    game: str
    step: str = ""
    """For a draft, the wizard's screen that it is on."""


def view(request: Request, character: Character, public: bool = False) -> SheetView:
    """The sheet, with as much as this reader may see and do."""
    if public and character.npc:
        raise Refusal("An NPC's sheet is for GMs only, so it cannot be shown in the channel.")
    sheet = request.sheet(character)
    thumbnail = portraits.thumbnail(request.store, character)
    if public:
        return SheetView(character, sheet, thumbnail=thumbnail)
    can_play = access.meets(request, access.PLAY, character)
    return SheetView(
        character,
        sheet,
        character.notes if access.may(request, Right.MANAGE, character) else "",
        upgrades.is_open(request, character, sheet),
        request.is_gm and character.status is Status.PENDING,
        can_roll=rolls.is_open(request, character, sheet),
        can_play=can_play,
        rolled=tuple(rolls_behind(request, character, sheet)),
        can_write=can_play and bool(texts.rewritable(request, sheet)),
        can_update=access.meets(request, access.OWN_UPDATABLE, character),
        thumbnail=thumbnail,
    )


def listing(request: Request, character: Character) -> Listed:
    """A character as a line in a list."""
    character = request.with_nickname(character)
    game, draft = request.games.version(character.game_digest), character.draft
    if draft is None:
        return Listed(character, game.name)
    if draft.asks_for_game:
        return Listed(character, "", "choosing a game")
    titles = {step.id: step.name for step in game.steps} | {REVIEW_PAGE: "Review"}
    return Listed(character, game.name, f"at {titles[draft.page]}")


@reads
def look_up(
    request: Request,
    typed: str | None,
    player_id: int | None = None,
    public: bool = False,
    nickname: str = "",
) -> SheetView:
    """A sheet by name, by player, or with neither the actor's own. `nickname` is that player's, if known."""
    if player_id and nickname:
        _note_nickname(request, player_id, nickname)
    if player_id is None or fold(typed or ""):
        return view(request, access.find(request, access.VIEW, typed, player_id), public)
    theirs = access.visible_of(request, player_id)
    if not theirs:
        raise Refusal("That player has no finished character here.")
    theirs.sort(key=lambda each: (not each.in_use, each.status is not Status.ACTIVE))
    if public and len(theirs) > 1 and not theirs[0].in_use:
        raise Refusal(f"Which character: {listed([each.name for each in theirs], 'or')}? Name one as well.")
    first = view(request, theirs[0], public)
    if public:
        return first
    return replace(first, others=tuple(theirs[1:]))


def _note_nickname(request: Request, player_id: int, nickname: str) -> None:
    for character in characters.among(request.store, Among(owner_id=player_id), most=1):
        if character.owner_name != nickname:
            request.new_nicknames[player_id] = nickname


@reads
def to_print(request: Request, typed: str | None) -> tuple[SheetView, bytes | None]:
    """The sheet, and the whole portrait."""
    character = access.find(request, access.VIEW, typed)
    return view(request, character), portraits.picture(request.store, character)


@reads
def open_sheet(request: Request, character_id: int) -> SheetView:
    return view(request, access.load(request, access.VIEW, character_id))


@reads
def list_own(request: Request) -> list[Listed]:
    """The actor's characters, drafts first and those that can still be restored last."""
    own = characters.among(request.store, Among(owner_id=request.actor.user_id, npcs=request.is_gm))
    order = [Status.DRAFT, Status.ACTIVE, Status.PENDING, Status.RETIRED, Status.DELETED]
    kept = [each for each in own if not access.is_expired(request, each)]
    return [listing(request, each) for each in sorted(kept, key=lambda each: order.index(each.status))]
