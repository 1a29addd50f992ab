"""The moves that answer as the game suggests: Suggested, and Suggested for the rest."""

from collections.abc import Sequence
from dataclasses import replace

from bot.application.request import Request
from bot.records.draft_record import GAME_PAGE, REVIEW_PAGE
from bot.usecases.wizard.drafts import move
from bot.usecases.wizard.roll_moves import rolling
from bot.usecases.wizard.state import OUTDATED, Wizard
from bot.usecases.wizard.updating import UpdateWizard
from core_rules.creation.answers import changed_steps
from core_rules.creation.decisions import open_decisions
from core_rules.creation.rolling import Roller
from core_rules.creation.suggesting import suggested
from core_rules.engine.steps.step import Step
from core_rules.errors import Refusal


@move
def suggest(request: Request, wizard: Wizard, token: int) -> Wizard:
    """Answer what is still open on one page, and stay there."""
    wizard = wizard.on_page_of(token)
    step = wizard.step
    if step is None:
        raise Refusal(OUTDATED)
    after = _answered(request, wizard, [step])
    if after.build != wizard.build:
        return after
    if step.kind == "text":
        return replace(wizard, aside="These words are yours to write.")
    if step.is_touched(wizard.build):
        return replace(wizard, aside="Suggested has nothing to add here, and keeps what you chose.")
    return replace(wizard, aside=f"Nothing is suggested for {step.name}.")


@move
def suggest_rest(request: Request, wizard: Wizard) -> Wizard:
    """Answer all that is still open, and go to the review, or else to a text that must be written."""
    if wizard.draft.page == GAME_PAGE:
        raise Refusal(OUTDATED)
    passed_by = _passed_by(wizard)
    after = _answered(request, wizard, [step for step in wizard.game.steps if step not in passed_by])
    for step in after.open_steps:
        if step.kind == "text" and not after.final.verdict_of(step).legal:
            return replace(after.at(step.id), aside="These words are yours to write.")
    if after.build == wizard.build:
        after = replace(after, aside="Suggested has nothing to add, and keeps what you chose.")
    return after.at(REVIEW_PAGE)


def _passed_by(wizard: Wizard) -> list[Step]:
    """The optional steps that the player has skipped, and what an update leaves undecided for now."""
    steps = wizard.game.steps
    reached = [step for step in steps if step is wizard.step]
    if not reached:
        reached = [step for step in steps if step.is_touched(wizard.build)]
    behind = steps[: steps.index(reached[-1])] if reached else []
    passed_by = [step for step in behind if step.optional and step.is_skipped(wizard.build)]
    if isinstance(wizard, UpdateWizard):
        undecided = [each.step for each in open_decisions(wizard.final)]
        passed_by += [step for step in undecided if step not in wizard.open_steps]
    return passed_by


def _answered(request: Request, wizard: Wizard, steps: Sequence[Step]) -> Wizard:
    settled = wizard.scope.start if isinstance(wizard, UpdateWizard) else None
    with rolling(request, wizard) as roller:
        dice = Roller(wizard.game, request.rng, {}) if wizard.build.npc else roller  # an NPC's are not kept
        found = suggested(wizard.game, wizard.build, steps, dice, wizard.character.progress, settled)
    after = wizard.with_build(found.build)
    changed = changed_steps(wizard.game, wizard.build, after.build)
    return replace(after, reasons=[reason for reason in found.reasons if reason.step in changed])
