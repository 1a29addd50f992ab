"""What every page of the wizard has.

Discord keeps the bottom of a message in view. So a page runs from what is seldom needed to what is needed
at every press: the heading, the page's body, the feedback, the page's controls, and Back and Next.
"""

from collections.abc import Sequence
from typing import Any

from discord import ui

from bot.records.draft_record import GAME_PAGE, REVIEW_PAGE
from bot.usecases.wizard.state import Wizard
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, Room, bold, clip, length, plain
from cogs.kit.widgets import AMBER, BLUE, PRIMARY, SECONDARY, Part, Screen, button, row, separator
from cogs.wizard.feedback import what_changed
from core_rules.creation.answers import changed_steps
from core_rules.engine.steps.step import Step

# What a body can count on whatever the frame holds, so that it is paged the same way every time.
BODY_ROOM = MESSAGE_ROOM - 2500
_MOST_LINES_NAMED = 2
_SEVERAL_ALERTS_ROOM = 160


class Frame:
    """One page in the making. Its text comes out of `room`, of which the frame has taken its share."""

    def __init__(self, wizard: Wizard, *, names_its_step: bool = False) -> None:
        """`names_its_step` is for a page whose own question says which step it is."""
        self.wizard = wizard
        self.room = Room()
        self._heading = _heading(wizard, self.room)
        self._feedback = _feedback(wizard, self.room, names_its_step)

    def screen(
        self,
        *,
        body: Sequence[Part],
        status: Sequence[str] = (),
        controls: Sequence[Part] = (),
        navigation: Part,
        colour: int = BLUE,
    ) -> Screen:
        """`status` says where the build stands, such as a line for each pool of points, and what to do."""
        if self.wizard.alerts:
            colour = AMBER
        return Screen(
            self._heading,
            _top_buttons(self.wizard),
            *body,
            separator(),
            self._feedback,
            *status,
            *controls,
            navigation,
            colour=colour,
        )


def _top_buttons(wizard: Wizard) -> Part:
    """What acts on the whole character."""
    character_id = wizard.character.id
    cancel = button("Cancel", Route.ASK_DISCARD(character_id, False))
    if wizard.draft.page == GAME_PAGE:
        return row(cancel)
    leap = None
    if wizard.step and not wizard.draft.history and wizard.draft.page == wizard.pages[0]:
        leap = button("All random", Route.RANDOM_BUILD(character_id, False))
    elif len(wizard.later_pages) > 1:
        leap = button("Review", Route.GO_TO(character_id, wizard.token(REVIEW_PAGE)))
    skip = None
    if wizard.step and wizard.step.optional and wizard.step.is_touched(wizard.build):
        skip = button("Skip", Route.SKIP(character_id, wizard.token()))
    return row(leap, skip, button("Start over", Route.START_OVER(character_id)), cancel)


def navigation(wizard: Wizard, forward: ui.Button[Any]) -> Part:
    """Back, Undo, and the button that leads on."""
    previous = wizard.previous_page
    back = button("Back", Route.GO_TO(wizard.character.id, wizard.token(previous)), enabled=bool(previous))
    return row(back, undo_button(wizard), forward)


def next_button(wizard: Wizard, *, done: bool, enabled: bool = True) -> ui.Button[Any]:
    """Next, which stands out once the page is done."""
    custom_id = Route.GO_TO(wizard.character.id, wizard.token(wizard.later_pages[0]))
    return button("Next", custom_id, PRIMARY if done else SECONDARY, enabled=enabled)


def next_or_skip(wizard: Wizard, *, done: bool) -> ui.Button[Any]:
    """Next, or Skip while an optional step is empty. A phone has no room for both in a row."""
    if wizard.step and wizard.step.is_skipped(wizard.build):
        return button("Skip", Route.GO_TO(wizard.character.id, wizard.token(wizard.later_pages[0])))
    return next_button(wizard, done=done)


def undo_button(wizard: Wizard) -> ui.Button[Any]:
    enabled = bool(wizard.draft.history or wizard.draft.hand)
    return button("Undo", Route.UNDO_MOVE(wizard.character.id), enabled=enabled)


def small(text: str) -> str:
    """Plain text as small print."""
    if not text:
        return ""
    return f"-# {plain(text)}"


def gm_note(wizard: Wizard, room: Room) -> str:
    """Why a GM sent the character back, if one said."""
    if not wizard.draft.gm_note:
        return ""
    return room.fit([f"**From the GM:** {plain(wizard.draft.gm_note)}"], 430)


def _heading(wizard: Wizard, room: Room) -> str:
    draft = wizard.draft
    facts = []
    if wizard.build.npc:
        facts.append("NPC")
    if wizard.character.open_update:
        facts.append("Level up" if draft.levelling else "Update")
    if draft.page == GAME_PAGE:
        facts.append("New character")
    else:
        number, pages, title = wizard.position
        facts += [wizard.game.name, f"Step {number} of {pages}: {title}"]
    lines = [room.take(f"## {plain(wizard.character.name)}\n{small(' · '.join(facts))}")]
    if draft.page != REVIEW_PAGE:  # the review has the note beside Finish
        lines.append(gm_note(wizard, room))
    if draft.rule_changes:
        changes = [f"- {plain(change)}" for change in draft.rule_changes]
        lines.append(room.fit(["**The rules changed since you began:**", *changes], 450))
    if _has_many_alerts(wizard):
        lines.append(room.fit(_alerts(wizard), 500))
    return "\n".join(filter(None, lines))


def _feedback(wizard: Wizard, room: Room, names_its_step: bool) -> str:
    """What the last press changed, or why it did not."""
    lines, changed = [], []
    if wizard.before is not None:
        changed = changed_steps(wizard.game, wizard.before, wizard.build)
        changes, broken = what_changed(wizard, wizard.before, changed)
        lines += [room.fit(changes, 200), room.fit(broken, 200, where=" in the review")]
    if not names_its_step and _needs_naming(wizard, changed):
        number, pages, title = wizard.position
        lines.append(room.take(f"{bold(title)} · {number} of {pages}"))
    if wizard.passed_over:
        lines.append(room.fit([small(_passed_over(wizard.passed_over))], 150))
    if _has_many_alerts(wizard):
        lines.append(room.fit(_alerts(wizard), _SEVERAL_ALERTS_ROOM, where=", listed at the top"))
    else:
        lines.append(room.fit(_alerts(wizard), 300))
    lines.append(room.take(small(wizard.aside or wizard.caveat)))
    return "\n".join(filter(None, lines))


def _needs_naming(wizard: Wizard, changed: Sequence[Step]) -> bool:
    """Whether the player may have just come to a step, whose heading a phone does not show."""
    step = wizard.step
    if step is None or wizard.alerts:
        return False
    return all(each.id != step.id for each in changed)


def _alerts(wizard: Wizard) -> list[str]:
    return [f"⛔ {plain(alert)}" for alert in wizard.alerts]


def _has_many_alerts(wizard: Wizard) -> bool:
    """Whether there are more refusals than a phone can show beside the controls."""
    return len(wizard.alerts) > 1 and length("\n".join(_alerts(wizard))) > _SEVERAL_ALERTS_ROOM


def _passed_over(lines: Sequence[str]) -> str:
    text = ", ".join(f"“{clip(line, 24)}”" for line in lines[:_MOST_LINES_NAMED])
    if len(lines) > _MOST_LINES_NAMED:
        text += f" and {len(lines) - _MOST_LINES_NAMED} more"
    return f"Passed over: {text}"
