"""The page of a step that the dice answer, and the buttons that roll on any page."""

from typing import Any

from discord import ui

from bot.usecases.wizard.state import Wizard
from cogs.kit.rolled import roll_lines
from cogs.kit.routes import Route
from cogs.kit.text import Room, bold, clip, plain
from cogs.kit.widgets import AMBER, BLUE, PRIMARY, Part, button, row
from cogs.wizard import stat_facts
from cogs.wizard.frame import BODY_ROOM, Frame, navigation, next_or_skip, small
from cogs.wizard.page import Page
from core_rules import limits
from core_rules.engine.problems import Code
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.text.phrases import SLASH
from core_rules.wording import rolled
from core_rules.wording.problems import Verdict

_DICE_ROOM = 700


def has_roll_page(wizard: Wizard, step: Step) -> bool:
    """Numbers to place go on to the page of an array."""
    return step.goes_by_dice(wizard.build) and not (step.places_its_roll and wizard.placing)


def roll_page(wizard: Wizard, step: Step) -> Page:
    """What will be rolled, or how it fell."""
    frame, waits = Frame(wizard, names_its_step=True), _waits_for_dice(wizard, step)
    room, verdict = frame.room, wizard.assess(wizard.build, step).verdict_of(step)
    problems = Verdict([each for each in verdict.findings if each.code is not Code.NOT_ROLLED]).problems
    status = [room.take(f"### {'Roll for ' * waits}{plain(step.name)}")]
    if waits:
        status.append(room.fit([plain(line) for line in _what_is_rolled(step)], _DICE_ROOM))
    else:
        status.append(room.fit(roll_lines(step, wizard.build.rolls[step.id]), _DICE_ROOM))
        if isinstance(step, ChoiceStep) and (option := step.chosen(wizard.build)):
            status.append(room.fit([plain(clip(option.description, limits.DESCRIPTION))], 650))
        status.append(room.take(_rerolls_left(wizard, step)))
    status.append(stat_facts.problem_lines(wizard, problems, room))
    body = [plain(step.description), *(_table(step) if waits else [])]
    forward = next_or_skip(wizard, done=verdict.legal, enabled=step.optional or not waits)
    return frame.page(
        body=[room.fit(body, BODY_ROOM, where=f" in {SLASH}rules")],
        status=status,
        controls=[row(roll_button(wizard)), after_the_roll(wizard)],
        navigation=navigation(wizard, forward),
        colour=AMBER if problems else BLUE,
    )


def _what_is_rolled(step: Step) -> list[str]:
    if isinstance(step, ChoiceStep):
        return [f"A d{step.table_size} picks one.", rolled.rerolls_in_words(step.rerolls)]
    return list(rolled.roll_lines(step))


def _table(step: Step) -> list[str]:
    if not isinstance(step, ChoiceStep):
        return []
    return [
        f"{bold(rolled.faces_in_words(step.table[each.id]))} {plain(each.name)}"
        for each in step.allowed_options
    ]


def _waits_for_dice(wizard: Wizard, step: Step) -> bool:
    return step.waits_for_dice(wizard.assess(wizard.build, step).evaluation)


def _rerolls_left(wizard: Wizard, step: Step) -> str:
    return small(rolled.rerolls_in_words(step.rerolls + 1 - wizard.build.rolls[step.id].attempt))


def dice_to_place(wizard: Wizard, room: Room) -> str:
    """For the page of an array, the dice that made it, if any did."""
    step = wizard.scoring.step
    roll = step.roll_in(wizard.build)
    if roll is None:
        return ""
    return room.fit(
        [*(f"-# {line}" for line in roll_lines(step, roll)), _rerolls_left(wizard, step)], _DICE_ROOM
    )


def roll_button(wizard: Wizard) -> ui.Button[Any] | None:
    """None where the open step cannot be rolled, or has been."""
    step = wizard.step
    if step is None or not (step.can_roll and wizard.may_replace(step) and _waits_for_dice(wizard, step)):
        return None
    custom_id = Route.ROLL_STEP(wizard.character.id, wizard.token(), 0)
    if step.goes_by_dice(wizard.build):
        return button("Roll", custom_id, PRIMARY)
    return button("Roll instead", custom_id)


def after_the_roll(wizard: Wizard) -> Part:
    """The ways out of a roll that the table allows."""
    step, character_id, token = wizard.step, wizard.character.id, wizard.token()
    if step is None or not wizard.may_replace(step) or (roll := step.roll_in(wizard.build)) is None:
        return None
    buttons = []
    if roll.attempt <= step.rerolls and not _waits_for_dice(wizard, step):
        buttons.append(button("Roll again", Route.ROLL_STEP(character_id, token, roll.attempt)))
    if isinstance(step, StatStep) and not step.must_roll:
        label = "Use an array" if step.arrays else "Use points"
        buttons.append(button(label, Route.SET_ROLL_ASIDE(character_id, token)))
    return row(*buttons)
