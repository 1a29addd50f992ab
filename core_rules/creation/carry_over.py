"""Moving a build to another version of its game."""

from collections.abc import Iterable
from dataclasses import replace

from core_rules.character.build import Build, any_own_key
from core_rules.creation.judging import Assessment
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.numbers import Role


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
        holds_all = step.kind != "list" and step.definition.binds_every_character
        for key in [key for key in step.names if holds_all or build.scores.get(key)]:
            if key not in new.step_of or new.step_of[key].kind != step.kind:
                return False
    return True


def with_starts_set(assessment: Assessment) -> Build:
    """The build as Finish stores it: a score that was left at its start is written down, unless that is 0."""
    build = assessment.build
    starts: dict[str, int] = {}
    for step in assessment.game.scored_steps:
        if assessment.evaluation.in_use(step.id):
            starts |= {key: start for key, start in step.starts.items() if start and key in step.names}
    return replace(build, scores=starts | dict(build.scores))


def with_starts_kept(new: Game, steps: Iterable[ScoredStep], build: Build) -> Build:
    """The build with each score that these steps left at its start set, if the new version moves that."""
    kept = {}
    for step in steps:
        for key, start in step.starts.items():
            if start is not None and key in new.step_of and new.step_of[key].starts[key] not in (None, start):
                kept[key] = start
    return replace(build, scores=kept | dict(build.scores))


def can_be_set(game: Game, key: str) -> bool:
    """Whether a key is that of a derived stat, which a GM can set on an NPC."""
    return key in game.names and game.plan.numbers[key].role is Role.DERIVED


def carried_over(game: Game, build: Build) -> Build:
    """The build without what the game has no place for."""
    choices = {step.id: option.id for step in game.choice_steps if (option := step.chosen(build))}
    scores = {key: score for key, score in build.scores.items() if key in game.step_of}
    texts = {key: text for key, text in build.texts.items() if key in game.text_names}
    own = {step_id: entries for step_id, entries in build.own.items() if game.step_for(any_own_key(step_id))}
    rolls = {step.id: build.rolls[step.id] for step in game.steps if step.can_roll and step.id in build.rolls}
    numbers = {key: value for key, value in build.numbers.items() if can_be_set(game, key)}
    return replace(build, choices=choices, scores=scores, texts=texts, own=own, rolls=rolls, numbers=numbers)
