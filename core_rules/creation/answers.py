"""A step's answers, and what one move did to a build, as a player would read it."""

from typing import NamedTuple

from core_rules.character.build import Build
from core_rules.creation.judging import Assessment
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game
from core_rules.engine.problems import Code, Problem
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.wording.sheets import NOT_HAD


class ChangedAnswer(NamedTuple):
    name: str
    before: str | None
    """None if it was added."""
    after: str | None
    """None if it was removed."""


def changed_steps(game: Game, before: Build, after: Build) -> list[Step]:
    """The steps that two builds answer differently."""
    step_ids = set()
    for old, new in ((before.choices, after.choices), (before.own, after.own), (before.rolls, after.rolls)):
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


def answers_to(step: Step, evaluation: Evaluation) -> dict[str, str]:
    """The text of each thing that a step asks for, by that thing's name. The step must be in use."""
    build, answers = evaluation.build, {}
    if isinstance(step, ChoiceStep):
        answers[step.name] = step.chosen_name(build) or NOT_HAD
        if step.fields_had(build) and step.note_id in build.texts:
            answers[step.text_names[step.note_id]] = build.texts[step.note_id]
        return answers
    if isinstance(step, (StatStep, ScaledStep)):
        for stat in step.stats_of(evaluation):
            name = step.name_within(stat) if isinstance(step, StatStep) else stat.name
            is_set = evaluation.chosen[stat.id] or not evaluation.number(stat.id).is_entry
            if is_set and step.has_levels(stat.id):
                answers[name] = step.shown(stat.id, evaluation, evaluation.chosen)
            elif is_set or stat.id in evaluation.own:
                answers[name] = ""
    return answers | {name: build.texts[key] for key, name in step.text_names.items() if build.texts.get(key)}


def _answers(step: Step, assessment: Assessment) -> dict[str, str]:
    return answers_to(step, assessment.evaluation) if assessment.evaluation.applies(step.id) else {}


def newly_broken(step: Step, before: Assessment, after: Assessment) -> Problem | None:
    """The first problem that a change elsewhere has caused in a step that was already answered."""
    if not step.is_touched(after.build):
        return None
    problems = after.verdict_of(step).blocking
    if not problems:
        return None
    known = {(each.code, each.key) for each in before.verdict_of(step).findings}
    for problem in problems:
        # Points that come free in a shared pool break nothing, and the pool's own line shows them.
        is_shared = problem.code is Code.UNSPENT and all(problem.key != pool.id for pool in step.budget_pools)
        if (problem.code, problem.key) not in known and not is_shared:
            return problem
    return None
