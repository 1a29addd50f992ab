"""The wizard on a finished character's update.

An update stores only the answers that it changes. So the character stays as it is, and playable, and whatever
happens to it meanwhile is there when the update is next loaded.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.application.request import Request
from bot.records.draft_record import REVIEW_PAGE, Draft, OpenUpdate
from bot.records.stored import Character, fingerprint
from bot.storage.queries import characters, refunds
from bot.usecases.characters.rolled import SeenRoll
from bot.usecases.wizard import history
from bot.usecases.wizard.state import Wizard
from bot.usecases.xp import creation_xp
from core_rules.character.build import Build
from core_rules.character.ledger import LedgerEntry
from core_rules.creation.answers import changed_steps
from core_rules.creation.carry_over import carried_over
from core_rules.creation.decisions import came_with_a_level, pools_spent_before_levels
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.errors import Refusal
from core_rules.play import knockouts
from core_rules.play.effects import gear_warnings
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import listed
from core_rules.updates import further
from core_rules.updates.outcome import Credit, UpdateOutcome
from core_rules.updates.scope import Openings, UpdateScope
from core_rules.wording.problems import Verdict


@dataclass(frozen=True, kw_only=True)
class UpdateWizard(Wizard):
    """A wizard that shows only the steps which the update opens, and lets no move change another."""

    played: Sheet
    """The character as it stands."""
    scope: UpdateScope
    standing: Sequence[LedgerEntry]
    credit: Credit
    rolled: Sequence[SeenRoll] = ()
    """Only for a GM's review."""

    @cached_property
    def openings(self) -> Openings:
        return self.scope.openings(self.build)

    def is_open(self, step: Step) -> bool:
        return step.id in self.openings and not self._is_beside_the_level(step) and super().is_open(step)

    def _is_beside_the_level(self, step: Step) -> bool:
        """Whether Level up leaves a step to /character update: no level opened it, and it is legal."""
        if not self.draft.levelling or step in self._changed_steps:
            return False
        if came_with_a_level(step, self.scope.at_start) or came_with_a_level(step, self.final):
            return False
        if step.on_request and step in self._level_requests:
            return False
        return self.final.verdict_of(step).legal

    @cached_property
    def _changed_steps(self) -> list[Step]:
        return changed_steps(self.game, self.scope.start, self.build)

    @cached_property
    def _level_requests(self) -> list[Step]:
        return further.level_requests(self.played)

    def may_replace(self, step: Step) -> bool:
        return step.id in self.openings.free

    def settled_in(self, step: ScoredStep) -> frozenset[str]:
        if step.id not in self.openings.add_only:
            return frozenset()
        had = [key for key, score in self.scope.start.scores.items() if score and key in step.names]
        return frozenset(key for key in had if not step.has_levels(key))

    def closed_pools_of(self, step: ScoredStep) -> frozenset[str]:
        if not self.draft.levelling or len(step.pool_ids) < 2:
            return frozenset()
        return pools_spent_before_levels(step, self.scope.at_start)

    @property
    def caveat(self) -> str:
        sentences = []
        if self.step and (new := self._new_in(self.step)):
            sentences.append(f"New here: {listed(new, most=5)}.")
        if self.draft.page in self.openings.add_only and not self.draft.levelling:
            sentences.append(f"An update can only add to what {self.character.name} has here.")
        if self.step and self._has_changed_in_play(self.step):
            sentences.append("This page leaves out what was gained and spent in play, which stays.")
        return " ".join(sentences)

    def _new_in(self, step: Step) -> list[str]:
        """The stats that the rules have added to a step since the character went through it."""
        was = self.played.made_under.steps_by_id.get(step.id)
        if not (isinstance(step, StatStep) and isinstance(was, StatStep)):
            return []
        return [stat.name for key, stat in step.stat_of.items() if key not in was.stat_of]

    def _has_changed_in_play(self, step: Step) -> bool:
        for total in self.standing:
            if total.pool in step.pool_ids or self.game.step_for(str(total.stat)) is step:
                return True
        return False

    @cached_property
    def pages(self) -> list[str]:
        """Optional steps are what an update is for, so Next passes over none but those on request."""
        return [*(step.id for step in self.steps_asked), REVIEW_PAGE]

    @cached_property
    def outcome(self) -> UpdateOutcome:
        return UpdateOutcome(self.played.with_gear_settled(), self.final, self.standing, self.credit)

    @cached_property
    def sheet(self) -> Sheet:
        return self.outcome.sheet

    @property
    def build_to_store(self) -> Build:
        return self.scope.with_dormant_answers(self.final)

    @cached_property
    def verdict(self) -> Verdict:
        forced = replace(self.outcome, creation=self.scope.at_start)
        return self.outcome.verdict(forced) + self.side_effects

    @property
    def side_effects(self) -> Verdict:
        """Warnings about counters and belongings, which the list of changes leaves out."""
        emptied = [knockouts.warning(self.character.name, counter) for counter in self.outcome.emptied]
        return Verdict([*emptied, *gear_warnings(self.played, self.sheet)])

    @property
    def record(self) -> OpenUpdate:
        return OpenUpdate(self.game.digest, history.replaced_values(self.build, self.scope.start), self.draft)

    @property
    def is_as_stored(self) -> bool:
        """Whether neither the rules nor the answers have changed since the update was last saved."""
        stored, record = self.character.open_update, self.record
        return stored is not None and (stored.digest, stored.answers) == (record.digest, record.answers)

    @property
    def stamp(self) -> str:
        """Changes with what a GM is asked to approve. Play does not change it, unless it changes a refund."""
        answers = {name: sorted(values.items()) for name, values in self.record.answers.items()}
        undone = [(total.stat, total.points) for total in self.outcome.reversed]
        return fingerprint(self.character.game_digest, self.game.digest, answers, undone)

    def with_build(self, build: Build) -> Wizard:
        """A change to a step that is closed, as by a shortcut that fills several, is left out."""
        step = self.step
        if step and step.id in self.openings.add_only and (names := self.scope.taken_back(step, build)):
            raise Refusal(f"An update can only add to {step.name}, so it keeps {listed(names, most=3)}.")
        build = self.scope.confined(build)
        if step and step.on_request and (names := self.scope.closed_by(build)):
            raise Refusal(f"That would take back {listed(names, most=3)}, which is already decided.")
        return super().with_build(build)

    def restarted(self, game: Game) -> Wizard:
        return replace(self, build=self.scope.start)


def of(request: Request, character: Character) -> UpdateWizard:
    """The character's update under the server's current rules, begun afresh if it has none."""
    played = request.sheet(character)
    game, scope = played.current, UpdateScope(played.creation, played.current)
    stored = character.open_update or OpenUpdate(game.digest, {}, Draft(REVIEW_PAGE))
    if stored.digest == request.games.source_key(game.id):  # how a migration names the current rules
        stored = replace(stored, digest=game.digest)
        character = replace(character, open_update=stored)
    build = scope.confined(carried_over(game, history.restored(scope.start, stored.answers)))
    standing = []
    if character.progress.bought or character.progress.adjusted:
        standing = refunds.standing_totals(request.store, character.id)
    credit = creation_xp.credit_of(request, character)
    wizard = UpdateWizard(
        character, game, build, stored.draft, played=played, scope=scope, standing=standing, credit=credit
    )
    if stored.digest != game.digest:
        wizard = replace(wizard, aside="The rules have changed again. Your answers are kept where they fit.")
    return wizard.at(wizard.draft.page)


def save(request: Request, wizard: UpdateWizard) -> UpdateWizard:
    """Store the update. One that waits for a GM is withdrawn if it is no longer what was sent."""
    waits = wizard.character.update_waits
    if waits and not wizard.is_as_stored:
        waits = False
        withdrawn = "This update no longer waits for a GM. Finish sends it again."
        wizard = replace(wizard, aside=f"{wizard.aside} {withdrawn}".strip())
    saved = characters.update(request.store, wizard.character, open_update=wizard.record, update_waits=waits)
    return replace(wizard, character=saved)
