"""The last page: the whole character, whether it can be finished, and the way to each step."""

from discord import SelectOption

from bot.usecases.wizard.state import Wizard
from bot.usecases.wizard.updating import UpdateWizard
from cogs.kit.numbers import sheet_lines
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, clip, length, page_of, plain, text_pages
from cogs.kit.update_changes import update_lines
from cogs.kit.widgets import (
    AMBER,
    GREEN,
    MENU_SIZE,
    PRIMARY,
    SUCCESS,
    Part,
    Screen,
    button,
    menu,
    option,
    pager,
    row,
)
from cogs.wizard.frame import BODY_ROOM, Frame, gm_note, navigation
from core_rules.engine.steps.step import Step
from core_rules.text.phrases import amount_of, listed

_FINDINGS_ROOM = 300


def review_page(wizard: Wizard, page_number: int) -> Screen:
    """The sheet, with what stands in the way beside Finish."""
    character_id, verdict, frame = wizard.character.id, wizard.verdict, Frame(wizard)
    findings = [f"⛔ {plain(problem)}" for problem in verdict.problems]
    findings += [f"⚠️ {plain(warning)}" for warning in verdict.warnings]
    lines = update_lines(wizard) if isinstance(wizard, UpdateWizard) else _character_lines(wizard)
    if length("\n".join(findings)) > _FINDINGS_ROOM:
        lines = [*(clip(finding, BODY_ROOM - 1) for finding in findings), *lines]
    pages = text_pages(lines, BODY_ROOM)
    text, page_number = page_of(pages, page_number)

    title, advice = _title_and_advice(wizard)
    finish = button("Finish", Route.FINISH(character_id), SUCCESS, enabled=verdict.legal)
    return frame.screen(
        body=[frame.room.take(text), pager(Route.WIZARD, character_id, page=page_number, pages=len(pages))],
        status=[
            frame.room.take(f"### {title}"),
            gm_note(wizard, frame.room),
            frame.room.fit(findings, _FINDINGS_ROOM, where=", listed from the top"),
            advice,
        ],
        controls=[*_step_menus(wizard), _suggestions(wizard)],
        navigation=navigation(wizard, finish),
        colour=GREEN if verdict.legal and not wizard.draft.gm_note else AMBER,
    )


def _character_lines(wizard: Wizard) -> list[str]:
    lines = [f"{plain(step)}: {bold(name)}" for step, name in wizard.sheet.choices]
    if wizard.verdict.xp and wizard.verdict.legal:
        lines.append(_starting_xp(wizard))
    return [*lines, *sheet_lines(wizard.sheet)]


def _title_and_advice(wizard: Wizard) -> tuple[str, str]:
    if not wizard.verdict.legal:
        return "Not legal yet", ""
    if wizard.draft.gm_note:
        return "Sent back by a GM", "Change what was asked, and press **Finish** when that is settled."
    if wizard.character.update_waits:
        return "Waiting for a GM", "You will be told. Changing an answer withdraws the update."
    if wizard.character.open_update:
        return "Ready to update", "Nothing changes until you press **Finish**."
    return "Ready to play", "Press **Finish** to keep this character."


def _step_menus(wizard: Wizard) -> list[Part]:
    """Every step that can be opened, with its first problem. Those that have one come first."""
    steps = sorted(wizard.open_steps, key=lambda step: wizard.final.verdict_of(step).legal)
    placeholder = "Change a step…" if wizard.verdict.legal else "Go to a problem or a step…"
    menus: list[Part] = []
    for some in chunks([_step_option(wizard, step) for step in steps], MENU_SIZE):
        menus.append(menu(Route.OPEN_STEP(wizard.character.id), placeholder, some))
        placeholder = "More steps…"
    return menus


def _step_option(wizard: Wizard, step: Step) -> SelectOption:
    verdict, token = wizard.final.verdict_of(step), wizard.token(step.id)
    if verdict.problems:
        return option(step.name, token, f"⛔ {verdict.problems[0]}")
    if verdict.warnings:
        return option(step.name, token, f"⚠️ {verdict.warnings[0]}")
    if step.is_skipped(wizard.build):
        return option(step.name, token, "Skipped")
    return option(step.name, token)


def _suggestions(wizard: Wizard) -> Part:
    """The way to the first problem or, with none, to the optional steps that Next passed over."""
    character_id = wizard.character.id
    broken = [step for step in wizard.open_steps if not wizard.final.verdict_of(step).legal]
    if broken:
        first = Route.GO_TO(character_id, wizard.token(broken[0].id))
        return row(
            button(f"Go to {clip(broken[0].name, 20)}", first, PRIMARY),
            button("Random for the rest", Route.RANDOM_BUILD(character_id, True)),
        )
    extras = [step for step in wizard.open_steps if step.id not in wizard.pages]
    if not extras:
        return None
    label = f"Add {listed([step.name for step in extras], most=3)}"
    return row(button(clip(label, 38), Route.GO_TO(character_id, wizard.token(extras[0].id)), PRIMARY))


def _starting_xp(wizard: Wizard) -> str:
    xp = wizard.verdict.xp
    amount, spare = bold(amount_of(xp, wizard.game.xp_name)), xp - wizard.game.starting_xp
    if spare > 0:
        return f"Starts with {amount}, {spare:,} of it from spare points."
    return f"Starts with {amount}."
