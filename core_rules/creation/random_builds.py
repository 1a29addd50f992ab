"""Making a legal build at random, within a bounded amount of work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from core_rules import limits
from core_rules.character.build import Build
from core_rules.character.ledger import Progress
from core_rules.creation import random_scaled, random_scores
from core_rules.creation.judging import Assessment
from core_rules.engine.game import Game
from core_rules.engine.problems import Code, Problem
from core_rules.engine.spending import Spending
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.engine.steps.text import TextStep
from core_rules.errors import Refusal
from core_rules.wording.problems import worded

UNDECIDED = "To be decided"

_TRIES_AT_A_STEP = 25


class PartlyDone(Refusal):
    """The work allowed ran out before every step had been tried. `build` answers the earlier ones."""

    def __init__(self, build: Build) -> None:
        super().__init__("This game is too large for Random to do at once.")
        self.build = build


def random_build(
    game: Game,
    rng: Random,
    build: Build | None = None,
    steps: Sequence[Step] = (),
    progress: Progress | None = None,
) -> Build:
    """The build with these steps, or all, answered afresh and legally. Refuses if it finds no way.

    The player's own entries stay, unless the first attempt finds no legal build that has them.
    """
    search = _Search(game, steps or game.steps, progress or Progress(), rng)
    cleared = build = build or Build()
    for step in search.steps:
        cleared = step.cleared(cleared)
    start = replace(cleared, own=build.own)
    while True:
        found = search.attempt(start)
        start = cleared
        problems = [problem for step in search.steps for problem in _blocking(found, step)]
        if not problems and (len(search.steps) < len(game.steps) or found.verdict.legal):
            return found.build
        tried = search.steps[: search.steps_tried]
        if len(tried) < len(search.steps) and not any(_blocking(found, step) for step in tried):
            raise PartlyDone(found.build)
        if search.is_spent:
            in_the_way = [worded(problem) for problem in problems] or found.verdict.problems
            raise Refusal(
                f"Random could not find a legal build, so set it by hand. In the way: {in_the_way[0]}"
            )


def topped_up(step: Step, spending: Spending, rng: Random) -> Build:
    """The build with whatever the step's pools still hold spent at random."""
    if isinstance(step, StatStep):
        return random_scores.topped_up(step, spending, rng)
    return spending.evaluation.build


def _random_answers(step: Step, spending: Spending, kept_back: Mapping[str, int], rng: Random) -> Build:
    """A try at answering a cleared step. It leaves some points in each pool of `kept_back`."""
    evaluation, build = spending.evaluation, spending.evaluation.build
    if isinstance(step, StatStep):
        return random_scores.from_cleared(step, spending, kept_back, rng)
    if isinstance(step, ScaledStep):
        return random_scaled.from_cleared(step, spending, rng)
    if isinstance(step, TextStep):
        texts = {field.id: field.example or UNDECIDED for field in step.asked(evaluation) if field.required}
        return replace(build, texts={**build.texts, **texts})
    if isinstance(step, ChoiceStep) and step.allowed_options:
        unlocked = [each for each in step.allowed_options if not step.unmet_by(each, evaluation)]
        return build.with_choice(step.id, rng.choice(unlocked or step.allowed_options).id)
    return build


def _blocking(assessment: Assessment, step: Step) -> list[Problem]:
    return [problem for problem in assessment.verdict_of(step).findings if not problem.is_warning]


class _Search:
    def __init__(self, game: Game, steps: Sequence[Step], progress: Progress, rng: Random) -> None:
        self.game, self.steps, self.progress, self.rng = game, steps, progress, rng
        self.steps_tried = 0
        self._work = 0

    @property
    def is_spent(self) -> bool:
        return self._work > limits.SEARCH_WORK

    def attempt(self, build: Build) -> Assessment:
        for step in self.steps:
            if not self.is_spent:
                build = self._answer(step, build)
                self.steps_tried += 1
        # A later step can give points back, or leave a shared pool unspent.
        found = self._assess(build)
        for step in reversed(self.steps):
            is_unspent = any(
                each.code is Code.UNSPENT and not each.is_warning for each in found.verdict.findings
            )
            if is_unspent and found.evaluation.in_use(step.id) and not self.is_spent:
                build = topped_up(step, found.spending, self.rng)
                self._work += found.evaluation.work
                found = self._assess(build)
        return found

    def _answer(self, step: Step, build: Build) -> Build:
        before = self._assess(build, opening=step.id)
        if not before.evaluation.applies(step.id):
            return build
        kept_back = self._kept_back(step, before)
        own_pool_ids = [pool.id for pool in step.own_pools]
        for _ in range(_TRIES_AT_A_STEP):
            before.evaluation.work = 0
            build = _random_answers(step, before.spending, kept_back, self.rng)
            self._work += before.evaluation.work
            problems = _blocking(self._assess(build), step)
            can_wait = [
                each for each in problems if each.code is Code.UNSPENT and each.key not in own_pool_ids
            ]
            if problems == can_wait or self.is_spent:
                break
        return build

    def _kept_back(self, step: Step, assessment: Assessment) -> dict[str, int]:
        """What to leave in each shared pool, so that every later step that draws on it has a like share."""
        plan = self.game.plan
        later = self.game.steps[plan.step_places[step.id] + 1 :]
        kept = {}
        for balance in assessment.balances_of(step):
            others = sum(balance.pool.id in plan.with_overflow(each.pool_ids) for each in later)
            kept[balance.pool.id] = max(balance.left, 0) * others // (others + 1)
        return kept

    def _assess(self, build: Build, opening: str = "") -> Assessment:
        self._work += self.game.work
        return Assessment(self.game, build, self.progress, opening)
