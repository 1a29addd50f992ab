"""What a build has put in each step, as a player would read it."""

from core_rules.game.definition import Step
from core_rules.model.build import Build
from core_rules.steps.choice import ChoiceStep


def answers(step: Step, build: Build) -> dict[str, str]:
    """The text of each thing that the step asks for, by that thing's name."""
    if isinstance(step, ChoiceStep):
        option = step.chosen(build)
        return {step.name: option.name if option else "none"}
    return {stat.name: step.show(stat.id, build.scores) for stat in step.all_stats}
