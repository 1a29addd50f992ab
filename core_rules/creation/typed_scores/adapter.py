"""The reader's one link to the rules engine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core_rules import limits
from core_rules.creation.builds import allowance
from core_rules.creation.typed_scores.reading import read_scores
from core_rules.creation.typed_scores.step_rules import Given, Kind, Parts, StepRules, Term
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.model.build import Build
from core_rules.play.sheet import Sheet
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scaled import ScaledStep, scale_key
from core_rules.steps.scored import ScoredStep
from core_rules.text.names import within


@dataclass(frozen=True)
class TypedScores:
    """What came of some typed text."""

    build: Build
    passed_over: tuple[str, ...] = ()
    """The lines, or parts of lines, that were not read: in order, as plain text of at most 70 characters."""


def type_scores(game: Game, step: ScoredStep, build: Build, typed: str) -> TypedScores:
    """The build with the typed scores. Like any draft it may be over budget; other mistakes are refused."""
    within(typed, limits.TYPED_SCORES, "Typed scores")
    reading = read_scores(step_rules(game, step, build), typed)
    return TypedScores(_with_scores(step, build, reading.given), reading.passed_over)


def step_rules(game: Game, step: ScoredStep, build: Build) -> StepRules:
    """Describe a step to the reader."""
    computed = _computed_terms(game)
    lowest, highest = step.play_span(step.all_stats[0].id)
    stats = [Term(s.id, s.name, Kind.STAT, s.short) for s in step.all_stats]
    rules = StepRules(
        step_name=step.name,
        stats=stats,
        other_terms=[*computed, *_terms_elsewhere(game, step)],
        judge=_Judge(game, step, build, computed),
        example=_example(step),
        lowest=lowest,
        highest=highest,
        highest_at_creation=highest,
        other_step_names=[other.name for other in game.steps if other.id != step.id],
    )
    if isinstance(step, PointBuyStep):
        return replace(rules, highest_at_creation=step.max)
    if isinstance(step, ScaledStep):
        return replace(rules, part_names=("Aptitude", "Scale"))
    return rules


class _Judge:
    """Answers the questions of `step_rules.Judge`."""

    def __init__(self, game: Game, step: ScoredStep, build: Build, computed: Sequence[Term]) -> None:
        self._game, self._step, self._build = game, step, build
        self._allowance = allowance(game, step, build)
        self._stats = {stat.id: stat for stat in step.all_stats}
        self._groups = {group.id: group for group in game.groups}
        self._following: dict[str, list[str]] = {}
        for term in computed:
            if len(term.inputs) == 1 and not term.is_group:
                self._following.setdefault(min(term.inputs), []).append(term.id)

    def problems(self, stat: Term, parts: Parts) -> list[str]:
        try:
            scores = self._step.read(self._stats[stat.id], parts)
        except Refusal as refusal:
            return list(refusal.reasons)
        scores = {**self._build.scores, **scores}
        return self._step.out_of_reach(self._stats[stat.id], scores, self._allowance)

    def modifiers(self, stat: Term, shown: int) -> list[int]:
        values = {stat.id: shown}
        for key in self._following.get(stat.id, []):
            formula = self._game.formulas[key]
            if all(name in values for name in formula.names):
                values[key] = formula.value(values)
        del values[stat.id]
        return list(values.values())

    def computed(self, given: Given, terms: Sequence[Term]) -> dict[Term, Parts]:
        values = Sheet(self._game, _with_scores(self._step, self._build, given)).values
        results: dict[Term, Parts] = {}
        for term in terms:
            results[term] = (values[term.id],)
            if term.is_group:
                results[term] += (values[scale_key(term.id)],)
        return results

    def cannot_be_typed(self, term: Term, comes_to: str) -> str:
        if term.is_group:
            return self._groups[term.id].never_bought(comes_to)
        return f"{term.name} is worked out from the other scores, here {comes_to}, so it cannot be typed."


def _with_scores(step: ScoredStep, build: Build, given: Given) -> Build:
    stats = {stat.id: stat for stat in step.all_stats}
    scores = dict(build.scores)
    for term, parts in given.items():
        scores |= step.read(stats[term.id], parts)
    return replace(build, scores=scores)


def _computed_terms(game: Game) -> list[Term]:
    """The Groups, then each derived stat after those that it uses."""
    terms = []
    inputs: dict[str, frozenset[str]] = {}
    for group in game.groups:
        members = frozenset(stat.id for stat in group.stats)
        inputs[group.id] = inputs[scale_key(group.id)] = members
        for member in members:
            inputs[scale_key(member)] = frozenset([member])
        terms.append(Term(group.id, group.name, Kind.COMPUTED, group.short, is_group=True, inputs=members))
    derived = {each.id: each for each in game.derived}
    for key, formula in game.formulas.items():
        inputs[key] = frozenset().union(*(inputs.get(name, [name]) for name in formula.names))
        terms.append(Term(key, derived[key].name, Kind.COMPUTED, derived[key].short, inputs=inputs[key]))
    return terms


def _terms_elsewhere(game: Game, step: ScoredStep) -> list[Term]:
    terms = []
    for other in game.scored_steps:
        if other.id != step.id:
            for stat in other.all_stats:
                terms.append(Term(stat.id, stat.name, Kind.ELSEWHERE, stat.short, step_name=other.name))
    return terms


def _example(step: ScoredStep) -> str:
    scores = step.start_scores()
    if isinstance(step, PointBuyStep):
        scores = dict.fromkeys(scores, (step.min + step.max) // 2)
    return ", ".join(f"{stat.name} {step.show(stat.id, scores)}" for stat in step.all_stats[:2])
