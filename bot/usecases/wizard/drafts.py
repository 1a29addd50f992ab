"""Loading a draft under the server's current rules, and saving a move."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from bot.application.request import Request, UseCase
from bot.records.draft_record import GAME_PAGE, Draft
from bot.records.stored import Character
from bot.storage.queries import characters, ledger, servers
from bot.usecases import access
from bot.usecases.wizard import updating
from bot.usecases.wizard.state import Wizard
from core_rules.creation.carry_over import carried_over, has_room_for, with_starts_kept
from core_rules.engine.counters import resaved
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.rulebook.differences import rule_changes

P = ParamSpec("P")

_MOST_RULE_CHANGES = 40


def move(change: Callable[Concatenate[Request, Wizard, P], Wizard]) -> UseCase[Concatenate[int, P], Wizard]:
    """Make a use case that loads a draft by id, changes it and saves it. A refusal shows on the panel."""

    def run(request: Request, character_id: int, /, *args: P.args, **kwargs: P.kwargs) -> Wizard:
        wizard = load(request, character_id)
        try:
            wizard = change(request, wizard, *args, **kwargs)
        except Refusal as refusal:
            wizard = wizard.refused(*refusal.reasons)
        return save(request, wizard)

    return UseCase(run, writes=True)


def load(request: Request, character_id: int) -> Wizard:
    """The asker's own draft, or the update of their finished character."""
    character = access.load_for_wizard(request, character_id)
    if character.open_update:
        return updating.of(request, character)
    return of(request, character)


def of(request: Request, character: Character) -> Wizard:
    """The draft, moved to the server's current rules if they have room for all that it holds."""
    games = request.games
    game = games.version(character.game_digest)
    draft = character.draft or Draft(game.steps[0].id)
    wizard = Wizard(character, game, character.build, draft).on_an_open_page()
    if games.as_in_file(game.id) is None:
        gone = f"{game.name} was removed from this server, or never installed."
        wizard = _told(wizard, [f"{gone} You can still finish this character."])
    latest = games.latest_for(character)
    if latest is None or latest == game:
        return wizard
    changes = rule_changes(game, latest)
    if has_room_for(latest, game, wizard.build, wizard.draft.page):
        return _told(_moved_to(wizard, latest), changes)
    stays = "This draft stays on the version that it began with. Start over to use the new one."
    return _told(wizard, [stays, *changes])


def save(request: Request, wizard: Wizard) -> Wizard:
    """Store the draft, and give it ready to show."""
    if isinstance(wizard, updating.UpdateWizard):
        return updating.save(request, wizard)
    character, changes = wizard.character, {}
    if wizard.game.digest != character.game_digest:
        servers.keep_version(request.store, wizard.game)
        changes = {"game_id": wizard.game.id, "game_digest": wizard.game.digest}
        if character.finished_at is not None and wizard.game.id == character.game_id:
            character = _with_play_carried(request, character, wizard.game)
    saved = characters.update(request.store, character, build=wizard.build, draft=wizard.draft, **changes)
    return shown(request, replace(wizard, character=saved))


def shown(request: Request, wizard: Wizard) -> Wizard:
    """The wizard with all that its page needs."""
    if wizard.draft.page == GAME_PAGE:
        return replace(wizard, games=list(request.games.offered_listings().values()))
    return wizard


def _with_play_carried(request: Request, character: Character, game: Game) -> Character:
    """A reopened character's pools and counters follow it to another version, as they do in an update."""
    sheet = replace(request.sheet(character), latest=game)
    ledger.rename_keys(request.store, character.id, sheet.new_pool_ids)
    progress = resaved(character.progress, sheet.counters).with_keys_renamed(sheet.new_pool_ids)
    return characters.update(request.store, character, progress=progress)


def _moved_to(wizard: Wizard, latest: Game) -> Wizard:
    draft = replace(wizard.draft, keeps_used_gear=False)
    touched = [step for step in wizard.game.scored_steps if step.is_touched(wizard.build)]
    build = carried_over(latest, with_starts_kept(latest, touched, wizard.build))
    return Wizard(wizard.character, latest, build, draft).at(draft.page)


def _told(wizard: Wizard, changes: list[str]) -> Wizard:
    known = wizard.draft.rule_changes
    if set(changes) <= set(known):
        return wizard
    lines = list(dict.fromkeys([*changes, *known]))[:_MOST_RULE_CHANGES]
    return replace(
        wizard,
        draft=replace(wizard.draft, rule_changes=lines),
        aside="The rules have changed. The top of this panel says how.",
    )
