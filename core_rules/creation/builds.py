"""Scores as files write them, and the pre-made scores of options."""

from collections.abc import Mapping

from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.model.build import Build
from core_rules.steps.choice import Option
from core_rules.steps.scored import ScoredStep


def chosen_options(game: Game, build: Build) -> list[Option]:
    return [option for step in game.choice_steps if (option := step.chosen(build))]


def read_scores(game: Game, written: Mapping[str, str]) -> tuple[dict[str, int], list[str]]:
    """Scores as files write them ("7", "6/3"), and what is wrong with their shape."""
    scores: dict[str, int] = {}
    problems: list[str] = []
    for key, text in written.items():
        numbers = [int(part) for part in text.removesuffix(".0").split("/")]
        step = game.step_of.get(key)
        if step is None or step.stat_of[key].id != key:
            scores[key] = numbers[0]
            continue
        try:
            scores |= step.read(step.stat_of[key], numbers)
        except Refusal as refusal:
            problems += refusal.reasons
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
