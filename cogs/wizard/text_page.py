"""The page of a step that asks for words, and its forms."""

from collections.abc import Sequence
from typing import Any

from discord import ui

from bot.usecases.wizard.state import Wizard
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, clip, plain
from cogs.kit.widgets import PRIMARY, SECONDARY, Part, button, field, row
from cogs.wizard import stat_facts
from cogs.wizard.forms import MOST_FIELDS
from cogs.wizard.frame import BODY_ROOM, Frame, introduction, navigation, next_or_skip, small
from cogs.wizard.page import Page
from core_rules.engine.problems import Code
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.text import TextStep
from core_rules.schema.steps import TextField
from core_rules.text.cleaning import one_line
from core_rules.text.phrases import listed
from core_rules.wording.problems import Verdict


def text_page(wizard: Wizard, step: TextStep, page_number: int) -> Page:
    """What has been written, what is still needed, and a button for each form."""
    frame, fields = Frame(wizard), wizard.text_fields
    findings = wizard.assessment.verdict_of(step).findings
    missing = [step.text_names[each.key] for each in findings if each.code is Code.TEXT_MISSING]
    problems = Verdict([each for each in findings if each.code is not Code.TEXT_MISSING]).problems
    advice = "Press **Next** when you are done."
    if missing:
        advice = f"Still to write: {plain(listed(missing, most=3))}."
    status = [stat_facts.problem_lines(wizard, problems, frame.room), frame.room.take(advice)]
    about = introduction(step, frame.room)
    lines = [_line(wizard, each, BODY_ROOM // len(fields)) for each in fields]
    return frame.page(
        body=[about, frame.room.fit(lines, 2 * BODY_ROOM, where=" in the review")],
        status=status,
        controls=_write_buttons(wizard, fields),
        navigation=navigation(
            wizard, next_or_skip(wizard, done=step.is_touched(wizard.build) and not missing)
        ),
    )


def _line(wizard: Wizard, text_field: TextField, most: int) -> str:
    written = wizard.build.texts.get(text_field.id)
    if written:
        return f"{bold(text_field.name)}: {plain(clip(one_line(written), most))}"
    is_needed = text_field.required and not wizard.build.npc
    line = f"{bold(text_field.name)}: *{'needed' if is_needed else 'optional'}*"
    if text_field.description:
        line += f"\n{small(text_field.description)}"
    return line


def _write_buttons(wizard: Wizard, fields: Sequence[TextField]) -> list[Part]:
    forms = chunks(fields, MOST_FIELDS)
    rows: list[Part] = []
    for number, some in enumerate(forms):
        label = "Write"
        if len(forms) > 1:
            label += " " + listed([each.name for each in some], most=2 if len(some) == 2 else 1)
        is_blank = not any(each.id in wizard.build.texts for each in some)
        custom_id = Route.ASK_STEP_TEXTS(wizard.character.id, wizard.token(), number)
        rows.append(row(button(label, custom_id, PRIMARY if is_blank else SECONDARY)))
    return rows


def naming_line(wizard: Wizard, step: ChoiceStep) -> str:
    """For an option that is written in: what the player has called it, or how to."""
    if step.name_id not in wizard.build.texts:
        return "Press **Name it** to say which one it is."
    return f"Yours is {bold(step.chosen_name(wizard.build))}."


def naming_button(wizard: Wizard, step: ChoiceStep) -> ui.Button[Any] | None:
    """Opens the form of an option that is written in, if such a one is chosen."""
    if not wizard.text_fields:
        return None
    custom_id = Route.ASK_STEP_TEXTS(wizard.character.id, wizard.token(), 0)
    if step.name_id in wizard.build.texts:
        return button("Rename", custom_id)
    return button("Name it", custom_id, PRIMARY)


def texts_form(wizard: Wizard, number: int) -> Form | None:
    """One of the step's forms. No box is required, so that a player can write some now and the rest later."""
    some = wizard.text_fields[number * MOST_FIELDS :][:MOST_FIELDS]
    if wizard.step is None or not some:
        return None
    boxes = []
    for each in some:
        written = wizard.build.texts.get(each.id, "")[: each.most]
        boxes.append(
            field(
                each.id,
                each.name,
                written,
                most=each.most,
                hint=each.description,
                long=each.long,
                example=each.example,
            )
        )
    return Form(wizard.step.name, Route.STEP_TEXTS(wizard.character.id, wizard.token()), *boxes)
