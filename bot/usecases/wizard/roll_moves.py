"""The moves that roll for a step."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.application.request import Request
from bot.storage.queries import characters, roll_counts
from bot.usecases.wizard.drafts import move
from bot.usecases.wizard.state import OUTDATED, Wizard
from core_rules.character.rolls import roll_key
from core_rules.creation.rolling import Roller
from core_rules.engine.steps.step import Step
from core_rules.errors import Refusal


@contextmanager
def rolling(request: Request, wizard: Wizard) -> Iterator[Roller]:
    """The character's dice. What they roll is stored and counted, even if the move is then refused."""
    character = wizard.character
    roller = Roller(wizard.game, request.rng, character.last_rolls)
    try:
        yield roller
    finally:
        if roller.last != character.last_rolls:
            characters.update(request.store, character, last_rolls=roller.last)
        for step_id in roller.fresh:
            roll_counts.add_one(request.store, character.owner_id, roll_key(wizard.game.id, step_id))


@move
def roll(request: Request, wizard: Wizard, token: int, in_place_of: int) -> Wizard:
    """Roll for a step, or bring back its roll. To roll again, `in_place_of` is the attempt that was shown."""
    wizard = wizard.on_page_of(token)
    step = _step_with_dice(wizard)
    last = wizard.character.last_rolls.get(roll_key(wizard.game.id, step.id))
    evaluation = wizard.assess(wizard.build, step).evaluation
    again = last is not None and last.roll.attempt == in_place_of
    if again and in_place_of > step.rerolls:
        raise Refusal(f"This table allows no further roll for {step.name}.")
    if not again and not step.waits_for_dice(evaluation):
        return wizard  # pressed twice
    with rolling(request, wizard) as roller:
        wizard = wizard.with_build(roller.rolled(step, evaluation, again=again))
    if again:  # Undo would let the player pick the better of the two
        return replace(wizard, draft=replace(wizard.draft, history=[]))
    if last and last.roll == step.roll_in(wizard.build):
        return replace(wizard, aside="These are the dice that you rolled before.")
    return wizard


@move
def set_roll_aside(request: Request, wizard: Wizard, token: int) -> Wizard:
    """Go back to the step's points or arrays."""
    wizard = wizard.on_page_of(token)
    step = _step_with_dice(wizard)
    if step.must_roll or step.roll_in(wizard.build) is None:
        raise Refusal(OUTDATED)
    return wizard.with_build(step.cleared(wizard.build))


def _step_with_dice(wizard: Wizard) -> Step:
    if wizard.step is None or not wizard.step.can_roll or not wizard.may_replace(wizard.step):
        raise Refusal(OUTDATED)
    return wizard.step
