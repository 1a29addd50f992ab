"""Type scores: describing a step to the reader of typed text, and setting what it read."""

from collections.abc import Sequence
from dataclasses import dataclass

from core_rules import limits
from core_rules.creation.scoring import Scoring
from core_rules.creation.typed_scores import own_screens
from core_rules.creation.typed_scores.copied_scores import read_copy
from core_rules.creation.typed_scores.reading import read_scores
from core_rules.creation.typed_scores.shown_scores import highest_at_creation, showing
from core_rules.creation.typed_scores.step_rules import Given, Kind, Parts, StepRules, Term
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.model.build import Build
from core_rules.model.fields import Stat
from core_rules.model.numbers import Role
from core_rules.steps.scaled import scale_key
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
    scoring = Scoring(game, step, build)
    if not scoring.stats:
        raise Refusal(f"{step.name} has no entries yet. Write your own first.")
    if copy := own_screens.recognise(typed):
        return TypedScores(*read_copy(copy, scoring))
    reading = read_scores(step_rules(scoring), typed)
    return TypedScores(_with_given(scoring, reading.given).build, reading.passed_over)


def step_rules(scoring: Scoring) -> StepRules:
    """Describe a step to the reader."""
    game, step, evaluation = scoring.game, scoring.step, scoring.evaluation
    computed = _computed_terms(scoring)
    spans = [step.play_span(stat.id, evaluation) for stat in scoring.stats]
    return StepRules(
        step_name=step.name,
        stats=[_term(scoring, stat) for stat in scoring.stats],
        other_terms=[*computed, *_terms_elsewhere(game, step)],
        judge=_Judge(scoring, computed),
        example=_example(scoring),
        lowest=min(low for low, _ in spans),
        highest=max(high for _, high in spans),
        highest_at_creation=highest_at_creation(scoring, scoring.stats[0]),
        part_names=step.part_names,
        labels={label: score for score, label in step.score_labels.items()},
        headings=[group for group in dict.fromkeys(map(step.group_of, step.stat_of)) if group],
        other_step_names=[other.name for other in game.steps if other.id != step.id],
        later_additions=_later_additions(game, step),
        signed=step.written(1) == "+1",
        has_bases=any(evaluation.bases.get(stat.id) for stat in scoring.stats),
    )


def _term(scoring: Scoring, stat: Stat) -> Term:
    score_if_named = None
    if scoring.step.is_catalogue:
        # Naming an entry that an option gives already takes no further level of it.
        score_if_named = scoring.evaluation.given(stat.id) or scoring.first_level(stat)
    return Term(stat.id, stat.name, Kind.STAT, stat.short, score_if_named=score_if_named)


def _later_additions(game: Game, step: ScoredStep) -> list[str]:
    places, names = game.plan.step_places, []
    for key in step.names:
        for source, _ in game.plan.additions.get(key, ()):
            if places[source.step_id] > places[step.id]:
                names.append(source.name)
    return list(dict.fromkeys(names))


class _Judge:
    """Answers the questions of `step_rules.Judge`."""

    def __init__(self, scoring: Scoring, computed: Sequence[Term]) -> None:
        self._scoring, self._game = scoring, scoring.game
        self._stats = {stat.id: stat for stat in scoring.stats}
        self._groups = {group.id: group for group in scoring.game.averages}
        self._following: dict[str, list[str]] = {}
        for term in computed:
            if len(term.inputs) == 1 and not term.is_group:
                self._following.setdefault(min(term.inputs), []).append(term.id)

    def problems(self, stat: Term, parts: Parts) -> list[str]:
        try:
            scores = self._scoring.from_shown(self._stats[stat.id], parts)
        except Refusal as refusal:
            return list(refusal.reasons)
        return self._scoring.out_of_reach(self._stats[stat.id], scores)

    def problems_together(self, given: Given) -> dict[Term, list[str]]:
        misshapen = {}
        for term, parts in given.items():
            try:
                self._scoring.from_shown(self._stats[term.id], parts)
            except Refusal as refusal:
                misshapen[term] = list(refusal.reasons)
        after = _with_given(self._scoring, {term: given[term] for term in given if term not in misshapen})
        return {term: misshapen.get(term) or after.out_of_reach(self._stats[term.id], {}) for term in given}

    def modifiers(self, stat: Term, shown: int) -> list[int]:
        values, plan = {stat.id: shown}, self._game.plan
        for key in self._following.get(stat.id, []):
            formula = plan.formula(str(plan.numbers[key].base))
            if all(name in values for name in formula.names) and not (formula.tables or formula.totals):
                values[key] = formula.value(values)
        del values[stat.id]
        return list(values.values())

    def computed(self, given: Given, terms: Sequence[Term]) -> dict[Term, Parts]:
        values = _with_given(self._scoring, given).evaluation.values
        results: dict[Term, Parts] = {}
        for term in terms:
            results[term] = (values.get(term.id, 0),)
            if term.is_group:
                results[term] += (values.get(scale_key(term.id), 0),)
        return results

    def cannot_be_typed(self, term: Term, comes_to: str) -> str:
        if term.is_group:
            return self._groups[term.id].never_bought(comes_to).text
        return f"{term.name} is worked out from the other scores, here {comes_to}, so it cannot be typed."


def _with_given(scoring: Scoring, given: Given) -> Scoring:
    return showing(scoring, {term.id: parts for term, parts in given.items()})


def _computed_terms(scoring: Scoring) -> list[Term]:
    """The Groups, then each derived stat that the character has, after those that it uses."""
    game, terms = scoring.game, []
    inputs: dict[str, frozenset[str]] = {}
    for group in game.averages:
        members = frozenset(stat.id for stat in group.stats)
        inputs[group.id] = inputs[scale_key(group.id)] = members
        for member in members:
            inputs[scale_key(member)] = frozenset([member])
        terms.append(Term(group.id, group.name, Kind.COMPUTED, group.short, is_group=True, inputs=members))
    shorts = {derived.id: derived.short for derived in game.derived}
    for number in game.plan.order:
        if number.role is Role.DERIVED and number.key in scoring.evaluation.values:
            key, read = number.key, game.plan.names_read_by(number.key)
            inputs[key] = frozenset().union(*(inputs.get(name, [name]) for name in read))
            terms.append(Term(key, number.name, Kind.COMPUTED, shorts.get(key, ""), inputs=inputs[key]))
    return terms


def _terms_elsewhere(game: Game, step: ScoredStep) -> list[Term]:
    terms = []
    for other in game.scored_steps:
        if other.id != step.id:
            for stat in other.all_stats:
                terms.append(Term(stat.id, stat.name, Kind.ELSEWHERE, stat.short, step_name=other.name))
    return terms


def _example(scoring: Scoring) -> str:
    """Two stats, each at a middling score or, where a score has parts, at its start."""
    step, evaluation, phrases = scoring.step, scoring.evaluation, []
    for stat in scoring.stats[:2]:
        if step.is_catalogue:
            phrases.append(stat.name)
            continue
        settable = list(step.settable(stat, evaluation))
        scores = {**evaluation.chosen, **step.start_scores()}
        if settable and not step.part_names:
            scores |= settable[(len(settable) - 1) // 2]
        phrases.append(f"{stat.name} {step.shown(stat.id, evaluation, scores)}")
    return ", ".join(phrases)
