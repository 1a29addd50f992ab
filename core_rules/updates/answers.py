"""Moving and comparing one step's answers, whatever kind of step it is."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from core_rules.character.build import Build, own_key
from core_rules.character.decided import Decided, SetScore
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step

T = TypeVar("T")


def with_answers_from(source: Build, step: Step, build: Build) -> Build:
    """The build with the source's answers to one step in place of its own."""
    answers, rest = _answers(step, source), step.cleared(build)
    return replace(
        rest,
        choices={**rest.choices, **answers.choices},
        scores={**rest.scores, **answers.scores},
        texts={**rest.texts, **answers.texts},
        own={**rest.own, **answers.own},
        rolls={**rest.rolls, **answers.rolls},
    )


def taken_back(step: Step, before: Evaluation, build: Build) -> list[str]:
    """The keys of a step's earlier answers that the build lowers, removes or rewrites."""
    earlier = _answers(step, before.build)
    keys = [key for key, option_id in earlier.choices.items() if build.choices.get(key) != option_id]
    keys += [key for key, text in earlier.texts.items() if text and build.texts.get(key) != text]
    if earlier.rolls.get(step.id) != build.rolls.get(step.id):
        keys.append(step.id)
    for key in before.scores_by_step.get(step.id, ()):
        score = before.chosen[key]
        is_lowered = key in build.scores and build.scores[key] < score
        is_removed = key not in build.scores and bool(earlier.scores.get(key))
        if is_lowered or is_removed:
            keys.append(key)
    for entry in earlier.own.get(step.id, ()):
        key = own_key(step.id, entry.name)
        now = build.own_entry(key)
        if now is None or now.score < entry.score or (now.name, now.linked) != (entry.name, entry.linked):
            keys.append(key)
    return keys


def added(steps: Iterable[Step], before: Build, after: Build) -> Decided | None:
    """What one build answers in these steps beyond another, if anything."""
    choices: dict[str, str] = {}
    scores: list[SetScore] = []
    texts: list[str] = []
    rolls: list[str] = []
    for step in steps:
        if not step.is_touched(after):
            continue
        answers = _answers(step, after)
        rolls += _not_in(before.rolls, answers.rolls)
        choices |= _not_in(before.choices, answers.choices)
        texts += [key for key, text in answers.texts.items() if text and not before.texts.get(key)]
        starts = step.starts if isinstance(step, (StatStep, ScaledStep)) else {}
        own = {own_key(step.id, entry.name): entry.score for entry in answers.own.get(step.id, ())}
        for key, score in {**answers.scores, **own}.items():
            was = before.score_of(key)
            if score != (starts.get(key) if was is None else was):
                scores.append(SetScore(key, was, score))
    decided = Decided(choices, tuple(scores), tuple(texts), tuple(rolls))
    return None if decided == Decided() else decided


def _answers(step: Step, build: Build) -> Build:
    """Only what clearing the step would take out of the build."""
    rest = step.cleared(build)
    return Build(
        choices=_not_in(rest.choices, build.choices),
        scores=_not_in(rest.scores, build.scores),
        texts=_not_in(rest.texts, build.texts),
        own=_not_in(rest.own, build.own),
        rolls=_not_in(rest.rolls, build.rolls),
    )


def _not_in(others: Mapping[str, T], values: Mapping[str, T]) -> dict[str, T]:
    return {key: value for key, value in values.items() if others.get(key) != value}
