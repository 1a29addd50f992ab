"""Scores as files and players write them, and the pre-made scores of options."""

from collections.abc import Mapping, Sequence

from core_rules.character.build import Build
from core_rules.character.state import CharacterState
from core_rules.engine.evaluate import evaluate
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.problems import Code, Problem
from core_rules.engine.sharing import shortfall
from core_rules.engine.spending import Spending
from core_rules.schema.fields import Stat
from core_rules.schema.steps import Option


def chosen_options(game: Game, build: Build) -> list[Option]:
    return [option for step in game.choice_steps if (option := step.chosen(build))]


def too_many_numbers(step: ScoredStep, stat: Stat, numbers: Sequence[int]) -> list[Problem]:
    """The problem, if more numbers are written beside a stat than it has."""
    parts = len(step.keys_of(stat.id))
    if len(numbers) <= parts:
        return []
    values = {"name": stat.name, "score": "/".join(map(str, numbers[:5]))}
    return [Problem(Code.ONE_NUMBER_ONLY if parts == 1 else Code.TWO_NUMBERS_ONLY, step.id, values, stat.id)]


def read_scores(game: Game, written: Mapping[str, str]) -> tuple[dict[str, int], list[Problem]]:
    """Scores as files write them ("7", "6/3"), and what is wrong with their shape."""
    scores: dict[str, int] = {}
    problems: list[Problem] = []
    for key, text in written.items():
        numbers = [int(part) for part in text.removesuffix(".0").split("/")]
        step = game.step_of.get(key)
        if step is None or step.stat_of[key].id != key:
            scores[key] = numbers[0]
        elif misshapen := too_many_numbers(step, step.stat_of[key], numbers):
            problems += misshapen
        else:
            scores.update(zip(step.keys_of(key), numbers, strict=False))
    return scores, problems


def steps_filled_by(game: Game, option: Option) -> list[ScoredStep]:
    """The steps that an option has pre-made scores for."""
    return [step for step in game.scored_steps if option.scores.keys() & step.names.keys()]


def with_premade(game: Game, option: Option, build: Build) -> Build:
    """The build with an option's pre-made scores in place of all that it had in their steps."""
    for step in steps_filled_by(game, option):
        build = step.cleared(build)
    given, _ = read_scores(game, option.scores)
    return build.with_scores({key: score for key, score in given.items() if key in game.step_of})


def premade_start(game: Game, option: Option, build: Build, at: Evaluation | None = None) -> Build | None:
    """The build with an option's pre-made scores, if it has any that are in range and affordable.

    They are judged at the level of the evaluation `at`, or else as for a new character.
    """
    if not option.scores:
        return None
    made, steps = with_premade(game, option, build), steps_filled_by(game, option)
    character = CharacterState(made, at.progress) if at else CharacterState(made).unplayed(game.starting_xp)
    opening, reached = [step.id for step in steps], at.circumstances.reached if at else ()
    evaluation = evaluate(game, character, opening=opening, reached=reached, as_issued=True)
    spending = Spending(evaluation, game.steps)
    for step in steps:
        if not evaluation.applies(step.id) or shortfall(spending.balances_of(step.pool_ids)):
            return None
        if any(step.out_of_reach(stat, evaluation, evaluation.chosen) for stat in step.all_stats):
            return None
    return made
