"""A draft as the wizard sees it: its pages, its build, and what the last press did."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from bot.games.library import Listing
from bot.records.draft_record import GAME_PAGE, REVIEW_PAGE, Draft, Hand, RefusedForm, UndoPoint
from bot.records.stored import Character, fingerprint
from bot.usecases.wizard import history
from bot.usecases.wizard.pages import steps_passed_over
from core_rules.character.belongings import Item
from core_rules.character.build import Build, Scores, step_of_own_key
from core_rules.character.state import CharacterState
from core_rules.creation.carry_over import carried_over
from core_rules.creation.decisions import can_be_asked
from core_rules.creation.judging import Assessment, assess
from core_rules.creation.placing import Placing
from core_rules.creation.scoring import Scoring
from core_rules.creation.suggesting import Reason
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.problems import Code, Problem
from core_rules.engine.steps.step import Step
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet
from core_rules.schema.fields import Stat
from core_rules.schema.steps import Option, TextField
from core_rules.wording.problems import Verdict

UNDO_DEPTH = 100
OUTDATED = "That control is from an earlier screen. This is where the build stands now."


@dataclass(frozen=True)
class Wizard:
    """The fields after `draft` are shown once and never stored."""

    character: Character
    game: Game
    build: Build
    draft: Draft
    before: Build | None = None
    """The build before the last press, if that changed it."""
    alerts: tuple[str, ...] = ()
    """Why the last press did nothing."""
    aside: str = ""
    """Something else worth saying."""
    reasons: Sequence[Reason] = ()
    """Why Suggested answered as it did."""
    refused_numbers: bool = False
    """Whether the alerts are about the form with a box for each score."""
    passed_over: tuple[str, ...] = ()
    """The lines of typed scores that were not read."""
    found: Sequence[Stat] = ()
    """The stats that a search by name turned up."""
    read_about: Option | None = None
    """The option of the open choice that the player asked to read about."""
    games: list[Listing] = field(default_factory=list)
    """On the page that asks for the game, those to choose from."""

    def assess(self, build: Build, step: Step | None = None) -> Assessment:
        """A build at the level that the character has reached."""
        return assess(self.game, build, self.character.progress, step)

    @cached_property
    def assessment(self) -> Assessment:
        return self.assess(self.build)

    @cached_property
    def final(self) -> Assessment:
        """The build as Finish would store it. The draft also keeps answers to steps that no longer apply."""
        return self.assess(self.assessment.pruned)

    @cached_property
    def open_steps(self) -> list[Step]:
        """The steps that the player can open."""
        return [step for step in self.game.steps if self.is_open(step)]

    @cached_property
    def steps_asked(self) -> list[Step]:
        """The open steps, without those on request that the player has not turned to."""
        return [step for step in self.open_steps if not step.on_request or self._has_turned_to(step)]

    def _has_turned_to(self, step: Step) -> bool:
        return step.id == self.draft.page or step.is_touched(self.build)

    def is_open(self, step: Step) -> bool:
        if step.id == self.draft.page:
            return step.has_questions(self.assessment.evaluation)
        return can_be_asked(step, self.assessment)

    def may_replace(self, step: Step) -> bool:
        """Whether a shortcut may answer a step afresh. In a draft it always may."""
        return True

    @property
    def caveat(self) -> str:
        """What limits the open page, beyond the game's rules."""
        return ""

    @cached_property
    def pages(self) -> list[str]:
        """The pages that Back and Next go through, once the game is chosen."""
        passed_over = steps_passed_over(self.steps_asked, self.assessment, self.draft.page)
        steps = self.steps_asked[: len(self.steps_asked) - len(passed_over)]
        return [*(step.id for step in steps), REVIEW_PAGE]

    @property
    def position(self) -> tuple[int, int, str]:
        """The open page's number, how many pages there are, and its title."""
        title = self.step.name if self.step else "Review"
        return self.pages.index(self.draft.page) + 1, len(self.pages), title

    @property
    def previous_page(self) -> str | None:
        index = self.pages.index(self.draft.page)
        if index > 0:
            return self.pages[index - 1]
        return GAME_PAGE if self.draft.may_change_game else None

    @property
    def later_pages(self) -> list[str]:
        return self.pages[self.pages.index(self.draft.page) + 1 :]

    @property
    def step(self) -> Step | None:
        """The step that the open page shows, if it shows one."""
        return self.game.steps_by_id.get(self.draft.page)

    @cached_property
    def scoring(self) -> Scoring:
        """The open page's scores. A control that asks for them on any other page is outdated."""
        for step in self.game.scored_steps:
            if step.id == self.draft.page:
                settled, closed = self.settled_in(step), self.closed_pools_of(step)
                return Scoring(self.game, step, self.build, self.character.progress, settled, closed)
        raise Refusal(OUTDATED)

    def settled_in(self, step: ScoredStep) -> frozenset[str]:
        """The step's entries that no move can change. A draft has none."""
        return frozenset()

    def closed_pools_of(self, step: ScoredStep) -> frozenset[str]:
        """The step's pools that have nothing more to give. A draft has none."""
        return frozenset()

    @cached_property
    def placing(self) -> Placing | None:
        """What the open page hands out: the numbers in hand, or else an array that binds its scores."""
        if hand := self.draft.hand:
            return Placing.of_numbers(self.scoring, hand.numbers, hand.scores)
        return Placing.of(self.scoring)

    @property
    def text_fields(self) -> Sequence[TextField]:
        """The texts that the open page asks for."""
        return self.step.asked(self.assessment.evaluation) if self.step else ()

    @cached_property
    def stat_in_hand(self) -> Stat:
        """The stat that the controls on a page of scores change."""
        if not self.scoring.stats:
            raise Refusal(OUTDATED)
        return self.scoring.stat(self.draft.focus) or self.scoring.stats[0]

    def stat_named(self, handle: str) -> Stat:
        """The open page's stat that a control names by `handle_of`."""
        for stat in self.scoring.stats:
            if handle_of(stat.id) == handle:
                return stat
        raise Refusal(OUTDATED)

    def own_key_named(self, handle: str) -> str:
        """The key of the own entry that a control names."""
        key = self.stat_named(handle).id
        if key not in self.scoring.evaluation.own:
            raise Refusal(OUTDATED)
        return key

    @property
    def is_blank(self) -> bool:
        return not any(step.is_touched(self.build) for step in self.game.steps)

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.game, self.final.evaluation.character)

    @cached_property
    def verdict(self) -> Verdict:
        """The rules' verdict. What a reopened character keeps from play must also fit the new build."""
        progress = self.character.progress
        played = Sheet(self.game, CharacterState(self.final.build, progress))
        clashes = []
        for key in {**progress.bought, **progress.adjusted}:
            if objection := self.sheet.objection(played, key):
                points = progress.adjusted.get(key)
                code = Code.CLASH_WITH_PURCHASE if points is None else Code.CLASH_WITH_ADJUSTMENT
                clashes.append(Problem.of(code, key, points=points, clash=objection))
        if self.draft.keeps_used_gear and progress.inventory.gear_received:
            for key, quantity in played.gear.unreturned(progress.inventory).items():
                item = Item(played.name_of(key), quantity)
                clashes.append(Problem.of(Code.GEAR_MUST_STAY, key, item=item.text))
        if not progress.spent:
            return self.final.verdict + Verdict(clashes)
        for problem in self.sheet.problems_added_by(played):
            if problem.code is Code.OVERDRAWN:  # only a warning if the build has no points to give up
                in_build = self.final.spending.balances.get(problem.key)
                clash = Problem.of(Code.CLASH_WITH_PURCHASE, problem.key, clash=problem)
                clashes.append(clash.as_warning(not (in_build and in_build.spent > 0)))
        return played.without_outdated_warnings(self.final.verdict) + Verdict(clashes)

    def token(self, page: str | None = None) -> int:
        """How a control names a page, by default the open one."""
        return token_of(self.game.id, page or self.draft.page)

    def page_named(self, token: int) -> str:
        """The page that a control names. It is refused if that page is gone."""
        for page in (*self.game.steps_by_id, REVIEW_PAGE, GAME_PAGE):
            if self.token(page) == token:
                return page
        raise Refusal(OUTDATED)

    def on_page_of(self, token: int) -> "Wizard":
        """On the page that a control came from."""
        if self.draft.page == GAME_PAGE:
            raise Refusal(OUTDATED)
        page = self.page_named(token)
        there = self.at(page)
        if there.draft.page != page:
            raise Refusal(OUTDATED)
        return there

    def at(self, page: str) -> Self:
        """On a page, or else on the nearest that can be opened. Numbers in hand do not leave their page."""
        page = self._nearest_open(page)
        if page == self.draft.page:
            return self
        return replace(self, draft=replace(self.draft, page=page, hand=None, number_in_hand=None))

    def _nearest_open(self, page: str) -> str:
        if page == REVIEW_PAGE or (page == GAME_PAGE and self.draft.may_change_game):
            return page
        place = self.game.plan.step_places.get(page, 0)
        for step in self.game.steps[place:]:
            if self.is_open(step):
                return step.id
        return REVIEW_PAGE

    def on_an_open_page(self) -> "Wizard":
        """Moved on, if the page is a step that has nothing to ask of this build."""
        if self.step is None or self.step.has_questions(self.assessment.evaluation):
            return self
        return self.at(self.draft.page)

    def holding(self, stat_id: str) -> "Wizard":
        """With another stat in hand."""
        if stat_id == self.draft.focus:
            return self
        return replace(self, draft=replace(self.draft, focus=stat_id))

    def holding_number(self, number: int) -> "Wizard":
        """With another of an array's numbers in hand."""
        return replace(self, draft=replace(self.draft, number_in_hand=number))

    def with_hand(self, hand: Hand | None) -> "Wizard":
        """With these numbers to place, or with none."""
        return replace(self, draft=replace(self.draft, hand=hand, number_in_hand=None))

    def with_placed(self, scores: Scores) -> "Wizard":
        """With some of the page's numbers given. Those in hand reach the build together, as one move."""
        hand = self.draft.hand
        if hand is None:
            return self.with_scores(scores)
        if scores:
            hand = Hand(hand.numbers, [*hand.given, {**hand.scores, **scores}][-UNDO_DEPTH:])
        wizard = self.with_hand(hand)
        if wizard.placing and wizard.placing.is_complete:
            return self.with_hand(None).with_scores(wizard.placing.scores)
        return wizard

    def keeping_form(self, handle: str, typed: Mapping[str, str]) -> "Wizard":
        """With what was typed for an own entry kept for the form, or with nothing kept."""
        form = RefusedForm(self.draft.page, handle, dict(typed)) if typed else None
        return replace(self, draft=replace(self.draft, refused_form=form))

    def with_scores(self, changes: Scores) -> "Wizard":
        """With some scores changed, and a way back."""
        return self.with_build(self.build.with_scores(changes))

    def with_build(self, build: Build) -> "Wizard":
        """With another build, and a way back."""
        if build == self.build:
            return self
        point = UndoPoint(self.draft.page, history.replaced_values(self.build, build))
        return self._changed(build, [*self.draft.history, point])

    def with_game(self, game: Game) -> "Wizard":
        """On the first page of a game. Another game starts afresh, with a way back to what was built."""
        if game.id == self.game.id:
            return self.at(self.pages[0])
        fresh = self.restarted(game)
        if self.is_blank and not self.draft.history:
            return fresh
        point = UndoPoint(self.pages[0], history.replaced_values(self.build, fresh.build), self.game.id)
        points = [*self.draft.history, point][-UNDO_DEPTH:]
        return replace(
            fresh,
            draft=replace(fresh.draft, history=points),
            aside=f"This is a new build. Undo brings back the one in {self.game.name}.",
        )

    def undone(self, game: Game) -> "Wizard":
        """Without the last move, which was made in this game."""
        *earlier, point = self.draft.history
        # The rules may have changed since the move.
        build = carried_over(game, history.restored(self.build, point.replaced))
        wizard = self._changed(build, earlier)
        if point.game_id is not None:
            wizard = replace(wizard, game=game, before=None, aside=f"Your build in {game.name} is back.")
        return wizard.at(point.page)

    def restarted(self, game: Game) -> "Wizard":
        """A blank build in this game, with no way back."""
        draft = Draft(game.steps[0].id, self.draft.may_change_game, gm_note=self.draft.gm_note)
        draft = replace(draft, keeps_used_gear=self.draft.keeps_used_gear and game == self.game)
        return Wizard(self.character, game, Build(npc=self.build.npc), draft).on_an_open_page()

    def refused(self, *reasons: str) -> Self:
        return replace(self, alerts=reasons)

    def _changed(self, build: Build, points: list[UndoPoint]) -> "Wizard":
        typed = {page: text for page, text in self.draft.typed.items() if not text.accepted}
        draft = replace(self.draft, history=points[-UNDO_DEPTH:], typed=typed, hand=None, number_in_hand=None)
        return replace(self, build=build, before=self.build, draft=draft)


def token_of(game_id: str, page: str) -> int:
    """How a control names a page. An id is too long for a custom id."""
    return zlib.crc32(f"{game_id}/{page}".encode())


def handle_of(key: str) -> str:
    """How a control names a score. The key of an own entry holds a player's words, which no custom id can."""
    if step_of_own_key(key) is None:
        return key
    return f"/{fingerprint(key)}"
