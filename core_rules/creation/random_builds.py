"""Making a legal build at random, within a bounded amount of work.

The search answers every step, and then mends one problem at a time. It keeps a change that leaves the
problems no larger in all. A problem weighs more each time that it resists, until mending it is worth causing
others, which is how the search gets out of a dead end.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import log2
from random import Random
from typing import NamedTuple

from core_rules import limits
from core_rules.character.build import Build, Scores
from core_rules.character.ledger import Progress
from core_rules.creation.judging import Assessment
from core_rules.creation.random_moves import answered, rescored, size_of, suspect, with_stand_in
from core_rules.creation.random_scores import Dealer
from core_rules.creation.rolling import Roller
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.numbers import Role, step_key
from core_rules.engine.problems import Code, Problem
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.errors import Refusal
from core_rules.wording.problems import worded

CLICK_WORK = 2 * limits.SEARCH_WORK
"""What a search inside a click may do."""

# Tries at mending that get no nearer, before the search starts again.
_PATIENCE = 150
# One click may top up many steps.
_TOP_UP_WORK = CLICK_WORK // 10
# What a try takes even in the smallest game.
_WORK_OF_A_TRY = 1_500
# What evaluating a build takes beside its formulas, for each number that it has. Each step is one.
WORK_OF_A_NUMBER = 30


class NoneFound(Refusal):
    """`problems` are those of the nearest that the search came to a legal build."""

    def __init__(self, problems: list[str]) -> None:
        advice = "Try again, or set it by hand."
        super().__init__(f"Random could not find a legal build. {advice} In the way: {problems[0]}")
        self.problems = problems


class PartlyDone(Refusal):
    """The game is so large that the work allowed was enough for only some steps. `build` answers those."""

    def __init__(self, build: Build, problems: list[str]) -> None:
        super().__init__("This game is too large for Random to do at once.")
        self.build, self.problems = build, problems


def random_build(
    game: Game,
    rng: Random,
    build: Build | None = None,
    steps: Sequence[Step] = (),
    progress: Progress | None = None,
    work: int = CLICK_WORK,
    roller: Roller | None = None,
) -> Build:
    """The build with these steps, or all, answered afresh and legally. Refuses if it finds no way.

    The player's own entries stay, unless the first attempt finds no legal build that has them.
    A step that goes by dice gets the `roller`'s. Without one, as for a sample, each try rolls afresh.
    """
    steps = steps or game.steps
    steps = [step for step in steps if not step.on_request] or steps
    cleared = build = build or Build()
    for step in steps:
        cleared = step.cleared(cleared)
    search = _Search(Assessment(game, cleared, progress or Progress()), steps, {}, rng, work)
    search.roller, search.by_dice = roller, {step.id for step in steps if step.goes_by_dice(build)}
    nearest = search.attempt(replace(cleared, own=build.own))
    while nearest.problems and search.work_left > 0:
        nearest = min(nearest, search.attempt(cleared), key=lambda each: each.size(Counter()))
    if not nearest.problems:
        return nearest.found.build
    problems = [worded(problem) for problem, _ in nearest.problems]
    if search.attempts == 1 and nearest.steps_at_fault < search.judged(build).steps_at_fault:
        raise PartlyDone(nearest.found.build, problems)
    raise NoneFound(problems)


def topped_up(step: Step, before: Assessment, rng: Random) -> Build:
    """The build with what the step's pools still hold spent at random, if that causes no new problem."""
    if not isinstance(step, ScoredStep) or (isinstance(step, StatStep) and step.arrays):
        return before.build
    if step.goes_by_dice(before.build):
        return before.build
    least = {key: before.evaluation.chosen[key] for key in step.names}
    search = _Search(before, [step], least, rng, _TOP_UP_WORK)
    after = search.attempt(before.build).found
    known = {_name(problem) for problem in before.verdict.blocking}
    is_worse = any(_name(each) not in known for each in after.verdict_of(step).blocking)
    return before.build if is_worse else after.build


def _name(problem: Problem) -> tuple[Code, str]:
    return problem.code, problem.key or problem.step_id


class _Try(NamedTuple):
    found: Assessment
    problems: list[tuple[Problem, int]]
    """Each with how far it is from being mended."""

    @property
    def steps_at_fault(self) -> int:
        return len({problem.step_id for problem, _ in self.problems})

    def size(self, resisted: Counter[tuple[Code, str]]) -> float:
        # By the logarithm, so that a pool of 50,000 coins does not drown out everything else.
        return sum((2 + resisted[_name(problem)]) * log2(1 + size) for problem, size in self.problems)


class _Search:
    def __init__(
        self, start: Assessment, steps: Sequence[Step], least: Scores, rng: Random, work: int
    ) -> None:
        """`least` has the scores that may only be raised."""
        self.start, self.least, self.rng, self.work_left = start, least, rng, work
        self.steps = {step.id: step for step in steps}
        self.attempts = 0
        self.latest = start
        self.roller: Roller | None = None
        self.by_dice: set[str] = set()
        # A shared pool is judged in its last step, but no earlier step may overspend it.
        self.pool_ids = {b.pool.id for step in steps for b in start.balances_of(step) if b.left >= 0}

    def attempt(self, build: Build) -> _Try:
        """The nearest to a legal build that comes of answering each step once, and mending."""
        self.attempts += 1
        self.own = build.own
        for step in self.steps.values():
            if self.work_left > 0:
                build = self._answered(step, build)
        now = nearest = self.judged(build)
        resisted: Counter[tuple[Code, str]] = Counter()
        patience = _PATIENCE
        while now.problems and patience and self.work_left > 0:
            problem, _ = self.rng.choice(now.problems)
            now.found.evaluation.work = 0
            build = self._mended(problem, now)
            self.work_left -= now.found.evaluation.work + _WORK_OF_A_TRY
            patience -= 1
            if build == now.found.build:
                continue
            after = self.judged(build)
            if after.size(resisted) >= now.size(resisted):
                resisted[_name(problem)] += 1
            if after.size(resisted) <= now.size(resisted):
                now = after
            if after.size(Counter()) < nearest.size(Counter()):
                nearest, patience = after, _PATIENCE
        return nearest

    def _answered(self, step: Step, build: Build) -> Build:
        # Steps that do not apply change nothing, so one assessment passes over a run of them.
        before, applies = self.latest, self.latest.evaluation.applies
        if before.build != build or applies(before.opening) or applies(step.id):
            before = self._assess(build, opening=step.id)
        if not before.evaluation.applies(step.id):
            return build if self.least else step.cleared(build)
        if step.id in self.by_dice:
            build = (self.roller or Roller(before.game, self.rng, {})).rolled(step, before.evaluation)
            if not step.places_its_roll:
                return build
            before = self._assess(build)
        build = answered(step, before, self.least, self.rng)
        self.work_left -= before.evaluation.work
        return build

    def _mended(self, problem: Problem, now: _Try) -> Build:
        """A try at mending a problem. It may change nothing."""
        found, build, rng = now.found, now.found.build, self.rng
        number = suspect(problem, found, rng)
        step = self.steps.get(number.step_id or number.key.removeprefix(step_key(""))) if number else None
        if number is None or step is None:
            return build
        applies = found.evaluation.applies(step.id)
        if step.id in self.by_dice and not (step.places_its_roll and number.key in found.game.step_of):
            return self._answered(step, build)
        if applies and isinstance(step, ScoredStep) and number.key in step.names:
            faulty = [each.key for each, _ in now.problems]
            dealer = Dealer(step, found.spending, self.least, rng)
            return rescored(dealer, number.key, problem, faulty, rng.choice(self._sharing(step, found)))
        if self.least:
            return build
        if applies and isinstance(step, StatStep) and number.is_template and rng.random() < 0.8:
            # Stand-ins are a last resort where the game lists entries.
            may_write = self.attempts > 1 or not step.all_stats
            return with_stand_in(step, found.evaluation, rng) if may_write else build
        if number.role is Role.OPTION and number.allowed and not found.evaluation.held.get(number.key):
            return build.with_choice(step.id, number.key.partition(".")[2])
        build = step.cleared(build)
        if step.id in self.own:
            build = replace(build, own={**build.own, step.id: self.own[step.id]})
        return build if step.optional and rng.random() < 0.3 else self._answered(step, build)

    def _sharing(self, step: ScoredStep, found: Assessment) -> list[ScoredStep]:
        """A step, and the others in the search that draw on one of its pools."""
        pool_ids = {balance.pool.id for balance in found.balances_of(step)}
        sharing = [step]
        for other in found.game.scored_steps:
            if other.id in self.steps and found.evaluation.in_use(other.id) and pool_ids & {*other.pool_ids}:
                sharing.append(other)
        return sharing

    def judged(self, build: Build) -> _Try:
        found, problems = self._assess(build), []
        is_whole = len(self.steps) == len(found.game.steps)
        for problem in found.verdict.blocking:
            is_overspent = problem.code is Code.OVER_BUDGET and problem.key in self.pool_ids
            if is_whole or is_overspent or problem.step_id in self.steps:
                problems.append((problem, max(size_of(problem, found.evaluation, {}), 1)))
        self.work_left -= found.evaluation.work + self._work_of_numbers(found)
        return _Try(found, problems)

    def _assess(self, build: Build, opening: str = "") -> Assessment:
        found = self.latest = Assessment(self.start.game, build, self.start.progress, opening)
        self.work_left -= found.evaluation.work + self._work_of_numbers(found)
        found.evaluation.work = 0
        return found

    def _work_of_numbers(self, found: Assessment) -> int:
        return WORK_OF_A_NUMBER * len(found.evaluation.held)
