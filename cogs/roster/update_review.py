"""The screen on which a GM answers an update."""

from bot.usecases.wizard.updating import UpdateWizard
from cogs.kit.numbers import choice_lines, sheet_lines
from cogs.kit.rolled import lines_for_a_gm
from cogs.kit.routes import Route
from cogs.kit.text import Room, page_of, plain, text_pages
from cogs.kit.update_changes import update_lines
from cogs.kit.widgets import AMBER, SUCCESS, Screen, button, pager, row, separator

_FINDINGS_ROOM = 400


def update_review_screen(wizard: UpdateWizard, page: int) -> Screen:
    """What changes, then the whole sheet as it would be. Warnings stand by the buttons, on every page."""
    character, room = wizard.character, Room()
    facts = plain(f"{wizard.game.name} · {character.owner_name} · in play meanwhile")
    title = room.take(f"## Update of {plain(character.name)}\n-# {facts}")
    findings = _findings(wizard)
    shown = room.fit(findings, _FINDINGS_ROOM, where=", on the last page")
    note = ""
    if wizard.draft.gm_note:
        note = room.take(f"📝 Sent back before, with the note: {plain(wizard.draft.gm_note)}")

    whole = ["### The sheet as it would be", *choice_lines(wizard.sheet), *sheet_lines(wizard.sheet)]
    whole += lines_for_a_gm(wizard.rolled)
    pages = text_pages(update_lines(wizard), room.left) + text_pages(whole, room.left)
    if shown != "\n".join(findings):
        pages += text_pages(findings, room.left)
    text, page = page_of(pages, page)

    can_approve = wizard.is_as_stored and wizard.verdict.legal
    return Screen(
        title,
        text,
        pager(Route.REVIEW_UPDATE, character.id, page=page, pages=len(pages)),
        separator(),
        shown,
        note,
        row(
            button("Approve", Route.APPROVE_UPDATE(character.id, wizard.stamp), SUCCESS, enabled=can_approve),
            button("Send back", Route.ASK_SEND_UPDATE_BACK(character.id)),
        ),
        colour=AMBER,
    )


def _findings(wizard: UpdateWizard) -> list[str]:
    findings = []
    if not wizard.is_as_stored:
        findings.append("⛔ The rules have changed since the player finished this. Send it back to them.")
    findings += [f"⛔ {plain(problem)}" for problem in wizard.verdict.problems]
    return findings + [f"⚠️ {plain(warning)}" for warning in wizard.verdict.warnings]
