"""Type scores: describing a step to the grammar, and judging and setting what it read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from core_rules import limits
from core_rules.character.build import Build
from core_rules.character.ledger import Progress
from core_rules.creation.judging import never_bought
from core_rules.creation.scoring import Scoring
from core_rules.creation.typed_scores import npc_numbers
from core_rules.creation.typed_scores.pairing import Pair, Unclear
from core_rules.creation.typed_scores.reading import Reading
from core_rules.creation.typed_scores.tokens import Role, bare
from core_rules.creation.typed_scores.vocabulary import Kind, Parts, Term, Vocabulary
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.numbers import Role as NumberRole
from core_rules.engine.steps.scaled import APTITUDE, SCALE, ScaledStep, scale_key
from core_rules.errors import Refusal
from core_rules.text.names import within
from core_rules.wording.problems import worded

# A stat's base may follow another stat of the step, whose base may follow a third.
_LONGEST_CHAIN = 5
# Among hundreds of spells, almost any word or typing slip would be taken for the start of a name.
_LONGEST_OTHER_LIST = 50


@dataclass(frozen=True)
class TypedScores:
    build: Build
    passed_over: tuple[str, ...] = ()
    """The lines, or parts of lines, that were not read: in order, as plain text of at most 70 characters."""
    keys: tuple[str, ...] = ()
    """Those of the scores that were read."""


def type_scores(
    game: Game, step: ScoredStep, build: Build, typed: str, progress: Progress | None = None
) -> TypedScores:
    """The build with the typed scores. Like any draft it may be over budget; other mistakes are refused."""
    within(typed, limits.TYPED_SCORES, "Typed scores")
    scoring = Scoring(game, step, build, progress or Progress())
    if not scoring.stats:
        raise Refusal(f"{step.name} has no entries yet. Write your own first.")
    inputs = _inputs(scoring)
    numbers: npc_numbers.Numbers = {}
    if build.npc:
        numbers, typed = npc_numbers.take_numbers(game, typed)
    reading = Reading(typed, _vocabulary(scoring, inputs))
    after = _with_scores(scoring, reading)
    if reading.scores and reading.is_a_stat_block:
        _refuse_later_additions(scoring, reading, bare(typed))
    if not reading.problems:
        _check_worked_out(after, reading, inputs)
    if build.npc:
        numbers = npc_numbers.beside_scores(game, reading) | numbers
    if not reading.problems and not reading.scores and not numbers:
        _explain_no_scores(game, reading)
    reading.refuse_problems()
    build = after.build
    if numbers:
        build = npc_numbers.with_numbers(lambda each: replace(after, build=each).evaluation, build, numbers)
    keys = [key for stat, score in reading.scores.items() for key in step.keys_of(stat.id)[: len(score)]]
    return TypedScores(build, tuple(reading.passed_over()), tuple(keys))


def _inputs(scoring: Scoring) -> dict[str, set[str]]:
    """For each Group and derived stat that the character has, the stats that it is worked out from."""
    game, inputs = scoring.game, {}
    for group in game.averages:
        inputs[group.id] = {stat.id for stat in group.stats}
    for number in game.plan.order:
        if number.role is NumberRole.DERIVED and number.key in scoring.evaluation.values:
            names = game.plan.names_read_by(number.key)
            inputs[number.key] = set().union(*(inputs.get(name, {name}) for name in names))
    return inputs


def _vocabulary(scoring: Scoring, inputs: Mapping[str, set[str]]) -> Vocabulary:
    game, step, evaluation = scoring.game, scoring.step, scoring.evaluation
    stats = []
    for stat in scoring.stats:
        # Naming an entry that an option gives already takes no further level of it.
        if_named = (evaluation.given(stat.id) or scoring.first_level(stat)) if step.kind == "list" else None
        stats.append(Term(stat.id, stat.name, Kind.STAT, stat.short, if_named))
    others = [Term(group.id, group.name, Kind.GROUP, group.short) for group in game.averages]
    shorts = {derived.id: derived.short for derived in game.derived}
    for key in inputs:
        if key not in {group.id for group in game.averages}:
            others.append(Term(key, game.plan.numbers[key].name, Kind.DERIVED, shorts.get(key, "")))
    for other in game.scored_steps:
        if other.id != step.id and (other.kind != "list" or len(other.all_stats) <= _LONGEST_OTHER_LIST):
            others += [Term(stat.id, stat.name, Kind.ELSEWHERE) for stat in other.all_stats]

    @cache
    def modifiers(stat: Term, score: int) -> list[int]:
        values = {stat.id: score}
        for term in others:
            if term.kind is Kind.DERIVED and inputs[term.id] == {stat.id}:
                formula = game.plan.formula(str(game.plan.numbers[term.id].base))
                if all(name in values for name in formula.names) and not (formula.tables or formula.totals):
                    values[term.id] = formula.value(values)
        return list(values.values())[1:]

    lows, highs = zip(*(step.play_span(stat.id, evaluation) for stat in scoring.stats), strict=True)
    return Vocabulary(
        title=step.name,
        stats=stats,
        other_terms=others,
        lowest=min(lows),
        highest=max(highs),
        modifiers=modifiers,
        example=_example(scoring),
        labels={label: score for score, label in step.labels.items()},
        part_names=(APTITUDE, SCALE) if isinstance(step, ScaledStep) else (),
        headings=list(filter(None, map(step.group_of, step.stat_of))),
        other_titles=[other.name for other in game.steps if other.id != step.id],
        signed=step.written(1) == "+1" or min(lows) < 0 or bool(step.labels),
        has_bases=any(evaluation.bases.get(stat.id) for stat in scoring.stats),
    )


def _example(scoring: Scoring) -> str:
    """Two stats, each at a middling score or, where a score has parts, at its start."""
    step, evaluation, phrases = scoring.step, scoring.evaluation, []
    for stat in scoring.stats[:2]:
        settable = list(step.settable(stat, evaluation))
        scores = {key: step.starts[key] or 0 for key in step.keys_of(stat.id) if key in step.starts}
        scores = scores or {stat.id: evaluation.chosen[stat.id]}
        if settable and not isinstance(step, ScaledStep):
            scores |= settable[(len(settable) - 1) // 2]
        phrases.append(
            stat.name if step.kind == "list" else f"{stat.name} {step.shown(stat.id, evaluation, scores)}"
        )
    return ", ".join(phrases)


def _with_scores(scoring: Scoring, reading: Reading) -> Scoring:
    """The step once it shows what was read. A score that it cannot have is added to the problems."""
    stats = {stat.id: stat for stat in scoring.stats}
    stated = [(reading.pairs[term][0].name, score) for term, score in reading.scores.items()]
    # The scores on a refused line are judged too, so that one more try can mend it all.
    stated += reading.refused_scores
    for _ in range(_LONGEST_CHAIN):
        changes: dict[str, int] = {}
        for name, score in stated:
            try:
                changes |= scoring.from_shown(stats[name.terms[0].id], score)
            except Refusal as refusal:
                reading.problems.append(Unclear(name.line, refusal.reasons[0]))
        if (build := scoring.build.with_scores(changes)) == scoring.build:
            break
        scoring = replace(scoring, build=build)
    for name, _score in stated:
        reasons = scoring.out_of_reach(stats[name.terms[0].id], {})
        reading.problems += [Unclear(name.line, worded(reason)) for reason in reasons]
    return scoring


def _refuse_later_additions(scoring: Scoring, reading: Reading, text: str) -> None:
    """A stat block that names an option shows scores that may already count what it adds."""
    plan, step = scoring.game.plan, scoring.step
    for key in step.names:
        for source, _ in plan.additions.get(key, ()):
            is_later = plan.step_places.get(source.step_id, -1) > plan.step_places[step.id]
            name = bare(source.name)
            if is_later and name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text):
                advice = "Type only the scores, as they are before anything is added."
                reason = f"These scores may or may not include what {source.name} adds. {advice}"
                reading.problems.append(Unclear(0, reason))
                return


def _check_worked_out(after: Scoring, reading: Reading, inputs: Mapping[str, set[str]]) -> None:
    """A derived stat must agree with the scores, unless it rests on more than a stat block shows."""
    values, given = after.evaluation.values, {stat.id for stat in reading.scores}
    groups = {group.id: group for group in after.game.averages}
    for term, pairs in reading.pairs.items():
        if term.kind not in (Kind.DERIVED, Kind.GROUP):
            continue
        keys = [term.id, scale_key(term.id)] if term.kind is Kind.GROUP else [term.id]
        actual = tuple(values.get(key, 0) for key in keys)
        written = "/".join(map(str, actual))
        reason = f"{term.name} is worked out from the other scores, here {written}, so it cannot be typed."
        if term.kind is Kind.GROUP:
            reason = worded(never_bought(groups[term.id], written))
        for pair in pairs:
            if _agrees(pair, actual):
                reading.accept(pair)
            elif after.build.npc and term.kind is Kind.DERIVED:
                continue  # a later mention, such as the Hit Points of a spider's web
            elif not (given and reading.is_a_stat_block and inputs[term.id] - given):
                reading.problems.append(Unclear(pair.name.line, reason))


def _agrees(pair: Pair, actual: Parts) -> bool:
    for number in pair.numbers:
        expected = actual[1:] if number.role is Role.SECOND_PART else actual[: len(number.parts)]
        is_a_tracker = len(actual) == 1 and number.parts[1:] == (max(actual[0], 0),)  # 3/22
        if number.parts != expected and not is_a_tracker:
            return False
    return True


def _explain_no_scores(game: Game, reading: Reading) -> None:
    """A text of nothing but derived stats, which are right, needs no explaining."""
    for term, pairs in reading.pairs.items():
        if term.kind is Kind.ELSEWHERE:
            step = next(step for step in game.scored_steps if term.id in step.stat_of)
            reason = f"{term.name} is set in the {step.name} step, not here."
            reading.problems.append(Unclear(pairs[0].name.line, reason))
            return
    if not reading.pairs or any(reading.passed_over()):
        reading.problems += reading.why_no_scores()
