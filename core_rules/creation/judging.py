"""Judging a build: its numbers, what it costs, and everything that is wrong with it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from core_rules import limits
from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.requirements import unmet
from core_rules.evaluation.spending import Spending
from core_rules.game.definition import Game
from core_rules.model.build import Build
from core_rules.model.problems import Code, Problem, Verdict
from core_rules.pools.pool import Balance
from core_rules.steps.step import Step
from core_rules.text.names import suggestion
from core_rules.text.wording import quoted

_MOST_STRAYS = 100


def judge(game: Game, build: Build) -> Verdict:
    """Every problem and warning at once, and the XP that the character would start with."""
    return Assessment(game, build).verdict


@dataclass(frozen=True)
class Assessment:
    """A build as it would stand at creation. Each part is worked out when it is first asked for."""

    game: Game
    build: Build
    opening: str = ""
    """The id of an optional step to count as in use though it is untouched, as on its own page."""

    @cached_property
    def evaluation(self) -> Evaluation:
        return self.game.evaluate(self.build, opening=self.opening)

    @cached_property
    def spending(self) -> Spending:
        return Spending(self.evaluation, {step.id: step.bill(self.evaluation) for step in self.steps_in_use})

    @cached_property
    def steps_in_use(self) -> list[Step]:
        return [step for step in self.game.steps if self.evaluation.in_use(step.id)]

    def balances_of(self, step: Step) -> list[Balance]:
        """Every pool that a step draws on, its own first."""
        return self.spending.balances_of(step.pool_ids)

    @cached_property
    def verdict(self) -> Verdict:
        verdict = Verdict(xp=0 if self.build.npc else self.game.starting_xp)
        for step in self.game.steps:
            verdict += self.verdict_of(step)
        unplaced = [problem for problem in self._unmet if not problem.step_id]
        return verdict + Verdict.of([*unplaced, *self._strays()])

    def verdict_of(self, step: Step) -> Verdict:
        """What must be mended in one step. A shared pool is judged in the last step that draws on it."""
        if step.id not in self._verdicts:
            self._verdicts[step.id] = self._judge(step)
        return self._verdicts[step.id]

    @cached_property
    def _verdicts(self) -> dict[str, Verdict]:
        return {}

    def _judge(self, step: Step) -> Verdict:
        evaluation = self.evaluation
        if not evaluation.applies(step.id):
            if step.is_touched(self.build):
                return Verdict.of([Problem(Code.NOT_APPLICABLE, step.id, {"step": step.name})])
            return Verdict()
        if step.optional and not evaluation.in_use(step.id):
            return Verdict()
        verdict = Verdict.of(step.problems(evaluation))
        if any(problem.code is Code.NO_SCORE for problem in verdict.findings):
            return verdict
        for balance in self.balances_of(step):
            if self._last_to_draw[balance.pool.id] == step.id:
                verdict += step.judge_balance(balance, evaluation)
        return verdict + Verdict.of(problem for problem in self._unmet if problem.step_id == step.id)

    def answer_problems(self, step: Step) -> tuple[str, ...]:
        """What is wrong with a step's own answers, leaving aside pools and requirements."""
        return Verdict.of(step.problems(self.evaluation)).problems

    @cached_property
    def pruned(self) -> Build:
        """The build without its answers to steps that do not apply to it."""
        build = self.build
        for step in self.game.steps:
            if not self.evaluation.applies(step.id) and step.is_touched(build):
                build = step.cleared(build)
        return build

    @cached_property
    def _last_to_draw(self) -> dict[str, str]:
        last: dict[str, str] = {}
        for step in self.steps_in_use:
            last |= dict.fromkeys(self.game.plan.with_overflow(step.pool_ids), step.id)
        return last

    @cached_property
    def _unmet(self) -> list[Problem]:
        return list(unmet(self.evaluation, in_play=False))

    def _strays(self) -> Iterator[Problem]:
        """The answers that belong to no step."""
        game, build = self.game, self.build
        yield from self._unknown("choice", build.choices, [step.id for step in game.choice_steps])
        yield from self._unknown("stat to buy", build.scores, game.step_of)
        yield from self._unknown("text", build.texts, game.text_names)
        if build.own:
            open_steps = [step.id for step in game.scored_steps if step.takes_own_entries]
            yield from self._unknown("step for your own entries", build.own, open_steps)
        if sum(map(len, build.own.values())) > limits.OWN_ENTRIES:
            yield Problem(Code.TOO_MANY_OWN_ENTRIES, next(iter(build.own)), {"most": limits.OWN_ENTRIES})

    def _unknown(self, noun: str, given: Iterable[str], known: Collection[str]) -> Iterator[Problem]:
        for key in [key for key in given if key not in known][:_MOST_STRAYS]:
            groups = [group for group in self.game.averages if group.id == key]
            if groups:
                yield groups[0].never_bought()
            else:
                values = {"game": self.game.name, "noun": noun, "typed": quoted(key)}
                yield Problem(Code.NOT_IN_GAME, "", values | {"suggestion": suggestion(key, known)}, key)
