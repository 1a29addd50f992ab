"""What a new character takes from the one that it is a copy of."""

from dataclasses import dataclass, replace

from bot.application.request import Request
from bot.records.stored import Character
from bot.usecases import access
from core_rules.character.build import Build
from core_rules.creation.carry_over import carried_over
from core_rules.creation.judging import Assessment
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.text.cleaning import fold


@dataclass(frozen=True)
class Copy:
    original: Character
    game: Game
    build: Build
    left_behind: list[str]
    """The names of the original's answers that the copy does not have."""


def copy_of(request: Request, typed: str, typed_game: str | None, npc: bool) -> Copy:
    """What was decided when a character was made, under the server's current rules."""
    original, games = access.find(request, access.MANAGE_FINISHED, typed), request.games
    old = games.version(original.game_digest)
    if old.id not in games.listings():
        raise Refusal(f"{original.name} cannot be copied, because this server does not have {old.name}.")
    game = games.find(old.id, offered_only=True)
    if typed_game and fold(typed_game) and games.find_listing(typed_game).id != game.id:
        raise Refusal(f"{original.name} belongs to {game.name}, and so will the copy. Leave out the game.")

    # The copy of an NPC is an NPC, so that no player comes to see it by mistake.
    build = replace(carried_over(game, original.build), npc=npc or original.npc)
    assessment = Assessment(game, build)
    # Texts that the wizard never asks for, such as Fate's consequences, come from play.
    asked = {field.id for step in game.steps for field in step.asked(assessment.evaluation)}
    texts = {key: text for key, text in assessment.pruned.texts.items() if key in asked}
    build = replace(assessment.pruned, texts=texts)
    return Copy(original, game, build, _left_behind(old, original.build, build))


def _left_behind(old: Game, original: Build, copy: Build) -> list[str]:
    names = []
    for step in old.choice_steps:
        if step.id not in copy.choices and (option := step.chosen(original)):
            names.append(f"{option.name} ({step.name})")
    for scored in old.scored_steps:
        for key, name in scored.names.items():
            if key in original.scores and original.scores[key] not in (
                scored.starts[key],
                copy.scores.get(key),
            ):
                names.append(name)
    for step_id, entries in original.own.items():
        if step_id not in copy.own:
            names += [entry.name for entry in entries]
    for key, name in old.text_names.items():
        if original.texts.get(key) and key not in copy.texts:
            names.append(name)
    return names
