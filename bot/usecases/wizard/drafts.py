"""A draft as the wizard sees it: loading it, following the server's rules, and saving a move."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from bot.library import Listing
from bot.records import GAME_PAGE, Character, Draft
from bot.request import Request
from bot.storage import characters, servers
from bot.usecases import access
from core_rules.creation.builds import judge
from core_rules.game.definition import Game, Step
from core_rules.model.build import Build, Verdict
from core_rules.play.sheet import Sheet
from core_rules.rulebook import house_rules

V = TypeVar("V")

UNDO_DEPTH = 100
_MOST_RULE_CHANGES = 40


@dataclass(frozen=True)
class Wizard:
    character: Character
    game: Game
    build: Build
    draft: Draft
    alerts: tuple[str, ...] = ()
    """Why the last press did nothing. Shown once, never stored."""
    aside: str = ""
    """Something else worth saying once."""
    games: list[Listing] = field(default_factory=list)
    """On the first page, the games to choose from."""

    @property
    def review_page(self) -> int:
        return len(self.game.steps)

    @property
    def step(self) -> Step | None:
        return self.game.steps[self.draft.page] if 0 <= self.draft.page < self.review_page else None

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.game, self.build)

    @cached_property
    def verdict(self) -> Verdict:
        """The rules' verdict. A reopened character's adjustments must also fit the new scores."""
        kept = Sheet(self.game, self.build, self.character.progress)
        clashes = [
            f"With the GM's adjustment of {points:+}: {objection}"
            for key, points in self.character.progress.adjusted.items()
            if (objection := self.sheet.objection(kept, key))
        ]
        return judge(self.game, self.build) + Verdict(tuple(clashes))

    def at(self, page: int) -> "Wizard":
        """On another page, with nothing half done."""
        first = GAME_PAGE if self.draft.may_change_game else 0
        page = min(max(page, first), self.review_page)
        if page == self.draft.page and not self.draft.quick_set:
            return self
        typed = self.draft.typed if page == self.draft.page else ""
        return replace(self, draft=replace(self.draft, page=page, quick_set=[], placed=[], typed=typed))

    def with_build(self, build: Build) -> "Wizard":
        """With new choices or scores, and a way back to the old."""
        if build == self.build:
            return self
        back = {
            "page": self.draft.page,
            "choices": _replaced(self.build.choices, build.choices),
            "scores": _replaced(self.build.scores, build.scores),
        }
        history = [*self.draft.history[1 - UNDO_DEPTH :], back]
        return replace(self, build=build, draft=replace(self.draft, history=history))

    def undone(self) -> "Wizard":
        *history, back = self.draft.history
        choices = {key: value for key, value in {**self.build.choices, **back["choices"]}.items() if value}
        build = replace(self.build, choices=choices, scores={**self.build.scores, **back["scores"]})
        return replace(self, build=build, draft=replace(self.draft, history=history)).at(back["page"])

    def refused(self, *reasons: str) -> "Wizard":
        return replace(self, alerts=reasons)

    def restarted(self, game: Game) -> "Wizard":
        draft = Draft(may_change_game=self.draft.may_change_game, gm_note=self.draft.gm_note)
        return Wizard(self.character, game, Build({}, game.start_scores(), self.build.npc), draft)

    def playing(self, game: Game) -> "Wizard":
        """Past the choice of game. What was built is kept if the game is the same."""
        return self.at(0) if game.id == self.game.id and self.draft.history else self.restarted(game)


def load(request: Request, character_id: int) -> Wizard:
    return of(request, access.load(request, access.OWN_DRAFT, character_id))


def of(request: Request, character: Character) -> Wizard:
    """The draft, moved to the server's current rules if they have room for all that it holds."""
    games = request.games
    game, latest = games.version(character.game_digest), games.latest_for(character)
    wizard = Wizard(character, game, character.build, character.draft or Draft())
    if games.standard(game.id) is None:
        gone = f"{game.name} was removed from this server, or never installed."
        wizard = _told(wizard, [f"{gone} You can still finish this character."])
    if latest is None or latest.digest == game.digest:
        return wizard
    changes = house_rules.differences(game, latest)
    if not house_rules.keeps_everything(game, latest):
        stays = "This draft stays on the version that it began with. Start over to use the new one."
        return _told(wizard, [stays, *changes])
    step_ids, draft = [step.id for step in latest.steps], wizard.draft
    if step_ids != [step.id for step in game.steps]:
        draft = replace(draft, page=min(draft.page, 0))
    build = replace(wizard.build, scores={**latest.start_scores(), **wizard.build.scores})
    return _told(Wizard(character, latest, build, draft).at(draft.page), changes)


def save(request: Request, wizard: Wizard) -> Wizard:
    character, changes = wizard.character, {}
    if wizard.game.digest != character.game_digest:
        servers.keep_version(request.store, wizard.game)
        changes = {"game_id": wizard.game.id, "game_digest": wizard.game.digest}
    saved = characters.update(request.store, character, build=wizard.build, draft=wizard.draft, **changes)
    return shown(request, replace(wizard, character=saved))


def shown(request: Request, wizard: Wizard) -> Wizard:
    on_first_page = wizard.draft.page == GAME_PAGE
    return replace(wizard, games=list(request.games.offered_listings().values())) if on_first_page else wizard


def _told(wizard: Wizard, changes: list[str]) -> Wizard:
    earlier = [line for line in wizard.draft.rule_changes if line not in changes]
    return replace(
        wizard, draft=replace(wizard.draft, rule_changes=[*changes, *earlier][:_MOST_RULE_CHANGES])
    )


def _replaced(old: Mapping[str, V], new: Mapping[str, V]) -> dict[str, V | None]:
    return {key: old.get(key) for key in {**old, **new} if old.get(key) != new.get(key)}
