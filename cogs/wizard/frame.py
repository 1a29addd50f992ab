"""What every page of the wizard has: its heading and its way around."""

from typing import Any

from discord import ui

from bot.records import GAME_PAGE
from bot.usecases.wizard.drafts import Wizard
from cogs.kit.routes import Route
from cogs.kit.text import Room, plain
from cogs.kit.widgets import DANGER, Part, button, row

# The most that `heading` can take, so that what follows it can be paged the same way every time.
HEADING_ROOM = 2100


def heading(wizard: Wizard, room: Room) -> str:
    draft, step = wizard.draft, wizard.step
    place = f"Step {draft.page + 1} of {wizard.review_page + 1}: {step.name if step else 'Review'}"
    facts = ["New character"] if draft.page == GAME_PAGE else [wizard.game.name, place]
    lines = [
        room.take(
            f"## {plain(wizard.character.name)}\n-# {plain(' · '.join(['NPC'] * wizard.build.npc + facts))}"
        )
    ]
    if draft.gm_note:
        lines.append(room.fit([f"**From the GM:** {plain(draft.gm_note)}"], 430))
    if draft.rule_changes:
        changes = ["**The rules changed since you began:**", *(f"- {plain(c)}" for c in draft.rule_changes)]
        lines.append(room.fit(changes, 450))
    lines.append(room.fit([f"⛔ {plain(alert)}" for alert in wizard.alerts], 650))
    if wizard.aside:
        lines.append(room.take(f"-# {plain(wizard.aside)}"))
    return "\n".join(filter(None, lines))


def undo_button(wizard: Wizard) -> ui.Button[Any]:
    enabled = bool(wizard.draft.history or wizard.draft.quick_set)
    return button("Undo", Route.UNDO_MOVE(wizard.character.id), enabled=enabled)


def cancel_button(wizard: Wizard) -> ui.Button[Any]:
    return button("Cancel", Route.ASK_DISCARD(wizard.character.id, False), DANGER)


def navigation(wizard: Wizard, forward: ui.Button[Any]) -> list[Part]:
    character_id, page = wizard.character.id, wizard.draft.page
    back = button(
        "Back", Route.GO_TO(character_id, page - 1), enabled=page > 0 or wizard.draft.may_change_game
    )
    start_over = button("Start over", Route.START_OVER(character_id))
    return [row(back, undo_button(wizard), forward), row(start_over, cancel_button(wizard))]
