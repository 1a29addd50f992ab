"""An entry that a player wrote in becomes the game's own, once the game lists one of its name."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from core_rules.character.build import OwnEntry, own_key
from core_rules.character.state import CharacterState
from core_rules.engine.game import Game
from core_rules.engine.steps.own_entries import listed_namesake
from core_rules.engine.steps.stats import StatStep
from core_rules.play.sheet import Sheet


def namesakes(game: Game, entries: Mapping[str, OwnEntry]) -> Iterator[tuple[str, str]]:
    """The key of each of these own entries that another list has too, with the key that it has there."""
    for key, entry in entries.items():
        step = game.step_for(key)
        if isinstance(step, StatStep) and (listed := listed_namesake(step.definition, game.plan, entry.name)):
            yield key, listed.key


def purchases_now_listed(game: Game, character: CharacterState) -> dict[str, str]:
    """The listed key for each entry that was written in play, where the character can have that instead."""
    new_keys = {}
    for key, listed in namesakes(game, character.progress.written):
        changed = replace(character, progress=character.progress.with_keys_renamed({key: listed}))
        if _can_have(listed, Sheet(game, character), Sheet(game, changed)):
            character, new_keys[key] = changed, listed
    return new_keys


def with_picks_now_listed(game: Game, character: CharacterState) -> CharacterState:
    """The same for the entries that were written in the wizard."""
    own = character.build.own
    entries = {own_key(step_id, entry.name): entry for step_id in own for entry in own[step_id]}
    for key, listed in namesakes(game, entries):
        score = character.build.scores.get(listed, 0) + 1
        changed = replace(character, build=character.build.without_own(key).with_scores({listed: score}))
        if _can_have(listed, Sheet(game, character), Sheet(game, changed)):
            character = changed
    return character


def _can_have(listed: str, before: Sheet, after: Sheet) -> bool:
    """Not if the character has it already, or lacks what it requires."""
    if listed not in after.names or after.excess(listed)[0] or before.problems_added_by(after):
        return False
    return set(after.creation.verdict.problems) <= set(before.creation.verdict.problems)
