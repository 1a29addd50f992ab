"""Which steps an update opens, and how far. It must never be a way to rebuild what is still legal."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from core_rules.character.build import Build
from core_rules.character.decided import Decided
from core_rules.character.state import CharacterState
from core_rules.creation.answers import changed_steps
from core_rules.creation.carry_over import carried_over, with_starts_kept
from core_rules.creation.decisions import open_decisions, steps_on_request
from core_rules.creation.judging import Assessment, assess
from core_rules.engine.game import Game
from core_rules.engine.problems import Code
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.updates.answers import added, taken_back, with_answers_from
from core_rules.updates.listed_entries import with_picks_now_listed

# Adding to a step mends these, so they are no reason to let its answers be changed.
_INCOMPLETE = (Code.UNSPENT, Code.TEXT_MISSING)
# Mending a step can break one that reads it, and so on. Each link of that chain judges the whole build.
_LONGEST_CHAIN = 4


@dataclass(frozen=True)
class Openings:
    """The ids of the steps that an update opens."""

    free: frozenset[str]
    """New, skipped or no longer legal: any answer can be given."""
    add_only: frozenset[str]
    """Still legal, but with new stats, fields or points: what it holds stays."""

    def __contains__(self, step_id: str) -> bool:
        return step_id in self.free or step_id in self.add_only


@dataclass(frozen=True)
class UpdateScope:
    """A character as it was made, and the version of its game that it is moving to."""

    made: Assessment
    game: Game

    @cached_property
    def start(self) -> Build:
        """The character's build under the new version, before the player has changed anything."""
        return with_picks_now_listed(self.game, CharacterState(self._carried, self.made.progress)).build

    @property
    def _carried(self) -> Build:
        build, evaluation = self.made.build, self.made.evaluation
        if self.made.game == self.game:
            return build
        for step in self.made.game.steps:
            # A skipped step may hold starting scores, which the new version could mistake for answers.
            if not evaluation.in_use(step.id) and not step.is_touched(build):
                build = step.cleared(build)
        in_use = [step for step in self.made.game.scored_steps if evaluation.in_use(step.id)]
        build = with_starts_kept(self.game, in_use, build)
        return carried_over(self.game, build)

    def openings(self, build: Build) -> Openings:
        """What is open while the player's answers are those of this build."""
        for earlier, openings in self._openings_found:
            if earlier == build:
                return openings
        openings = self._openings(build)
        self._openings_found.append((build, openings))
        return openings

    @cached_property
    def _openings_found(self) -> list[tuple[Build, Openings]]:
        """One move asks many times about the same two or three builds."""
        return []

    def _openings(self, build: Build) -> Openings:
        free = self._unanswered | self._broken(build)
        # What is added to a step on request, such as one more level of a class, makes room in others.
        requested = {
            step.id for step in self.game.steps if step.on_request and not self.taken_back(step, build)
        }
        answered = self._judged(self._with_answers(build, free | requested))
        add_only = self._with_room_at_start | self._with_room(answered)
        for step in self.game.steps:
            if step.id in free or not answered.evaluation.applies(step.id):
                add_only.discard(step.id)
            elif self._has_grown(step):
                add_only.add(step.id)
        return Openings(frozenset(free), frozenset(add_only))

    def confined(self, build: Build) -> Build:
        """The build with every step put back that it changes further than an update may."""
        openings = self.openings(build)
        kept = set(openings.free)
        for step_id in openings.add_only:
            if not self.taken_back(self.game.steps_by_id[step_id], build):
                kept.add(step_id)
        return self._with_answers(build, kept)

    def taken_back(self, step: Step, build: Build) -> list[str]:
        """The names of what the character had in a step, and this build lowers, removes or rewrites."""
        before = self.at_start.evaluation
        if not (keys := taken_back(step, before, build)):
            return []
        names = self.game.names | self.game.text_names | {key: own.name for key, own in before.own.items()}
        old_keys = self.made.game.step_of.keys() | self.start.texts.keys() | before.own.keys() | {step.id}
        return [names.get(key, step.name) for key in keys if key in old_keys]

    def closed_by(self, build: Build) -> list[str]:
        """The names of the answered steps that would no longer apply with this build."""
        before, after = self.at_start, self._judged(build).evaluation
        answered = [step for step in before.steps_in_use if step.is_touched(self.start)]
        return [step.name for step in answered if not after.applies(step.id)]

    def decided(self, build: Build) -> Decided | None:
        """What the player added. Mending an answered step is part of the new rules, and is left out."""
        free, steps = self.openings(build).free, self.game.steps
        unmended = [step for step in steps if step.id not in free or not step.is_touched(self.start)]
        return added(unmended, self.start, build)

    def with_dormant_answers(self, final: Assessment) -> Build:
        """A finished update's build. What was decided at a level that is lost for now waits for it."""
        build = final.build
        for step in self.game.steps:
            if not self.made.evaluation.applies(step.id) and not final.evaluation.applies(step.id):
                build = with_answers_from(self.start, step, build)
        return build

    @cached_property
    def at_start(self) -> Assessment:
        return self._judged(self.start)

    @cached_property
    def _unanswered(self) -> set[str]:
        """The steps that are new, were skipped, or did not apply at creation."""
        old = self.made.game.steps_by_id
        unused = [step for step in self.game.steps if self.made.is_unanswered(old.get(step.id, step))]
        return {step.id for step in unused if not step.is_touched(self.start)}

    def _broken(self, build: Build) -> set[str]:
        """The steps that the new rules break, and those that mending them breaks in turn.

        An answer that the player was free not to give is left out, so that it cannot open an old step.
        """
        broken: set[str] = set()
        assessment = self.at_start
        for _ in range(_LONGEST_CHAIN):
            found = _steps_to_mend(assessment) - broken
            if not found:
                break
            broken |= found
            assessment = self._judged(self._with_answers(build, broken))
        return broken

    def _has_grown(self, step: Step) -> bool:
        """Whether a step asks for a stat, an entry or a text that the old version did not have."""
        old = self.made.game
        if old == self.game:
            return False
        has_new_stat = any(stat.id not in old.step_of for stat in step.all_stats)
        return has_new_stat or any(field.id not in old.text_names for field in step.fields_had(self.start))

    @cached_property
    def _with_room_at_start(self) -> set[str]:
        return self._with_room(self.at_start)

    def _with_room(self, assessment: Assessment) -> set[str]:
        """The steps with an open decision, or with points that the character did not have before."""
        step_ids = {decision.step.id for decision in open_decisions(assessment)}
        step_ids.update(step.id for step in steps_on_request(assessment))
        old_balances = self.made.spending.balances
        for step in self.game.steps:
            for balance in assessment.balances_of(step):
                old = old_balances.get(balance.pool.id)
                can_write_in = isinstance(step, StatStep) and step.own and assessment.is_exhausted(balance)
                if can_write_in or balance.left > (max(old.left, 0) if old else 0):
                    step_ids.add(step.id)
        return step_ids

    def _judged(self, build: Build) -> Assessment:
        """The assessment of a build, without its answers to steps that do not apply."""
        return assess(self.game, assess(self.game, build, self.made.progress).pruned, self.made.progress)

    def _with_answers(self, source: Build, step_ids: Collection[str]) -> Build:
        build = self.start
        for step in changed_steps(self.game, build, source):
            if step.id in step_ids:
                build = with_answers_from(source, step, build)
        return build


def _steps_to_mend(assessment: Assessment) -> set[str]:
    step_ids = set()
    for problem in assessment.verdict.findings:
        if problem.is_warning or problem.code in _INCOMPLETE:
            continue
        step_ids.add(problem.step_id)
        if problem.code is not Code.OVER_BUDGET:
            continue
        # The points can come out of any step that draws on the pool.
        for step in assessment.steps_in_use:
            if problem.key in assessment.game.plan.with_overflow(step.pool_ids):
                step_ids.add(step.id)
    return step_ids - {""}
