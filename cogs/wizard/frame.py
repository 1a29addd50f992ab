"""What every page of the wizard has.

Discord keeps the bottom of a message in view. So a page runs from what is seldom needed to what is needed
at every press: the heading, the page's body, the feedback, the page's controls, More, and Back and Next.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from discord import ui

from bot.records.draft_record import GAME_PAGE, REVIEW_PAGE
from bot.usecases.wizard.state import Wizard
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, Room, bold, clip, length, plain, prose
from cogs.kit.widgets import AMBER, BLUE, PRIMARY, SECONDARY, Part, button, pager, row, separator
from cogs.wizard.feedback import what_changed
from cogs.wizard.page import Page, button_ids
from core_rules.creation.answers import changed_steps
from core_rules.engine.steps.step import Step

# What a body can count on whatever the frame holds, so that it is paged the same way every time.
BODY_ROOM = MESSAGE_ROOM - 2500
_PAGE_NUMBER_ROOM = 20
_MOST_LINES_NAMED = 2
_SEVERAL_ALERTS_ROOM = 160


class Frame:
    """One page in the making. Its text comes out of `room`, of which the frame has taken its share."""

    def __init__(self, wizard: Wizard, *, names_its_step: bool = False) -> None:
        """`names_its_step` is for a page whose own question says which step it is."""
        self.wizard = wizard
        self.room = Room()
        self.room.left -= _PAGE_NUMBER_ROOM
        self._heading = _heading(wizard, self.room)
        self._feedback = _feedback(wizard, self.room, names_its_step)

    def page(
        self,
        *,
        body: Sequence[Part],
        status: Sequence[str] = (),
        controls: Sequence[Part] = (),
        extras: Iterable[Part] = (),
        part: tuple[int, int] = (0, 1),
        navigation: Part,
        colour: int = BLUE,
        is_settled: bool = False,
    ) -> Page:
        """`status` says where the build stands, such as a line for each pool of points, and what to do.

        `part` is which page of a long body is shown, and how many it has.
        A character that `is_settled` has nothing left to suggest.
        """
        wizard, character_id = self.wizard, self.wizard.character.id
        number, count = part
        turning = pager(Route.WIZARD, character_id, page=number, pages=count, brief=True)
        place = f"-# Page {number + 1} of {count}" if turning else ""
        top = [self._heading, *body, place, turning, separator(), self._feedback, *status]
        colour = AMBER if wizard.alerts else colour
        if wizard.draft.asks_for_game:
            return Page(character_id, top, controls, [_cancel_button(wizard)], [], navigation, colour)

        if wizard.alerts:
            extras = list(extras)
            retry = _retry_buttons(wizard, [*controls, *extras])
            controls = [*retry, *(part for part in controls if part not in retry)]
            extras = [part for part in extras if part not in retry]
        extras = chain(extras, _whole_character_buttons(wizard))
        pinned: list[Part] = []
        if not is_settled:
            # It is most wanted at either end of the wizard. In between, it is in front if there is room.
            is_at_an_end = wizard.draft.page in (wizard.pages[0], REVIEW_PAGE)
            rest = row(button("Suggested for the rest", Route.SUGGEST_REST(character_id)))
            if is_at_an_end:
                pinned.append(rest)
            else:
                controls = [*controls, rest]
        if wizard.step:
            pinned.append(row(button("Suggested", Route.SUGGEST(character_id, wizard.token()))))
        return Page(character_id, top, controls, pinned, extras, navigation, colour)


def _retry_buttons(wizard: Wizard, parts: Sequence[Part]) -> list[Part]:
    """Those that lead back to a form which was just refused. They go straight under the refusal."""
    draft, character_id, token = wizard.draft, wizard.character.id, wizard.token()
    wanted = set()
    if draft.page in draft.typed and not draft.typed[draft.page].accepted:
        wanted.add(Route.TYPE(character_id, token))
    if draft.refused_form and draft.refused_form.page == draft.page:
        wanted.add(Route.ASK_OWN(character_id, token, draft.refused_form.handle))
    return [part for part in parts if wanted.intersection(button_ids(part))]


def _whole_character_buttons(wizard: Wizard) -> Iterator[Part]:
    character_id, step = wizard.character.id, wizard.step
    if step and step.optional and step.is_touched(wizard.build):
        yield row(button("Skip", Route.SKIP(character_id, wizard.token())))
    if step and not wizard.draft.history and wizard.draft.page == wizard.pages[0]:
        yield row(button("All random", Route.RANDOM_BUILD(character_id, False)))
    elif len(wizard.later_pages) > 1:
        yield row(button("Review", Route.GO_TO(character_id, wizard.token(REVIEW_PAGE))))
    yield row(button("Start over", Route.START_OVER(character_id)))
    yield _cancel_button(wizard)


def _cancel_button(wizard: Wizard) -> Part:
    return row(button("Cancel", Route.ASK_DISCARD(wizard.character.id, False)))


def navigation(wizard: Wizard, forward: ui.Button[Any]) -> Part:
    """Back, Undo, and the button that leads on."""
    previous = wizard.previous_page
    back = button("Back", Route.GO_TO(wizard.character.id, wizard.token(previous)), enabled=bool(previous))
    return row(back, undo_button(wizard), forward)


def _next_button(wizard: Wizard, *, done: bool, enabled: bool = True) -> ui.Button[Any]:
    """Next, which stands out once the page is done."""
    custom_id = Route.GO_TO(wizard.character.id, wizard.token(wizard.later_pages[0]))
    return button("Next", custom_id, PRIMARY if done else SECONDARY, enabled=enabled)


def next_or_skip(wizard: Wizard, *, done: bool, enabled: bool = True) -> ui.Button[Any]:
    """Next, or Skip while an optional step is empty. A phone has no room for both in a row."""
    if wizard.step and wizard.step.optional and wizard.step.is_skipped(wizard.build):
        return button("Skip", Route.GO_TO(wizard.character.id, wizard.token(wizard.later_pages[0])))
    return _next_button(wizard, done=done, enabled=enabled)


def undo_button(wizard: Wizard) -> ui.Button[Any]:
    enabled = bool(wizard.draft.history or wizard.draft.hand)
    return button("Undo", Route.UNDO_MOVE(wizard.character.id), enabled=enabled)


def small(text: str) -> str:
    """Plain text as small print."""
    if not text:
        return ""
    return f"-# {plain(text)}"


def introduction(step: Step, room: Room) -> str:
    """What the step is about, in the game's words, as a paragraph of its own."""
    return room.fit([prose(step.description)], 620) + "\n"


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
        out_of = "" if _opens_most_steps(wizard) else f" of {pages}"
        facts += [wizard.game.name, f"Step {number}{out_of}: {title}"]
    lines = [room.take(f"## {plain(wizard.character.name)}\n{small(' · '.join(facts))}")]
    if draft.page != REVIEW_PAGE:  # the review has the note beside Finish
        lines.append(gm_note(wizard, room))
    if draft.rule_changes:
        changes = [f"- {plain(change)}" for change in draft.rule_changes]
        lines.append(room.fit(["**The rules changed since you began:**", *changes], 450))
    if _has_many_alerts(wizard):
        lines.append(room.fit(_alerts(wizard), 500))
    return "\n".join(filter(None, lines))


def _opens_most_steps(wizard: Wizard) -> bool:
    """Whether a draft is at a first choice, such as a class, before which there is no telling its length."""
    step = wizard.step
    if step is None or step.kind != "choice" or wizard.character.open_update or not wizard.is_blank:
        return False
    return step.id == wizard.pages[0] and len(wizard.game.steps) > 2 * len(wizard.open_steps)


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
    if wizard.step and wizard.reasons:  # the review has them in its body
        reasons = [f"💡 {plain(each.why)}" for each in wizard.reasons if each.step is wizard.step]
        lines.append(room.fit(reasons, 400))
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
