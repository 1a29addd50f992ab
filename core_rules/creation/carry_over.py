"""Moving a build to another version of its game."""

from dataclasses import replace

from core_rules.game.definition import Game
from core_rules.model.build import Build, any_own_key


def has_room_for(new: Game, old: Game, build: Build, open_step_id: str) -> bool:
    """Whether the new version has a place for everything that a build holds under the old one.

    A build holds its options, texts and own entries, and the scores of each step that it has changed or has
    open. Of a list, it holds only the entries that it took.
    """
    carried = carried_over(new, build)
    if (carried.choices, carried.texts, carried.own) != (build.choices, build.texts, build.own):
        return False
    for step in old.scored_steps:
        if not step.is_touched(build) and step.id != open_step_id:
            continue
        for key in step.start_scores() or [key for key in step.names if build.scores.get(key)]:
            if key not in new.step_of or new.step_of[key].kind != step.kind:
                return False
    return True


def carried_over(game: Game, build: Build) -> Build:
    """The build without what the game has no place for, and with any new stat at its start."""
    choices = {step.id: option.id for step in game.choice_steps if (option := step.chosen(build))}
    scores = game.start_scores() | {key: score for key, score in build.scores.items() if key in game.step_of}
    texts = {key: text for key, text in build.texts.items() if key in game.text_names}
    own = {step_id: entries for step_id, entries in build.own.items() if game.step_for(any_own_key(step_id))}
    return replace(build, choices=choices, scores=scores, texts=texts, own=own)
