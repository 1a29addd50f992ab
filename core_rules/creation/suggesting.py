"""Answering what is still open in a build as its game suggests, and saying why.

What the game suggests comes first. Whatever that leaves open is then filled in some legal way. The same build
always gets the same answers, but for what goes by dice.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from core_rules import limits
from core_rules.character.build import Build, OwnEntry
from core_rules.character.ledger import Progress
from core_rules.creation.answers import changed_steps
from core_rules.creation.judging import Assessment, assess
from core_rules.creation.random_builds import WORK_OF_A_NUMBER, NoneFound, PartlyDone, random_build, topped_up
from core_rules.creation.rolling import Roller
from core_rules.creation.suggested_scores import Setter
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.numbers import option_key
from core_rules.engine.preferences import Wanted
from core_rules.engine.premade import chosen_options, premade_start
from core_rules.engine.problems import Code
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step

NO_ADVICE = "The game has no advice for this, so here is one legal way."
WRITTEN_IN = "What was written in for you is only an idea: put it in your own words if you like."

# An answer can open an earlier step, or add to its pools.
_ROUNDS = 3
_WORK = 4 * limits.SEARCH_WORK


class Reason(NamedTuple):
    step: Step
    why: str


class Suggested(NamedTuple):
    build: Build
    reasons: list[Reason]
    """In the order of the steps."""


def suggested(
    game: Game,
    build: Build,
    steps: Sequence[Step],
    roller: Roller,
    progress: Progress | None = None,
    settled: Build | None = None,
) -> Suggested:
    """The build with more answers in these steps. An optional one is begun only if the game suggests so.

    A score that the player has set is raised only if the points can go nowhere else. Those that were
    `settled` earlier, as before a level, do not count as set. No text is ever written.
    """
    # An NPC has no budgets to say when to stop, so it gets what a player's character would.
    adviser = _Adviser(Assessment(game, replace(build, npc=False), progress or Progress()), roller)
    adviser.keep(settled or Build())
    adviser.answer([step for step in steps if step.kind != "text"])
    result = adviser.found.build
    if build.npc:
        result = replace(result, npc=True, rolls=build.rolls)
    places = game.plan.step_places
    return Suggested(result, sorted(dict.fromkeys(adviser.reasons), key=lambda each: places[each.step.id]))


class _Adviser:
    def __init__(self, start: Assessment, roller: Roller) -> None:
        self.game, self.start, self.found, self.roller = start.game, start, start, roller
        self.reasons: list[Reason] = []
        self.kept: set[str] = set()
        self.step_ids: set[str] = set()
        self.work_left = _WORK

    def keep(self, settled: Build) -> None:
        """Note which stats the player has set. To take more of an entry overwrites nothing."""
        for key, score in self.start.build.scores.items():
            step = self.game.step_of.get(key)
            if step and step.kind != "list" and score != settled.scores.get(key, step.starts[key]):
                self.kept.add(step.stat_of[key].id)

    def answer(self, steps: Sequence[Step]) -> None:
        self.step_ids = {step.id for step in steps}
        for place, step in enumerate(steps):
            if not self._waits_for_one_of(steps[place + 1 :], step):
                self._follow_suggestions(step, self.kept)
        for _ in range(_ROUNDS):
            before = self.found
            for step in self._unfinished(steps):
                self._follow_suggestions(step, self.kept)
            if self.found is before:
                break
        for _ in range(_ROUNDS):
            before = self.found
            self._fill_untouched(steps)
            for step in self._unfinished(steps):
                self._follow_suggestions(step, self.kept)
                self._fill_touched(step)
            if self.found is before:
                break
        if any(step in steps for step in self._at_fault()):
            self._start_afresh([step for step in steps if self._may_search_afresh(step)])

    # What the game suggests.

    def _waits_for_one_of(self, later: Sequence[Step], step: Step) -> bool:
        """Whether a later step may unlock an entry that is suggested, which should then keep its turn."""
        evaluation, later_ids = self.found.evaluation, {each.id for each in later}
        if step.kind != "list" or not evaluation.in_use(step.id) or not self._unfinished([step]):
            return False
        for _, wanted in self._advice(step):
            for each in wanted:
                for requirement in evaluation.number(each.key).requires:
                    is_met = evaluation.holds(requirement.formula, each.key)
                    if not is_met and self.game.plan.last_step_read(requirement.formula) in later_ids:
                        return True
        return False

    def _follow_suggestions(self, step: Step, kept: Collection[str]) -> None:
        if self.work_left <= 0 or not self.found.evaluation.applies(step.id):
            return
        if step.goes_by_dice(self.found.build) and step.roll_problem(self._opened(step).evaluation):
            if step.optional and not self.game.preferences_for(step):
                return
            rolled = self.roller.rolled(step, self._opened(step).evaluation)
            self._accept(self._judged(rolled), step, "The dice decide this.")
        if isinstance(step, ChoiceStep):
            self._choose(step)
        elif isinstance(step, StatStep) and step.open_arrays(self._opened(step).evaluation):
            self._place(step)
        elif isinstance(step, ScoredStep) and not step.goes_by_dice(self.found.build):
            for why, wanted in self._advice(step):
                self._take(step, wanted, kept, why)
            self._write_in(step)

    def _advice(self, step: Step) -> Iterator[tuple[str, list[Wanted]]]:
        """Each `when` is asked as its turn comes. A chosen option's pre-made scores go first."""
        for option in chosen_options(self.game, self.found.build):
            if isinstance(step, ScoredStep) and not step.names.keys().isdisjoint(option.scores):
                made = premade_start(self.game, option, self.found.build, self.found.evaluation)
                if made is not None:
                    yield f"These are the pre-made scores of {option.name}.", self._as_wanted(step, made)
        for preference in self.game.preferences_for(step):
            if preference.wanted and self._holds(preference.suggestion.when):
                yield preference.suggestion.why, preference.wanted

    def _as_wanted(self, step: ScoredStep, made: Build) -> list[Wanted]:
        evaluation, wanted = self._opened(step).evaluation, []
        for stat in step.all_stats:
            keys = [key for key in step.keys_of(stat.id) if key in made.scores]
            if shown := tuple(made.scores[key] + evaluation.given(key) for key in keys):
                wanted.append(Wanted(stat.id, shown))
        return sorted(wanted, key=lambda each: each.score, reverse=True)

    def _choose(self, step: ChoiceStep) -> None:
        if step.is_touched(self.found.build):
            return
        options = {option_key(step.id, option.id): option for option in step.allowed_options}
        advice = list(self._advice(step))
        if not step.optional:
            advice.append((NO_ADVICE, [Wanted(key) for key, each in options.items() if not each.written_in]))
        for why, wanted in advice:
            for option in filter(None, (options.get(each.key) for each in wanted)):
                if not step.unmet_by(option, self.found.evaluation):
                    self._accept(self._judged(self.found.build.with_choice(step.id, option.id)), step, why)
                    return

    def _place(self, step: StatStep) -> None:
        advice = list(self._advice(step))
        if advice or step.is_touched(self.found.build):
            setter = Setter(step, self._opened(step), ())
            setter.place([each.key for _, wanted in advice for each in wanted])
            if setter.has_changed:
                self._accept(self._judged(setter.build), step, advice[0][0] if advice else NO_ADVICE)

    def _take(self, step: ScoredStep, wanted: list[Wanted], kept: Collection[str], why: str) -> None:
        """Judging takes long, so as many as can be are judged together."""
        setter = Setter(step, self._opened(step), kept)
        taken: list[Wanted] = []
        for each in wanted:
            if self.work_left <= 0:
                return
            if setter.has_changed and setter.is_locked(each):  # what was just taken may unlock it
                self._judge_together(step, setter, taken, why)
                setter, taken = Setter(step, self._opened(step), kept), []
            before = dict(setter.dealer.scores)
            setter.take(each)
            self._charge(setter.evaluation)
            if setter.dealer.scores != before:
                taken.append(each)
        self._judge_together(step, setter, taken, why)

    def _judge_together(self, step: ScoredStep, setter: Setter, taken: list[Wanted], why: str) -> None:
        if taken and not self._accept_if_sound(setter.build, step, why) and len(taken) > 1:
            for each in taken:
                self._take(step, [each], setter.kept, why)

    def _write_in(self, step: ScoredStep) -> None:
        if not isinstance(step, StatStep) or step.own is None:
            return
        for preference in self.game.preferences_for(step):
            suggestion = preference.suggestion
            if suggestion.write_in and self.work_left > 0 and self._holds(suggestion.when):
                entry = OwnEntry(suggestion.name, suggestion.why)
                if not step.new_entry_problems(entry, self._opened(step).evaluation):
                    build = self.found.build.with_own(step.id, entry)
                    self._accept_if_sound(build, step, WRITTEN_IN)

    # What it leaves open.

    def _unfinished(self, steps: Sequence[Step]) -> list[Step]:
        """Those that have a problem or points to spend. An optional one that was not begun has neither."""
        found, unfinished = self.found, []
        may_be_left = self.game.pools_best_left_for_the_shop | self._pools_left_for_later()
        for step in steps:
            unspent = found.unspent_for(step) if found.evaluation.in_use(step.id) else []
            has_points = any(balance.pool.id not in may_be_left for balance in unspent)
            if has_points or found.is_incomplete(step) or not found.verdict_of(step).legal:
                unfinished.append(step)
        return unfinished

    def _pools_left_for_later(self) -> set[str]:
        """Those with points that a later step, which is not being answered now, can also spend."""
        findings = self.found.verdict.findings
        return {
            each.key for each in findings if each.code is Code.UNSPENT and each.step_id not in self.step_ids
        }

    def _at_fault(self) -> list[Step]:
        return [step for step in self.game.steps if not self.found.verdict_of(step).legal]

    def _fill_untouched(self, steps: Sequence[Step]) -> None:
        """Random's search shares out pools among steps and meets requirements, but may leave warnings."""
        found = self.found
        untouched = [step for step in steps if not step.is_touched(found.build)]
        idle = [step for step in untouched if found.evaluation.in_use(step.id) and self._is_idle(step)]
        unfinished = self._unfinished(untouched)
        if idle or any(not found.verdict_of(step).legal for step in unfinished):
            self._search([step for step in untouched if step in idle or step in unfinished])

    def _is_idle(self, step: Step) -> bool:
        """Points may be left for XP or for a later step, but to spend none is no answer."""
        later = self._pools_left_for_later() - self.game.pools_best_left_for_the_shop
        for balance in self.found.balances_of(step):
            if (balance.xp and not balance.spent) or balance.pool.id in later:
                return True
        return False

    def _fill_touched(self, step: Step) -> None:
        if not isinstance(step, ScoredStep) or step.goes_by_dice(self.found.build):
            return
        if isinstance(step, StatStep) and step.arrays:
            return
        before = self.found
        for kept in (self.kept, ()):
            if self.work_left <= 0 or not self._unfinished([step]):
                return
            if not kept:
                self._follow_suggestions(step, kept)
            setter = Setter(step, self._opened(step), kept)
            setter.save(self._pools_left_for_later())
            setter.spend_the_rest([each.key for _, wanted in self._advice(step) for each in wanted])
            if setter.has_changed:
                self._accept_if_sound(setter.build, step, NO_ADVICE)
        if not self.found.verdict_of(step).legal:
            other_way = self._judged(topped_up(step, before, Random(0)))
            if other_way.verdict_of(step).legal:
                self._accept(other_way, step, NO_ADVICE)

    def _may_search_afresh(self, step: Step) -> bool:
        is_begun = step.is_touched(self.found.build) or not self.found.verdict_of(step).legal
        return not step.is_touched(self.start.build) and (is_begun or not step.optional)

    def _start_afresh(self, steps: Sequence[Step]) -> None:
        """The suggestions are given up only if that mends something. The fault may be the player's own."""
        found, reasons, faults = self.found, list(self.reasons), len(self._at_fault())
        self._search(steps)
        if len(self._at_fault()) >= faults:
            self.found, self.reasons = found, reasons

    def _search(self, steps: Sequence[Step]) -> None:
        if not steps or self.work_left <= 0:
            return
        work, before = min(self.work_left, limits.SEARCH_WORK), self.found.build
        self.work_left -= work
        with suppress(NoneFound, PartlyDone):
            build = random_build(self.game, Random(0), before, steps, self.start.progress, work, self.roller)
            changed = changed_steps(self.game, before, build)
            self.reasons = [each for each in self.reasons if each.step not in changed]
            self.reasons += [Reason(step, NO_ADVICE) for step in changed if step.is_touched(build)]
            self.found = self._judged(build)

    # Judging.

    def _holds(self, formula: str | None) -> bool:
        holds = self.found.evaluation.holds(formula)
        self._charge(self.found.evaluation)
        return holds and self.work_left > 0

    def _opened(self, step: Step) -> Assessment:
        """The build as the step's own page sees it."""
        if step.optional and step.is_skipped(self.found.build):
            return assess(self.game, self.found.build, self.found.progress, step)
        return self.found

    def _judged(self, build: Build) -> Assessment:
        found = Assessment(self.game, build, self.start.progress)
        self.work_left -= WORK_OF_A_NUMBER * len(found.evaluation.held)
        self._charge(found.evaluation)
        return found

    def _charge(self, evaluation: Evaluation) -> None:
        self.work_left -= evaluation.work
        evaluation.work = 0

    def _accept(self, found: Assessment, step: Step, why: str) -> None:
        self.found = found
        self.reasons.append(Reason(step, why))

    def _accept_if_sound(self, build: Build, step: Step, why: str) -> bool:
        """Take the build unless it has a new problem that further answers would not mend."""
        before, after = self._opened(step), self._judged(build)
        faults = {(each.code, each.key) for each in after.verdict.findings if not each.is_open_decision}
        if faults and faults - {(each.code, each.key) for each in before.verdict.findings}:
            return False
        self._accept(after, step, why)
        return True
