"""Moving an unfinished build to another version of its game."""

from dataclasses import replace

from core_rules.game.definition import Game
from core_rules.model.build import Build


def has_room_for(new: Game, old: Game, build: Build, open_step_id: str) -> bool:
    """Whether the new version has a place for everything that a build holds under the old one.

    A build holds the options that it chose, and the scores of each step that it has changed or has open.
    """
    if carried_over(new, build).choices != build.choices:
        return False
    for step in old.scored_steps:
        changed = any(build.scores.get(key) != start for key, start in step.start_scores().items())
        if not changed and step.id != open_step_id:
            continue
        if any(type(new.step_of.get(key)) is not type(step) for key in step.labels):
            return False
    return True


def carried_over(game: Game, build: Build) -> Build:
    """The build without what the game has no place for, and with any new stat at its start."""
    choices = {step.id: option.id for step in game.choice_steps if (option := step.chosen(build))}
    scores = {key: build.scores.get(key, start) for key, start in game.start_scores().items()}
    return replace(build, choices=choices, scores=scores)
