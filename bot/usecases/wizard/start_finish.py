"""Starting, resuming, finishing and discarding a draft."""

from dataclasses import dataclass, replace

from bot.application.request import Request, writes
from bot.records.draft_record import GAME_PAGE, REVIEW_PAGE, Draft
from bot.records.stored import Character, Status
from bot.storage.queries import characters, servers
from bot.storage.queries.characters import Among
from bot.usecases import access
from bot.usecases.access import Need, Right
from bot.usecases.characters import lifecycle, sheets, storage_limit
from bot.usecases.characters.sheets import SheetView
from bot.usecases.wizard import drafts, updates
from bot.usecases.wizard.copying import Copy, copy_of
from bot.usecases.wizard.state import Wizard
from bot.usecases.xp import creation_xp, shop_pages
from bot.usecases.xp.shop_pages import ShopPage
from core_rules.character.build import Build
from core_rules.character.ledger import Progress
from core_rules.creation.carry_over import with_starts_set
from core_rules.errors import Refusal
from core_rules.files.inspection import STARTING_XP
from core_rules.text.cleaning import fold, name_key
from core_rules.text.names import checked_name
from core_rules.updates.further import level_pools


@dataclass(frozen=True)
class Opened:
    wizard: Wizard
    resumed: bool
    copy: Copy | None = None


@dataclass(frozen=True)
class Finished:
    view: SheetView
    shop: ShopPage | None = None
    """Where the player goes on, if the starting level brought points that the shop takes."""


@dataclass(frozen=True)
class Updated:
    """The sheet after an update was applied, or sent to the GMs."""

    view: SheetView
    has_changed: bool
    shop: ShopPage | None = None
    """Where Level up goes on, if the level also brought points that the shop takes."""


@writes
def start(
    request: Request,
    typed_name: str,
    typed_game: str | None,
    npc: bool,
    channel_id: int | None,
    typed_copy: str = "",
) -> Opened:
    """A new draft, blank or copied from another character, or else the unfinished one of that name."""
    if npc:
        request.require_gm()
    name, actor, games = checked_name(typed_name), request.actor, request.games
    characters.rename_owner(request.store, actor.user_id, actor.name)
    own_drafts = Among([Status.DRAFT], actor.user_id, npcs=request.is_gm)
    copy = copy_of(request, typed_copy, typed_game, npc) if name_key(typed_copy) else None
    if unfinished := characters.named(request.store, own_drafts, name):
        if copy:
            advice = "Give the copy another name, or leave out the copy option to resume that draft."
            raise Refusal(f"You already have a draft called {unfinished[0].name}. {advice}")
        return Opened(drafts.save(request, _resumed(request, unfinished[0], typed_game, npc)), resumed=True)
    access.check_room_for(request, actor.user_id, name)
    storage_limit.check_characters(request, added=1)
    chosen = games.find(typed_game, offered_only=True) if typed_game and fold(typed_game) else games.default()
    offered = games.offered()
    game = copy.game if copy else chosen or next(iter(offered.values()))
    servers.keep_version(request.store, game)
    build = copy.build if copy else Build(npc=npc)
    new = Character(0, actor.user_id, actor.name, name, Status.DRAFT, game.id, game.digest, build)
    if copy and copy.original.last_rolls:
        # Dice that wait for a GM in the original wait in the copy too.
        new = replace(new, last_rolls=copy.original.last_rolls, import_notes=copy.original.import_notes)
    if copy:
        new = replace(new, progress=Progress(own_things=copy.original.progress.own_things))
    first_page = game.steps[0].id if chosen else GAME_PAGE
    draft = Draft(REVIEW_PAGE if copy else first_page, may_change_game=len(offered) > 1)
    wizard = Wizard(new, game, build, draft).on_an_open_page()
    character = characters.insert(request.store, replace(new, draft=wizard.draft, channel_id=channel_id))
    return Opened(drafts.shown(request, replace(wizard, character=character)), resumed=False, copy=copy)


def _resumed(request: Request, character: Character, typed_game: str | None, npc: bool) -> Wizard:
    wizard = drafts.of(request, character)
    if npc and not character.npc:
        raise Refusal(
            f"You already have a draft called {character.name}, and it is not an NPC. Use another name."
        )
    if not typed_game or not fold(typed_game):
        return wizard
    if wizard.draft.page == GAME_PAGE and not wizard.draft.history:
        return wizard.with_game(request.games.find(typed_game, offered_only=True))
    # The draft's own game may have been removed since, and then cannot be looked up.
    if character.game_id != fold(typed_game) and character.game_id != request.games.find(typed_game).id:
        return wizard.refused(
            f"You had already begun {character.name} in {wizard.game.name}, so this is that draft."
        )
    return wizard


@writes
def resume(request: Request, character_id: int) -> Opened:
    return Opened(drafts.save(request, drafts.load(request, character_id)), resumed=True)


@writes
def note_panel(request: Request, character_id: int, thread_id: int, panel_id: int | None) -> None:
    """Remember a draft's thread. It has no panel if the player could not be added to it."""
    character = access.load(request, Need(Right.OWN, tuple(Status)), character_id)
    characters.update(request.store, character, thread_id=thread_id, panel_id=panel_id)


@writes
def finish(request: Request, character_id: int) -> Wizard | Finished | Updated:
    """The finished sheet, or the review with what is in the way. Pressed again, it changes nothing."""
    character = access.load(request, Need(Right.OWN, access.UNDELETED), character_id)
    if character.open_update:
        result = updates.finish(request, character_id)
        if isinstance(result, Wizard):
            return result
        view = _finished_view(request, result)
        has_changed = (result.build, result.game_digest) != (character.build, character.game_digest)
        is_levelling = character.open_update.draft.levelling and not result.update_waits
        return Updated(view, has_changed, _shop_for_levels(request, view) if is_levelling else None)
    if character.status is not Status.DRAFT:
        return Finished(_finished_view(request, character))
    wizard = drafts.of(request, character)
    if wizard.draft.page == GAME_PAGE:
        return drafts.shown(request, wizard)
    review = wizard.at(REVIEW_PAGE)
    if wizard.game != request.games.version(character.game_digest):
        return drafts.save(
            request, review.refused("The rules have just changed. Check the build, then Finish.")
        )
    if not wizard.verdict.legal:
        return drafts.save(request, review.refused("This build is not legal yet, so it was not stored."))
    # A reopened character was credited before: only the difference is due, as far as it is still in hand.
    credit = creation_xp.credit_of(request, character)
    owed = wizard.verdict.xp - credit.given
    spare = wizard.verdict.xp > wizard.game.starting_xp
    reason = "Rebuilt" if character.finished_at else "Spare points" if spare else STARTING_XP
    due = max(owed, -character.progress.xp)
    character = creation_xp.settle(request, character, owed + credit.let_off, due, reason)
    waits = not character.npc and (request.server.need_approval or bool(character.import_notes))
    character = characters.update(
        request.store,
        character,
        status=Status.PENDING,
        build=with_starts_set(wizard.final),
        draft=None,
        finished_at=request.now,
    )
    request.log(
        f"created {character.name} ({wizard.game.name}){', waiting for approval' * waits}.", character
    )
    if waits:
        request.ask_for_approval(character)
    else:
        character = lifecycle.bring_into_play(request, character, chosen=True)
    view = _finished_view(request, character)
    return Finished(view, _shop_for_levels(request, view))


def _shop_for_levels(request: Request, view: SheetView) -> ShopPage | None:
    if not (view.can_upgrade and level_pools(view.sheet)):
        return None
    return shop_pages.page_for(request, view.character, shop_pages.FROM_LEVELS, 0)


def _finished_view(request: Request, character: Character) -> SheetView:
    # The panel may be in a thread that others have joined, so it shows nothing private.
    return replace(sheets.view(request, character), notes="", can_review=False, rolled=())


@writes
def discard(request: Request, character_id: int) -> Character:
    """Throw a draft away. One that was reopened has a history, and can be restored like any character."""
    character = access.load(request, access.OWN_DRAFT, character_id)
    if character.finished_at is not None:
        return lifecycle.mark_deleted(request, character)
    characters.remove(request.store, character)
    return character
