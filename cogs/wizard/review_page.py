"""The last page: the whole character, and whether it can be finished."""

from bot.usecases.wizard.state import Wizard
from cogs.kit.numbers import sheet_lines
from cogs.kit.routes import Route
from cogs.kit.text import bold, length, page_of, plain, text_pages
from cogs.kit.widgets import AMBER, GREEN, SUCCESS, Screen, button, pager
from cogs.wizard.frame import BODY_ROOM, Frame, gm_note, navigation

_FINDINGS_ROOM = 300


def review_page(wizard: Wizard, list_page: int) -> Screen:
    """The sheet, with what stands in the way beside Finish."""
    character_id, verdict, frame = wizard.character.id, wizard.verdict, Frame(wizard)
    findings = [f"⛔ {plain(problem)}" for problem in verdict.problems]
    findings += [f"⚠️ {plain(warning)}" for warning in verdict.warnings]
    lines = [f"{plain(step)}: {bold(name)}" for step, name in wizard.sheet.choices]
    if length("\n".join(findings)) > _FINDINGS_ROOM:
        lines = [*findings, *lines]
    if verdict.xp and verdict.legal:
        lines.append(_starting_xp(wizard))
    pages = text_pages([*lines, *sheet_lines(wizard.sheet)], BODY_ROOM)
    text, list_page = page_of(pages, list_page)

    title, advice = _title_and_advice(wizard)
    finish = button("Finish", Route.FINISH(character_id), SUCCESS, enabled=verdict.legal)
    return frame.screen(
        body=[frame.room.take(text), pager(Route.WIZARD, character_id, page=list_page, pages=len(pages))],
        status=[
            f"### {title}",
            gm_note(wizard, frame.room),
            frame.room.fit(findings, _FINDINGS_ROOM, where=", listed from the top"),
            advice,
        ],
        navigation=navigation(wizard, finish),
        colour=GREEN if verdict.legal and not wizard.draft.gm_note else AMBER,
    )


def _title_and_advice(wizard: Wizard) -> tuple[str, str]:
    if not wizard.verdict.legal:
        return "Not legal yet", "Press **Back** to mend this."
    if wizard.draft.gm_note:
        return "Sent back by a GM", "Press **Back** to change it, and **Finish** when that is settled."
    return "Ready to play", "Press **Finish** to keep this character, or **Back** to change it."


def _starting_xp(wizard: Wizard) -> str:
    xp = wizard.verdict.xp
    spare = xp - wizard.game.starting_xp
    if spare > 0:
        return f"Starts with **{xp:,} XP**, {spare:,} of it from spare points."
    return f"Starts with **{xp:,} XP**."
