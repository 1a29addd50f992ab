"""What a build has put in each step, as a player would read it."""

from core_rules.game.definition import Game
from core_rules.model.build import Build
from core_rules.steps.step import Step


def answers(game: Game, step: Step, build: Build) -> dict[str, str]:
    """The text of each thing that the step asks for, by that thing's name. None, if it does not apply."""
    evaluation = game.evaluate(build, opening=step.id)
    return step.answers(evaluation) if evaluation.applies(step.id) else {}
