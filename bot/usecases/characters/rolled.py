"""What a GM is shown of the dice behind a character."""

from typing import NamedTuple

from bot.application.request import Request
from bot.records.stored import Character
from bot.storage.queries import roll_counts
from core_rules.character.rolls import StepRoll, roll_key
from core_rules.engine.steps.step import Step
from core_rules.play.sheet import Sheet


class SeenRoll(NamedTuple):
    step: Step
    roll: StepRoll
    is_used: bool
    times: int
    """How often the player has rolled for this step, for any character or draft."""


def rolls_behind(request: Request, character: Character, sheet: Sheet) -> list[SeenRoll]:
    """For a GM, each step that was rolled for the character. Anybody else gets none."""
    if not (request.is_gm and character.last_rolls) or character.npc:
        return []
    game, seen = sheet.made_under, []
    counts = roll_counts.of_player(request.store, character.owner_id)
    for step in game.steps:
        key, used = roll_key(game.id, step.id), step.roll_in(sheet.build)
        if last := character.last_rolls.get(key):
            seen.append(SeenRoll(step, used or last.roll, used is not None, counts.get(key, 0)))
    return seen
