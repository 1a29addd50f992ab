"""What an answer gives, and what one move did to a build, as a player would read it."""

from typing import NamedTuple

from core_rules.creation.judging import Assessment
from core_rules.evaluation.evaluation import Evaluation
from core_rules.game.definition import Game
from core_rules.model.build import Build
from core_rules.model.numbers import Number, budget_key
from core_rules.model.problems import Code, Problem
from core_rules.steps.step import Step


class ChangedAnswer(NamedTuple):
    name: str
    before: str | None
    """None if it was added."""
    after: str | None
    """None if it was removed."""


def additions_in_words(game: Game, evaluation: Evaluation, source: Number) -> list[str]:
    """What an option or one level of an entry adds for this character, such as "+2 Brawl"."""
    plan, phrases = evaluation.plan, []
    for name, amount in source.adds.items():
        target = plan.numbers.get(plan.target_of(name))
        points = evaluation.amount(amount, source.subject, score=1)
        if target is None or not points:
            continue
        if target.key == budget_key(name):
            phrases.append(f"{points:+,} to spend on {target.name}")
        elif points == 1 and target.key in game.step_of and game.step_of[target.key].is_catalogue:
            phrases.append(target.name)
        else:
            phrases.append(f"{points:+,} {target.name}")
    return phrases


def changed_steps(game: Game, before: Build, after: Build) -> list[Step]:
    """The steps that two builds answer differently."""
    step_ids = set()
    for old, new in ((before.choices, after.choices), (before.own, after.own)):
        step_ids |= {key for key in {*old, *new} if old.get(key) != new.get(key)}
    for key, _ in before.scores.items() ^ after.scores.items():
        if key in game.step_of:
            step_ids.add(game.step_of[key].id)
    texts = {key for key, _ in before.texts.items() ^ after.texts.items()}
    return [step for step in game.steps if step.id in step_ids or not texts.isdisjoint(step.text_names)]


def changed_answers(step: Step, before: Assessment, after: Assessment) -> list[ChangedAnswer]:
    """How the answers to a step differ. Both assessments must have it open."""
    old, new = _answers(step, before), _answers(step, after)
    return [
        ChangedAnswer(name, old.get(name), new.get(name))
        for name in old | new
        if old.get(name) != new.get(name)
    ]


def _answers(step: Step, assessment: Assessment) -> dict[str, str]:
    if not assessment.evaluation.applies(step.id):
        return {}
    return step.answers(assessment.evaluation)


def newly_broken(step: Step, before: Assessment, after: Assessment) -> Problem | None:
    """The first problem that a change elsewhere has caused in a step that was already answered."""
    if not step.is_touched(after.build):
        return None
    problems = [each for each in after.verdict_of(step).findings if not each.is_warning]
    if not problems:
        return None
    known = {(each.code, each.key) for each in before.verdict_of(step).findings}
    for problem in problems:
        # Points that come free in a shared pool break nothing, and the pool's own line shows them.
        is_shared = problem.code is Code.UNSPENT and all(problem.key != pool.id for pool in step.own_pools)
        if (problem.code, problem.key) not in known and not is_shared:
            return problem
    return None
